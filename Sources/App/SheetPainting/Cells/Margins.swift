import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetRender
import SheetTable
import SheetText
import SheetWindow

/// What surrounds the cells: row numbers, column letters, the scroll bar, and the signs for columns off screen.
struct Margins {
  private static let highlight: Style = Style(.accent, isBold: true)

  let window: Window
  let arrangement: Arrangement

  private var chrome: Chrome { arrangement.chrome }
  private var layout: Layout { arrangement.layout }

  func paint(on canvas: inout Canvas) {
    guard !window.grid.options.isBare, !window.grid.isEmpty else { return }
    if !chrome.gutter.isEmpty {
      let parts = Set(window.grid.parts(ofTotalAt: window.cursor))
      for slot in layout.rows where !slot.clip.isEmpty { paintGutter(of: slot, parts: parts, on: &canvas) }
    }
    if let y = chrome.letters { paintLetters(y: y, on: &canvas) }
    paintMoreSigns(on: &canvas)
    if let x = chrome.scrollBar { paintScrollBar(x: x, on: &canvas) }
  }

  private func paintMoreSigns(on canvas: inout Canvas) {
    let axis = layout.axes.x
    let shown = layout.columns.filter { !$0.isFrozen && !$0.isPinned && !$0.clip.isEmpty }
    let hasMoreBefore = shown.first.map { $0.index != axis.frozen || $0.clip.lowerBound != $0.span.lowerBound } ?? false
    if hasMoreBefore, axis.rules.gap > 0 {
      let x = chrome.area.x + axis.frozenEnd - 1
      let y = chrome.letters ?? chrome.area.ys.first { isClearOfText(x: x, y: $0, on: canvas) }
      if let y { canvas.put(Glyph("‹"), x: x, y: y, Self.highlight) }
    }
    let hasMoreAfter =
      shown.last.map { $0.index < axis.pinnedCells.lowerBound - 1 || $0.clip.upperBound != $0.span.upperBound } ?? true
    if let x = chrome.scrollBar, axis.frozen < axis.count, axis.goesRound || hasMoreAfter {
      canvas.put(Glyph("›"), x: x, y: chrome.letters ?? chrome.area.y, Self.highlight)
    }
  }

  /// A space between two words is not.
  private func isClearOfText(x: Int, y: Int, on canvas: Canvas) -> Bool {
    let boxDrawing: ClosedRange<UInt32> = 0x2500...0x257F
    let own = canvas[x, y].glyph
    let before = canvas[x - 1, y].glyph
    let isOnLine = layout.axes.x.rules.gap == 1 && boxDrawing.contains(own.scalar)
    return isOnLine || (own == .space && (before == .space || boxDrawing.contains(before.scalar)))
  }

  private func paintScrollBar(x: Int, on canvas: inout Canvas) {
    let axis = layout.axes.y
    let wholeRows = layout.rows.count { !$0.isFrozen && $0.clip == $0.span }
    let top = max(0, (layout.scroll.y.cell ?? 0) - axis.frozen)
    let track = Rect(xs: x..<x + 1, ys: chrome.area.ys.dropFirst())
    ScrollBar.draw(shown: top..<top + wholeRows, of: axis.count - axis.frozen, in: track, on: &canvas)
  }

  /// `parts` are the numbers of the rows that the cursor's total is made of.
  private func paintGutter(of slot: Axis.Slot, parts: Set<Int>, on canvas: inout Canvas) {
    let grid = window.grid
    let end = chrome.gutter.upperBound
    let y = chrome.area.y + slot.clip.lowerBound
    func write(_ text: String, endingAt end: Int, _ style: Style) {
      canvas.write(text, xs: end - text.count..<end, y: y, style)
    }
    if case .body(.footer) = grid.line(slot.index) { write("Σ", endingAt: end, Style(.accent)) }
    let startsLap = layout.axes.y.goesRound && slot.index == layout.axes.y.lapStart && slot.lap > 0
    if startsLap { write("↻", endingAt: end - arrangement.numberDigits, Self.highlight) }
    guard let row = grid.row(at: slot.index, with: nil) else { return }
    if let group = grid.rowGroups.group(at: row.number), group.summary == row.number {
      write(Self.foldSign(isFolded: grid.options.isFolded(rows: group)), endingAt: 1, Style(.accent))
    }
    let isDeleted = row.change?.kinds.contains(.deleted) ?? false
    if !isDeleted, row.number > 0 {
      let isMarked = slot.index == window.cursor.row || parts.contains(row.number)
      write(String(row.number), endingAt: end, isMarked ? Self.highlight : Style(.quiet))
    }
    guard let change = row.change else { return }
    canvas.write(change.kinds.sign, xs: 0..<2, y: y, Style(change.kinds.signInk, isBold: true))
    if grid.result.diff != nil, let oldNumber = change.oldNumber {
      write(String(oldNumber), endingAt: end - arrangement.numberDigits - 1, Style(.quiet))
    }
  }

  private static func foldSign(isFolded: Bool) -> String { isFolded ? "▸" : "▾" }

  private func paintLetters(y: Int, on canvas: inout Canvas) {
    for slot in layout.columns where !slot.clip.isEmpty {
      let column = window.grid.columns[slot.index]
      var letters = column.letters
      if let group = window.grid.columnGroups.group(at: column.index), group.summary == column.index {
        letters += Self.foldSign(isFolded: window.grid.isFolded(columns: group))
      }
      let xs = slot.clip.dropFirst(max(0, slot.clip.count - letters.count) / 2)
      let style = slot.index == window.cursor.column ? Self.highlight : Style(.quiet)
      canvas.write(letters, xs: chrome.area.x + xs.lowerBound..<chrome.area.x + xs.upperBound, y: y, style)
    }
  }
}

extension RowChange.Kinds {
  /// In a row that is only updated or moved, the cells keep their ink.
  var rowInk: Style.Ink {
    if contains(.inserted) { return .added }
    return contains(.deleted) ? .deleted : .plain
  }

  fileprivate var signInk: Style.Ink {
    guard rowInk == .plain, !isEmpty else { return rowInk }
    return contains(.updated) ? .changed : .moved
  }

  fileprivate var sign: String {
    let signs: [(kind: Self, sign: String)] = [(.inserted, "+"), (.deleted, "-"), (.updated, "~"), (.moved, "↕")]
    return signs.filter { contains($0.kind) }.map(\.sign).joined()
  }
}
