import SheetBase
import SheetLayout
import SheetPlatform
import SheetQuery
import SheetTable

/// Reads the values of options. An error says what was expected.
enum Values {
  static let delimiterNames: [(name: String, scalar: Unicode.Scalar)] = [
    ("tab", "\t"), ("comma", ","), ("semicolon", ";"), ("pipe", "|"), ("space", " "), ("\\t", "\t"),
  ]

  /// The largest width, height or gap.
  static let largestSize: Int = 100_000

  static func expected(_ what: String, not text: String) -> Failure {
    Failure("expected \(what), not '\(text.abridged)'")
  }

  static func integer(_ text: some StringProtocol, in range: ClosedRange<Int>) throws -> Int {
    guard let value = Int(String(text).trimmed), range.contains(value) else {
      let bounds = range.upperBound > largestSize ? "" : " to \(range.upperBound.grouped)"
      throw expected(
        range.lowerBound < 0 ? "a whole number" : "a whole number from \(range.lowerBound)\(bounds)", not: String(text))
    }
    return value
  }

  static func choice<Choice: CaseIterable & RawRepresentable<String>>(_ text: some StringProtocol) throws -> Choice {
    guard let choice = Choice(rawValue: text.lowercased()) else {
      throw expected("one of " + Choice.allCases.map(\.rawValue).joined(separator: ", "), not: String(text))
    }
    return choice
  }

  static func pair<Value>(
    _ text: String, separator: Character, like example: String, _ read: (Substring) throws -> Value
  ) throws -> Pair<Value> {
    let parts = text.lowercased().split(separator: separator, omittingEmptySubsequences: false)
    guard parts.count == 2 else { throw expected("two values, as in \(example)", not: text) }
    return Pair(x: try read(parts[0]), y: try read(parts[1]))
  }

  static func delimiter(_ text: String) throws -> Unicode.Scalar {
    if let named = delimiterNames.first(where: { $0.name == text.lowercased() }) { return named.scalar }
    guard text.unicodeScalars.count == 1, let scalar = text.unicodeScalars.first, scalar != "\n", scalar != "\r" else {
      throw expected("one character, or tab, comma, semicolon, pipe or space", not: text)
    }
    return scalar
  }

  static func quote(_ text: String) throws -> ReadingOptions.Quote {
    if text == "none" { return .off }
    guard text.utf8.count == 1, let byte = text.utf8.first, byte > 32, !byte.isLetter, !byte.isDigit else {
      throw expected("one ASCII punctuation mark, or none", not: text)
    }
    return .character(byte)
  }

  static func columns(_ text: String) throws -> [String] {
    let names = ColumnName.split(text)
    guard !names.contains(where: \.trimmed.isEmpty) else {
      throw expected("columns with commas between them", not: text)
    }
    return names
  }

  static func sortKeys(_ text: String) throws -> [Query.SortKey] {
    try columns(text).map { key in
      let suffix = [":desc", ":asc"].first(where: key.trimmed.lowercased().hasSuffix)
      return Query.SortKey(
        column: suffix.map { String(key.trimmed.dropLast($0.count)) } ?? key, isDescending: suffix == ":desc")
    }
  }

  /// Splits `COLUMN=VALUE` at its last `=`, since a name may hold one.
  static func assignment(_ text: String) -> (target: String?, value: String) {
    guard let sign = text.lastIndex(of: "=") else { return (nil, text.trimmed) }
    return (String(text[..<sign]), String(text[sign...].dropFirst()).trimmed)
  }

  static func typeRule(_ text: String) throws -> ReadingOptions.TypeRule {
    guard case (let column?, let kind) = assignment(text) else {
      throw expected("COLUMN=number, date, boolean or text", not: text)
    }
    return ReadingOptions.TypeRule(column: column, kind: try choice(kind))
  }

  static func range(_ text: String) throws -> CellRange {
    guard let range = CellRange(text.trimmed) else { throw expected("a range like B2:D9", not: text) }
    return range
  }

  static func width(_ text: String) throws -> ViewOptions.Width {
    let size = { (text: Substring) in Int(text).flatMap { (1...largestSize).contains($0) ? $0 : nil } }
    let bounds = text.split(separator: "..", omittingEmptySubsequences: false).map(size)
    if text == "auto" { return .auto }
    if text.last == "%", let share = Double(text.dropLast()), share > 0, share <= 100 { return .percent(share) }
    if bounds.count == 1, let width = bounds[0] { return .fixed(width) }
    if bounds.count == 2, let least = bounds[0], let most = bounds[1], least <= most { return .range(least...most) }
    throw expected("a width like 12, 25%, 8..40 or auto", not: text)
  }

  static func spelled(_ width: ViewOptions.Width) -> String {
    switch width {
    case .auto: "auto"
    case .fixed(let width): String(width)
    case .percent(let share): (share == share.rounded() ? String(Int(share)) : String(share)) + "%"
    case .range(let range): "\(range.lowerBound)..\(range.upperBound)"
    }
  }
}
