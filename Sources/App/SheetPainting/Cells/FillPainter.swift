import SheetBase
import SheetGrid
import SheetLayout
import SheetRender
import SheetTable
import SheetText
import SheetWindow

/// Paints what lies behind the text: stripes, blocks, the cells' own fills, the selection and the cursor.
struct FillPainter {
  let sheet: ShownSheet

  /// Returns the gaps that a fill runs through, where a grid line would cut a bar of empty cells to pieces.
  func paint(on canvas: inout Canvas) -> [Rect] {
    if !sheet.isBare { paintStripes(on: &canvas) }
    for cell in sheet.cells where sheet.isBlock(cell) { paintBlock(cell, on: &canvas) }
    let bridges = paintOwnFills(on: &canvas)
    for cell in sheet.cells { paintDataBar(of: cell, on: &canvas) }
    if !sheet.isBare { paintParts(on: &canvas) }
    if let lit = sheet.window.litCells { paint(lit, on: &canvas) }
    paintCursorAndSelection(on: &canvas)
    return bridges
  }

  private func paintStripes(on canvas: inout Canvas) {
    let grid = sheet.grid
    let body = grid.body
    let hasStripes = !grid.schema.traits.isProse && !grid.hasPattern && grid.report == nil
    for slot in sheet.layout.rows {
      let isOddRow = body.contains(slot.index) && (slot.index - body.lowerBound) % 2 == 1
      if grid.isBand(slot.index) || grid.isHeading(slot.index) {
        canvas.fill(sheet.onScreen(Rect(xs: 0..<sheet.area.width, ys: slot.clip)), with: .bar)
      } else if hasStripes, isOddRow, grid.position(at: slot.index) != nil {
        canvas.fill(sheet.onScreen(Rect(xs: sheet.lines.extent.xs, ys: slot.clip)), with: .stripe)
      }
    }
  }

  /// The rows that the cursor's total is made of.
  private func paintParts(on canvas: inout Canvas) {
    let (grid, cursor) = (sheet.grid, sheet.window.cursor)
    let parts = Set(grid.parts(ofTotalAt: cursor))
    guard !parts.isEmpty else { return }
    let area = grid.areaIndex(at: cursor)
    for cell in sheet.cells where grid.number(at: cell.place.row).map(parts.contains) ?? false {
      guard grid.areaIndex(at: cell.place) == area else { continue }
      canvas.fill(sheet.onScreen(sheet.padded(cell)), with: cell.place.column == cursor.column ? .chip : .block)
    }
  }

  private func paint(_ lit: LitCells, on canvas: inout Canvas) {
    for cell in sheet.cells {
      guard let address = sheet.grid.sourceAddress(of: cell.laid.whole)?.first, lit.link(at: address) != nil else {
        continue
      }
      canvas.restyle(sheet.onScreen(sheet.padded(cell))) { ($0.fill, $0.ownFill) = (.block, nil) }
    }
  }

  private func paintBlock(_ cell: ShownSheet.Cell, on canvas: inout Canvas) {
    let clip = cell.laid.clip
    let reach = (sheet.gap.x + 1) / 2
    let withLines = Rect(x: clip.x - reach, y: clip.y, width: clip.width + 2 * reach, height: clip.height)
    canvas.fill(sheet.onScreen(withLines), with: .none)
    canvas.fill(sheet.onScreen(sheet.padded(cell)), with: .block)
  }

  private func paintOwnFills(on canvas: inout Canvas) -> [Rect] {
    let filled = sheet.cells.filter { $0.fill != nil }
    let byLeftEdge = Dictionary(grouping: filled, by: \.laid.clip.x)
    var bridges: [Rect] = []
    for cell in filled {
      let isBar = isPartOfBar(cell)
      paint(sheet.padded(cell), with: cell.fill, standsIn: isBar, on: &canvas)
      let clip = cell.laid.clip
      for next in byLeftEdge[clip.xs.upperBound + sheet.gap.x] ?? [] where next.fill == cell.fill {
        let bridge = Rect(xs: clip.xs.upperBound..<next.laid.clip.x, ys: clip.ys.clamped(to: next.laid.clip.ys))
        // Two blocks of one colour are still two.
        guard !bridge.isEmpty, !sheet.isBlock(cell), !sheet.isBlock(next) else { continue }
        let joinsBar = isBar && isPartOfBar(next)
        if joinsBar { bridges.append(bridge) }
        paint(bridge, with: cell.fill, standsIn: joinsBar, on: &canvas)
      }
    }
    return bridges
  }

  private func paintDataBar(of cell: ShownSheet.Cell, on canvas: inout Canvas) {
    guard let bar = cell.content.bar else { return }
    let padded = sheet.padded(cell)
    let padding = cell.laid.clip.x - padded.x
    let width = cell.laid.frame.width + 2 * padding
    func x(at percent: UInt8) -> Int { cell.laid.frame.x - padding + (Int(percent) * width + 50) / 100 }
    let xs = x(at: bar.percents.lowerBound)..<x(at: bar.percents.upperBound)
    paint(Rect(xs: xs, ys: padded.ys).clamped(to: padded), with: bar.colour, standsIn: false, on: &canvas)
  }

  /// An empty cell whose fill is all that it says, as in a Gantt chart.
  private func isPartOfBar(_ cell: ShownSheet.Cell) -> Bool {
    cell.content.shownText.isEmpty && sheet.grid.body.contains(cell.place.row)
  }

  private func paint(_ rect: Rect, with fill: RGB?, standsIn: Bool, on canvas: inout Canvas) {
    let rect = sheet.onScreen(rect)
    canvas.restyle(rect) { $0.ownFill = fill }
    guard standsIn else { return }
    var style = Style()
    style.standsInForFill = true
    for y in rect.ys {
      for x in rect.xs { canvas.put(Glyph("░"), x: x, y: y, style) }
    }
  }

  private func paintCursorAndSelection(on canvas: inout Canvas) {
    let cursor = sheet.window.cursor
    let regions = sheet.window.regions
    for cell in sheet.cells {
      let whole = cell.laid.whole
      let isCursor = cell.laid.isBand ? whole.rows.contains(cursor.row) : whole.contains(cursor)
      guard isCursor || regions.contains(where: whole.overlaps) else { continue }
      var rect = sheet.padded(cell)
      let padding = cell.laid.clip.x - rect.x
      if cell.laid.isBand, isCursor {
        rect.xs = rect.xs.prefix(CellStyler.bandSignWidth + cell.content.text.displayWidth + 2 * padding)
      }
      // A block is one shape, across the lines inside it.
      let selectionGoesOn = regions.contains { $0.overlaps(whole) && $0.columns.upperBound > whole.columns.upperBound }
      if selectionGoesOn, !isCursor { rect.xs = rect.x..<cell.laid.clip.xs.upperBound + sheet.gap.x - padding }
      canvas.fill(sheet.onScreen(rect), with: isCursor ? .cursor : .selection)
    }
  }
}
