import SheetBase
import SheetPlatform
import SheetValues

/// A small table held whole: statistics, the help, an empty sheet.
package final class MemoryTable: Table {
  package let schema: Schema
  private let rows: [Row]

  package init(schema: Schema, rows: [Row]) {
    self.schema = schema
    self.rows = rows
  }

  package convenience init(columns: [(name: String, type: ValueType)], rows: [[String]]) {
    self.init(schema: Schema(derived: columns), rows: rows.enumerated().map { Row(number: $0 + 2, cells: $1) })
  }

  package convenience init(textColumns names: [String], rows: [[String]]) {
    self.init(columns: names.map { ($0, .text) }, rows: rows)
  }

  /// It stands in for a table that has not been opened. One that `isProvisional` is waiting for input.
  package static func placeholder(traits: TableTraits = TableTraits(), isProvisional: Bool = false) -> MemoryTable {
    var schema = Schema(origin: .derived, columns: [])
    schema.traits = traits
    schema.traits.isPlaceholder = true
    schema.isProvisional = isProvisional
    return MemoryTable(schema: schema, rows: [])
  }

  package var extent: Extent {
    Extent(rows: rows.count, columns: schema.columns.count, phase: schema.isProvisional ? .caughtUp : .done)
  }

  package func row(at index: Int) -> Row? { rows[ifPresent: index] }
}

extension MemoryTable: RowwiseTable {}

/// A table that makes its rows one at a time, and has no faster way to fill a block.
package protocol RowwiseTable: Table {}

extension RowwiseTable {
  package func span(from start: Int) -> Range<Int> { start..<min(start + 512, extent.rows) }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    block.reset()
    block.firstRow = rows.lowerBound
    block.hasStoredValues = schema.traits.hasStoredValues
    for index in rows {
      guard let row = row(at: index) else { throw Failure.inputChanged }
      block.append(row)
    }
    return true
  }
}

extension Failure {
  package static var inputChanged: Failure { Failure("the file changed while it was being read") }
}

extension Schema {
  /// For a table that the program makes, with one header row.
  package init(derived columns: [(name: String, type: ValueType)]) {
    self.init(
      origin: .derived,
      columns: columns.map { Column(name: $0.name, guess: TypeGuess($0.type, basis: .given)) })
    header = [Row(number: 1, cells: columns.map(\.name))]
  }
}
