import SheetBase
import SheetOptions
import SheetRender
import Testing

@testable import SheetTerminal
@testable import TestSupport

private func style(ink: RGB?, on fill: RGB?, _ role: Style.Fill = .none) -> Style {
  var style = Style(fill: role)
  (style.ownInk, style.ownFill) = (ink, fill)
  return style
}

@Test(arguments: [false, true]) func textKeepsItsContrastOnAnyFillAndAnyBackground(hasTrueColour: Bool) {
  var dice = Dice(seed: 1)
  func colour() -> RGB { RGB(UInt32(dice.roll(0...0xFFFFFF))) }
  for (theme, paper) in [(Settings.Theme.dark, RGB.black), (.light, .white)] {
    let palette = Palette(colourCount: 256, hasTrueColour: hasTrueColour, theme: theme)
    let looks = (0..<40).map { _ in palette.look(for: style(ink: colour(), on: dice.oneIn(3) ? nil : colour())).colours
    }
    #expect(looks.allSatisfy { $0.foreground.rgb?.contrast(with: $0.background.rgb ?? paper) ?? 21 >= 4.5 })
  }
}

@Test func theCursorAndTheSelectionGiveWayToFillsOfTheirColours() {
  var palette = Palette(colourCount: 256, theme: .dark)
  let fills = Set([palette.highlights.cursor, palette.highlights.selection].compactMap(\.rgb))
  let hasChanged = palette.adapt(to: .dark, fills: fills)
  let shown = [Style.Fill.cursor, .selection].compactMap {
    palette.look(for: style(ink: nil, on: fills.first, $0)).colours.background.rgb
  }
  #expect(hasChanged && Set(shown).count == 2)
  #expect(shown.allSatisfy { own in fills.allSatisfy { own.distance(to: $0) > 100 } })
}

@Test func withFewColoursAFillKeepsItsHueOrElseGetsItsStandIn() {
  let looks = [(8, 0xE2EFDA), (8, 0xD9D9D9), (0, 0xE2EFDA)].map {
    Palette(colourCount: $0, theme: nil).look(for: style(ink: nil, on: RGB($1)))
  }
  #expect(looks.map(\.showsOwnFill) == [true, false, false] && looks[0].colours.background == .green)
}

@Test(arguments: [
  ("COLORTERM=truecolor", "48;2;31;78;121"), ("COLORTERM=", "48;5;24"), ("NO_COLOR=1", "░"), ("COLORTERM=", ";9"),
])
func aTerminalGetsTheNearestThatItCanShow(setting: String, sequence: String) throws {
  let folder = Scratch()
  let pty = try Pty("$sv " + folder.write(budget(), to: "b.xlsx") + " --keys G", environment: [setting])
  try pty.expect(sequence)
  pty.type("q")
  try pty.expect("status 0")
  #expect(pty.isCooked)
  withExtendedLifetime(folder) {}
}

@Test func gnuScreenGetsNoTrueColourWhateverItClaims() throws {
  let folder = Scratch()
  let pty = try Pty(
    "$sv " + folder.write(budget(), to: "b.xlsx") + " --keys G", environment: ["COLORTERM=truecolor", "STY=1.a"])
  #expect(try !pty.expect("48;5;24").contains("48;2;"))
}
