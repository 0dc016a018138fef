import SheetBase
import SheetTable

/// Keeping a header in step with columns that are new, or have new names.
extension Schema {
  var hasObjects: Bool { columns.contains { $0.path.count > 1 } }

  /// The other cells stay as the file has them, unless the header is one of objects, which is made anew.
  mutating func writeNamesIntoHeader(of changed: [ColumnID], hadObjects: Bool) {
    guard !hadObjects, !hasObjects else {
      let all = columns
      columns = []
      return append(typed: all)
    }
    guard !header.isEmpty else {
      header = [Row(number: 0, cells: columns.map(\.name))]
      return
    }
    let lastNumber = header[header.count - 1].number
    headerMerges.removeAll { merge in
      merge.numbers.contains(lastNumber) && changed.contains { merge.columns.contains($0.index) }
    }
    header = header.map { row in
      var cells = row.cells + repeatElement("", count: max(0, (changed.max()?.index ?? 0) + 1 - row.count))
      var details = row.details
      for column in changed where !isUnderGroup(column, inRow: row.number) {
        cells[column.index] = row.number == lastNumber ? self[column].name : ""
        details[column.index]?.stored = nil
        details[column.index]?.formula = nil
      }
      var named = Row(number: row.number, cells: cells)
      named.details = details
      return named
    }
  }

  private func isUnderGroup(_ column: ColumnID, inRow number: Int) -> Bool {
    headerMerges.contains { $0.numbers.contains(number) && $0.columns.contains(column.index) }
  }
}
