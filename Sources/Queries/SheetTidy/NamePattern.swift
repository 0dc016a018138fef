import SheetBase
import SheetTable
import SheetValues

/// A column's name, parted into what changes from one of a series to the next, and the words around that.
struct NamePattern {
  /// Words that are part of a period's name.
  private static let periodWords: Set<String> = [
    "q", "h", "fy", "cy", "w", "wk", "week", "qtr", "quarter", "m", "year", "day",
  ]

  let before: String
  /// From its first number or month to its last. Empty where it has none.
  let counter: String
  let after: String
  /// Whether the counter has a year, a month or a day in it.
  let hasTime: Bool

  init(_ name: String) {
    let tokens = Self.tokens(of: name)
    // Among other words, `May` and `Mar` are seldom months.
    let isShort = tokens.count(where: { $0.first?.isLetter == true }) <= 2 || name.contains(where: \.isNumber)
    func isTime(_ token: Substring) -> Bool {
      if let number = Int(token) { return Moment.likelyYears.contains(number) }
      return isShort && (PeriodLabel.isWeekday(token.lowercased()) || String(token).withBytes(MonthNames.month) != nil)
    }
    let changing = tokens.filter { $0.first?.isNumber == true || isTime($0) }
    let range = (changing.first?.startIndex ?? name.endIndex)..<(changing.last?.endIndex ?? name.endIndex)
    before = String(name[..<range.lowerBound])
    counter = String(name[range])
    after = String(name[range.upperBound...])
    hasTime = changing.contains(where: isTime) || name.withBytes { CellKind($0) == .date }
  }

  /// Whether the name is a period and nothing else, as `2024`, `Q1` and `Jan-25` are.
  var isPeriod: Bool {
    let words = Self.tokens(of: before + " " + after).map { $0.lowercased() }
    return !counter.isEmpty && (hasTime || !words.isEmpty)
      && words.allSatisfy { Self.periodWords.contains($0) || (hasTime && $0.count == 1) }
  }

  /// The runs of letters, and those of digits.
  private static func tokens(of name: String) -> [Substring] {
    var tokens: [Substring] = []
    var rest = name[...]
    while let first = rest.first {
      let token = rest.prefix { $0.isLetter == first.isLetter && $0.isNumber == first.isNumber }
      if first.isLetter || first.isNumber { tokens.append(token) }
      rest = rest[token.endIndex...]
    }
    return tokens
  }
}
