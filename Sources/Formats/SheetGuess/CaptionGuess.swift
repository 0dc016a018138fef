import SheetBase
import SheetTable
import SheetValues

/// Finds the titles, comments and export details above a table.
enum CaptionGuess {
  /// How many of `rows`, none of which is blank, come before the table.
  static func count(in rows: [Row]) -> Int {
    let profiles = rows.prefix(300).map(Profile.init)
    guard profiles.count > 1 else { return 0 }
    let comments = commentCount(in: profiles)
    let body = Array(profiles.dropFirst(comments))
    let width = commonest(body.suffix(max(2, body.count * 2 / 3)).map(\.fields))
    let filled = body.filter { $0.fields == width }.map(\.filled).sorted()
    guard width > 1, !filled.isEmpty else { return comments }
    let usual = max(2, filled[filled.count / 2])

    guard var start = body.prefix(60).firstIndex(where: { !$0.isSparse(width: width, usual: usual) }) else {
      return comments
    }
    if let restart = restart(after: start, in: body, usual: usual) { start = restart }
    guard start > 0, start + 1 < body.count || body[start].isAllText else { return comments }
    // A short header over longer rows of data is still the header.
    let above = rows[comments + start - 1]
    let isAdjacent = above.number + 1 == rows[comments + start].number
    if isAdjacent, body[start - 1].filled > 1, body[start - 1].isAllText, !body[start].isAllText,
      HeaderGuess.count(in: Array(rows.dropFirst(comments + start).prefix(50))) == 0
    {
      return comments + start - 1
    }
    if isAdjacent, HeaderGuess.isGroupRow(above, over: rows[comments + start]) { return comments + start - 1 }
    // Sparse rows with no header after them may as well be the table's own first rows.
    let looksLikeTitles = body[..<start].allSatisfy { $0.filled == 1 && $0.isAllText }
    let isHeaded =
      body[start].isAllText || HeaderGuess.count(in: Array(rows.dropFirst(comments + start).prefix(50))) > 0
    guard isHeaded || looksLikeTitles || !isAdjacent else { return comments }
    return comments + start
  }

  private struct Profile {
    let number: Int
    let fields: Int
    let filled: Int
    let isAllText: Bool
    let startsWithText: Bool
    let isComment: Bool
    let endsLikeLabel: Bool

    init(_ row: Row) {
      number = row.number
      fields = row.count
      filled = (0..<row.count).count { column in row.withValue(column) { !$0.trimmed.isEmpty } }
      isAllText = (0..<row.count).lazy.map { CellKind(row, $0) }.allSatisfy { $0 == .empty || $0 == .text }
      startsWithText = CellKind(row, 0) == .text
      isComment = row.withCell(0) { $0.first == 35 || $0.starts(with: "//".utf8) || $0.starts(with: "% ".utf8) }
      endsLikeLabel = row.withCell(0) { $0.trimmed.last == 58 }
    }

    func isSparse(width: Int, usual: Int) -> Bool {
      if filled == 1 { return fields != 2 || width != 2 || endsLikeLabel || !isAllText || usual > 1 }
      return filled * 2 < usual + (fields < width ? 1 : 0) || (filled == 2 && endsLikeLabel && usual > 2)
    }
  }

  /// The leading `#` lines, but for a last one that is the header, and unless the data starts with `#` too.
  private static func commentCount(in profiles: [Profile]) -> Int {
    let count = profiles.prefix(while: \.isComment).count
    guard count > 0, count < profiles.count, profiles[count...].count(where: \.isComment) * 3 < profiles.count - count
    else { return 0 }
    let (last, next) = (profiles[count - 1], profiles[count])
    let fitsAsHeader = last.fields > 1 && last.fields == next.fields && last.filled >= next.filled
    return fitsAsHeader && (!next.isAllText || count == 1) ? count - 1 : count
  }

  /// Where a blank line and a wider row of names show that the rows before were details, such as `Account;123`.
  private static func restart(after start: Int, in body: [Profile], usual: Int) -> Int? {
    var widest = 0
    for index in start..<min(body.count - 1, 40) {
      widest = max(widest, body[index].filled)
      let next = body[index + 1]
      guard next.number > body[index].number + 1, next.isAllText, next.filled >= usual else { continue }
      // Pairs are as wide as a table of two columns, but they start with labels where its rows start with values.
      let (above, below) = (body[start...index], body[(index + 2)...].prefix(5))
      let arePairs =
        widest == 2 && next.filled == 2 && !below.isEmpty
        && (above.allSatisfy(\.endsLikeLabel)
          || above.allSatisfy(\.startsWithText) && !below.contains(where: \.startsWithText))
      if next.filled > widest || arePairs { return index + 1 }
    }
    return nil
  }

  private static func commonest(_ values: [Int]) -> Int {
    let counts = Dictionary(values.map { ($0, 1) }, uniquingKeysWith: +)
    return counts.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key ?? 0
  }
}

/// What one cell looks like, taken alone.
enum CellKind {
  case empty, text, number, date

  init(_ row: Row, _ column: Int) {
    self = row.withValue(column) { cell in
      let text = cell.trimmed
      guard text.contains(where: { $0.isDigit }) else { return text.isEmpty ? .empty : .text }
      if let number = Number(text, decimal: .point) ?? Number(text, decimal: .comma), number.unit == 0 {
        return .number
      }
      return Moment(text, order: .dmy) ?? Moment(text, order: .mdy) == nil ? .text : .date
    }
  }
}
