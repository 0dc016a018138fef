import CNcurses
import SheetRender

/// Draws runs of cells through ncurses.
struct CursesPen {
  /// A cell with a style and no character yet.
  private struct Blank {
    var cell: cchar_t
    var showsOwnFill: Bool
  }

  /// ncurses has this pair from the start, in the terminal's own colours.
  private static let defaultPair: Int16 = 0

  private var blanks: StyleCache<Blank> = StyleCache()
  private var pairs: PairNumbers = PairNumbers()
  private var line: [cchar_t] = []

  mutating func forgetLooks() { blanks = StyleCache() }

  /// ncurses takes a wide glyph as one cell, and an empty cell as the end.
  mutating func draw(_ cells: ArraySlice<Canvas.Cell>, x: Int, y: Int, _ palette: Palette) {
    line.removeAll(keepingCapacity: true)
    for cell in cells where cell.glyph.width > 0 {
      var blank = blanks.value(for: cell.style) { Self.blank(with: palette.look(for: cell.style), pairs: &pairs) }
      let isLeftOut = cell.style.standsInForFill && blank.showsOwnFill
      if !isLeftOut { curses_set_text(&blank.cell, cell.glyph.scalar, cell.glyph.marks) }
      line.append(blank.cell)
    }
    line.append(cchar_t())
    mvwadd_wchnstr(curses_window(), Int32(y), Int32(x), line, Int32(line.count - 1))
  }

  private static func blank(with look: Palette.Look, pairs: inout PairNumbers) -> Blank {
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
    return Blank(cell: cell, showsOwnFill: look.showsOwnFill && pair != nil)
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
