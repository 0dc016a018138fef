import SheetBase
import SheetChart
import SheetGrid
import SheetLayout
import SheetOptions
import SheetRender
import SheetTable
import SheetWindow

/// A layout's cells with what each holds, looked up once for all the painters. Its rectangles are the layout's own.
struct ShownSheet {
  /// A class, so that the painters' loops do not copy all that it holds.
  final class Cell {
    let laid: Layout.Cell
    let content: CellContent
    let change: RowChange?
    /// Nil for white too.
    let fill: RGB?

    init(laid: Layout.Cell, content: CellContent, change: RowChange?, isDark: Bool) {
      self.laid = laid
      self.content = content
      self.change = change
      fill = content.heat?.fill(onDark: isDark) ?? content.fill?.unlessWhite
    }

    var place: Place { laid.whole.first }
  }

  let window: Window
  let grid: ViewGrid
  let layout: Layout
  let area: Rect
  let lines: GridLines
  let isBare: Bool
  let cells: [Cell]

  init(_ window: Window, _ arrangement: Arrangement, isDark: Bool) {
    self.window = window
    let grid = window.grid
    self.grid = grid
    layout = arrangement.layout
    area = arrangement.chrome.area
    isBare = grid.options.isBare
    lines = GridLines(layout, shows: grid.showsLines, marksBorders: !isBare)
    cells = (isBare ? layout.cells : Self.joiningPieces(of: layout)).map { laid in
      let change = grid.isCompared ? grid.row(at: laid.whole.first.row)?.change : nil
      return Cell(laid: laid, content: grid.content(of: laid.whole), change: change, isDark: isDark)
    }
  }

  var gap: Pair<Int> { Pair(x: layout.axes.x.rules.gap, y: layout.axes.y.rules.gap) }

  /// Whether there is a space between a cell's text and the grid line on each side.
  var hasPadding: Bool { gap.x >= 3 }

  func onScreen(_ rect: Rect) -> Rect { rect.offset(x: area.x, y: area.y).clamped(to: area) }

  /// A cell with the spaces beside its text.
  func padded(_ cell: Cell) -> Rect {
    let clip = cell.laid.clip
    return hasPadding ? Rect(x: clip.x - 1, y: clip.y, width: clip.width + 2, height: clip.height) : clip
  }

  /// Whether it is a merge in the body, which is drawn as a block.
  func isBlock(_ cell: Cell) -> Bool {
    !isBare && !cell.laid.isBand && !cell.laid.whole.isSingle && grid.body.contains(cell.laid.whole.last.row)
  }

  /// With the pieces of a merge that a freeze line cuts joined again, so that its text shows once.
  private static func joiningPieces(of layout: Layout) -> [Layout.Cell] {
    var cells = layout.cells.filter { $0.piece == $0.whole }
    let reach = Pair(x: layout.axes.x.rules.gap + 1, y: layout.axes.y.rules.gap + 1)
    for piece in layout.cells where piece.piece != piece.whole {
      let clip = piece.clip
      let nearby = Rect(
        x: clip.x - reach.x, y: clip.y - reach.y, width: clip.width + reach.x, height: clip.height + reach.y)
      guard let index = cells.lastIndex(where: { $0.whole == piece.whole && !$0.clip.clamped(to: nearby).isEmpty })
      else {
        cells.append(piece)
        continue
      }
      let earlier = cells[index].clip
      let joined = Rect(
        xs: earlier.x..<max(earlier.xs.upperBound, clip.xs.upperBound),
        ys: earlier.y..<max(earlier.ys.upperBound, clip.ys.upperBound))
      cells[index].clip = joined
      cells[index].frame = joined
      cells[index].piece = cells[index].piece.union(piece.piece)
    }
    return cells
  }
}
