/// What one terminal cell shows, or two for a wide character. It is never a control character.
@usableFromInline package struct Glyph: Equatable, Sendable {
  @usableFromInline package var scalar: UInt32
  /// Up to three combining marks, 21 bits each, first lowest.
  package private(set) var marks: UInt64 = 0
  /// 1 or 2; 0 for the right half of a wide glyph.
  @usableFromInline package var width: UInt8 = 1
  /// Whether it stands for a character that cannot be drawn.
  @usableFromInline package var isSign: Bool = false

  @inlinable package init(_ scalar: Unicode.Scalar) { self.scalar = scalar.value }

  @inlinable init(value: UInt32, width: Int = 1, isSign: Bool = false) {
    scalar = value
    self.width = UInt8(width)
    self.isSign = isSign
  }

  @inlinable package static var space: Glyph { Glyph(" ") }
  package static var ellipsis: Glyph { Glyph(value: 0x2026, isSign: true) }
  @inlinable package static var rightHalf: Glyph { Glyph(value: 0, width: 0) }
  static var lineBreak: Glyph { Glyph(value: 0x21B5, isSign: true) }

  package var scalars: [UInt32] {
    width == 0 ? [] : [scalar] + [0, 21, 42].map { UInt32(marks >> $0 & 0x1F_FFFF) }.filter { $0 != 0 }
  }

  package var isRightToLeft: Bool {
    switch scalar {
    case 0x590...0x8FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFF, 0x10800...0x10FFF, 0x1E800...0x1EFFF: true
    default: false
    }
  }

  /// Ends right-to-left text with a left-to-right mark, so that a terminal does not draw the next cell before it.
  package mutating func closeDirection() {
    marks &= 1 << 42 - 1
    add(mark: 0x200E)
  }

  mutating func add(mark: UInt32) {
    guard let free = [0, 21, 42].first(where: { marks >> UInt64($0) == 0 }) else { return }
    marks |= UInt64(mark) << UInt64(free)
  }
}

extension Sequence<Glyph> {
  @inlinable package var width: Int { reduce(0) { $0 + Int($1.width) } }

  package var string: String {
    var text = String.UnicodeScalarView()
    for glyph in self {
      if glyph.marks == 0, glyph.width > 0, let scalar = Unicode.Scalar(glyph.scalar) {
        text.append(scalar)
      } else {
        text.append(contentsOf: glyph.scalars.compactMap(Unicode.Scalar.init))
      }
    }
    return String(text)
  }
}
