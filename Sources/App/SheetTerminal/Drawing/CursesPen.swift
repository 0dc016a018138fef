import CNcurses
import SheetBase
import SheetRender

/// Draws runs of cells through ncurses.
struct CursesPen {
  /// A cell with a style and no character yet.
  private struct Blank {
    var cell: cchar_t
    var leavesGlyphOut: Bool
  }

  /// ncurses has this pair from the start, in the terminal's own colours.
  private static let defaultPair: Int16 = 0

  private var blanks: StyleCache<Blank> = StyleCache()
  private var pairs: PairNumbers = PairNumbers()
  private let line: Buffer<cchar_t> = Buffer()

  mutating func forgetLooks() { blanks = StyleCache() }

  /// ncurses takes a wide glyph as one cell, and an empty cell as the end.
  mutating func draw(_ cells: ArraySlice<Canvas.Cell>, x: Int, y: Int, _ palette: Palette) {
    line.count = 0
    var style = Style()
    var blank = self.blank(in: style, palette)
    for cell in cells where cell.glyph.width > 0 {
      if cell.style != style {
        style = cell.style
        blank = self.blank(in: style, palette)
      }
      line.append(blank.cell)
      if !blank.leavesGlyphOut { curses_set_text(line.base + line.count - 1, cell.glyph.scalar, cell.glyph.marks) }
    }
    line.append(cchar_t())
    mvwadd_wchnstr(curses_window(), Int32(y), Int32(x), line.base, Int32(line.count - 1))
  }

  private mutating func blank(in style: Style, _ palette: Palette) -> Blank {
    blanks.value(for: style) {
      Self.blank(with: palette.look(for: style), standsIn: style.standsInForFill, pairs: &pairs)
    }
  }

  private static func blank(with look: Palette.Look, standsIn: Bool, pairs: inout PairNumbers) -> Blank {
    var attributes: attr_t = 0
    if look.isBold { attributes |= curses_bold() }
    if look.isDim { attributes |= curses_dim() }
    if look.isReversed { attributes |= curses_reverse() }
    if look.isUnderlined { attributes |= curses_underline() }
    if look.isItalic { attributes |= curses_italic() }
    let pair = pairs.number(for: look.colours)
    let space = Int32(UInt8(ascii: " "))
    var cell = cchar_t()
    setcchar(&cell, [space, 0], attributes, pair ?? defaultPair, nil)
    return Blank(cell: cell, leavesGlyphOut: standsIn && look.showsOwnFill && pair != nil)
  }

  private struct PairNumbers {
    private var known: [[Int16]: Int16] = [[Colour.terminalDefault.number, Colour.terminalDefault.number]: defaultPair]

    /// Nil once the terminal has no more.
    mutating func number(for colours: ColourPair) -> Int16? {
      let key = [colours.foreground.number, colours.background.number]
      if let number = known[key] { return number }
      guard known.count < min(Int32(Int16.max), curses_color_pairs()) else { return nil }
      let number = Int16(known.count)
      init_pair(number, colours.foreground.number, colours.background.number)
      known[key] = number
      return number
    }
  }
}
