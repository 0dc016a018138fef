import SheetBase
import SheetValues

/// A spreadsheet's number format, such as `#,##0.00;[Red](#,##0.00)` or `d mmm yyyy`. Any code is accepted.
package final class NumberFormat: Sendable {
  /// Spreadsheets stop at 255 characters. A code beyond this many bytes is taken as General.
  private static let longestCode: Int = 1024
  /// For positive numbers, negative numbers, zero and text.
  private static let mostSections: Int = 4

  /// Nil for General.
  let code: String?
  private let sections: [FormatSection]
  /// Takes the numbers that no section does.
  private let general: FormatSection
  /// Nil where text is shown as it is.
  private let textTokens: [FormatToken]?
  let changesText: Bool
  /// Its number in the `IndexedColours`.
  let textColour: Int?
  let hasColours: Bool

  package init(_ code: String, system: DateSystem = .from1900) {
    let isUsable = !code.isEmpty && code.utf8.count <= Self.longestCode
    self.code = isUsable && code.lowercased() != "general" ? code : nil
    var parts = isUsable ? Array(FormatLexer.sections(of: code).prefix(Self.mostSections)) : []
    let lastShowsText = parts.last?.tokens.contains(.text) ?? false
    let hasText = parts.count == Self.mostSections || lastShowsText
    var tokens: [FormatToken] = [.text]
    hasColours = parts.contains { $0.colour != nil }
    textColour = hasText ? parts.last?.colour : nil
    if hasText { tokens = parts.removeLast().tokens.map { $0 == .general ? .text : $0 } }
    changesText = tokens != [.text]
    textTokens = changesText ? tokens : nil
    var fallback = FormatLexer.Section(tokens: [.general])
    // A colour alone, as in `[Red]`, leaves the number as it is.
    if parts.count == 1, parts[0].tokens.isEmpty { fallback.colour = parts.removeLast().colour }
    general = FormatSection(fallback, condition: nil, dropsSign: false, system: system)
    let conditions = Self.conditions(of: parts)
    sections = parts.indices.map { index in
      let dropsSign = parts.count > 1 && Self.getsNoPositive(section: index, conditions: conditions)
      let hidesSign = dropsSign && index > 0 && Self.marks(of: parts[index]) == Self.marks(of: parts[0])
      return FormatSection(
        parts[index], condition: conditions[index], dropsSign: dropsSign, hidesSign: hidesSign, system: system)
    }
  }

  /// What a cell with this format shows.
  package func text(for value: Double) -> String {
    written(value) { section(for: $0).write($0, to: $1) }
  }

  package func text(for text: String) -> String {
    let out = Buffer<UInt8>()
    text.withBytes { write(text: $0, to: out) }
    return out.string
  }

  /// The value at full precision, or in ISO 8601 where this format makes it a date.
  package func storedText(for value: Double) -> String {
    written(value) { section(for: $0).writeStored($0, to: $1) }
  }

  func showsDate(for value: Double) -> Bool { DecimalDigits(value).map { section(for: $0).showsDates } ?? false }

  func section(for number: DecimalDigits) -> FormatSection {
    for section in sections {
      guard let condition = section.condition else { return section }
      if condition.accepts(number.double) { return section }
    }
    return general
  }

  /// Whether it says how to write a sum: it is neither General nor for dates.
  var suitsFigures: Bool { sections.first.map { !$0.isPlain && !$0.showsDates } ?? false }

  func write(text: Bytes, to out: Buffer<UInt8>) {
    guard let textTokens else { return out.append(text) }
    for token in textTokens {
      if token == .text { out.append(text) } else if let byte = token.byte { out.append(byte) }
    }
  }

  /// At least the bytes that `write(text:to:)` makes of a text of `size`.
  func shownSize(ofText size: Int) -> Int {
    guard let textTokens else { return size }
    return textTokens.reduce(0) { total, token in total + (token == .text ? size : 1) }
  }

  private func written(_ value: Double, by write: (DecimalDigits, Buffer<UInt8>) -> Void) -> String {
    guard let number = DecimalDigits(value) else { return "#NUM!" }
    let out = Buffer<UInt8>()
    write(number, out)
    return out.string
  }

  /// What it writes around the digits.
  private static func marks(of section: FormatLexer.Section) -> [UInt8] {
    section.tokens.compactMap { token in
      guard case .literal(let byte) = token, byte != .space else { return nil }
      return byte
    }
  }

  /// Whether its own condition, or else an earlier one, keeps the positive numbers from a section.
  private static func getsNoPositive(section index: Int, conditions: [FormatCondition?]) -> Bool {
    if let own = conditions[index] { return own.takesNoPositive }
    return conditions[..<index].contains { $0?.takesEveryPositive ?? false }
  }

  /// Unless they say otherwise, the sections are for positive numbers, negative numbers and zero.
  private static func conditions(of parts: [FormatLexer.Section]) -> [FormatCondition?] {
    parts.enumerated().map { index, part in
      if let condition = part.condition { return condition }
      if index == parts.count - 1 { return nil }
      if index == 0 { return FormatCondition(takesEqual: parts.count == 2, takesGreater: true) }
      return FormatCondition(takesLess: true)
    }
  }
}
