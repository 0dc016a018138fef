import SheetBase
import SheetTable

/// A table whose words for the empty value are taken out of its cells, so that the columns beside it may have them.
final class BlankedTable: ForwardingTable {
  let base: any Table
  private let words: NullSpellings

  init(_ base: any Table, words: NullSpellings) {
    self.base = base
    self.words = words
  }

  var schema: Schema {
    var schema = base.schema
    schema.nullSpellings = nil
    return schema
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    block.nullSpellings = words
    defer { block.nullSpellings = nil }
    guard try base.load(rows, into: block, for: request) else { return false }
    block.rewriteCells(in: request?.columns ?? base.schema.columnIDs) { _, value, _ in value.isEmpty }
    return true
  }

  func row(at index: Int) -> Row? { base.row(at: index).map(blanked) }
  func row(at index: Int, showing columns: [ColumnID]) -> Row? { base.row(at: index, showing: columns).map(blanked) }

  private func blanked(_ row: Row) -> Row {
    let isEmpty = (0..<row.count).map { column in row.withValue(column) { words.value(of: $0).isEmpty } }
    var blanked = Row(number: row.number, cells: zip(row.cells, isEmpty).map { $1 ? "" : $0 })
    blanked.details = row.details.filter { isEmpty[ifPresent: $0.key] != true }
    blanked.forms = row.forms
    blanked.change = row.change
    return blanked
  }
}
