import SheetLayout
import SheetRender
import SheetText

/// Draws runs of cells in xterm's own sequences. ncurses can neither strike text out, nor show true colours on a
/// terminal that is described as having 256, as nearly all are.
struct DirectPen {
  private struct Rendition {
    let sequence: String
    let showsOwnFill: Bool
  }

  private static let resetCode: String = "0"

  private var renditions: StyleCache<Rendition> = StyleCache()
  private var output: String = ""

  mutating func forgetLooks() { renditions = StyleCache() }

  mutating func draw(_ cells: ArraySlice<Canvas.Cell>, x: Int, y: Int, _ palette: Palette) {
    output += EscapeSequence.move(x: x, y: y)
    var current: String?
    for cell in cells where cell.glyph.width > 0 {
      let rendition = renditions.value(for: cell.style) { Self.rendition(of: palette.look(for: cell.style)) }
      if rendition.sequence != current { output += rendition.sequence }
      current = rendition.sequence
      let isLeftOut = cell.style.standsInForFill && rendition.showsOwnFill
      output += isLeftOut ? " " : [cell.glyph].string
    }
  }

  /// What has been drawn since the last call.
  mutating func takeOutput(caret: Pair<Int>) -> String {
    defer { output = "" }
    return output + EscapeSequence.rendition([Self.resetCode]) + EscapeSequence.move(x: caret.x, y: caret.y)
  }

  private static func rendition(of look: Palette.Look) -> Rendition {
    let attributes: [(isOn: Bool, code: String)] = [
      (look.isBold, "1"), (look.isDim, "2"), (look.isItalic, "3"), (look.isUnderlined, "4"), (look.isReversed, "7"),
      (look.isStruck, "9"),
    ]
    var codes = [resetCode] + attributes.filter(\.isOn).map(\.code)
    if let code = code(of: look.colours.foreground) { codes.append("3" + code) }
    if let code = code(of: look.colours.background) { codes.append("4" + code) }
    return Rendition(sequence: EscapeSequence.rendition(codes), showsOwnFill: look.showsOwnFill)
  }

  /// Without the first digit, which tells the foreground from the background.
  private static func code(of colour: Colour) -> String? {
    if let exact = colour.exact { return "8;2;\(exact.red);\(exact.green);\(exact.blue)" }
    guard colour != .terminalDefault else { return nil }
    return colour.number < Colour.basicCount ? String(colour.number) : "8;5;\(colour.number)"
  }
}
