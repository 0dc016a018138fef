import SheetBase

/// How a glyph is drawn: by role, for which the terminal picks colours that suit its background, and in a cell's own
/// colours, which it comes as near to as it can.
package struct Style: Hashable, Sendable {
  package enum Ink: UInt8, CaseIterable, Sendable {
    case plain, quiet, line, accent, added, deleted, changed, moved, notice, error
  }

  package enum Fill: UInt8, CaseIterable, Sendable {
    case none, stripe, bar, block, chip, selection, match, cursor

    /// Whether it has to be seen whatever colour the cell has.
    package var coversOwnColours: Bool { rawValue >= Self.chip.rawValue }
  }

  package var ink: Ink
  package var fill: Fill
  package var isBold: Bool
  package var isItalic: Bool = false
  package var isUnderlined: Bool = false
  package var isStruck: Bool = false
  /// The glyph only stands in for `ownFill`, and is left out where that can be shown.
  package var standsInForFill: Bool = false
  package var ownInk: RGB?
  package var ownFill: RGB?

  package init(_ ink: Ink = .plain, fill: Fill = .none, isBold: Bool = false) {
    self.ink = ink
    self.fill = fill
    self.isBold = isBold
  }

  package var hasOwnColours: Bool { ownInk != nil || ownFill != nil }

  /// A number below `codes` that tells it from every other style that has no colours of its own.
  package var code: Int {
    var code = Int(ink.rawValue) << Self.fillBits | Int(fill.rawValue)
    code = code << 1 | (isBold ? 1 : 0)
    code = code << 1 | (isItalic ? 1 : 0)
    code = code << 1 | (isUnderlined ? 1 : 0)
    code = code << 1 | (isStruck ? 1 : 0)
    return code
  }

  package static let codes: Int = Ink.allCases.count << (fillBits + attributeBits)
  private static let fillBits: Int = 3
  private static let attributeBits: Int = 4
}
