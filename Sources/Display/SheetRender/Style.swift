import SheetBase

/// How a glyph is drawn: by role, for which the terminal picks colours that suit its background, and in a cell's own
/// colours, which it comes as near to as it can.
package struct Style: Hashable, Sendable {
  package enum Ink: UInt8, CaseIterable, Sendable {
    case plain, header, quiet, line, accent, added, deleted, changed, moved, notice, error
  }

  package enum Fill: UInt8, CaseIterable, Sendable {
    case none, stripe, bar, block, chip, selection, match, cursor

    /// Whether it has to be seen whatever colour the cell has.
    package var coversOwnColours: Bool { rawValue >= Self.chip.rawValue }
  }

  /// The bits of `attributes`.
  private enum Attribute: UInt8 {
    case bold = 1
    case italic = 2
    case underlined = 4
    case struck = 8
    case standIn = 16
  }

  /// Above every packed colour.
  private static var noColour: UInt32 { .max }

  // A canvas holds one for each cell, and compares them all for each frame, so it is a few plain numbers.
  private var packedInk: UInt32 = Style.noColour
  private var packedFill: UInt32 = Style.noColour
  package var ink: Ink
  package var fill: Fill
  private var attributes: UInt8 = 0

  package init(_ ink: Ink = .plain, fill: Fill = .none, isBold: Bool = false) {
    self.ink = ink
    self.fill = fill
    self.isBold = isBold
  }

  /// The synthesized one is a call, which costs more than the comparison.
  @inline(__always) package static func == (one: Style, other: Style) -> Bool {
    one.code == other.code && one.packedInk == other.packedInk && one.packedFill == other.packedFill
  }

  package var isBold: Bool {
    get { self[.bold] }
    set { self[.bold] = newValue }
  }

  package var isItalic: Bool {
    get { self[.italic] }
    set { self[.italic] = newValue }
  }

  package var isUnderlined: Bool {
    get { self[.underlined] }
    set { self[.underlined] = newValue }
  }

  package var isStruck: Bool {
    get { self[.struck] }
    set { self[.struck] = newValue }
  }

  /// The glyph only stands in for `ownFill`, and is left out where that can be shown.
  package var standsInForFill: Bool {
    get { self[.standIn] }
    set { self[.standIn] = newValue }
  }

  package var ownInk: RGB? {
    get { packedInk == Self.noColour ? nil : RGB(packedInk) }
    set { packedInk = newValue?.packed ?? Self.noColour }
  }

  package var ownFill: RGB? {
    get { packedFill == Self.noColour ? nil : RGB(packedFill) }
    set { packedFill = newValue?.packed ?? Self.noColour }
  }

  package var hasOwnColours: Bool { packedInk & packedFill != Self.noColour }

  /// What it lacks of a fill, it takes from the style that it is drawn over.
  @inline(__always) mutating func inheritFills(from under: Style) {
    if fill == .none { fill = under.fill }
    if packedFill == Self.noColour { packedFill = under.packedFill }
  }

  /// A number below `codes` that tells it from every other style that has no colours of its own.
  @inline(__always) package var code: Int {
    (Int(ink.rawValue) << Self.fillBits | Int(fill.rawValue)) << Self.attributeBits | Int(attributes)
  }

  package static let codes: Int = Ink.allCases.count << (fillBits + attributeBits)
  private static var fillBits: Int { 3 }
  private static var attributeBits: Int { 5 }

  private subscript(attribute: Attribute) -> Bool {
    get { attributes & attribute.rawValue != 0 }
    set { attributes = newValue ? attributes | attribute.rawValue : attributes & ~attribute.rawValue }
  }
}
