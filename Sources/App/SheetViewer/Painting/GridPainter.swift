import SheetBase
import SheetLayout
import SheetRender
import SheetTable
import SheetText

/// Paints a layout's cells: fills first, then lines, then text.
struct GridPainter {
  private let window: Window
  private let grid: ViewGrid
  private let layout: Layout
  private let area: Rect
  private let lines: GridLines
  private let isBare: Bool
  /// The rows on screen by their places, looked up once.
  private var rows: [Int: Row] = [:]

  init(_ window: Window, _ arrangement: Arrangement) {
    self.window = window
    grid = window.grid
    layout = arrangement.layout
    area = arrangement.chrome.area
    isBare = grid.options.isBare
    lines = GridLines(layout, shows: grid.showsLines, marksBorders: !isBare)
    for slot in layout.rows { rows[slot.index] = grid.row(at: slot.index) }
  }

  func paint(on canvas: inout Canvas) {
    if !isBare, !grid.schema.traits.isProse { paintStripes(on: &canvas) }
    paintCursorAndSelection(on: &canvas)
    lines.draw(on: &canvas, at: Pair(x: area.x, y: area.y))
    paintTexts(of: isBare ? layout.cells : joinPieces(on: &canvas), on: &canvas)
    guard !isBare else { return }
    paintSortSigns(on: &canvas)
    underlineBorders(on: &canvas)
  }

  private func onScreen(_ rect: Rect) -> Rect { rect.offset(x: area.x, y: area.y) }

  /// Takes grid lines away, and leaves the fill.
  private func erase(_ rect: Rect, on canvas: inout Canvas) {
    let rect = onScreen(rect)
    for y in rect.ys {
      for x in rect.xs { canvas.put(.space, x: x, y: y, Style()) }
    }
  }

  private func paintStripes(on canvas: inout Canvas) {
    let body = grid.body
    for slot in layout.rows {
      if grid.isBand(slot.index) {
        canvas.fill(onScreen(Rect(xs: 0..<area.width, ys: slot.clip)), with: .bar)
      } else if body.contains(slot.index), (slot.index - body.lowerBound) % 2 == 1, rows[slot.index] != nil {
        canvas.fill(onScreen(Rect(xs: lines.extent.xs, ys: slot.clip)), with: .stripe)
      }
    }
  }

  private func paintCursorAndSelection(on canvas: inout Canvas) {
    let cursor = window.cursor
    let regions = window.regions
    let gap = layout.axes.x.rules.gap
    let padding = gap >= 3 ? 1 : 0
    for cell in layout.cells {
      let isCursor = cell.isBand ? cell.whole.rows.contains(cursor.row) : cell.whole.contains(cursor)
      let isSelected = regions.contains { $0.overlaps(cell.whole) }
      let isTall = cell.whole.rows.count > 1
      guard isCursor || isSelected || isTall else { continue }
      var xs = cell.clip.xs.lowerBound - padding..<min(area.width, cell.clip.xs.upperBound + padding)
      if cell.isBand, isCursor {
        xs = xs.prefix(CellStyler.bandSignWidth + grid.content(of: cell.whole).text.displayWidth + 2 * padding)
      }
      // A block is one shape, across the lines inside it.
      let selectionGoesOn = regions.contains {
        $0.overlaps(cell.whole) && $0.columns.upperBound > cell.whole.columns.upperBound
      }
      if selectionGoesOn, !isCursor {
        xs = xs.lowerBound..<min(area.width, max(xs.upperBound, cell.clip.xs.upperBound + gap - padding))
      }
      var fill: Style.Fill = isSelected ? .selection : .none
      if isCursor { fill = .cursor }
      canvas.fill(onScreen(Rect(xs: xs, ys: cell.clip.ys)), with: fill)
      if isTall { underlineEnd(of: cell, xs: xs, on: &canvas) }
    }
  }

  /// With no gap for a rule, nothing else would show where a tall merge ends.
  private func underlineEnd(of cell: Layout.Cell, xs: Range<Int>, on canvas: inout Canvas) {
    let lastRow = cell.whole.last.row
    guard layout.axes.y.rules.gap == 0, !isBare, grid.body.contains(lastRow), cell.piece.last.row == lastRow else {
      return
    }
    canvas.restyle(onScreen(Rect(xs: xs, ys: cell.frame.ys.suffix(1).clamped(to: cell.clip.ys)))) { style in
      style.ink = .line
      style.isUnderlined = true
    }
  }

  /// The cells, with the pieces of a merge that a freeze line cuts joined again, so that its text shows once.
  private func joinPieces(on canvas: inout Canvas) -> [Layout.Cell] {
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
      erase(joined, on: &canvas)
    }
    return cells
  }

  private func paintTexts(of cells: [Layout.Cell], on canvas: inout Canvas) {
    let styler = CellStyler(window, layout: layout)
    var rowPlace: Int?
    var row: Row?
    for cell in cells {
      if cell.whole.first.row != rowPlace {
        rowPlace = cell.whole.first.row
        row = rows[cell.whole.first.row]
      }
      let content = grid.content(of: cell.whole, row: row)
      guard !content.text.isEmpty || content.oldText != nil else { continue }
      let text = styler.text(for: content, in: cell, change: row?.change)
      var clip = cell.clip
      if grid.design != nil, let row, mayRunOn(text, content, in: cell) {
        clip = runOn(text.text, from: cell, in: row)
        erase(Rect(xs: cell.clip.xs.upperBound..<clip.xs.upperBound, ys: clip.ys.prefix(1)), on: &canvas)
      }
      text.draw(frame: onScreen(cell.frame), clip: onScreen(clip), keepsInView: !cell.whole.isSingle, on: &canvas)
    }
  }

  private func mayRunOn(_ text: CellText, _ content: CellContent, in cell: Layout.Cell) -> Bool {
    let isWrapped = text.wraps || content.detail?.wraps ?? false
    return cell.whole.isSingle && text.alignment == .left && !isWrapped && content.detail?.stored == nil
  }

  /// As in a spreadsheet, a workbook's text runs on over the empty cells to its right. Returns the room that it gets.
  private func runOn(_ text: String, from cell: Layout.Cell, in row: Row) -> Rect {
    let width = text.withBytes { Glyphs.width(of: $0, limit: area.width) }
    let slots = layout.columns
    guard width > cell.clip.width,
      let own = slots.firstIndex(where: { $0.span == cell.frame.xs && $0.index == cell.whole.first.column })
    else { return cell.clip }
    var end = cell.clip.xs.upperBound
    for (before, slot) in zip(slots[own...], slots[(own + 1)...]) where end - cell.clip.x < width {
      let isNeighbour = slot.index == before.index + 1 && !slot.clip.isEmpty
      let place = Place(row: cell.whole.first.row, column: slot.index)
      guard isNeighbour, row[grid.columns[slot.index].index].isEmpty, grid.statedMerge(at: place) == nil else { break }
      end = slot.clip.upperBound
    }
    return Rect(xs: cell.clip.x..<max(cell.clip.xs.upperBound, min(end, cell.clip.x + width)), ys: cell.clip.ys)
  }

  /// In the gap after the name, so that sorting moves no column.
  private func paintSortSigns(on canvas: inout Canvas) {
    let names = layout.rows.first { $0.index == grid.head.count - 1 && !$0.clip.isEmpty }
    guard let names, layout.axes.x.rules.gap >= 2 else { return }
    let slots = layout.columns.filter { !$0.clip.isEmpty && $0.clip.upperBound < area.width }
    for key in grid.options.query.sort {
      let column = grid.column(named: key.column)
      let sign = Glyph(key.isDescending ? "▼" : "▲")
      for slot in slots where grid.columns[slot.index] == column {
        canvas.put(sign, x: area.x + slot.clip.upperBound, y: area.y + names.clip.lowerBound, Style(.accent))
      }
    }
  }

  /// With no gap for a rule, the freeze line and the seam underline the row above them.
  private func underlineBorders(on canvas: inout Canvas) {
    let axis = layout.axes.y
    guard axis.rules.gap == 0 else { return }
    for slot in layout.rows where !slot.clip.isEmpty {
      let isAboveFreezeLine = slot.isFrozen && slot.index == axis.frozen - 1
      let isAboveSeam = !slot.isFrozen && axis.goesRound && slot.index == axis.count - 1
      guard isAboveFreezeLine || isAboveSeam else { continue }
      canvas.restyle(onScreen(Rect(xs: lines.extent.xs, ys: slot.clip.suffix(1)))) { $0.isUnderlined = true }
    }
  }
}
