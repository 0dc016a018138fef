import SheetBase
import SheetGrid
import SheetLayout
import SheetRender
import SheetTable
import SheetText

/// Paints the lines that mean something: under the frozen rows, at the seam, around merges, and an author's borders.
/// With no gap between rows, a line across is an underline.
struct LinePainter {
  private typealias Line = CellDetail.Borders.Line

  /// So many thin lines, one under the other, are only a grid.
  private static let linesOfAGrid: Int = 3

  let sheet: ShownSheet

  func paint(on canvas: inout Canvas) {
    let hasBorders = sheet.grid.design != nil
    if hasBorders, sheet.hasPadding { paintBordersDown(on: &canvas) }
    guard sheet.gap.y == 0 else { return }
    for cell in sheet.cells where sheet.isBlock(cell) { paintEnds(ofBlock: cell, on: &canvas) }
    if hasBorders { paintBordersAcross(on: &canvas) }
    if !hasBorders, sheet.grid.report != nil { paintRulesOverTotals(on: &canvas) }
    paintEdgesOfPanes(on: &canvas)
  }

  /// As an accountant draws them: under the last of the rows that are added up.
  private func paintRulesOverTotals(on canvas: inout Canvas) {
    let grid = sheet.grid
    for cell in sheet.cells where cell.content.role == .data || cell.content.role == .total {
      let below = Place(row: cell.place.row + 1, column: cell.place.column)
      guard grid.relation.types[cell.content.column].kind == .number, let number = grid.number(at: cell.place.row),
        grid.parts(ofTotalAt: below).last == number
      else { continue }
      underline(cell.laid.clip, on: &canvas)
    }
  }

  private func paintEnds(ofBlock cell: ShownSheet.Cell, on canvas: inout Canvas) {
    let rect = sheet.padded(cell)
    if showsBottom(of: cell) { underline(rect, on: &canvas) }
    let showsTop = cell.laid.piece.first.row == cell.place.row && rect.y == cell.laid.frame.y
    if showsTop, cell.fill == nil { underline(rect.offset(x: 0, y: -rect.height), on: &canvas) }
  }

  private func showsBottom(of cell: ShownSheet.Cell) -> Bool {
    cell.laid.piece.last.row == cell.laid.whole.last.row
      && cell.laid.clip.ys.upperBound == cell.laid.frame.ys.upperBound
  }

  private func paintEdgesOfPanes(on canvas: inout Canvas) {
    let axis = sheet.layout.axes.y
    let rows = sheet.layout.rows.filter { !$0.clip.isEmpty }
    for (index, slot) in rows.enumerated() {
      let isAboveFreezeLine = slot.isFrozen && slot.index == axis.frozen - 1
      let isAboveSeam = !slot.isFrozen && axis.goesRound && slot.index == axis.count - 1
      let isAbovePinned = !slot.isPinned && rows[ifPresent: index + 1]?.isPinned ?? false
      guard isAboveFreezeLine || isAboveSeam || isAbovePinned else { continue }
      underline(Rect(xs: sheet.lines.extent.xs, ys: slot.clip), on: &canvas)
    }
  }

  /// An underline has its glyph's ink, so the faint glyphs on it take that of the text, or it would look broken.
  private func underline(_ rect: Rect, on canvas: inout Canvas) {
    canvas.restyle(sheet.onScreen(Rect(xs: rect.xs, ys: rect.ys.suffix(1)))) { style in
      style.isUnderlined = true
      if style.ink == .line || style.ink == .quiet { style.ink = .plain }
    }
  }

  private func paintBordersAcross(on canvas: inout Canvas) {
    let reach = (sheet.gap.x + 1) / 2
    for cell in sheet.cells where cell.content.kind == .cell && showsBottom(of: cell) {
      guard hasMeaningfulLine(under: Place(row: cell.laid.whole.last.row, column: cell.place.column)) else { continue }
      let clip = cell.laid.clip
      underline(Rect(x: clip.x - reach, y: clip.y, width: clip.width + 2 * reach, height: clip.height), on: &canvas)
    }
  }

  private func hasMeaningfulLine(under place: Place) -> Bool {
    let own = line(under: place.row, column: place.column)
    guard own == .thin else { return own != .none }
    func thinLines(towards step: Int) -> Int {
      (1..<Self.linesOfAGrid).prefix { line(under: place.row + $0 * step, column: place.column) == .thin }.count
    }
    return 1 + thinLines(towards: -1) + thinLines(towards: 1) < Self.linesOfAGrid
  }

  /// Either of the two cells that it parts may state it.
  private func line(under row: Int, column: Int) -> Line {
    let bottom = borders(at: Place(row: row, column: column)).bottom
    let top = borders(at: Place(row: row + 1, column: column)).top
    return bottom.rawValue >= top.rawValue ? bottom : top
  }

  private func borders(at place: Place) -> CellDetail.Borders {
    let grid = sheet.grid
    guard (0..<grid.rowCount).contains(place.row) else { return CellDetail.Borders() }
    return grid.row(at: place.row)?.details[grid.columns[place.column].index]?.borders ?? CellDetail.Borders()
  }

  /// Thin ones are what the grid has anyway.
  private func paintBordersDown(on canvas: inout Canvas) {
    let middle = GridLines.middleOfGap(on: sheet.layout.axes.x)
    for cell in sheet.cells {
      guard let borders = cell.content.detail?.borders else { continue }
      let frame = cell.laid.frame
      let sides = [(borders.left, frame.x - sheet.gap.x + middle), (borders.right, frame.xs.upperBound + middle)]
      for (line, x) in sides where line == .thick || line == .double {
        let edge = sheet.onScreen(Rect(xs: x..<x + 1, ys: cell.laid.clip.ys))
        for y in edge.ys where !edge.isEmpty && canvas[edge.x, y].glyph == Glyph("│") {
          canvas.put(Glyph("┃"), x: edge.x, y: y, Style(.quiet))
        }
      }
    }
  }
}
