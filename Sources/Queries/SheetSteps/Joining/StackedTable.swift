import SheetTable
import SheetWork

/// The rows of one table, and then those of another that has the same columns. Both have been read.
final class StackedTable: RoundingTable {
  private let upper: any Table
  private let lower: any Table
  private let upperCount: Int

  init(_ upper: any Table, over lower: any Table) {
    self.upper = upper
    self.lower = lower
    upperCount = upper.extent.rows
  }

  var schema: Schema { upper.schema }
  var facts: [Fact] { upper.facts }

  var extent: Extent {
    var extent = upper.extent
    extent.rows += lower.extent.rows
    extent.settledRows = extent.rows
    return extent
  }

  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    try upper.roundedColumns(work).union(lower.roundedColumns(work))
  }

  func index(ofNumber number: Int) -> Int { upper.index(ofNumber: number) + lower.index(ofNumber: number) }

  func span(from start: Int) -> Range<Int> {
    guard start >= upperCount else { return upper.span(from: start) }
    return start..<lower.span(from: start - upperCount).upperBound + upperCount
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    guard rows.lowerBound >= upperCount else { return try upper.load(rows, into: block, for: request) }
    defer { block.firstRow = rows.lowerBound }
    return try lower.load(rows.lowerBound - upperCount..<rows.upperBound - upperCount, into: block, for: request)
  }

  func row(at index: Int) -> Row? { index < upperCount ? upper.row(at: index) : lower.row(at: index - upperCount) }
}
