import SheetBase
import SheetOptions
import SheetPlatform
import SheetRender

/// The colours and attributes for each style, on one kind of terminal.
///
/// Where the background is not known, only colours that read on both black and white are used, and no stripes.
struct Palette {
  struct Look: Equatable {
    var colours: ColourPair = ColourPair()
    var isBold: Bool = false
    var isDim: Bool = false
    var isReversed: Bool = false
    var isItalic: Bool = false
    var isUnderlined: Bool = false
    var isStruck: Bool = false
    var showsOwnFill: Bool = false
  }

  /// 0 under `NO_COLOR`.
  let colourCount: Int
  let hasTrueColour: Bool
  let canStrike: Bool
  var ownStyles: OwnStyles = OwnStyles()
  private(set) var theme: Settings.Theme?
  private(set) var highlights: Highlights

  init(colourCount: Int, hasTrueColour: Bool = false, canStrike: Bool = false, theme: Settings.Theme?) {
    self.colourCount = colourCount
    self.hasTrueColour = hasTrueColour
    self.canStrike = canStrike
    self.theme = theme
    highlights = Highlights(theme: theme)
  }

  /// `fills` are those of the cells on screen. Returns whether any look has changed.
  mutating func adapt(to theme: Settings.Theme?, fills: Set<RGB>) -> Bool {
    let suited = Highlights(theme: theme, among: fills)
    guard theme != self.theme || suited != highlights else { return false }
    self.theme = theme
    highlights = suited
    return true
  }

  /// From `SHEETVIEW_THEME`, or from `COLORFGBG` as rxvt and Konsole set it.
  static var themeInEnvironment: Settings.Theme? {
    if let named = Machine.environment("SHEETVIEW_THEME").flatMap(Settings.Theme.init) { return named }
    let lastField = Machine.environment("COLORFGBG")?.split(separator: ";").last
    guard let lastField, let background = Int(lastField) else { return nil }
    // The bright colours follow the basic ones, and the first of them is a dark grey.
    let darkGrey = Colour.basicCount
    let isLight = background == Colour.white.number || background > darkGrey
    return isLight ? .light : .dark
  }

  func look(for style: Style) -> Look {
    var look = Look(isBold: style.isBold, isItalic: style.isItalic, isUnderlined: style.isUnderlined)
    if colourCount >= Colour.fullCount {
      look.colours.foreground = fullColour(of: style.ink)
      applyInFullColour(style.fill, to: &look)
    } else {
      let isFaint = style.ink == .quiet || style.ink == .line
      look.isDim = isFaint && style.fill != .cursor
      if hasBasicColours { look.colours.foreground = basicColour(of: style.ink) }
      applyInBasicColours(style.fill, to: &look)
    }
    applyOwnStyles(of: style, to: &look)
    if style.hasOwnColours { applyOwnColours(of: style, to: &look) }
    if style.isStruck, canStrike { look.isStruck = true }
    if style.isStruck, !canStrike, !style.fill.coversOwnColours { look.isDim = true }
    return look
  }

  var hasBasicColours: Bool { colourCount >= Colour.basicCount }

  private func pick(dark: Colour, light: Colour, unknown: Colour) -> Colour {
    guard let theme else { return unknown }
    return theme == .dark ? dark : light
  }

  func fullColour(of ink: Style.Ink) -> Colour {
    switch ink {
    case .plain, .header: .terminalDefault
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
    case .block: look.colours.background = pick(dark: .grey23, light: .lavender, unknown: .terminalDefault)
    case .chip where theme == .light: look.colours = ColourPair(.pureBlack, on: .grey78)
    case .chip: look.colours = ColourPair(.pureWhite, on: .grey35)
    case .selection: look.colours = ColourPair(readableOn: highlights.selection)
    case .match: look.colours = ColourPair(.pureBlack, on: .gold)
    case .cursor:
      look.colours = ColourPair(readableOn: highlights.cursor)
      look.isBold = look.colours.foreground == .pureWhite
    }
  }

  private func basicColour(of ink: Style.Ink) -> Colour {
    switch ink {
    case .plain, .header, .quiet, .line: .terminalDefault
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
    case .none, .stripe, .bar, .block: break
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
