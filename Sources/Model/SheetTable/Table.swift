import SheetWork

/// Rows of cells: a file, a sheet, a comparison, a frequency list, the help.
///
/// A *row index* counts the data rows from 0, and leaves out the caption, the head, the footer and skipped rows.
/// A row's *number* is that of its record in the file. Every member may be called from any thread.
package protocol Table: AnyObject, Sendable {
  /// Its columns may grow in number as more is read, and nothing else about it changes.
  var schema: Schema { get }

  /// What has been read so far.
  var extent: Extent { get }

  /// How the author of a workbook laid the sheet out. Its merges may arrive only with the end of the sheet.
  var design: SheetDesign? { get }

  /// Goes up when cells that it has given out have turned out otherwise, so that what was made of them is out of date.
  var revision: Int { get }

  /// What its file says about itself, beyond its cells.
  var facts: [Fact] { get }

  /// Reads a little further, without waiting for input. False if this call could do nothing.
  /// A table that reads on a thread of its own sends its `ProgressSignal` as it goes, and returns false here.
  func advance(for request: ScanRequest?) -> Bool

  /// Reads as much as it takes for the schema to have every column.
  func findAllColumns(_ work: WorkHandle) throws

  /// The rows that one `load` can best serve, starting at `start`, which is below `extent.rows`.
  func span(from start: Int) -> Range<Int>

  /// Fills `block` with `rows`, which lie within one span. A table that can tell cheaply that no cell
  /// passes the prefilter of `request`, or that no row is within its bounds, may return false instead.
  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool

  /// One data row, for the screen; nil where it cannot be read any more.
  func row(at index: Int) -> Row?

  /// As `row(at:)`, but a table that stores its columns apart may leave the cells of other columns empty.
  func row(at index: Int, showing columns: [ColumnID]) -> Row?

  /// The index of the first data row whose number is at least `number`, or `extent.rows`.
  func index(ofNumber number: Int) -> Int
}

extension Table {
  package var design: SheetDesign? { nil }

  package var facts: [Fact] { [] }
  package var revision: Int { 0 }

  package func advance(for request: ScanRequest?) -> Bool { false }

  package func row(at index: Int, showing columns: [ColumnID]) -> Row? { row(at: index) }

  package func findAllColumns(_ work: WorkHandle) throws { try Scan(self, columns: nil, work).forEachBlock { _ in } }

  package func index(ofNumber number: Int) -> Int {
    (0..<extent.rows).firstIndex { index in
      guard let row = row(at: index) else { return true }
      return row.number >= number
    }
  }

  /// Reads on until there are `count` rows, or no more are to be had.
  package func wait(forRows count: Int, _ work: WorkHandle) throws {
    let rowsWorthAllCores = 20_000
    let isFar = count - extent.rows > rowsWorthAllCores && extent.phase == .reading
    try Threads.onEachCore(work, most: isFar ? .max : 1) { team in
      try team.wait {
        while true {
          let extent = self.extent
          if extent.rows >= count || extent.phase != .reading { return true }
          team.report(extent.progress)
          try team.check()
          if !advance(for: nil) { return false }
        }
      }
    }
  }

  /// Reads on towards `count` rows, as far as it can without waiting for input.
  package func readAhead(toRows count: Int, _ work: WorkHandle) throws {
    while extent.rows < count, advance(for: nil) { try work.check() }
  }

  /// Visits a sample on this thread: the first `rows`, or those of them that have come.
  package func forEachFirstBlock(rows: Int, columns: [ColumnID], _ work: WorkHandle, _ visit: (Block) throws -> Void)
    throws
  {
    try readAhead(toRows: rows, work)
    let end = min(rows, extent.rows)
    let block = Block()
    block.nullSpellings = schema.nullSpellings
    var start = 0
    while start < end {
      try work.check()
      let span = span(from: start).clamped(to: start..<end)
      if try load(span, into: block, for: ScanRequest(columns: columns)) { try visit(block) }
      start = span.upperBound
    }
  }

  /// Reads to the end, and throws what stopped the reading, if anything did.
  @discardableResult package func finish(_ work: WorkHandle) throws -> Extent {
    try wait(forRows: .max, work)
    let extent = self.extent
    if let failure = extent.failure { throw failure }
    return extent
  }
}
