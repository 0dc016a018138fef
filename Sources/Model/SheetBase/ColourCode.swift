/// The escape sequences that set a terminal's colours, as `ls --color` and `grep --color` print them.
/// They stay in a cell's text, but take no room on screen and are no part of its value.
@usableFromInline package enum ColourCode {
  @inlinable package static var escape: UInt8 { 0x1B }
  @inlinable static var finalByte: UInt8 { UInt8(ascii: "m") }
  /// grep follows each code with "erase to the end of the line".
  private static var erase: StaticString { "\u{1B}[K" }

  /// The length of the code at `start`, or 0 where there is none.
  package static func length(in text: Bytes, at start: Int) -> Int {
    guard start + 2 < text.count, text[start] == escape, text[start + 1] == "[" else { return 0 }
    if text[start + 2] == "K" { return erase.utf8CodeUnitCount }
    let end = text[(start + 2)...].firstIndex { !isParameter($0) }
    guard let end, text[end] == finalByte else { return 0 }
    return end + 1 - start
  }

  /// The length of the code that `text` ends with, or 0.
  static func lengthAtEnd(of text: Bytes) -> Int {
    guard text.last == finalByte, let bracket = text.dropLast().lastIndex(where: { !isParameter($0) }), bracket > 0
    else { return 0 }
    return length(in: text, at: bracket - 1) > 0 ? text.count - bracket + 1 : 0
  }

  private static func isParameter(_ byte: UInt8) -> Bool { byte.isDigit || byte == ";" || byte == ":" }
}

extension Bytes {
  @usableFromInline @inline(never) var withoutOuterBlanksAndColours: Bytes {
    var rest = withoutOuterBlanks
    while !rest.isEmpty {
      let leading = ColourCode.length(in: rest, at: 0)
      let trailing = leading > 0 ? 0 : ColourCode.lengthAtEnd(of: rest)
      guard leading + trailing > 0 else { break }
      rest = rest.part(leading, rest.count - trailing).withoutOuterBlanks
    }
    return rest
  }
}

extension Buffer where Element == UInt8 {
  package func append(withoutColours text: Bytes) {
    guard text.position(of: ColourCode.escape) != nil else { return append(text) }
    var index = 0
    while index < text.count {
      let codeLength = ColourCode.length(in: text, at: index)
      if codeLength == 0 { append(text[index]) }
      index += Swift.max(1, codeLength)
    }
  }
}
