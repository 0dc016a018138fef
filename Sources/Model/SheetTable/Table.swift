import SheetBase
import SheetPlatform
import SheetWork

/// Rows of cells: a file, a sheet, a comparison, a frequency list, the help.
///
/// A *row index* counts the data rows from 0, and leaves out the caption, the head, the footer and skipped rows.
/// A row's *number* is that of its record in the file. Every member may be called from any thread.
package protocol Table: AnyObject, Sendable {
  /// What the sample showed. It never changes.
  var schema: Schema { get }

  /// What has been read so far.
  var extent: Extent { get }

  /// How the author of a workbook laid the sheet out. Its merges may arrive only with the end of the sheet.
  var design: SheetDesign? { get }

  /// Reads a little further, without waiting for input. False if this call could do nothing.
  /// A table that reads on a thread of its own sends its `ProgressSignal` as it goes, and returns false here.
  func advance(for pass: Pass?) -> Bool

  /// The rows that one `load` can best serve, starting at `start`, which is below `extent.rows`.
  func span(from start: Int) -> Range<Int>

  /// Fills `block` with `rows`, which lie within one span. A table that can tell cheaply that no cell
  /// passes the screen of `pass` may return false instead.
  func load(_ rows: Range<Int>, into block: Block, for pass: Pass?) throws -> Bool

  /// One data row, for the screen; nil where it cannot be read any more.
  func row(at index: Int) -> Row?

  /// The index of the first data row whose number is at least `number`, or `extent.rows`.
  func index(ofNumber number: Int) -> Int
}

extension Table {
  package var design: SheetDesign? { nil }

  package func advance(for pass: Pass?) -> Bool { false }

  package func index(ofNumber number: Int) -> Int {
    (0..<extent.rows).firstIndex { row(at: $0)?.number ?? .max >= number }
  }

  /// Reads on until there are `count` rows, or no more are to be had.
  package func wait(forRows count: Int, _ work: WorkHandle) throws {
    let isFar = count - extent.rows > 20_000 && extent.phase == .reading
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

  /// Reads to the end, and throws what stopped the reading, if anything did.
  @discardableResult package func finish(_ work: WorkHandle) throws -> Extent {
    try wait(forRows: .max, work)
    let extent = self.extent
    if let failure = extent.failure { throw failure }
    return extent
  }
}

/// How much of a table has been read.
package struct Extent: Equatable, Sendable {
  package enum Phase: Sendable {
    case reading
    /// All of a followed file has been read, and more may come.
    case caughtUp
    case done
  }

  package var rows: Int
  /// The rows that are sure to be data: while reading, the last ones may turn out to be the footer.
  package var settledRows: Int
  /// The most cells seen in a row, and at least the schema's columns.
  package var columns: Int
  package var phase: Phase
  /// From 0 to 1, where the size is known.
  package var progress: Double?
  package var footer: [Row] = []
  /// What was tidied or repaired so far, beyond the schema's notices.
  package var notices: [Notice] = []
  /// The encoding of foreign bytes that turned up after the sample.
  package var lateEncoding: String?
  /// What ended the reading early. The rows before it are good.
  package var failure: Failure?

  package init(rows: Int, columns: Int, phase: Phase) {
    self.rows = rows
    self.settledRows = rows
    self.columns = columns
    self.phase = phase
  }
}
