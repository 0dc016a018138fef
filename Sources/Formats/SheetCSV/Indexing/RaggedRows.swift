import SheetBase
import SheetPlatform
import SheetTable

/// The records that scans have met with more or fewer cells than their table has.
final class RaggedRows: Sendable {
  private static let mostNamed: Int = 3

  private let report: Report
  private let width: Int
  /// The lowest numbers, and one more than are named if there are that many.
  private let numbers: Locked<[Int]> = Locked([])

  /// Nil where the table has no one width.
  init?(of report: Report?) {
    guard let report, let width = report.width else { return nil }
    self.report = report
    self.width = width
  }

  /// `widest` is the most fields in any record of the block.
  func note(in block: Block, widest: Int) {
    guard !block.hasVectors, widest != width || block.starts.count - 1 != (block.records.count - 1) * width else {
      return
    }
    let found = (0..<block.count).lazy.filter { row in
      block.width(row) != self.width && !block.isBlank(row)
        && self.report.role(ofRow: row, of: block, in: self.report.main) == .data
    }
    let first = Array(found.prefix(Self.mostNamed + 1).map(block.number))
    numbers.with { $0 = Array(Set($0 + first).sorted().prefix(Self.mostNamed + 1)) }
  }

  /// `end` is the number of the first row under the table's data.
  func notice(before end: Int) -> Notice? {
    let found = numbers.current.filter { $0 < end }
    guard !found.isEmpty else { return nil }
    let listed = found.prefix(Self.mostNamed).map(String.init).joined(separator: ", ")
    let subject =
      found.count == 1 ? "row \(listed) has" : "rows \(listed)\(found.count > Self.mostNamed ? " and more" : "") have"
    return Notice.aboutQueries(
      "\(subject) more or fewer than \(width) cells, so values may be in the wrong columns",
      remedy: "--check lists them")
  }
}
