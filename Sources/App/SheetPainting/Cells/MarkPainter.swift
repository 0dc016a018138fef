import SheetChart
import SheetGrid
import SheetLayout
import SheetOptions
import SheetQuery
import SheetRender
import SheetSteps
import SheetTable
import SheetText

/// Paints the signs in the spaces beside a cell's text, so that none of them moves a column.
struct MarkPainter {
  let sheet: ShownSheet

  func paint(on canvas: inout Canvas) {
    for cell in sheet.cells { paintIcon(of: cell, on: &canvas) }
    guard sheet.gap.x >= 2 else { return }
    for cell in sheet.cells {
      if sheet.isBlock(cell), sheet.gap.y == 0 { paintSpine(of: cell, on: &canvas) }
      if let share = level(of: cell, on: canvas) { paintLevel(share, of: cell, on: &canvas) }
      guard sheet.hasPadding else { continue }
      if cell.content.note != nil {
        put("◥", after: cell, Style(.notice), on: &canvas)
      } else if cell.content.link != nil {
        put("↗", after: cell, Style(.accent), on: &canvas)
      }
    }
    paintSortSigns(on: &canvas)
  }

  /// It shows how far down a merge goes, even where the terminal has no colours.
  private func paintSpine(of cell: ShownSheet.Cell, on canvas: inout Canvas) {
    let clip = cell.laid.clip
    var style = Style(cell.fill == nil ? .accent : .plain)
    style.standsInForFill = cell.fill != nil
    for y in clip.ys { put("▎", x: clip.x - 1, y: y, style, on: &canvas) }
  }

  /// It stands at the start of its cell, or before that where the text is there.
  private func paintIcon(of cell: ShownSheet.Cell, on canvas: inout Canvas) {
    guard let icon = cell.content.detail?.icon, !sheet.grid.options.isPlain else { return }
    let clip = cell.laid.clip
    let isFree = canvas[sheet.area.x + clip.x, sheet.area.y + clip.y].glyph == .space
    guard isFree || sheet.gap.x > 0 else { return }
    var style = Style()
    style.ownInk = icon.colour
    put(icon.sign, x: isFree && !sheet.hasPadding ? clip.x : clip.x - 1, y: clip.y, style, on: &canvas)
  }

  /// Of a heat map, or of a data bar that starts where the sign of its level would stand.
  private func level(of cell: ShownSheet.Cell, on canvas: Canvas) -> Double? {
    guard !sheet.isBlock(cell), cell.content.detail?.icon == nil else { return nil }
    guard let bar = cell.content.bar else { return cell.content.heat?.share }
    let before = sheet.onScreen(Rect(x: cell.laid.clip.x - 1, y: cell.laid.clip.y, width: 1, height: 1))
    let isFilled = !before.isEmpty && canvas[before.x, before.y].style.ownFill == bar.colour
    return isFilled ? Double(bar.percents.count - 1) / 100 : nil
  }

  /// Where the colours of a heat map or a data bar cannot be shown, the height of a sign says the same.
  private func paintLevel(_ share: Double, of cell: ShownSheet.Cell, on canvas: inout Canvas) {
    let levels: [Unicode.Scalar] = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
    var style = Style()
    style.standsInForFill = true
    put(levels[Int(share * Double(levels.count - 1))], x: cell.laid.clip.x - 1, y: cell.laid.clip.y, style, on: &canvas)
  }

  private func paintSortSigns(on canvas: inout Canvas) {
    let grid = sheet.grid
    guard let names = sheet.layout.rows.first(where: { $0.index == grid.head.count - 1 && !$0.clip.isEmpty }) else {
      return
    }
    for key in grid.options.steps.sort?.keys ?? [] {
      let column = grid.column(named: key.column)
      for slot in sheet.layout.columns where !slot.clip.isEmpty && grid.columns[slot.index] == column {
        put(
          key.isDescending ? "▼" : "▲", x: slot.clip.upperBound, y: names.clip.lowerBound, Style(.accent), on: &canvas)
      }
    }
  }

  private func put(_ sign: Unicode.Scalar, after cell: ShownSheet.Cell, _ style: Style, on canvas: inout Canvas) {
    let x = cell.laid.clip.xs.upperBound
    let isUnderRunOnText =
      canvas[sheet.area.x + x, sheet.area.y + cell.laid.clip.y].glyph != .space && !cell.content.text.isEmpty
    put(sign, x: isUnderRunOnText ? cell.laid.clip.x - 1 : x, y: cell.laid.clip.y, style, on: &canvas)
  }

  private func put(_ sign: Unicode.Scalar, x: Int, y: Int, _ style: Style, on canvas: inout Canvas) {
    guard (0..<sheet.area.width).contains(x) else { return }
    let isHighlighted = canvas[sheet.area.x + x, sheet.area.y + y].style.fill.coversOwnColours
    guard !style.standsInForFill || !isHighlighted else { return }
    canvas.put(Glyph(sign), x: sheet.area.x + x, y: sheet.area.y + y, style)
  }
}
