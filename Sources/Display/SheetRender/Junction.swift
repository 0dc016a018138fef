import SheetText

/// Where a line down meets a line across. A merge or the sheet's edge may take some of its arms away.
struct Junction {
  struct Arms: OptionSet {
    let rawValue: Int

    static let right: Arms = Arms(rawValue: 1 << 0)
    static let left: Arms = Arms(rawValue: 1 << 1)
    static let down: Arms = Arms(rawValue: 1 << 2)
    static let up: Arms = Arms(rawValue: 1 << 3)
  }

  // Each is indexed by the raw value of the arms.
  private static let single: [Unicode.Scalar] = Array(" ╶╴─╷┌┐┬╵└┘┴│├┤┼".unicodeScalars)
  private static let doubleDown: [Unicode.Scalar] = Array(" ───║╓╖╥║╙╜╨║╟╢╫".unicodeScalars)
  private static let doubleAcross: [Unicode.Scalar] = Array(" ═══│╒╕╤│╘╛╧│╞╡╪".unicodeScalars)
  private static let doubleBoth: [Unicode.Scalar] = Array(" ═══║╔╗╦║╚╝╩║╠╣╬".unicodeScalars)

  let down: LineWeight
  let across: LineWeight
  let arms: Arms

  var glyph: Glyph {
    // A seam has no junctions of its own, so it shows only where it runs straight through.
    if down == .seam, arms == [.up, .down] { return down.vertical }
    if across == .seam, arms == [.left, .right] { return across.horizontal }
    return Glyph(shapes[arms.rawValue])
  }

  var style: Style { down == .light ? across.style : down.style }

  private var shapes: [Unicode.Scalar] {
    if down == .freeze { return across == .freeze ? Self.doubleBoth : Self.doubleDown }
    return across == .freeze ? Self.doubleAcross : Self.single
  }
}
