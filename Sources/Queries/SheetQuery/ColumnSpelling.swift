import SheetBase
import SheetTable
import SheetValues

/// How the first rows spell a column's values, which is how its user is likely to write them.
extension ColumnTypes {
  /// Enough to show what only some cells have.
  private static var manyRows: Int { 200 }

  /// Each is read only when it is asked for.
  func firstRows(_ count: Int, showing columns: [ColumnID]) -> some Sequence<Row> {
    (0..<min(count, table.extent.rows)).lazy.compactMap { [table] in table.row(at: $0, showing: columns) }
  }

  func showsNegativesInParentheses(_ column: ColumnID) -> Bool {
    firstRows(Self.manyRows, showing: [column]).contains { $0[column.index].contains("(") }
  }

  /// The seconds by which the first instants' clocks are all off a whole hour from UTC, as India's are.
  func sharedOffsetWithinHour(of column: ColumnID) -> Int? {
    let offsets = firstRows(Self.manyRows, showing: [column]).compactMap { row in
      row.withValue(column.index) { self[column].moment($0.trimmed)?.offset }
    }
    let hour = Moment.secondsPerHour
    let remainders = Set(offsets.map { ($0 % hour + hour) % hour })
    return remainders.count == 1 ? remainders.first : nil
  }

  /// Nil for a date that may have its day or its month first, where the columns beside it do not tell.
  func dateOrder(of literal: String, guesses: [TypeGuess], shownIn columns: [ColumnID]) -> DateOrder? {
    if let ordered = guesses.first(where: \.hasOwnDateOrder) { return ordered.type.spelling.dateOrder }
    func read(_ order: DateOrder) -> Moment? { literal.withBytes { Moment($0.trimmed, order: order) } }
    guard read(.dmy) != read(.mdy) else { return .mdy }
    if let shown = columns.lazy.compactMap(shownDateOrder).first(where: { read($0) != nil }) { return shown }
    guard read(.dmy) != nil else { return .mdy }
    return read(.mdy) == nil ? .dmy : nil
  }

  /// The one order in which the cells, as they are shown, read as their values. A workbook stores those in ISO 8601.
  private func shownDateOrder(of column: ColumnID) -> DateOrder? {
    let type = self[column]
    var matches: [DateOrder: Int] = [:]
    for row in firstRows(Self.manyRows, showing: [column]) {
      guard let day = row.withValue(column.index, { type.moment($0.trimmed)?.day }) else { continue }
      for order in DateOrder.allCases where row.withCell(column.index, { Moment($0.trimmed, order: order)?.day }) == day
      {
        matches[order, default: 0] += 1
      }
    }
    let most = matches.values.max()
    let best = matches.filter { $0.value == most }
    return best.count == 1 ? best.first?.key : nil
  }
}
