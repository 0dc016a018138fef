import SheetBase
import SheetPlatform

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
  /// The lines under the table that are no records: small print, a legend, a count of rows.
  package var notes: [Row] = []
  /// The number of the record at which another table starts, and so this one ends.
  package var nextTableNumber: Int?
  /// What was tidied or repaired so far, beyond the schema's notices.
  package var notices: [Notice] = []
  /// The encoding of foreign bytes that turned up after the sample.
  package var lateEncoding: String?
  /// What ended the reading early. The rows before it are good.
  package var failure: Failure?

  /// Whether rows come from a pipe that is still open, so that waiting for the end might never end.
  package var isOpenPipe: Bool { phase == .reading && progress == nil }

  package init(rows: Int, columns: Int, phase: Phase) {
    self.rows = rows
    self.settledRows = rows
    self.columns = columns
    self.phase = phase
  }
}
