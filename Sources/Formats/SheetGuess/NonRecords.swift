import SheetBase
import SheetTable

/// The lines among a table's records that are none: comments of the kind that the file began with, and rules.
package struct NonRecords: Equatable, Sendable {
  package static let commentMarks: [String] = ["#", "//", "% ", "-- "]

  /// Nil where the file began with no comment.
  package var commentMark: [UInt8]?
  /// Whether the sample has a rule. Only then are later ones looked for, since that takes time.
  package var hasRules: Bool = false

  package init() {}

  /// `rows` are a file's first, with no blank one. A mark that much of the data starts with is no comment.
  init(guessedFrom rows: [Row], declaredMark: String?) {
    hasRules = rows.contains(where: Self.isRule)
    func starts(_ row: Row, with mark: String) -> Bool { row.withCell(0) { $0.starts(with: mark.utf8) } }
    if let declaredMark {
      commentMark = Array(declaredMark.utf8)
    } else if let first = rows.first, let mark = Self.commentMarks.first(where: { starts(first, with: $0) }) {
      let rest = rows.drop { starts($0, with: mark) }
      let width = rest.first?.count
      let markedRecords = rest.count { starts($0, with: mark) && $0.count == width }
      if !rest.isEmpty, markedRecords * 3 < rest.count { commentMark = Array(mark.utf8) }
    }
  }

  package var isEmpty: Bool { commentMark == nil && !hasRules }

  /// Bytes of which every such line holds one run.
  package var telltales: [[UInt8]] {
    let comments = commentMark.map { [$0] } ?? []
    return hasRules ? comments + [Array("---".utf8), Array("===".utf8)] : comments
  }

  /// `cell` gives the line's `width` cells.
  package func contains(width: Int, cell: (Int) -> Bytes) -> Bool {
    if let commentMark, cell(0).starts(with: commentMark) { return true }
    return hasRules && Self.isRule(width: width) { Self.dashCount(in: cell($0)) }
  }

  package func contains(_ row: Row) -> Bool { isComment(row) || (hasRules && Self.isRule(row)) }

  func isComment(_ row: Row) -> Bool {
    guard let commentMark else { return false }
    return row.withCell(0) { $0.starts(with: commentMark) }
  }

  static func isRule(_ row: Row) -> Bool { isRule(width: row.count) { row.withCell($0, dashCount) } }

  /// One or two dashes in each cell stand for missing values, so some cell must have three.
  private static func isRule(width: Int, dashes: (Int) -> Int?) -> Bool {
    var longest = 0
    for column in 0..<width {
      guard let count = dashes(column) else { return false }
      longest = max(longest, count)
    }
    return longest >= 3
  }

  /// Nil where the cell holds anything else.
  private static func dashCount(in cell: Bytes) -> Int? {
    let text = cell.trimmed
    let isRun = text.allSatisfy { $0 == "-" } || text.allSatisfy { $0 == "=" }
    return isRun ? text.count : nil
  }
}
