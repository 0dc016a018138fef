import SheetLayout
import SheetRender
import SheetText

/// What surrounds the cells: row numbers, column letters, the scroll bar, and the signs for columns off screen.
struct Margins {
  let sheet: Sheet
  let chrome: Chrome
  let layout: Layout

  func paint(on canvas: inout Canvas) {
    guard !sheet.view.options.isBare, !sheet.view.isEmpty else { return }
    if !chrome.gutter.isEmpty { paintNumbers(on: &canvas) }
    if let y = chrome.letters { paintLetters(y: y, on: &canvas) }
    let (area, axes) = (chrome.area, layout.axes)
    let shown = layout.columns.filter { !$0.isFrozen && !$0.clip.isEmpty }
    if let first = shown.first, first.index != axes.x.frozen || first.clip.lowerBound != first.span.lowerBound,
      axes.x.rules.gap > 0
    {
      canvas.put(Glyph("‹"), x: area.x + axes.x.frozenEnd - 1, y: area.y, Style(.accent, isBold: true))
    }
    guard let x = chrome.scrollBar else { return }
    let hasMore =
      axes.x.frozen < axes.x.count
      && (axes.x.goesRound
        || shown.last.map { $0.index < axes.x.count - 1 || $0.clip.upperBound != $0.span.upperBound } ?? true)
    if hasMore { canvas.put(Glyph("›"), x: x, y: area.y, Style(.accent, isBold: true)) }
    let count = layout.rows.count { !$0.isFrozen && $0.clip == $0.span }
    let top = max(0, (layout.scroll.y.cell ?? 0) - axes.y.frozen)
    ScrollBar.draw(
      shown: top..<top + count, of: axes.y.count - axes.y.frozen, in: Rect(xs: x..<x + 1, ys: area.ys.dropFirst()),
      on: &canvas)
  }

  private func paintNumbers(on canvas: inout Canvas) {
    let (view, digits, axis) = (sheet.view, sheet.numberDigits, layout.axes.y)
    let end = chrome.gutter.upperBound
    for slot in layout.rows where !slot.clip.isEmpty {
      let y = chrome.area.y + slot.clip.lowerBound
      func write(_ text: String, endingAt end: Int, _ style: Style) {
        canvas.write(text, xs: end - text.count..<end, y: y, style)
      }
      if case .body(.footer) = view.line(slot.index) { write("Σ", endingAt: end, Style(.accent)) }
      if axis.goesRound, slot.index == axis.lapStart, slot.lap > 0 {
        write("↻", endingAt: end - digits, Style(.accent, isBold: true))
      }
      guard let row = view.row(at: slot.index) else { continue }
      let style = slot.index == sheet.cursor.row ? Style(.accent, isBold: true) : Style(.quiet)
      if row.change?.kinds.contains(.deleted) != true, row.number > 0 {
        write(String(row.number), endingAt: end, style)
      }
      guard let change = row.change else { continue }
      canvas.write(change.kinds.sign, xs: 0..<2, y: y, Style(change.kinds.ink(isRow: false), isBold: true))
      if view.document.diff != nil, let old = change.oldNumber {
        write(String(old), endingAt: end - digits - 1, Style(.quiet))
      }
    }
  }

  private func paintLetters(y: Int, on canvas: inout Canvas) {
    for slot in layout.columns where !slot.clip.isEmpty {
      let letters = sheet.view.columns[slot.index].letters
      let xs = slot.clip.dropFirst(max(0, slot.clip.count - letters.count) / 2)
      let style = slot.index == sheet.cursor.column ? Style(.accent, isBold: true) : Style(.quiet)
      canvas.write(letters, xs: chrome.area.x + xs.lowerBound..<chrome.area.x + xs.upperBound, y: y, style)
    }
  }
}
