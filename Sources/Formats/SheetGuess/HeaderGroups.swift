import SheetBase
import SheetTable

/// The names that the header rows give the columns, and the merges of the group names.
struct HeaderGroups {
  private(set) var merges: [CellRange] = []
  /// For each column, what each header row calls it.
  private var parts: [[String]]
  /// Whether a group of some upper row starts at each column, so that no lower one reaches across it.
  private var startsGroup: [Bool]

  /// Those that a workbook states in the header. Where there are any, a name covers its merge and no more.
  private let stated: [CellRange]

  init(header: [Row], width: Int, merges: [CellRange]) {
    stated = merges.filter { merge in header.contains { $0.number == merge.first.number } }
    parts = Array(repeating: [], count: width)
    startsGroup = Array(repeating: false, count: width)
    for (level, row) in header.enumerated() {
      var column = 0
      while column < width { column = addName(at: column, in: row, over: header[(level + 1)...]) }
    }
  }

  /// Each is unique: a second `name` is `name_2`, and a column with none goes by its letters.
  var names: [String] {
    let wanted = parts.enumerated().map { $1.isEmpty ? ColumnID($0).letters : $1.joined(separator: " ") }
    return ColumnName.madeUnique(wanted)
  }

  /// A name reaches over the empty cells to its right that have names under them. Returns the column after those.
  private mutating func addName(at column: Int, in row: Row, over below: ArraySlice<Row>) -> Int {
    let name = Self.oneLine(row[column])
    var end = column + 1
    let isRule = name.count > 1 && name.allSatisfy { $0 == "-" } && !(below.isEmpty && parts[column].isEmpty)
    guard !name.isEmpty, !isRule else { return end }
    guard stated.isEmpty else {
      let merge = stated.first { $0.first == Address(number: row.number, column: ColumnID(column)) }
      end = min(parts.count, (merge?.last.column.index ?? column) + 1)
      for covered in column..<end where covered == column || below.contains(where: { !$0[covered].trimmed.isEmpty }) {
        parts[covered].append(name)
      }
      return end
    }
    while end < parts.count, !startsGroup[end], row[end].trimmed.isEmpty,
      below.contains(where: { !$0[end].trimmed.isEmpty })
    {
      end += 1
    }
    for covered in column..<end { parts[covered].append(name) }
    startsGroup[column] = true
    if end < parts.count { startsGroup[end] = true }
    if end > column + 1 { merges.append(CellRange(numbers: row.number...row.number, columns: column...end - 1)) }
    return end
  }

  private static func oneLine(_ text: String) -> String {
    guard text.utf8.contains(where: \.isLineEnd) else { return text.trimmed }
    return text.split(whereSeparator: \.isNewline).map { String($0).trimmed }.joined(separator: " ").trimmed
  }
}
