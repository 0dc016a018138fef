import SheetBase
import SheetText

/// Turning JSON as a file spells it into the text of cells.
extension Buffer where Element == UInt8 {
  /// `text` is what stands between a string's quotes.
  func append(unescaping text: Bytes) {
    var rest = text
    while let backslash = rest.position(of: .backslash), let escape = Escape(startOf: rest.part(from: backslash)) {
      append(rest.part(0, backslash))
      append(scalar: (escape.scalar ?? "\u{FFFD}").value)
      rest = rest.part(from: backslash + escape.length)
    }
    append(rest)
  }

  /// Leaves out white space and needless escapes, and makes strings of `NaN` and the infinities.
  /// Lines that are not JSON may be among the bytes, and do not affect the other lines.
  func append(compacting lexer: Lexer, _ range: Range<Int>) {
    var position = range.lowerBound
    while position < range.upperBound {
      let byte = lexer[position]
      if byte == .doubleQuote {
        position = appendString(of: lexer, at: position)
      } else if Self.startsNonFinite(lexer, at: position), let end = try? lexer.endOfValue(at: position) {
        append(.doubleQuote)
        append(lexer.bytes(position, end))
        append(.doubleQuote)
        position = end
      } else {
        if byte > .space { append(byte) }
        position += 1
      }
    }
  }

  /// Replaces the bytes from `start` on that are not UTF-8.
  func mendUTF8(from start: Int) {
    let added = contents.part(from: start)
    guard !Kernels.best.isUTF8(added) else { return }
    let mended = added.string
    count = start
    append(mended)
  }

  @inline(__always) private static func startsNonFinite(_ lexer: Lexer, at position: Int) -> Bool {
    let byte = lexer[position]
    return byte == "N" || byte == "I" || (byte == "-" && lexer[position + 1] == "I")
  }

  /// Returns where the string ends, or stops being one.
  private func appendString(of lexer: Lexer, at start: Int) -> Int {
    append(.doubleQuote)
    var position = start + 1
    while true {
      let stop = lexer.endOfPlainText(from: position)
      append(lexer.bytes(position, stop))
      if lexer[stop] == .doubleQuote {
        append(.doubleQuote)
        return stop + 1
      }
      guard lexer[stop] == .backslash, let escape = Escape(startOf: lexer.bytes(stop, lexer.count)) else { return stop }
      position = stop + escape.length
      if escape.isNeedless, let scalar = escape.scalar {
        append(scalar: scalar.value)
      } else {
        append(lexer.bytes(stop, position))
      }
    }
  }
}

extension Lexer {
  /// The text of the string from `start` to `end`. It may lie in `scratch`.
  func text(ofString start: Int, _ end: Int, scratch: Buffer<UInt8>) -> Bytes {
    let inner = bytes(start + 1, end - 1)
    if inner.allSatisfy({ $0.isASCII && $0 != .backslash }) { return inner }
    scratch.count = 0
    scratch.append(unescaping: inner)
    scratch.mendUTF8(from: 0)
    return scratch.contents
  }

  func string(_ start: Int, _ end: Int) -> String {
    let scratch = Buffer<UInt8>()
    return withExtendedLifetime(scratch) { text(ofString: start, end, scratch: scratch).string }
  }
}
