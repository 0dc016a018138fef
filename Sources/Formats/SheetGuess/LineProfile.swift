import SheetBase
import SheetTable
import SheetValues

/// What one line of a file looks like, before anything is known of the table.
struct LineProfile {
  /// A cell of more words is a sentence, and no name.
  static let mostWordsInName: Int = 4

  private static let longestText: Int = 400
  private static let mostRemarks: Int = 4

  let row: Row
  private(set) var filled: ColumnMask = []
  private(set) var numbers: ColumnMask = []
  private(set) var dates: ColumnMask = []
  /// Words for missing are filled, but are of none of the three kinds.
  private(set) var texts: ColumnMask = []
  private(set) var sentences: ColumnMask = []
  /// Digits and marks that make no number, as in an address or a version.
  private(set) var digitCodes: ColumnMask = []
  let width: Int
  /// Whether an empty line comes before it.
  let followsGap: Bool

  init(_ row: Row, after previous: Row?) {
    self.row = row
    width = row.count
    followsGap = previous.map { row.number > $0.number + 1 } ?? false
    for column in 0..<min(width, ColumnMask.capacity) {
      row.withValue(column) { add($0.trimmed, in: .only(column)) }
    }
  }

  static func of(_ rows: some Collection<Row>) -> [LineProfile] {
    var previous: Row?
    return rows.map { row in
      defer { previous = row }
      return LineProfile(row, after: previous)
    }
  }

  var values: ColumnMask { numbers.union(dates) }

  /// The start of a cell, trimmed. Comparing strings can take the square of their length.
  func text(_ column: Int) -> String {
    row.withCell(column) { String(decoding: $0.trimmed.prefix(Self.longestText), as: UTF8.self) }
  }

  func startsWithSpace(_ column: Int) -> Bool { row.withCell(column) { $0.first == .space } }

  /// The text of its first filled cell.
  var label: String { filled.first.map(text) ?? "" }

  /// Among many names, a long one is no remark.
  var hasRemarks: Bool {
    filled.count <= Self.mostRemarks && (!sentences.isEmpty || texts.contains { text($0).hasSuffix(":") })
  }

  /// Whether it has only dashes, as a line that is drawn across a table has.
  var isRule: Bool { filled.count > 1 && filled.allSatisfy { text($0).allSatisfy("-=_".contains) } }

  /// A program that exports a sheet may write a year as `1985.0`.
  func integer(_ column: Int) -> Int? { Double(text(column)).flatMap { Int(exactly: $0) } }

  func hasYears(in columns: ColumnMask) -> Bool {
    columns.allSatisfy { integer($0).map(Moment.likelyYears.contains) ?? false }
  }

  /// Whether its numbers are three years or more, in order, as over the columns of a table.
  var namesYears: Bool {
    guard numbers.count > 2, hasYears(in: numbers) else { return false }
    let years = numbers.compactMap(integer)
    return zip(years, years.dropFirst()).allSatisfy(<) || zip(years, years.dropFirst()).allSatisfy(>)
  }

  /// As `Start year | 2026` does. Over a column, a year would stand beside another word.
  var statesAYear: Bool { values.count == 1 && label.lowercased().hasSuffix(" year") }

  var isBold: Bool { !row.details.isEmpty && filled.allSatisfy { row.details[$0]?.isBold ?? false } }

  /// As in `[Data]`.
  var sectionName: String? {
    guard filled == .only(0), texts == filled else { return nil }
    let text = label
    guard text.count > 2, text.first == "[", text.last == "]" else { return nil }
    let name = text.dropFirst().dropLast()
    return name.allSatisfy { $0.isLetter || $0.isNumber || $0 == " " || $0 == "_" } ? String(name) : nil
  }

  /// For a cell that only its column shows to be an amount.
  mutating func takeAsNumber(_ column: Int) {
    numbers.formUnion(.only(column))
    for kind in [\Self.texts, \.sentences, \.dates, \.digitCodes] { self[keyPath: kind].subtract(.only(column)) }
  }

  private mutating func add(_ text: Bytes, in column: ColumnMask) {
    guard !text.isEmpty else { return }
    filled.formUnion(column)
    switch CellKind(text) {
    case .empty: break
    case .number: numbers.formUnion(column)
    case .date: dates.formUnion(column)
    case .text:
      // Such as `51,47,45` and `2019-20` might be names or values.
      let hasOnlyDigits =
        text.contains(where: \.isDigit) && text.allSatisfy { $0.isDigit || ",.-/:".utf8.contains($0) }
      let hasRemark = text.beforeRemark.map { CellKind($0) == .number } ?? false
      guard !hasOnlyDigits, !hasRemark else { return digitCodes.formUnion(column) }
      texts.formUnion(column)
      let gaps = zip(text, text.dropFirst()).count { $0 == .space && $1 != .space }
      if gaps >= Self.mostWordsInName { sentences.formUnion(column) }
    }
  }
}
