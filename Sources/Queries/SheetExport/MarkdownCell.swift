import SheetBase
import SheetText

/// Writes a cell of a Markdown table, so that its text is not taken for markup and its links still lead somewhere.
enum MarkdownCell {
  private static let schemes: [[UInt8]] = ["https://", "http://", "ftp://"].map { Array($0.utf8) }
  /// GitHub makes a link of this too, though it has no scheme.
  private static let bareHost: [UInt8] = Array("www.".utf8)
  /// At the end of an address, these belong to the sentence around it.
  private static let punctuation: [UInt8] = Array(".,:;!?'\"".utf8)

  static func write(_ text: Bytes, to output: Buffer<UInt8>) {
    var index = 0
    while index < text.count {
      if let address = address(in: text, at: index) {
        write(address: address, to: output)
        index += address.count
      } else {
        index += writeCharacter(of: text, at: index, to: output)
      }
    }
  }

  /// Returns how many bytes it has taken.
  private static func writeCharacter(of text: Bytes, at index: Int, to output: Buffer<UInt8>) -> Int {
    if text[index].isLineEnd {
      output.append("<br>")
      return CellWriter.startsCRLF(text, at: index) ? 2 : 1
    }
    let (value, length) = text.scalar(at: index) ?? (CodePoint.replacement, 1)
    if CellWriter.isControl(value) {
      output.append("&#\(value);")
    } else {
      if isMarkup(in: text, at: index) { output.append(UInt8(ascii: "\\")) }
      output.append(scalar: value)
    }
    return length
  }

  /// A backslash would become part of the link. Angle brackets make it needless, but only around a scheme.
  private static func write(address: Bytes, to output: Buffer<UInt8>) {
    let hasMarkup = address.indices.contains { isMarkup(in: address, at: $0) }
    let needsBrackets = hasMarkup && hasScheme(address)
    if needsBrackets { output.append(UInt8(ascii: "<")) }
    for (index, byte) in address.enumerated() {
      let isUsualInAddress = byte == "_" || byte == "~" || byte == "&"
      let isSafe = needsBrackets || isUsualInAddress || !isMarkup(in: address, at: index)
      // A table is split at its bars before anything else is read, and that takes this backslash out again.
      if byte == "|" || !isSafe { output.append(UInt8(ascii: "\\")) }
      output.append(byte)
    }
    if needsBrackets { output.append(UInt8(ascii: ">")) }
  }

  /// The web address that starts at `start`, if one does.
  private static func address(in text: Bytes, at start: Int) -> Bytes? {
    let initial = text[start].lowercased
    guard initial == "h" || initial == "f" || initial == "w", !isInWord(text, at: start - 1) else { return nil }
    let rest = text.part(from: start)
    guard hasScheme(rest) || starts(rest, with: bareHost) else { return nil }
    var end = 0
    while end < rest.count, let (value, length) = rest.scalar(at: end) {
      let isBoundary = rest[end] == .space || rest[end] == "<" || rest[end] == ">"
      if isBoundary || CellWriter.isControl(value) { break }
      end += length
    }
    let hasOwnParenthesis = rest.part(0, end).contains(UInt8(ascii: "("))
    while punctuation.contains(rest[end - 1]) || (rest[end - 1] == ")" && !hasOwnParenthesis) { end -= 1 }
    return rest.part(0, end)
  }

  private static func hasScheme(_ text: Bytes) -> Bool { schemes.contains { starts(text, with: $0) } }

  private static func starts(_ text: Bytes, with prefix: [UInt8]) -> Bool {
    text.starts(with: prefix) { $0.lowercased == $1 }
  }

  private static func isMarkup(in text: Bytes, at index: Int) -> Bool {
    switch Unicode.Scalar(text[index]) {
    case "_": !isInWord(text, at: index - 1) || !isInWord(text, at: index + 1)
    case "\\", "|", "*", "`", "[", "]", "<", ">", "&", "~": true
    default: false
    }
  }

  private static func isInWord(_ text: Bytes, at index: Int) -> Bool {
    text.indices.contains(index) && (text[index].isLetter || text[index].isDigit)
  }
}
