import SheetBase
import SheetValues
import SheetWorkbook
import SheetXML

/// Reads one cell at a time: its attributes, its paragraphs and its note.
final class CellReader {
  private enum CellType { case text, number, percent, date, time, boolean, error }

  private(set) var repeats: Int = 1
  private(set) var span: (rows: Int, columns: Int) = (1, 1)
  /// Of the cells that its formula fills, if that is an array.
  private(set) var arraySpan: (rows: Int, columns: Int)?
  private(set) var styleName: String?
  private(set) var link: String?
  let formula: Buffer<UInt8> = Buffer()

  /// How many elements are open, the cell among them.
  private var depth: Int = 0
  private var row: Int = 0
  private var type: CellType = .text
  /// The value as an attribute states it.
  private let stated: Buffer<UInt8> = Buffer()
  private let shown: Paragraphs = Paragraphs()
  private let noteText: Paragraphs = Paragraphs()
  private let author: Paragraphs = Paragraphs()
  /// The depths of the open elements that decide where text goes.
  private var paragraphDepth: Int?
  private var noteDepth: Int?
  private var skippedDepth: Int?
  private var isInAuthor: Bool = false

  private static let longestSpan: Int = 1 << 24
  /// What a cell of a spreadsheet holds.
  private static let mostSpaces: Int = 32_767

  var isOpen: Bool { depth > 0 }

  var wantsText: Bool { paragraphDepth != nil && skippedDepth == nil }

  var isEmpty: Bool { stated.count == 0 && shown.bytes.count == 0 && formula.count == 0 }

  var note: (text: String, author: String)? {
    noteText.bytes.count > 0 ? (noteText.bytes.contents.string, author.bytes.contents.string.abridged) : nil
  }

  /// It lasts until the next cell is opened.
  var value: SheetCell.Value {
    let text = shown.bytes.contents
    if type == .error { return .error(text) }
    guard stated.count > 0 else { return shown.count > 0 ? .text(text) : .empty }
    switch type {
    // LibreOffice states some results of tests as plain numbers.
    case .number where "TRUE" ~= text || "FALSE" ~= text:
      return .shownNumber(stated.contents.trimmed.spelledNumber ?? 0, text: text)
    case .number, .percent: return .spelledNumber(stated.contents.trimmed)
    case .date, .time: return .isoDate(stated.contents.trimmed)
    case .boolean: return .boolean(stated.contents.isTrue)
    case .text, .error: return .text(stated.contents)
    }
  }

  /// A number or a date with the text that the file has for it, if it has one.
  func valueAsWritten(system: DateSystem) -> SheetCell.Value? {
    guard shown.bytes.count > 0 else { return nil }
    let number: Double? =
      switch value {
      case .spelledNumber(let text): text.spelledNumber
      case .isoDate(let text): system.serial(ofISO: text)
      default: nil
      }
    return number.map { .shownNumber($0, text: shown.bytes.contents) }
  }

  var fallback: CellStyles.Fallback? {
    switch type {
    case .percent: .percent
    case .time: .time
    case .date: stated.contents.contains(UInt8(ascii: "T")) ? .moment : .date
    default: nil
    }
  }

  func open(_ attributes: XMLAttributes, row: Int) {
    self.row = row
    depth = 1
    repeats = 1
    span = (1, 1)
    arraySpan = nil
    styleName = nil
    link = nil
    type = .text
    formula.count = 0
    stated.count = 0
    shown.clear()
    noteText.clear()
    author.clear()
    attributes.forEachPair { name, value in
      switch name {
      // LibreOffice states a second type, which differs only for an error.
      case "value-type": if type != .error { type = Self.type(named: value) }
      case "style-name": styleName = value.string
      case "number-columns-repeated": repeats = value.repeats(atMost: Limit.columns + 1)
      case "number-rows-spanned": span.rows = value.repeats(atMost: Self.longestSpan)
      case "number-columns-spanned": span.columns = value.repeats(atMost: Limit.columns)
      case "number-matrix-rows-spanned": arraySpan = (value.repeats(atMost: Self.longestSpan), arraySpan?.columns ?? 1)
      case "number-matrix-columns-spanned": arraySpan = (arraySpan?.rows ?? 1, value.repeats(atMost: Limit.columns))
      case "formula": OpenFormula.translate(value, into: formula)
      default: break
      }
    }
    stated.append(statedValue(attributes) ?? .none)
  }

  func start(_ name: Bytes, _ attributes: XMLAttributes) throws {
    depth += 1
    guard skippedDepth == nil else { return }
    guard paragraphDepth == nil else { return try startInParagraph(name, attributes) }
    switch name {
    case "p", "h":
      paragraphDepth = depth
      target.startParagraph()
    case "annotation" where noteDepth == nil: noteDepth = depth
    case "creator" where noteDepth != nil:
      paragraphDepth = depth
      isInAuthor = true
    case "list", "list-item": break
    default: skippedDepth = depth
    }
  }

  func text(_ text: Bytes) throws {
    guard target.bytes.count + text.count <= Limit.rowBytes else { throw Limit.rowTooLong(row: row) }
    target.bytes.append(text)
  }

  func end() {
    if depth == skippedDepth { skippedDepth = nil }
    if depth == noteDepth { noteDepth = nil }
    if depth == paragraphDepth {
      paragraphDepth = nil
      isInAuthor = false
    }
    depth -= 1
  }

  private var target: Paragraphs {
    guard noteDepth != nil else { return shown }
    return isInAuthor ? author : noteText
  }

  private func startInParagraph(_ name: Bytes, _ attributes: XMLAttributes) throws {
    switch name {
    case "s":
      let spaces = [UInt8](repeating: .space, count: attributes["c"]?.repeats(atMost: Self.mostSpaces) ?? 1)
      try spaces.withUnsafeBufferPointer(text)
    case "tab": try text(Bytes(literal: "\t"))
    case "line-break": try text(Bytes(literal: "\n"))
    case "a" where link == nil && noteDepth == nil: link = attributes.string("href").map(OpenFormula.linkTarget)
    case "ruby-text", "frame", "annotation", "note": skippedDepth = depth
    default: break
    }
  }

  private func statedValue(_ attributes: XMLAttributes) -> Bytes? {
    switch type {
    case .number, .percent: attributes["value"]
    case .date: attributes["date-value"]
    case .time: attributes["time-value"]
    case .boolean: attributes["boolean-value"]
    case .text: attributes["string-value"]
    case .error: nil
    }
  }

  private static func type(named name: Bytes) -> CellType {
    switch name {
    case "float", "currency": .number
    case "percentage": .percent
    case "date": .date
    case "time": .time
    case "boolean": .boolean
    case "error": .error
    default: .text
    }
  }
}

/// Text with a line for each paragraph.
private final class Paragraphs {
  let bytes: Buffer<UInt8> = Buffer()
  private(set) var count: Int = 0

  func startParagraph() {
    if count > 0, bytes.count < Limit.rowBytes { bytes.append(.lineFeed) }
    count += 1
  }

  func clear() {
    bytes.count = 0
    count = 0
  }
}

extension Bytes {
  /// A count of at least 1. One that is too long to read is `most`.
  func repeats(atMost most: Int) -> Int {
    let digits = trimmed
    guard !digits.isEmpty, digits.allSatisfy(\.isDigit) else { return 1 }
    return (digits.wholeNumber ?? most).clamped(1, most)
  }
}
