import SheetBase
import SheetOptions
import SheetRender

/// A cell's own fill and ink, as near as the terminal can show them while its text stays readable.
extension Palette {
  /// The backgrounds that text has to stand out from, where the cell has no fill: the lightest and the darkest stripe.
  private static let darkBackground: RGB = RGB(0x303030)
  private static let lightBackground: RGB = RGB(0xE8E8E8)
  /// A grid line on a fill is so far from it towards its ink.
  private static let lineShare: Double = 0.25
  private static let inkSteps: Int = 10

  func applyOwnColours(of style: Style, to look: inout Look) {
    guard !style.fill.coversOwnColours, hasBasicColours else { return }
    guard colourCount >= Colour.fullCount else { return applyInBasicColours(ownOf: style, to: &look) }
    guard let fill = style.ownFill else {
      if let ink = style.ownInk { look.colours.foreground = colour(ofUnfilled: ink) }
      return
    }
    let background = colour(near: fill)
    let shownFill = background.rgb ?? fill
    look.colours.background = background
    look.showsOwnFill = true
    if style.ink == .line {
      look.colours.foreground = colour(near: shownFill.blended(with: shownFill.bestInk, share: Self.lineShare))
    } else {
      let ink = style.ownInk ?? look.colours.foreground.rgb ?? shownFill.bestInk
      look.colours.foreground = colour(near: ink, readableOn: shownFill)
    }
  }

  private func colour(near wanted: RGB) -> Colour { Colour(near: wanted, isExact: hasTrueColour) }

  /// It goes towards black or white no further than it must.
  private func colour(near ink: RGB, readableOn background: RGB) -> Colour {
    let extreme = background.bestInk
    for step in 0..<Self.inkSteps {
      let tried = colour(near: ink.blended(with: extreme, share: Double(step) / Double(Self.inkSteps)))
      if let shown = tried.rgb, shown.contrast(with: background) >= RGB.readableContrast { return tried }
    }
    return colour(near: extreme)
  }

  /// Its author saw it on white, where black is the usual ink and a lighter grey is a quiet one.
  private func colour(ofUnfilled ink: RGB) -> Colour {
    let contrastOfUsualInk = 9.0
    if ink.isGreyish {
      return ink.contrast(with: .white) > contrastOfUsualInk ? .terminalDefault : fullColour(of: .quiet)
    }
    switch theme {
    case .dark: return colour(near: ink, readableOn: Self.darkBackground)
    case .light: return colour(near: ink, readableOn: Self.lightBackground)
    case nil:
      // Between these two bounds lies the narrow band that reads on both.
      let darkEnough = colour(near: ink, readableOn: .white).rgb ?? ink
      return colour(near: darkEnough, readableOn: .black)
    }
  }

  /// Only hues can be shown. Cyan is kept for the selection, and white would pass for the cursor.
  private func applyInBasicColours(ownOf style: Style, to look: inout Look) {
    if let hue = style.ownFill.flatMap(Colour.init(basicNear:)) {
      let background = hue == .cyan ? .blue : hue
      let isBright = background == .green || background == .yellow
      look.colours = ColourPair(isBright ? .black : .white, on: background)
      look.isDim = false
      look.showsOwnFill = true
    } else if let hue = style.ownInk.flatMap(Colour.init(basicNear:)) {
      look.colours.foreground = readable(basic: hue)
    }
  }

  /// Blue cannot be read on black, nor yellow on white.
  private func readable(basic hue: Colour) -> Colour {
    if hue == .blue || hue == .cyan { return theme == .light ? .blue : .cyan }
    return hue == .yellow && theme != .dark ? .terminalDefault : hue
  }
}
