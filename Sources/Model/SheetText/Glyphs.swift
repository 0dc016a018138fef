import SheetBase
import SheetPlatform

/// Turns text into glyphs that every terminal draws at the same width.
@usableFromInline package enum Glyphs {
  /// Stops once they are wider than `limit`, so that a huge cell costs no more than a small one.
  package static func of(_ text: Bytes, limit: Int = .max) -> [Glyph] {
    var glyphs: [Glyph] = []
    glyphs.reserveCapacity(min(text.count, limit))
    walk(text, limit: limit) { glyph, _ in glyphs.append(glyph) }
    return glyphs
  }

  package static func of(_ text: String, limit: Int = .max) -> [Glyph] { text.withBytes { of($0, limit: limit) } }

  /// The width of `text`, or something over `limit`.
  package static func width(of text: Bytes, limit: Int = .max) -> Int {
    var width = 0
    walk(text, limit: limit) { glyph, _ in width += Int(glyph.width) }
    return width
  }

  /// Gives each glyph with the offset of its first byte.
  @inlinable @inline(__always) package static func walk(_ text: Bytes, limit: Int = .max, _ take: (Glyph, Int) -> Void)
  {
    var index = 0
    var width = 0
    while index < text.count, width <= limit {
      let start = index
      var glyph = Glyph(value: UInt32(text[index]))
      if isLoneASCII(in: text, at: index) {
        index &+= 1
      } else {
        guard let cluster = cluster(in: text, at: &index) else { continue }
        glyph = cluster
      }
      width &+= Int(glyph.width)
      take(glyph, start)
    }
  }

  /// Whether the byte is a whole glyph: printable, and followed by nothing that could combine with it.
  @inlinable @inline(__always) static func isLoneASCII(in text: Bytes, at index: Int) -> Bool {
    guard text[index].isPrintableASCII else { return false }
    let next = index &+ 1
    return next == text.count || text[next] < CodePoint.firstCombiningByte
  }

  /// Reads a character and all that attaches to it. Nil where it is invisible.
  @usableFromInline static func cluster(in text: Bytes, at index: inout Int) -> Glyph? {
    let codeLength = ColourCode.length(in: text, at: index)
    index += codeLength
    guard codeLength == 0 else { return nil }
    let (value, length) = text.scalar(at: index) ?? (CodePoint.replacement, 1)
    index += length
    let isCRLF = value == UInt32(UInt8.carriageReturn) && index < text.count && text[index] == .lineFeed
    if isCRLF { index += 1 }
    guard var glyph = base(value) else { return nil }
    while index < text.count, text[index] >= CodePoint.firstCombiningByte {
      guard let (next, length) = text.scalar(at: index) else { break }
      if next == CodePoint.zeroWidthJoiner, CodePoint.isEmoji(value) {
        // Terminals disagree on joined emoji, so only the first part is drawn.
        index += length
        skipEmoji(in: text, at: &index)
      } else if CodePoint.isInvisible(next) || (CodePoint.isEmoji(value) && CodePoint.isSkinTone(next)) {
        index += length
      } else if CharacterLocale.width(of: next) == 0, !CodePoint.isDirectional(next) {
        glyph.add(mark: next)
        index += length
      } else {
        break
      }
    }
    return glyph
  }

  private static func skipEmoji(in text: Bytes, at index: inout Int) {
    guard index < text.count, let (value, length) = text.scalar(at: index) else { return }
    if CodePoint.isEmoji(value) { index += length }
  }

  private static func base(_ value: UInt32) -> Glyph? {
    let unknown = Glyph(value: CodePoint.replacement, isSign: true)
    guard let scalar = Unicode.Scalar(value) else { return unknown }
    let firstControlPicture: Unicode.Scalar = "␀"
    let delete: Unicode.Scalar = "\u{7F}"
    let softHyphen: Unicode.Scalar = "\u{AD}"
    let flagLetters: ClosedRange<Unicode.Scalar> = "\u{1F1E6}"..."\u{1F1FF}"
    switch scalar {
    case "\n", "\r", "\u{2028}", "\u{2029}": return .lineBreak
    case "\t": return Glyph(sign: "⇥")
    case ..<" ": return Glyph(value: firstControlPicture.value + value, isSign: true)
    case delete: return Glyph(sign: "␡")
    case flagLetters: return Glyph(value: value - flagLetters.lowerBound.value + UInt32(UInt8(ascii: "A")))
    case softHyphen: return Glyph("-")
    default: break
    }
    if CodePoint.isInvisible(value) { return nil }
    if CodePoint.isDirectional(value) { return unknown }
    let width = CharacterLocale.width(of: value)
    if width < 0 { return unknown }
    if width > 0 { return Glyph(value: value, width: width) }
    // A mark with no character before it needs one to sit on.
    var carrier = Glyph(sign: "◌")
    carrier.add(mark: value)
    return carrier
  }
}

extension String {
  package var displayWidth: Int { withBytes { Glyphs.width(of: $0) } }

  /// With signs in place of control characters, for a message.
  package var printable: String { Glyphs.of(String(decoding: systemBytes, as: UTF8.self)).string }
}
