import SheetBase
import SheetTable

/// Finds the tables that stand under and beside each other among some rows.
package struct TableAreas {
  /// How many empty lines of a sample are tried as the start of another table.
  private static let mostBreaksTried: Int = 30
  /// A later table is the data if it has so many times the rows of all before it, and at least the second figure.
  private static let dominance: Int = 5
  private static let leastDominantRows: Int = 20

  let nonRecords: NonRecords
  let hints: Hints

  /// In reading order. `rows` has no blank one.
  func all(in rows: [Row]) -> [Report.Area] {
    var areas: [Report.Area] = []
    var rest = rows
    while true {
      let next = indexOfSecondTable(in: rest)
      let numbers = (areas.last?.numbers.upperBound ?? 0)..<(next.map { rest[$0].number } ?? .max)
      areas += beside(in: Array(rest[..<(next ?? rest.count)])).map { Report.Area(numbers: numbers, columns: $0) }
      guard let next else { return areas }
      rest = Array(rest[next...])
    }
  }

  func indexOfSecondTable(in rows: [Row]) -> Int? {
    let gaps = rows.indices.dropFirst().filter { rows[$0].number > rows[$0 - 1].number + 1 }.prefix(
      Self.mostBreaksTried)
    guard !gaps.isEmpty else { return nil }
    var tableBreak: TableBreak?
    var firstHeaderEnd = 0
    for start in [0] + gaps where start >= firstHeaderEnd {
      let following = rows[start...].prefix(TableBreak.reach).filter { !nonRecords.isComment($0) }
      if repeatsTitledHeader(following, of: rows[..<start]) { return start }
      if let tableBreak {
        if tableBreak.isAt(following) { return start }
      } else if let (_, reading) = TableBreak.table(startingWith: following, hints: hints) {
        tableBreak = TableBreak(after: reading.model, header: following[reading.header.upperBound - 1], hints: hints)
        firstHeaderEnd = start + reading.header.upperBound
      }
    }
    return nil
  }

  /// Whether a title and then a row of names come, as that row has come before under a title of its own.
  private func repeatsTitledHeader(_ following: [Row], of earlier: ArraySlice<Row>) -> Bool {
    let lines = LineProfile.of(following.prefix(2))
    guard lines.count == 2, lines[0].filled.count == 1, lines[1].filled.count > 2, lines[1].values.isEmpty else {
      return false
    }
    return earlier.first { LineProfile($0, after: nil).filled.count > 1 }?.cells == lines[1].row.cells
  }

  /// The columns of each of the tables that stand side by side; just nil where there is one.
  ///
  /// An empty column may be only a spacer. It parts two tables where each has labels and figures, and they differ in
  /// where they start or end.
  func beside(in rows: [Row]) -> [Range<Int>?] {
    let width = min(rows.map(\.count).max() ?? 0, ColumnMask.capacity)
    let used = (0..<width).filter { column in rows.contains { !$0.withCell(column, \.isEmpty) } }
    let starts = zip(used.dropFirst(), used).filter { $0 > $1 + 1 }.map(\.0)
    guard !starts.isEmpty else { return [nil] }
    let blocks = zip([0] + starts, starts + [Limit.columns]).map { $0..<$1 }
    let extents = blocks.map { recordNumbers(of: rows.compactMap(Self.keeping($0))) }
    return extents.contains(nil) || Set(extents).count == 1 ? [nil] : blocks
  }

  /// The index of the table that is clearly the data, by the count of each one's rows; else the first.
  package static func dominant(among counts: [Int]) -> Int {
    var rowsBefore = 0
    for (index, rows) in counts.enumerated() {
      let isSingle = counts.dropFirst(index + 1).allSatisfy { $0 * dominance <= rows }
      // What has one row sums up a table, and is none.
      let isLarge = rows >= max(leastDominantRows, rowsBefore * dominance) || (rowsBefore == index && rows > 2 * index)
      if isLarge, isSingle { return index }
      rowsBefore += rows
    }
    return 0
  }

  /// Gives a row with only its cells in `columns`; nil where it has none.
  static func keeping(_ columns: Range<Int>?) -> (Row) -> Row? {
    { row in
      guard let columns else { return row }
      var part = Row(number: row.number, cells: row.cells.enumerated().map { columns.contains($0) ? $1 : "" })
      part.details = row.details.filter { columns.contains($0.key) }
      return part.isBlank ? nil : part
    }
  }

  /// Nil unless the rows are a table with labels of its own.
  private func recordNumbers(of rows: [Row]) -> ClosedRange<Int>? {
    guard let (_, reading) = TableBreak.table(startingWith: rows, hints: hints), let last = rows.last,
      let labels = reading.model.used.first, !reading.model.numbers.subtracting(.only(labels)).isEmpty,
      reading.model.alwaysFilled.has(labels), reading.header.count == 1
    else { return nil }
    return rows[reading.header.upperBound].number...last.number
  }
}
