import SheetBase

/// Text in a workbook's XML. What XML cannot hold is written as in `_x001B_`.
package enum XMLText {
  private static let escapeLength: Int = "_x001B_".count
  private static let nonCharacters: ClosedRange<UInt32> = 0xFFFE...0xFFFF

  package static func append(_ text: Bytes, to output: Buffer<UInt8>) {
    var index = 0
    while index < text.count {
      let (value, length) = text.scalar(at: index) ?? (CodePoint.replacement, 1)
      switch Unicode.Scalar(value) {
      case "&": output.append("&amp;")
      case "<": output.append("&lt;")
      case ">": output.append("&gt;")
      case "\"": output.append("&quot;")
      // A parser would turn it into a line feed.
      case "\r": output.append("&#13;")
      case "\n", "\t": output.append(text[index])
      case "_" where startsEscape(text.part(from: index)): appendEscape(of: value, to: output)
      case _ where value < UInt8.space || nonCharacters.contains(value): appendEscape(of: value, to: output)
      default: output.append(scalar: value)
      }
      index += length
    }
  }

  package static func escaped(_ text: String) -> String {
    let output = Buffer<UInt8>()
    text.withBytes { append($0, to: output) }
    return output.string
  }

  private static func startsEscape(_ text: Bytes) -> Bool {
    guard text.count >= escapeLength, text[1] == "x" else { return false }
    // A character that is escaped gives it the `_` that it lacks.
    let last = text[escapeLength - 1]
    guard last == "_" || !last.isPrintableASCII else { return false }
    return text.part(2, escapeLength - 1).allSatisfy { $0.isASCII && Unicode.Scalar($0).properties.isASCIIHexDigit }
  }

  private static func appendEscape(of value: UInt32, to output: Buffer<UInt8>) {
    let digits = String(value, radix: 16, uppercase: true)
    output.append("_x" + String(repeating: "0", count: 4 - digits.count) + digits + "_")
  }
}
