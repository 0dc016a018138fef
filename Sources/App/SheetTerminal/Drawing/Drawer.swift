import CNcurses
import SheetBase
import SheetLayout
import SheetOptions
import SheetRender

/// Puts canvases on the terminal, each as its difference from the one before.
struct Drawer {
  var theme: Settings.Theme?
  var ownStyles: OwnStyles = OwnStyles()
  private var palette: Palette
  private var cursesPen: CursesPen = CursesPen()
  private var directPen: DirectPen = DirectPen()
  /// Whether ncurses has the colours that the palette uses.
  private let canUseCurses: Bool
  /// Once a frame has needed the direct pen, it draws until the screen is cleared, since changing pens would flash.
  private var isDirect: Bool = false
  /// Nil where the next frame has to be drawn whole.
  private var shown: Canvas?

  init(palette: Palette, canUseCurses: Bool) {
    self.palette = palette
    self.canUseCurses = canUseCurses
    theme = palette.theme
  }

  /// Makes the next frame repaint everything.
  mutating func invalidate() {
    shown = nil
    isDirect = false
    clearok(curses_window(), true)
  }

  /// Returns what has to be sent after ncurses's own output.
  mutating func draw(_ canvas: Canvas) -> String {
    let window = curses_window()
    let bounds = canvas.bounds
    if getmaxx(window) != bounds.width || getmaxy(window) != bounds.height {
      resize_term(Int32(bounds.height), Int32(bounds.width))
      invalidate()
    }
    prepare(for: canvas.unusualStyles)
    for y in bounds.ys {
      guard let (x, cells) = change(to: canvas, inLine: y) else { continue }
      if isDirect { directPen.draw(cells, x: x, y: y, palette) } else { cursesPen.draw(cells, x: x, y: y, palette) }
    }
    let hasCaret = canvas.caret != nil
    if shown == nil || hasCaret != (shown?.caret != nil) { curs_set(hasCaret ? 1 : 0) }
    let caret = canvas.caret ?? Pair(x: 0, y: bounds.height - 1)
    // To move its cursor, ncurses may write again what it takes to be on the screen.
    if !isDirect { wmove(window, Int32(caret.y), Int32(caret.x)) }
    wrefresh(window)
    shown = canvas
    return isDirect ? directPen.takeOutput(caret: caret) : ""
  }

  private mutating func prepare(for styles: Set<Style>) {
    let isRestyled = palette.ownStyles != ownStyles
    palette.ownStyles = ownStyles
    if palette.adapt(to: theme, fills: Set(styles.compactMap(\.ownFill))) || isRestyled {
      cursesPen.forgetLooks()
      directPen.forgetLooks()
      shown = nil
    }
    let isBeyondCurses = styles.contains {
      ($0.hasOwnColours && palette.hasTrueColour) || ($0.isStruck && palette.canStrike)
    }
    guard !isDirect, isBeyondCurses || palette.hasExactOwnStyles || !canUseCurses else { return }
    isDirect = true
    shown = nil
  }

  private func change(to canvas: Canvas, inLine y: Int) -> (x: Int, cells: ArraySlice<Canvas.Cell>)? {
    guard let shown else { return (x: 0, cells: canvas.line(y)) }
    return canvas.difference(from: shown, inLine: y)
  }
}
