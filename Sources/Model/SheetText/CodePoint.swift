/// The characters and blocks of Unicode that drawing and comparing treat specially.
@usableFromInline package enum CodePoint {
  /// The first byte of U+0300, where the combining marks begin. A character with a lower one never joins another.
  @inlinable static var firstCombiningByte: UInt8 { 0xCC }

  static var firstNonASCII: UInt32 { 0x80 }
  /// Where Latin Extended-A ends, and with it the letters of most European languages.
  static var endOfLatin: UInt32 { 0x180 }
  static var finalSigma: UInt32 { 0x3C2 }
  static var sigma: UInt32 { 0x3C3 }
  static var zeroWidthJoiner: UInt32 { 0x200D }
  package static var replacement: UInt32 { 0xFFFD }

  static func isIdeograph(_ value: UInt32) -> Bool { (0x4E00...0x9FFF).contains(value) }

  static func isEmoji(_ value: UInt32) -> Bool {
    (0x2190...0x2BFF).contains(value) || (0x1F000...0x1FAFF).contains(value)
  }

  static func isSkinTone(_ value: UInt32) -> Bool { (0x1F3FB...0x1F3FF).contains(value) }

  /// Invisible characters that change the width of their neighbours in some terminals.
  static func isInvisible(_ value: UInt32) -> Bool {
    switch value {
    case 0x200B...0x200F, 0x2060...0x2064, 0xFEFF: true  // Spaces and joiners of no width
    case 0x20E3: true  // The keycap
    case 0xFE00...0xFE0F, 0xE0000...0xE01EF: true  // Variation selectors and tags
    default: false
    }
  }

  /// Overrides that would reorder the rest of the line.
  static func isDirectional(_ value: UInt32) -> Bool {
    (0x202A...0x202E).contains(value) || (0x2066...0x2069).contains(value)
  }

  /// Large blocks that hold no accent and nothing that normalizing replaces.
  static func isAlwaysComposed(_ value: UInt32) -> Bool {
    switch value {
    case ..<0x300, 0x388...0x482: true  // Latin, Greek and Cyrillic
    case 0x2010...0x20CF: true  // Punctuation and currencies
    case 0x3041...0x3096, 0x30A0...0x9FFF, 0xAC00...0xD7A3: true  // Kana, ideographs and Hangul
    default: false
    }
  }
}
