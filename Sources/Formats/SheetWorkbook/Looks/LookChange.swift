import SheetBase
import SheetTable

/// The parts of a look that a font, a fill, a border or a conditional format sets. What is nil stays as it was.
package struct LookChange: Sendable {
  package var fill: RGB?
  package var colour: RGB?
  package var isBold: Bool?
  package var isItalic: Bool?
  package var isUnderlined: Bool?
  package var isStruck: Bool?
  /// A side with no line stays as it was.
  package var borders: CellDetail.Borders = CellDetail.Borders()

  package init() {}

  package func apply(to look: inout CellDetail) {
    look.fill = fill ?? look.fill
    look.colour = colour ?? look.colour
    look.isBold = isBold ?? look.isBold
    look.isItalic = isItalic ?? look.isItalic
    look.isUnderlined = isUnderlined ?? look.isUnderlined
    look.isStruck = isStruck ?? look.isStruck
    for side in [\CellDetail.Borders.top, \.bottom, \.left, \.right] where borders[keyPath: side] != .none {
      look.borders[keyPath: side] = borders[keyPath: side]
    }
  }
}
