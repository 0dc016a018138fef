/// What one terminal cell shows, or two for a wide character. It is never a control character.
@usableFromInline package struct Glyph: Equatable, Sendable {
  @usableFromInline package var scalar: UInt32
  /// Up to three combining marks, first lowest.
  package private(set) var marks: UInt64 = 0
  /// 1 or 2; 0 for the right half of a wide glyph.
  @usableFromInline package var width: UInt8 = 1
  /// Whether it stands for a character that cannot be drawn.
  @usableFromInline package var isSign: Bool = false

  private static var bitsPerMark: UInt64 { 21 }
  private static var markShifts: [UInt64] { [0, bitsPerMark, 2 * bitsPerMark] }
  private static var leftToRightMark: UInt32 { 0x200E }

  @inlinable package init(_ scalar: Unicode.Scalar) { self.scalar = scalar.value }

  @inlinable init(value: UInt32, width: Int = 1, isSign: Bool = false) {
    scalar = value
    self.width = UInt8(width)
    self.isSign = isSign
  }

  init(sign: Unicode.Scalar) { self.init(value: sign.value, isSign: true) }

  @inlinable package static var space: Glyph { Glyph(" ") }
  package static var ellipsis: Glyph { Glyph(sign: "…") }
  @inlinable package static var rightHalf: Glyph { Glyph(value: 0, width: 0) }
  static var lineBreak: Glyph { Glyph(sign: "↵") }

  package var scalars: [UInt32] {
    guard width > 0 else { return [] }
    let oneMark: UInt64 = (1 << Self.bitsPerMark) - 1
    let slots = Self.markShifts.map { UInt32((marks >> $0) & oneMark) }
    return [scalar] + slots.filter { $0 != 0 }
  }

  package var isRightToLeft: Bool {
    switch scalar {
    case 0x590...0x8FF: true  // Hebrew, Arabic and their neighbours
    case 0xFB1D...0xFDFF, 0xFE70...0xFEFF: true  // Their presentation forms
    case 0x10800...0x10FFF, 0x1E800...0x1EFFF: true  // Historic and African scripts
    default: false
    }
  }

  /// Ends right-to-left text with a left-to-right mark, so that a terminal does not draw the next cell before it.
  package mutating func closeDirection() {
    let firstTwoMarks: UInt64 = (1 << (2 * Self.bitsPerMark)) - 1
    marks &= firstTwoMarks
    add(mark: Self.leftToRightMark)
  }

  mutating func add(mark: UInt32) {
    guard let freeShift = Self.markShifts.first(where: { marks >> $0 == 0 }) else { return }
    marks |= UInt64(mark) << freeShift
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
