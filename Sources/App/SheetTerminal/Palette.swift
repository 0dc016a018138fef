import SheetOptions
import SheetPlatform
import SheetRender

/// The colours and attributes for each style, on one kind of terminal.
///
/// Where the background is not known, only colours that read on both black and white are used, and no stripes.
struct Palette {
  struct Look {
    var colours: ColourPair = ColourPair()
    var isBold: Bool = false
    var isDim: Bool = false
    var isReversed: Bool = false
    var isUnderlined: Bool = false
  }

  /// 0 under `NO_COLOR`.
  let colourCount: Int
  var theme: Settings.Theme?

  /// From `SHEETVIEW_THEME`, or from `COLORFGBG` as rxvt and Konsole set it.
  static var themeInEnvironment: Settings.Theme? {
    if let named = Machine.environment("SHEETVIEW_THEME").flatMap(Settings.Theme.init) { return named }
    let lastField = Machine.environment("COLORFGBG")?.split(separator: ";").last
    guard let lastField, let background = Int(lastField) else { return nil }
    // The bright colours follow the basic ones, and the first of them is a dark grey.
    let darkGrey = Colour.basicCount
    let isLight = background == Colour.white.rawValue || background > darkGrey
    return isLight ? .light : .dark
  }

  func look(for style: Style) -> Look {
    var look = Look(isBold: style.isBold, isUnderlined: style.isUnderlined)
    if colourCount >= Colour.fullCount {
      look.colours.foreground = fullColour(of: style.ink)
      applyInFullColour(style.fill, to: &look)
    } else {
      let isFaint = style.ink == .quiet || style.ink == .line
      look.isDim = isFaint && style.fill != .cursor
      if hasBasicColours { look.colours.foreground = basicColour(of: style.ink) }
      applyInBasicColours(style.fill, to: &look)
    }
    return look
  }

  private var hasBasicColours: Bool { colourCount >= Colour.basicCount }

  private func pick(dark: Colour, light: Colour, unknown: Colour) -> Colour {
    guard let theme else { return unknown }
    return theme == .dark ? dark : light
  }

  private func fullColour(of ink: Style.Ink) -> Colour {
    switch ink {
    case .plain: .terminalDefault
    case .quiet: pick(dark: .grey58, light: .grey42, unknown: .grey50)
    case .line: pick(dark: .grey30, light: .grey74, unknown: .grey50)
    case .accent: pick(dark: .skyBlue, light: .deepBlue, unknown: .azure)
    case .added: pick(dark: .paleGreen, light: .forestGreen, unknown: .forestGreen)
    case .deleted, .error: pick(dark: .salmon, light: .deepRed, unknown: .brickRed)
    case .changed, .notice: pick(dark: .sand, light: .brown, unknown: .orange)
    case .moved: pick(dark: .paleViolet, light: .purple, unknown: .orchid)
    }
  }

  private func applyInFullColour(_ fill: Style.Fill, to look: inout Look) {
    switch fill {
    case .none: break
    case .stripe: look.colours.background = pick(dark: .grey15, light: .grey93, unknown: .terminalDefault)
    case .bar: look.colours.background = pick(dark: .grey19, light: .grey89, unknown: .terminalDefault)
    case .chip where theme == .light: look.colours = ColourPair(.pureBlack, on: .grey78)
    case .chip: look.colours = ColourPair(.pureWhite, on: .grey35)
    case .selection where theme == .dark: look.colours = ColourPair(.pureWhite, on: .deepTeal)
    case .selection: look.colours = ColourPair(.pureBlack, on: .paleBlue)
    case .match: look.colours = ColourPair(.pureBlack, on: .gold)
    case .cursor where theme == .dark:
      look.colours = ColourPair(.pureBlack, on: .skyBlue)
      look.isBold = false
    case .cursor:
      look.colours = ColourPair(.pureWhite, on: .royalBlue)
      look.isBold = true
    }
  }

  private func basicColour(of ink: Style.Ink) -> Colour {
    switch ink {
    case .plain, .quiet, .line: .terminalDefault
    case .accent: theme == .light ? .blue : .cyan
    case .added: .green
    case .deleted, .error: .red
    case .changed, .notice: .magenta
    case .moved: .cyan
    }
  }

  /// With no colours at all, attributes alone tell the fills apart.
  private func applyInBasicColours(_ fill: Style.Fill, to look: inout Look) {
    switch fill {
    case .none, .stripe, .bar: break
    case .cursor:
      look.colours.foreground = .terminalDefault
      look.isReversed = true
      look.isBold = true
    case .chip:
      look.colours.foreground = .terminalDefault
      look.isReversed = true
    case .selection where hasBasicColours:
      look.colours = ColourPair(.black, on: .cyan)
      look.isDim = false
    case .selection:
      look.isReversed = true
      look.isUnderlined = true
      look.isDim = false
    case .match where hasBasicColours: look.colours = ColourPair(.black, on: .yellow)
    case .match:
      look.isUnderlined = true
      look.isBold = true
    }
  }
}
