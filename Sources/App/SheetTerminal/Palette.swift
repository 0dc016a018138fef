import SheetOptions
import SheetPlatform
import SheetRender

/// The colours and attributes for each style, on one kind of terminal.
///
/// Where the background is not known, only colours that read on both black and white are used, and no stripes.
package struct Palette: Equatable {
  package struct Look: Equatable {
    /// -1 is the terminal's own.
    package var foreground: Int = -1
    package var background: Int = -1
    package var isBold: Bool = false
    package var isDim: Bool = false
    package var isReversed: Bool = false
    package var isUnderlined: Bool = false
  }

  /// 0 under `NO_COLOR`.
  package var colours: Int
  package var theme: Settings.Theme?

  package init(colours: Int, theme: Settings.Theme?) {
    self.colours = colours
    self.theme = theme
  }

  /// From `SHEETVIEW_THEME`, or from `COLORFGBG` as rxvt and Konsole set it.
  static var themeInEnvironment: Settings.Theme? {
    let background = Machine.environment("COLORFGBG")?.split(separator: ";").last.flatMap { Int($0) }
    return Machine.environment("SHEETVIEW_THEME").flatMap(Settings.Theme.init)
      ?? background.map { $0 == 7 || $0 > 8 ? .light : .dark }
  }

  package func look(for style: Style) -> Look {
    var look = Look(isBold: style.isBold, isUnderlined: style.isUnderlined)
    if colours >= 256 { paintRichly(style, &look) } else { paintPlainly(style, &look) }
    return look
  }

  private func pick(dark: Int, light: Int, either: Int) -> Int {
    theme == .dark ? dark : theme == .light ? light : either
  }

  private func paintRichly(_ style: Style, _ look: inout Look) {
    switch style.ink {
    case .plain: break
    case .quiet: look.foreground = pick(dark: 246, light: 242, either: 244)
    case .line: look.foreground = pick(dark: 239, light: 250, either: 244)
    case .accent: look.foreground = pick(dark: 75, light: 25, either: 32)
    case .added: look.foreground = pick(dark: 114, light: 28, either: 28)
    case .deleted, .error: look.foreground = pick(dark: 210, light: 124, either: 167)
    case .changed, .notice: look.foreground = pick(dark: 179, light: 130, either: 166)
    case .moved: look.foreground = pick(dark: 176, light: 91, either: 133)
    }
    switch style.fill {
    case .none: break
    case .stripe: look.background = pick(dark: 235, light: 255, either: -1)
    case .bar: look.background = pick(dark: 236, light: 254, either: -1)
    case .chip: (look.foreground, look.background) = theme == .light ? (16, 251) : (231, 240)
    case .selection: (look.foreground, look.background) = theme == .dark ? (231, 24) : (16, 153)
    case .match: (look.foreground, look.background) = (16, 220)
    case .cursor: (look.foreground, look.background, look.isBold) = theme == .dark ? (16, 75, false) : (231, 26, true)
    }
  }

  private func paintPlainly(_ style: Style, _ look: inout Look) {
    look.isDim = (style.ink == .quiet || style.ink == .line) && style.fill != .cursor
    let inks: [Style.Ink: Int] = [
      .added: 2, .deleted: 1, .error: 1, .changed: 5, .notice: 5, .moved: 6, .accent: theme == .light ? 4 : 6,
    ]
    if colours >= 8 { look.foreground = inks[style.ink] ?? -1 }
    switch style.fill {
    case .none, .stripe, .bar: break
    case .cursor: (look.foreground, look.isReversed, look.isBold) = (-1, true, true)
    case .chip: (look.foreground, look.isReversed) = (-1, true)
    case .selection where colours >= 8: (look.foreground, look.background, look.isDim) = (0, 6, false)
    case .match where colours >= 8: (look.foreground, look.background) = (0, 3)
    case .selection: (look.isReversed, look.isUnderlined, look.isDim) = (true, true, false)
    case .match: (look.isUnderlined, look.isBold) = (true, true)
    }
  }
}
