import SheetBase

/// What a backslash in a string stands for.
struct Escape {
  /// The length of `\u00e9`.
  static var unitLength: Int { 6 }

  /// Nil for half of a surrogate pair.
  let scalar: Unicode.Scalar?
  let length: Int

  /// `text` starts with the backslash. Nil where no escape follows it.
  init?(startOf text: Bytes) {
    if text.count >= 2, let byte = Self.meaning(ofLetter: text[1]) {
      scalar = Unicode.Scalar(byte)
      length = 2
      return
    }
    guard let unit = Self.unit(startOf: text) else { return nil }
    let next = UTF16.isLeadSurrogate(unit) ? Self.unit(startOf: text.part(from: Self.unitLength)) : nil
    if let next, UTF16.isTrailSurrogate(next) {
      scalar = String(decoding: [unit, next], as: UTF16.self).unicodeScalars.first
      length = Self.unitLength * 2
    } else {
      scalar = Unicode.Scalar(unit)
      length = Self.unitLength
    }
  }

  /// Whether JSON can spell the character as itself.
  var isNeedless: Bool {
    guard let scalar else { return false }
    return scalar >= " " && scalar != "\"" && scalar != "\\"
  }

  static func meaning(ofLetter letter: UInt8) -> UInt8? {
    switch Unicode.Scalar(letter) {
    case "\"", "\\", "/": letter
    case "n": .lineFeed
    case "r": .carriageReturn
    case "t": .tab
    case "b": UInt8(ascii: "\u{8}")
    case "f": UInt8(ascii: "\u{C}")
    default: nil
    }
  }

  static func hexValue(_ byte: UInt8) -> UInt8? {
    if byte.isDigit { return byte.digitValue }
    let letter = (byte | .lowercaseBit) &- UInt8(ascii: "a")
    return letter < 6 ? letter + 10 : nil
  }

  private static func unit(startOf text: Bytes) -> UInt16? {
    guard text.count >= unitLength, text[0] == .backslash, text[1] == "u" else { return nil }
    var unit: UInt16 = 0
    for index in 2..<unitLength {
      guard let digit = hexValue(text[index]) else { return nil }
      unit = unit << 4 | UInt16(digit)
    }
    return unit
  }
}
