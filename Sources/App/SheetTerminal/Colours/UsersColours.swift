import SheetBase
import SheetRender

/// What the user's `style` lines say, as near as the terminal can show it.
extension Palette {
  /// Whether a colour is to be shown exactly, which ncurses cannot do.
  var hasExactOwnStyles: Bool {
    guard hasTrueColour else { return false }
    let colours = (Array(ownStyles.inks.values) + ownStyles.fills.values).flatMap { [$0.foreground, $0.background] }
    return colours.contains { if case .exact = $0 { true } else { false } }
  }

  func applyOwnStyles(of style: Style, to look: inout Look) {
    if !style.fill.coversOwnColours, let rule = ownStyles.inks[style.ink] { apply(rule, to: &look) }
    guard var rule = ownStyles.fills[style.fill] else { return }
    if style.fill.coversOwnColours, hasBasicColours, let given = rule.background, given != .terminalDefault {
      // The usual look may rest on reversing, and its ink may not read on this fill.
      look.isReversed = false
      rule.foreground = rule.foreground ?? Self.ink(readableOn: given)
    }
    apply(rule, to: &look)
  }

  private func apply(_ rule: OwnStyles.Rule, to look: inout Look) {
    if hasBasicColours, let foreground = rule.foreground {
      look.colours.foreground = colour(for: foreground)
      look.isDim = false
    }
    if hasBasicColours, let background = rule.background { look.colours.background = colour(for: background) }
    for attribute in rule.attributes {
      switch attribute {
      case .bold: look.isBold = true
      case .dim: look.isDim = true
      case .italic: look.isItalic = true
      case .underline: look.isUnderlined = true
      case .reverse: look.isReversed = true
      }
    }
  }

  private static func ink(readableOn fill: OwnStyles.Colour) -> OwnStyles.Colour {
    switch fill {
    case .terminalDefault:
      return .terminalDefault
    case .exact(let rgb):
      return .exact(rgb.bestInk)
    case .numbered(let number):
      let colour = Colour(numbered: number)
      let darkOfTheme = [Colour.black, .red, .blue, .magenta].map(\.number) + [Int16(Colour.basicCount)]
      let isDark = colour.rgb.map { $0.bestInk == .white } ?? darkOfTheme.contains(colour.number)
      return .numbered(UInt8((isDark ? Colour.pureWhite : .pureBlack).number))
    }
  }

  private func colour(for given: OwnStyles.Colour) -> Colour {
    switch given {
    case .terminalDefault:
      return .terminalDefault
    case .numbered(let number) where Int(number) < colourCount:
      return Colour(numbered: number)
    case .numbered(let number):
      // A bright colour has no levels of its own, and becomes its basic one.
      return Colour(numbered: number).rgb.map(Self.basicColour) ?? Colour(numbered: number % UInt8(Colour.basicCount))
    case .exact(let rgb):
      return colourCount >= Colour.fullCount ? Colour(near: rgb, isExact: hasTrueColour) : Self.basicColour(near: rgb)
    }
  }

  private static func basicColour(near rgb: RGB) -> Colour {
    Colour(basicNear: rgb) ?? (rgb.bestInk == .white ? .black : .white)
  }
}
