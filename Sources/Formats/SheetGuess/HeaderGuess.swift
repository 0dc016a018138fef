import SheetBase
import SheetTable
import SheetValues

/// Decides how many rows name the columns: one, unless the table clearly has none or several.
enum HeaderGuess {
  static func count(in rows: [Row]) -> Int {
    guard rows.count > 1 else { return rows.first.map { isAllValues($0) ? 0 : 1 } ?? 0 }
    let typed = typedColumns(in: rows.dropFirst(min(2, rows.count - 1)))
    if looksLikeData(rows[0], above: rows.dropFirst(), typed: typed) { return 0 }
    var count = 1
    while count < 3, count + 1 < rows.count, rows[count].number == rows[count - 1].number + 1 {
      let (upper, lower) = (rows[count - 1], rows[count])
      let typed = count == 1 ? typed : typedColumns(in: rows.dropFirst(count + 1))
      let labels = typed.map { column, _ in
        label(lower, column)?.withBytes { !Word.isMissing($0) }
      }
      let namesTyped =
        labels.contains(true) && !labels.contains(false) && !typed.contains { CellKind(lower, $0.0) == $0.1 }
      let isSparse = (0..<lower.count).contains { CellKind(lower, $0) == .empty }
      guard namesTyped,
        isGroupRow(upper, over: lower) || isUnitRow(lower, typed: typed) || (isSparse && spansGaps(upper, lower))
      else { break }
      count += 1
    }
    return count
  }

  /// Whether `upper` has names that each stand over several of `lower`'s.
  static func isGroupRow(_ upper: Row, over lower: Row) -> Bool {
    let names = (0..<upper.count).filter { CellKind(upper, $0) != .empty }
    guard let first = names.first, names.count > 1 || first > 0, upper.count >= lower.count - 2 else { return false }
    guard (0..<lower.count).allSatisfy({ CellKind(lower, $0) == .text || CellKind(lower, $0) == .empty }) else {
      return false
    }
    // One long text away from the margin is a centred title.
    if names.count == 1, upper[first].split(separator: " ").count > 4 { return false }
    if names.count == 2, upper[first].trimmed.hasSuffix(":") { return false }
    let spans = names.filter { CellKind(upper, $0 + 1) == .empty && CellKind(lower, $0 + 1) != .empty }
    let repeats = names.filter { upper[$0] == upper[$0 + 1] }
    let isLabelAndValue = names == [0, 1] && lower.count > 3
    return !isLabelAndValue && (!spans.isEmpty || !repeats.isEmpty)
  }

  private static func spansGaps(_ upper: Row, _ lower: Row) -> Bool {
    (0..<lower.count).contains { CellKind(upper, $0) == .empty && CellKind(lower, $0) != .empty }
  }

  /// Short labels over every column of numbers, as in `kg` and `[m/s]`. One lone word may be a stray value.
  private static func isUnitRow(_ row: Row, typed: [(Int, CellKind)]) -> Bool {
    let labels = typed.compactMap { label(row, $0.0) }
    guard labels.allSatisfy({ $0.count <= 16 }) else { return false }
    let isMarked = labels.allSatisfy { $0.first == "(" || $0.first == "[" || $0.contains { "°%/€$µ".contains($0) } }
    let isAlone = (0..<row.count).count { label(row, $0) != nil } == labels.count
    // Beside a name such as `P01`, or spelled out at length, they are more likely remarks in place of values.
    let isTerse =
      labels.allSatisfy { $0.count <= 8 }
      && !(0..<row.count).contains { column in
        !typed.contains { $0.0 == column } && row[column].contains(where: \.isNumber)
      }
    return isMarked || Set(labels).count > 1 && (isAlone || isTerse)
      || isAlone && labels.allSatisfy { $0.count <= 3 && $0.lowercased() != "tbd" }
  }

  /// Nil for an empty cell, and for the dash that stands for no unit.
  private static func label(_ row: Row, _ column: Int) -> String? {
    ["", "-"].contains(row[column].trimmed) ? nil : row[column].trimmed
  }

  private static func isAllValues(_ row: Row) -> Bool {
    let kinds = (0..<row.count).map { CellKind(row, $0) }
    return !kinds.contains(.text) && kinds.contains { $0 != .empty }
  }

  /// The columns whose cells are nearly all numbers, or nearly all dates.
  private static func typedColumns(in rows: ArraySlice<Row>) -> [(Int, CellKind)] {
    let width = min(rows.map(\.count).max() ?? 0, 200)
    return (0..<width).compactMap { column in
      let kinds = rows.prefix(30).filter { !$0.withCell(column) { Word.isMissing($0.trimmed) } }.map {
        CellKind($0, column)
      }
      return [CellKind.number, .date].first { kind in kinds.count { $0 == kind } * 5 > kinds.count * 4 }.map {
        (column, $0)
      }
    }
  }

  private static func looksLikeData(_ row: Row, above rest: ArraySlice<Row>, typed: [(Int, CellKind)]) -> Bool {
    let filled = typed.filter { column, _ in !row.withCell(column) { Word.isMissing($0.trimmed) } }
    guard !filled.isEmpty, filled.allSatisfy({ CellKind(row, $0.0) == $0.1 }) else { return false }
    // Years, or 0, 1, 2, may name columns of numbers.
    let integers = filled.compactMap { Int(row[$0.0].trimmed) }
    guard integers.count == filled.count else { return true }
    let isYear = { (value: Int) in (1800...2200).contains(value) }
    if integers.allSatisfy(isYear), Set(integers).count == integers.count {
      return rest.prefix(5).allSatisfy { below in filled.allSatisfy { Int(below[$0.0].trimmed).map(isYear) == true } }
    }
    let countsUp =
      integers.count > 2 && integers[0] <= 1 && zip(integers, integers.dropFirst()).allSatisfy { $0 + 1 == $1 }
    let isWholeBelow = rest.prefix(5).allSatisfy { below in filled.allSatisfy { Int(below[$0.0].trimmed) != nil } }
    return !countsUp || (isWholeBelow && CellKind(row, 0) == .number)
  }
}
