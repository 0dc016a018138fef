/// How a view is laid out, for the formats that can say so.
/// Rows and columns are those of the output, from 0: the header's rows, then the data, then the footer.
package struct ExportLayout: Equatable, Sendable {
  package struct Merge: Equatable, Sendable {
    package var rows: Range<Int>
    package var columns: Range<Int>

    package init(rows: Range<Int>, columns: Range<Int>) {
      self.rows = rows
      self.columns = columns
    }
  }

  /// What lies outside the output is cut off. Of two that overlap, the one that starts first is kept.
  package var merges: [Merge] = []
  package var frozenRows: Int
  package var frozenColumns: Int = 0
  /// In characters. Other columns are as wide as their cells.
  package var widths: [Int: Int] = [:]
  /// Of the sheet or the page.
  package var title: String = ""

  package init(frozenRows: Int) { self.frozenRows = frozenRows }
}

extension [ExportLayout.Merge] {
  /// Those that a sheet of this size can have, in reading order.
  func fitting(rows: Int, columns: Int) -> [ExportLayout.Merge] {
    let cut = map {
      ExportLayout.Merge(rows: $0.rows.clamped(to: 0..<rows), columns: $0.columns.clamped(to: 0..<columns))
    }
    let ordered = cut.filter { $0.rows.count * $0.columns.count > 1 }.sorted {
      ($0.rows.lowerBound, $0.columns.lowerBound) < ($1.rows.lowerBound, $1.columns.lowerBound)
    }
    var firstFreeRows = [Int](repeating: 0, count: columns)
    return ordered.filter { merge in
      guard firstFreeRows[merge.columns].allSatisfy({ $0 <= merge.rows.lowerBound }) else { return false }
      for column in merge.columns { firstFreeRows[column] = merge.rows.upperBound }
      return true
    }
  }
}
