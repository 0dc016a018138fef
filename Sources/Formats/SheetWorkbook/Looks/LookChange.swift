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
  var bar: CellDetail.Bar?
  var icon: CellDetail.Icon?

  package init() {}

  /// Sets only what `look` leaves open.
  func apply(under look: inout CellDetail) {
    var open = self
    // An ink that was chosen for another fill might not be readable.
    if look.fill != nil { (open.fill, open.colour) = (nil, nil) }
    if look.colour != nil { open.colour = nil }
    if look.isBold { open.isBold = nil }
    if look.borders != CellDetail.Borders() { open.borders = CellDetail.Borders() }
    open.apply(to: &look)
  }

  package func apply(to look: inout CellDetail) {
    look.fill = fill ?? look.fill
    look.colour = colour ?? look.colour
    look.bar = bar ?? look.bar
    look.icon = icon ?? look.icon
    look.isBold = isBold ?? look.isBold
    look.isItalic = isItalic ?? look.isItalic
    look.isUnderlined = isUnderlined ?? look.isUnderlined
    look.isStruck = isStruck ?? look.isStruck
    for side in [\CellDetail.Borders.top, \.bottom, \.left, \.right] where borders[keyPath: side] != .none {
      look.borders[keyPath: side] = borders[keyPath: side]
    }
  }
}
