import SheetBase
import SheetValues
import SheetWorkbook

/// What Excel and LibreOffice say, in attributes, of the value behind a cell's text.
struct StatedValue {
  /// A spreadsheet would round a longer number, which is more likely to be a code.
  private static let mostDigits: Int = 15

  private(set) var meaning: HeldSheet.Meaning = .text
  /// Whether a spreadsheet would take its text for a number or a date.
  let isFigure: Bool
  private(set) var format: String?
  /// Without the leading `=`.
  private(set) var formula: Bytes = .none

  /// `format` is what the cell's style has.
  init(of cell: Element, text: Bytes, format: String?) {
    self.format = format
    let isDeclaredText = format == "@" || cell["x:str"] != nil
    isFigure = !isDeclaredText && [.number, .date].contains(CellKind(text))
    if let stated = cell["x:fmla"], stated.first == "=" { formula = stated.part(from: 1) }
    if let stated = cell["x:num"] {
      if let number = (stated.isEmpty ? text : stated).trimmed.spelledNumber { meaning = .shownNumber(number) }
    } else if let stated = cell["x:bool"] {
      meaning = .boolean((stated.isEmpty ? text : stated).first?.lowercased == "t")
    } else if cell["x:err"] != nil {
      meaning = .error
    } else if let number = cell["sdval"]?.spelledNumber, let code = Self.code(ofSdnum: cell["sdnum"] ?? .none) {
      meaning = .shownNumber(number)
      self.format = code
    } else if text.isEmpty, formula.isEmpty {
      meaning = .empty
    } else if let format, format != "General", !isDeclaredText {
      if text.count(where: \.isDigit) <= Self.mostDigits { meaning = .spelledNumber }
    }
  }

  /// It has two numbers of languages and a code, as in `1033;0;0.00%`. Nil where the code cannot be trusted to tell
  /// a date from a number, since its letters are those of another language.
  private static func code(ofSdnum stated: Bytes) -> String? {
    let parts = stated.string.split(separator: ";", maxSplits: 2, omittingEmptySubsequences: false)
    guard let code = parts[ifPresent: 2], !code.isEmpty else { return "General" }
    guard code != "BOOLEAN" else { return nil }
    let english = 0x09
    let primaryLanguageMask = 0x3FF
    let language = parts.prefix(2).compactMap { Int($0) }.last { $0 != 0 } ?? english
    if language & primaryLanguageMask == english { return String(code) }
    return code.contains { $0 == "0" || $0 == "#" } && !code.contains(":") ? "General" : nil
  }
}
