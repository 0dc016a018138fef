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
      // No byte that calls for quotes is above the comma, so one comparison passes most.
      guard byte <= UInt8(ascii: ",") else { continue }
      if byte == delimiter || byte == quote || byte.isLineEnd { needsQuotes = true }
    }
    if needsQuotes { quoted(text, to: output) } else { output.count &+= text.count }
  }

  /// The cells as one line of CSV, without its end.
  package static func csvLine(_ cells: [String]) -> String {
    let output = Buffer<UInt8>()
    for (index, cell) in cells.enumerated() {
      if index > 0 { output.append(UInt8(ascii: ",")) }
      cell.withBytes { delimited($0, delimiter: UInt8(ascii: ","), to: output) }
    }
    return output.string
  }

  /// With its quotes and its colon.
  static func jsonKey(_ name: String) -> [UInt8] {
    let output = Buffer<UInt8>()
    name.withBytes { output.append(jsonString: $0) }
    return withExtendedLifetime(output) { output.contents + [UInt8(ascii: ":")] }
  }

  /// U+0080 to U+009F are controls too.
  private static var highControlsEnd: UInt8 { 0xA0 }

  @inline(__always) static func startsCRLF(_ text: Bytes, at index: Int) -> Bool {
    text[index] == .carriageReturn && index + 1 < text.count && text[index + 1] == .lineFeed
  }

  /// What becomes of the escape sequences that set colours.
  package enum Colours {
    case kept, dropped
    /// With a sign for the escape, as any other sequence is.
    case spelledOut
  }

  /// With signs for control characters, and otherwise whole.
  package static func visible(_ text: Bytes, keepsLayout: Bool, colours: Colours, to output: Buffer<UInt8>) {
    var start = 0
    var index = 0
    while index < text.count {
      let byte = text[index]
      if byte.isPrintableASCII {
        index += 1
        continue
      }
      let codeLength = colours == .spelledOut ? 0 : ColourCode.length(in: text, at: index)
      if codeLength > 0 {
        output.append(text.part(start, colours == .kept ? index + codeLength : index))
        index += codeLength
        start = index
        continue
      }
      let (value, length) = text.scalar(at: index) ?? (CodePoint.replacement, 1)
      let isCRLF = startsCRLF(text, at: index)
      let end = index + (isCRLF ? 2 : length)
      defer { index = end }
      let isKeptLayout = keepsLayout && (isCRLF || byte == .lineFeed || byte == .tab)
      guard isControl(value), !isKeptLayout else { continue }
      output.append(text.part(start, index))
      for glyph in Glyphs.of(text.part(index, end)) { output.append(scalar: glyph.scalar) }
      start = end
    }
    output.append(text.part(from: start))
  }

  /// Whether a terminal might act on it, and not show it.
  @inline(__always) static func isControl(_ scalar: UInt32) -> Bool {
    guard scalar < highControlsEnd else { return breaksOrReordersLine(scalar) }
    return !UInt8(scalar).isPrintableASCII
  }

  /// The line and paragraph separators, and the embeddings, overrides and isolates of bidirectional text.
  @inline(__always) private static func breaksOrReordersLine(_ scalar: UInt32) -> Bool {
    (0x2028...0x202E).contains(scalar) || (0x2066...0x2069).contains(scalar)
  }

  /// Whether a spreadsheet would run it: it starts like a formula, and is no number.
  static func isFormula(_ cell: Bytes) -> Bool {
    let text = cell.trimmed
    guard let first = text.first, first == "=" || first == "+" || first == "-" || first == "@" else { return false }
    let isOnlyDashes = text.allSatisfy { $0 == "-" }
    return !isOnlyDashes && Numeral(text, decimal: .point) == nil && Numeral(text, decimal: .comma) == nil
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
