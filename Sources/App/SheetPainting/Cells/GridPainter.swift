import SheetBase
import SheetGrid
import SheetLayout
import SheetRender
import SheetTable
import SheetText
import SheetWindow

/// Paints a layout's cells: fills first, then lines, then text, then signs and rules.
struct GridPainter {
  let sheet: ShownSheet

  private var grid: ViewGrid { sheet.grid }

  func paint(on canvas: inout Canvas) {
    let bridges = FillPainter(sheet: sheet).paint(on: &canvas)
    sheet.lines.draw(on: &canvas, at: Pair(x: sheet.area.x, y: sheet.area.y), leaving: bridges + placesWithoutLines)
    paintTexts(on: &canvas)
    guard !sheet.isBare else { return }
    MarkPainter(sheet: sheet).paint(on: &canvas)
    LinePainter(sheet: sheet).paint(on: &canvas)
  }

  /// Merges across a freeze line, and a workbook's titles, notes and spacers, which are no part of its table.
  private var placesWithoutLines: [Rect] {
    guard !sheet.isBare else { return [] }
    let merges = sheet.cells.filter { !$0.laid.whole.isSingle }.map(\.laid.clip)
    let outside = sheet.layout.rows.filter {
      $0.index < grid.schema.titleRows.count || $0.index >= grid.tableEnd || grid.isSpacer($0.index)
    }
    return merges + outside.map { Rect(xs: 0..<sheet.area.width, ys: $0.clip) }
  }

  private func paintTexts(on canvas: inout Canvas) {
    let styler = CellStyler(sheet.window, layout: sheet.layout)
    for cell in sheet.cells where !cell.content.shownText.isEmpty {
      let laid = cell.laid
      let text = styler.text(for: cell.content, in: laid, change: cell.change)
      var clip = laid.clip
      if grid.design != nil, !laid.isBand, mayRunOn(text, in: cell) {
        clip = runOn(text, from: laid)
        erase(Rect(xs: laid.clip.xs.upperBound..<clip.xs.upperBound, ys: clip.ys), on: &canvas)
      }
      text.draw(
        frame: laid.frame.offset(x: sheet.area.x, y: sheet.area.y), clip: sheet.onScreen(clip),
        keepsInView: !laid.whole.isSingle, on: &canvas)
    }
  }

  /// Takes grid lines away, and leaves the fill.
  private func erase(_ rect: Rect, on canvas: inout Canvas) {
    let rect = sheet.onScreen(rect)
    for y in rect.ys {
      for x in rect.xs { canvas.put(.space, x: x, y: y, Style()) }
    }
  }

  private func mayRunOn(_ text: CellText, in cell: ShownSheet.Cell) -> Bool {
    let detail = cell.content.detail
    let isWrapped = text.wraps || detail?.wraps ?? false
    return cell.laid.whole.isSingle && text.alignment == .left && !isWrapped && detail?.stored == nil
  }

  /// As in a spreadsheet, a workbook's text runs on over the empty cells to its right. Returns the room that it gets.
  private func runOn(_ text: CellText, from cell: Layout.Cell) -> Rect {
    let width = text.indent + text.text.withBytes { Glyphs.width(of: $0, limit: sheet.area.width) }
    let slots = sheet.layout.columns
    guard width > cell.clip.width, let row = grid.row(at: cell.whole.first.row),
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
}
