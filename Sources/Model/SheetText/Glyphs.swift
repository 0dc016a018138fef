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
    var (index, width) = (0, 0)
    while index < text.count, width <= limit {
      let start = index
      var glyph = Glyph(value: UInt32(text[index]))
      if text[index] &- 32 < 95, index &+ 1 == text.count || text[index &+ 1] < 0xCC {
        index &+= 1
      } else {
        guard let cluster = cluster(in: text, at: &index) else { continue }
        glyph = cluster
      }
      width &+= Int(glyph.width)
      take(glyph, start)
    }
  }

  @usableFromInline static func cluster(in text: Bytes, at index: inout Int) -> Glyph? {
    let (value, length) = text.scalar(at: index) ?? (0xFFFD, 1)
    index += length
    if value == 13, index < text.count, text[index] == .lineFeed { index += 1 }
    guard var glyph = base(value) else { return nil }
    while index < text.count, text[index] >= 0xCC, let (next, length) = text.scalar(at: index) {
      if next == 0x200D, isEmoji(value) {
        // Terminals disagree on joined emoji, so only the first part is drawn.
        index += length
        if index < text.count, let (joined, more) = text.scalar(at: index), isEmoji(joined) { index += more }
      } else if isDropped(next) || (isEmoji(value) && (0x1F3FB...0x1F3FF).contains(next)) {
        index += length
      } else if CharacterLocale.width(of: next) == 0, !isDirectional(next) {
        glyph.add(mark: next)
        index += length
      } else {
        break
      }
    }
    return glyph
  }

  private static func base(_ value: UInt32) -> Glyph? {
    switch value {
    case 10, 13, 0x2028, 0x2029: return .lineBreak
    case 9: return Glyph(value: 0x21E5, isSign: true)
    case ..<32: return Glyph(value: 0x2400 + value, isSign: true)
    case 127: return Glyph(value: 0x2421, isSign: true)
    case 0x1F1E6...0x1F1FF: return Glyph(value: value - 0x1F1E6 + 65)  // Flags become their letters.
    case 0xAD: return Glyph("-")
    default:
      if isDropped(value) { return nil }
      let width = isDirectional(value) ? -1 : CharacterLocale.width(of: value)
      guard width == 0 else {
        return width < 0 ? Glyph(value: 0xFFFD, isSign: true) : Glyph(value: value, width: width)
      }
      var carrier = Glyph(value: 0x25CC, isSign: true)
      carrier.add(mark: value)
      return carrier
    }
  }

  private static func isEmoji(_ value: UInt32) -> Bool {
    (0x2190...0x2BFF).contains(value) || (0x1F000...0x1FAFF).contains(value)
  }

  /// Invisible characters that change the width of their neighbours in some terminals.
  private static func isDropped(_ value: UInt32) -> Bool {
    switch value {
    case 0x200B...0x200F, 0x2060...0x2064, 0x20E3, 0xFE00...0xFE0F, 0xFEFF, 0xE0000...0xE01EF: true
    default: false
    }
  }

  /// Overrides that would reorder the rest of the line.
  private static func isDirectional(_ value: UInt32) -> Bool {
    (0x202A...0x202E).contains(value) || (0x2066...0x2069).contains(value)
  }
}

extension String {
  package var displayWidth: Int { withBytes { Glyphs.width(of: $0) } }

  /// With signs in place of control characters, for a message.
  package var printable: String { Glyphs.of(self).string }
}
