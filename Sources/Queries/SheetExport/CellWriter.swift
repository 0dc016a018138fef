import SheetBase
import SheetText
import SheetValues

/// Writes one cell's text so that it stays text in each format.
package enum CellWriter {
  /// RFC 4180 for a comma. For a tab, as spreadsheets have it: a quote inside a cell needs no quoting.
  @inline(__always) package static func delimited(_ text: Bytes, delimiter: UInt8, to output: Buffer<UInt8>) {
    let quote: UInt8 = delimiter == .tab ? .tab : .doubleQuote
    output.reserve(output.count &+ text.count)
    let target = output.base + output.count
    var needsQuotes = text.first == .doubleQuote
    for (index, byte) in text.enumerated() {
      target[index] = byte
      if byte <= 44, byte == delimiter || byte == quote || byte.isLineEnd { needsQuotes = true }
    }
    if needsQuotes { quoted(text, to: output) } else { output.count &+= text.count }
  }

  /// The cells as one line of CSV, without its end.
  package static func csvLine(_ cells: [String]) -> String {
    let output = Buffer<UInt8>()
    for (place, cell) in cells.enumerated() {
      if place > 0 { output.append(44) }
      cell.withBytes { delimited($0, delimiter: 44, to: output) }
    }
    return withExtendedLifetime(output) { output.contents.string }
  }

  /// With its quotes. Everything that a terminal might act on is escaped too.
  package static func json(_ text: Bytes, to output: Buffer<UInt8>) {
    output.append(.doubleQuote)
    var (start, index) = (0, 0)
    while index < text.count {
      let byte = text[index]
      let isHighControl = byte == 0xC2 && index + 1 < text.count && text[index + 1] < 0xA0
      index += isHighControl ? 2 : 1
      guard byte < 32 || byte == .doubleQuote || byte == "\\" || byte == 127 || isHighControl else { continue }
      output.append(text.part(start, index - (isHighControl ? 2 : 1)))
      start = index
      switch byte {
      case .doubleQuote, 92: output.append("\\" + String(Unicode.Scalar(byte)))
      case .lineFeed: output.append("\\n")
      case .carriageReturn: output.append("\\r")
      case .tab: output.append("\\t")
      default: output.append("\\u" + String(0x10000 + Int(text[index - 1]), radix: 16).dropFirst())
      }
    }
    output.append(text.part(from: start))
    output.append(.doubleQuote)
  }

  static func markdown(_ text: Bytes, to output: Buffer<UInt8>) {
    for (index, byte) in text.enumerated() {
      let isInWord = { (place: Int) in text.indices.contains(place) && (text[place].isLetter || text[place].isDigit) }
      switch Unicode.Scalar(byte) {
      case "\r" where index + 1 < text.count && text[index + 1] == .lineFeed: break
      case "\r", "\n": output.append("<br>")
      case "_" where isInWord(index - 1) && isInWord(index + 1): output.append(byte)
      case "\\", "|", "*", "_", "`", "[", "]", "<", ">", "&", "~":
        output.append(92)
        output.append(byte)
      case "\0"..."\u{1F}", "\u{7F}": output.append("&#\(byte);")
      default: output.append(byte)
      }
    }
  }

  /// With signs for control characters, and otherwise whole.
  package static func visible(_ text: Bytes, keepsLayout: Bool = false, to output: Buffer<UInt8>) {
    var (start, index) = (0, 0)
    while index < text.count {
      let byte = text[index]
      guard byte < 32 || byte >= 127 else {
        index += 1
        continue
      }
      let (value, length) = text.scalar(at: index) ?? (0xFFFD, 1)
      let isPair = byte == .carriageReturn && index + 1 < text.count && text[index + 1] == .lineFeed
      let end = index + (isPair ? 2 : length)
      defer { index = end }
      let isControl = value < 0xA0 || (0x2028...0x202E).contains(value) || (0x2066...0x2069).contains(value)
      guard isControl, !(keepsLayout && (isPair || byte == .lineFeed || byte == .tab)) else { continue }
      output.append(text.part(start, index))
      for glyph in Glyphs.of(text.part(index, end)) { output.append(scalar: glyph.scalar) }
      start = end
    }
    output.append(text.part(from: start))
  }

  /// Whether a spreadsheet would run it: it starts like a formula, and is no number.
  static func isFormula(_ cell: Bytes) -> Bool {
    let text = cell.trimmed
    guard let first = text.first, first == "=" || first == "+" || first == "-" || first == "@" else { return false }
    return !text.allSatisfy { $0 == "-" } && Number(text, decimal: .point) ?? Number(text, decimal: .comma) == nil
  }

  @inline(never) private static func quoted(_ text: Bytes, to output: Buffer<UInt8>) {
    output.append(.doubleQuote)
    for byte in text {
      if byte == .doubleQuote { output.append(byte) }
      output.append(byte)
    }
    output.append(.doubleQuote)
  }
}
