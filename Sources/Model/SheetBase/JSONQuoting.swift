extension Buffer where Element == UInt8 {
  /// With its quotes. Everything that a terminal might act on is escaped too.
  package func append(jsonString text: Bytes) {
    append(.doubleQuote)
    appendEscaping(text, isString: true)
    append(.doubleQuote)
  }

  /// A value that is compact JSON already, whose strings may still hold what a terminal would act on.
  package func append(jsonValue text: Bytes) { appendEscaping(text, isString: false) }

  @inline(__always) private func appendEscaping(_ text: Bytes, isString: Bool) {
    var start = 0
    var index = 0
    while index < text.count {
      let byte = text[index]
      let isHighControl = text.startsHighControl(at: index)
      let isSyntax = isString && (byte == .doubleQuote || byte == "\\")
      guard byte < .space || isSyntax || byte == "\u{7F}" || isHighControl else {
        index += 1
        continue
      }
      append(text.part(start, index))
      if isHighControl { index += 1 }
      appendEscape(of: text[index])
      index += 1
      start = index
    }
    append(text.part(from: start))
  }

  /// Two hex digits.
  package func appendHex(of byte: UInt8) {
    let digits = Bytes(literal: "0123456789abcdef")
    append(digits[Int(byte >> 4)])
    append(digits[Int(byte & 0xF)])
  }

  private func appendEscape(of byte: UInt8) {
    switch byte {
    case .doubleQuote: append("\\\"")
    case UInt8(ascii: "\\"): append("\\\\")
    case .lineFeed: append("\\n")
    case .carriageReturn: append("\\r")
    case .tab: append("\\t")
    default:
      append("\\u00")
      appendHex(of: byte)
    }
  }
}

extension Bytes {
  /// U+0080 to U+009F, whose second byte in UTF-8 is also their value.
  @inline(__always) fileprivate func startsHighControl(at index: Int) -> Bool {
    let leadByte: UInt8 = 0xC2
    let highControlsEnd: UInt8 = 0xA0
    return self[index] == leadByte && index + 1 < count && self[index + 1] < highControlsEnd
  }
}
