/// How a glyph is drawn, by role. The terminal picks colours that suit its background.
package struct Style: Equatable, Sendable {
  package enum Ink: UInt8, CaseIterable, Sendable {
    case plain, quiet, line, accent, added, deleted, changed, moved, notice, error
  }

  package enum Fill: UInt8, CaseIterable, Sendable { case none, stripe, bar, chip, selection, match, cursor }

  package var ink: Ink
  package var fill: Fill
  package var isBold: Bool
  package var isItalic: Bool = false
  package var isUnderlined: Bool = false

  package init(_ ink: Ink = .plain, fill: Fill = .none, isBold: Bool = false) {
    self.ink = ink
    self.fill = fill
    self.isBold = isBold
  }

  /// A number below `codes` that tells it from every other style.
  package var code: Int {
    var code = Int(ink.rawValue) << Self.fillBits | Int(fill.rawValue)
    code = code << 1 | (isBold ? 1 : 0)
    code = code << 1 | (isItalic ? 1 : 0)
    code = code << 1 | (isUnderlined ? 1 : 0)
    return code
  }

  package static let codes: Int = Ink.allCases.count << (fillBits + attributeBits)

  private static let fillBits: Int = 3
  private static let attributeBits: Int = 3
}
