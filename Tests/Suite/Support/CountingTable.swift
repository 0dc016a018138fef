import SheetPlatform
import SheetTable

/// A table in memory that counts the rows read from it, as a file would be read: a whole span for any one of them.
final class CountingTable: Table {
  private static let spanLength: Int = 100

  let schema: Schema
  let reads: Locked<Int> = Locked(0)
  private let rows: Locked<[[String]]>
  private let phase: Extent.Phase

  init(schema: Schema, rows: [[String]], phase: Extent.Phase = .done) {
    self.schema = schema
    self.rows = Locked(rows)
    self.phase = phase
  }

  var extent: Extent { Extent(rows: rows.current.count, columns: schema.columns.count, phase: phase) }

  func append(_ more: [[String]]) { rows.with { $0 += more } }

  func span(from start: Int) -> Range<Int> {
    start..<min((start / Self.spanLength + 1) * Self.spanLength, extent.rows)
  }

  func load(_ range: Range<Int>, into block: Block, for request: ScanRequest?) -> Bool {
    reads.with { $0 += Self.spanLength }
    block.reset()
    block.firstRow = range.lowerBound
    for index in range { block.append(Row(number: index + 2, cells: rows.current[index])) }
    return true
  }

  func row(at index: Int) -> Row? {
    reads.with { $0 += Self.spanLength }
    return rows.current.indices.contains(index) ? Row(number: index + 2, cells: rows.current[index]) : nil
  }
}
