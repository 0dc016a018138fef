import SheetBase
import SheetTable

/// The names that the header rows give the columns, and the merges of the group names.
struct HeaderGroups {
  private(set) var names: [String] = []
  private(set) var merges: [CellRange] = []

  init(header: [Row], width: Int) {
    var parts = [[String]](repeating: [], count: width)
    var startsGroup = [Bool](repeating: false, count: width)
    for (level, row) in header.enumerated() {
      let below = header[(level + 1)...]
      var column = 0
      while column < width {
        let name = Self.oneLine(row[column])
        var end = column + 1
        defer { column = end }
        guard !name.isEmpty else { continue }
        let isNamedBelow = { (column: Int) in below.contains { !$0[column].trimmed.isEmpty } }
        while end < width, !startsGroup[end], !below.isEmpty, row[end].trimmed.isEmpty, isNamedBelow(end) { end += 1 }
        for covered in column..<end { parts[covered].append(name) }
        startsGroup[column] = true
        if end < width { startsGroup[end] = true }
        if end > column + 1 { merges.append(CellRange(numbers: row.number...row.number, columns: column...end - 1)) }
      }
    }
    let wanted = parts.enumerated().map { $1.isEmpty ? ColumnID($0).letters : $1.joined(separator: " ") }
    let spelled = Set(wanted)
    var copies: [String: Int] = [:]
    for name in wanted {
      var copy = copies[name, default: 0] + 1
      while copy > 1, spelled.contains("\(name)_\(copy)") { copy += 1 }
      copies[name] = copy
      names.append(copy == 1 ? name : "\(name)_\(copy)")
    }
  }

  private static func oneLine(_ text: String) -> String {
    guard text.utf8.contains(where: \.isLineEnd) else { return text.trimmed }
    return text.split(whereSeparator: \.isNewline).map { String($0).trimmed }.joined(separator: " ").trimmed
  }
}
