import SheetBase
import SheetLayout
import SheetPlatform
import SheetSteps
import SheetTable

/// Reads the values of options. An error says what was expected.
enum OptionParsing {
  private static let delimiterNames: [String: Unicode.Scalar] = [
    "tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " ",
  ]

  /// The largest width, height or gap.
  private static let largestSize: Int = 100_000
  private static let sizes: ClosedRange<Int> = 1...largestSize
  private static let largestCount: Int = 1 << 40
  private static let largestOffset: Int = 1 << 56
  private static let mostViewportCells: Int = 16_000_000

  static func count(_ text: String) throws -> Int { try integer(text, in: 0...largestCount) }

  static func choice<Choice: CaseIterable & RawRepresentable<String>>(_ text: some StringProtocol) throws -> Choice {
    guard let choice = Choice(rawValue: text.lowercased()) else {
      throw Failure.expected("one of " + Choice.allCases.map(\.rawValue).joined(separator: ", "), not: String(text))
    }
    return choice
  }

  static func delimiter(_ text: String) throws -> Unicode.Scalar {
    if let named = delimiterNames[text.lowercased()] { return named }
    guard text.unicodeScalars.count == 1, let scalar = text.unicodeScalars.first, scalar != "\n", scalar != "\r" else {
      throw Failure.expected("one character, or tab, comma, semicolon, pipe or space", not: text)
    }
    return scalar
  }

  static func quote(_ text: String) throws -> ReadingOptions.Quote {
    if text == "none" { return .off }
    guard text.utf8.count == 1, let byte = text.utf8.first, byte > .space, !byte.isLetter, !byte.isDigit else {
      throw Failure.expected("one ASCII punctuation mark, or none", not: text)
    }
    return .character(byte)
  }

  static func typeRule(_ text: String) throws -> ReadingOptions.TypeRule {
    let (column, kind) = assignment(text)
    guard let column else { throw Failure.expected("COLUMN=number, date, boolean or text", not: text) }
    return ReadingOptions.TypeRule(column: column, kind: try choice(kind))
  }

  static func widthRule(_ text: String) throws -> ViewOptions.Rule<String, ViewOptions.Width> {
    let (column, size) = assignment(text)
    return ViewOptions.Rule(target: column, size: try width(size))
  }

  static func heightRule(_ text: String) throws -> ViewOptions.Rule<Int, Int> {
    let (row, size) = assignment(text)
    let number = try row.map { try integer($0, in: Address.validNumbers) }
    return ViewOptions.Rule(target: number, size: try integer(size, in: sizes))
  }

  static func range(_ text: String) throws -> CellRange {
    guard let range = CellRange(text.trimmed) else { throw Failure.expected("a range like B2:D9", not: text) }
    return range
  }

  /// Rows by their numbers, or columns by their letters: one, or the first and the last with a colon between them.
  static func reveal(_ text: String, in reading: inout ReadingOptions) throws {
    let ends = text.split(separator: ":", omittingEmptySubsequences: false)
    func range(by read: (Substring) -> Int?) -> ClosedRange<Int>? {
      let values = ends.compactMap(read)
      guard ends.count <= 2, values.count == ends.count, let low = values.min(), let high = values.max() else {
        return nil
      }
      return low...high
    }
    if let rows = range(by: { Int($0) }), Address.validNumbers.contains(rows) {
      reading.revealedRows.append(rows)
    } else if let columns = range(by: { ColumnID(letters: $0.uppercased())?.index }) {
      reading.revealedColumns.append(columns)
    } else {
      throw Failure.expected("rows such as 5:9, or columns such as C:E", not: text)
    }
  }

  static func ordinal(_ text: String) throws -> Int { try integer(text[...], in: 1...Int.max) }

  static func givenRole(_ text: String) throws -> GivenRole {
    let sides = text.split(separator: "=", omittingEmptySubsequences: false)
    guard sides.count == 2 else { throw Failure.expected("rows and a role, as in 7,12:14=data", not: text) }
    let numbers = try sides[0].split(separator: ",", omittingEmptySubsequences: false).map { range in
      let ends = try range.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map {
        try ordinal(String($0).trimmed)
      }
      return (ends.min() ?? 1)...(ends.max() ?? 1)
    }
    return GivenRole(numbers, try choice(String(sides[1]).trimmed))
  }

  static func spacing(_ text: String) throws -> Pair<Int> {
    try pair(text, separator: "x", like: "3x1") { try integer($0, in: 0...largestSize) }
  }

  static func alignment(_ text: String) throws -> Pair<Axis.Alignment> {
    try pair(text, separator: ",", like: "start,center", choice)
  }

  static func offset(_ text: String) throws -> Pair<Int> {
    try pair(text, separator: ",", like: "0,120") { try integer($0, in: -largestOffset...largestOffset) }
  }

  /// As in `200M`, `1.5G` or `512MiB`. All are powers of 1024.
  static func byteCount(_ text: String) throws -> Int {
    let digits = text.prefix { $0.isNumber || $0 == "." }
    let unit = text.dropFirst(digits.count).lowercased().trimmed
    let power = ["", "k", "m", "g", "t"].firstIndex { [$0, $0 + "b", $0 + "ib"].contains(unit) }
    let least: Double = 1024
    guard let power, let bytes = Double(digits).map({ $0 * Double(1 << (10 * power)) }), (least...1e18).contains(bytes)
    else { throw Failure.expected("a size such as 200M or 4G", not: text) }
    return Int(bytes)
  }

  static func viewportSize(_ text: String) throws -> Pair<Int> {
    let size = try pair(text, separator: "x", like: "80x24") { try integer($0, in: sizes) }
    guard size.x * size.y <= mostViewportCells else { throw Failure.expected("at most 16 million cells", not: text) }
    return size
  }

  private static func integer(_ text: some StringProtocol, in range: ClosedRange<Int>) throws -> Int {
    let text = String(text)
    guard let value = Int(text.trimmed), range.contains(value) else {
      throw Failure.expected(wording(of: range), not: text)
    }
    return value
  }

  /// A bound that only guards against overflow is not mentioned.
  private static func wording(of range: ClosedRange<Int>) -> String {
    if range.lowerBound < 0 { return "a whole number" }
    if range.upperBound > largestSize { return "a whole number from \(range.lowerBound)" }
    return "a whole number from \(range.lowerBound) to \(range.upperBound.grouped)"
  }

  private static func pair<Value>(
    _ text: String, separator: Character, like example: String, _ read: (Substring) throws -> Value
  ) throws -> Pair<Value> {
    let parts = text.lowercased().split(separator: separator, omittingEmptySubsequences: false)
    guard parts.count == 2 else { throw Failure.expected("two values, as in \(example)", not: text) }
    return Pair(x: try read(parts[0]), y: try read(parts[1]))
  }

  /// Splits `COLUMN=VALUE` at its last `=`, since a name may hold one.
  private static func assignment(_ text: String) -> (target: String?, value: String) {
    guard let sign = text.lastIndex(of: "=") else { return (nil, text.trimmed) }
    return (String(text[..<sign]), String(text[sign...].dropFirst()).trimmed)
  }

  private static func width(_ text: String) throws -> ViewOptions.Width {
    if text == "auto" { return .auto }
    if text.last == "%", let share = Double(text.dropLast()), share > 0, share <= 100 { return .percent(share) }
    let bounds = text.split(separator: "..", omittingEmptySubsequences: false).map(size)
    if bounds.count == 1, let width = bounds[0] { return .fixed(width) }
    if bounds.count == 2, let least = bounds[0], let most = bounds[1], least <= most { return .range(least...most) }
    throw Failure.expected("a width like 12, 25%, 8..40 or auto", not: text)
  }

  private static func size(_ text: Substring) -> Int? {
    guard let size = Int(text), sizes.contains(size) else { return nil }
    return size
  }
}
