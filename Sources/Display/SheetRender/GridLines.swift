import SheetLayout

/// Draws the lines in the gaps of a layout, with the junctions that merges leave.
package struct GridLines {
  private let layout: Layout
  /// The weight of the line at each x, and at each y.
  private let columns: [Int: LineWeight]
  private let rows: [Int: LineWeight]
  /// From the first gap to the last, or to the viewport's edge.
  package let extent: Rect

  /// The freeze line and the seam are drawn where there are other lines, and anyway with `marksBorders`.
  package init(_ layout: Layout, shows: Pair<Bool>, marksBorders: Bool) {
    self.layout = layout
    columns = Self.lines(layout.columns, axis: layout.axes.x, showsAll: shows.x, marksBorders: marksBorders)
    rows = Self.lines(layout.rows, axis: layout.axes.y, showsAll: shows.y, marksBorders: marksBorders)
    extent = Rect(xs: Self.span(layout.columns, axis: layout.axes.x), ys: Self.span(layout.rows, axis: layout.axes.y))
  }

  /// No line is drawn within `blanks`.
  package func draw(on canvas: inout Canvas, at origin: Pair<Int>, leaving blanks: [Rect] = []) {
    guard !extent.isEmpty else { return }
    var merged = Coverage(of: extent)
    for cell in layout.cells where cell.isBand || !cell.piece.isSingle { merged.cover(cell.clip) }
    for blank in blanks { merged.cover(blank) }
    drawLinesAcross(on: &canvas, at: origin, around: merged)
    drawLinesDown(on: &canvas, at: origin, around: merged)
  }

  private func drawLinesAcross(on canvas: inout Canvas, at origin: Pair<Int>, around merged: Coverage) {
    for (y, weight) in rows where extent.ys.contains(y) {
      let glyph = weight.horizontal
      let style = weight.style
      for x in extent.xs where !merged.covers(x: x, y: y) { canvas.put(glyph, x: origin.x + x, y: origin.y + y, style) }
    }
  }

  /// With their junctions, over the lines across.
  private func drawLinesDown(on canvas: inout Canvas, at origin: Pair<Int>, around merged: Coverage) {
    for (x, weight) in columns where extent.xs.contains(x) {
      let glyph = weight.vertical
      let style = weight.style
      for y in extent.ys where !merged.covers(x: x, y: y) {
        if !rows.isEmpty, let across = rows[y] {
          let junction = Junction(down: weight, across: across, arms: arms(x: x, y: y, around: merged))
          canvas.put(junction.glyph, x: origin.x + x, y: origin.y + y, junction.style)
        } else {
          canvas.put(glyph, x: origin.x + x, y: origin.y + y, style)
        }
      }
    }
  }

  private func arms(x: Int, y: Int, around merged: Coverage) -> Junction.Arms {
    func isOpen(x: Int, y: Int) -> Bool { extent.contains(x: x, y: y) && !merged.covers(x: x, y: y) }
    var arms: Junction.Arms = []
    if isOpen(x: x, y: y - 1) { arms.insert(.up) }
    if isOpen(x: x, y: y + 1) { arms.insert(.down) }
    if isOpen(x: x - 1, y: y) { arms.insert(.left) }
    if isOpen(x: x + 1, y: y) { arms.insert(.right) }
    return arms
  }

  private static func span(_ slots: [Axis.Slot], axis: Axis) -> Range<Int> {
    guard let last = slots.last else { return 0..<0 }
    let start = middleOfGap(on: axis)
    let afterLastLine = last.span.upperBound + (axis.rules.gap + 1) / 2
    let showsEndOfSheet = last.index == axis.count - 1 && !axis.goesRound
    let end = showsEndOfSheet ? afterLastLine : max(afterLastLine, axis.length)
    return (start..<end).clamped(to: 0..<axis.length)
  }

  private static func lines(_ slots: [Axis.Slot], axis: Axis, showsAll: Bool, marksBorders: Bool) -> [Int: LineWeight] {
    guard axis.rules.gap > 0, showsAll || marksBorders else { return [:] }
    let middle = middleOfGap(on: axis)
    var lines: [Int: LineWeight] = showsAll ? [middle: .light] : [:]
    for slot in slots {
      let position = slot.span.upperBound + middle
      let isUnderFrozenCells = !slot.isFrozen && position < axis.frozenEnd
      let isUnderPinnedCells = axis.pinned > 0 && !slot.isPinned && slot.span.upperBound > axis.scrollingEnd
      guard !isUnderFrozenCells, !isUnderPinnedCells else { continue }
      let weight = weight(after: slot, on: axis)
      if showsAll || weight != .light { lines[position] = weight }
    }
    if let first = slots.first(where: \.isPinned) { lines[first.span.lowerBound - axis.rules.gap + middle] = .freeze }
    return lines
  }

  private static func weight(after slot: Axis.Slot, on axis: Axis) -> LineWeight {
    let isLastFrozen = slot.isFrozen && slot.index == axis.frozen - 1
    if isLastFrozen, axis.frozen < axis.count { return .freeze }
    if axis.goesRound, slot.index == axis.count - 1 { return .seam }
    return .light
  }

  /// How far into a gap its line lies.
  package static func middleOfGap(on axis: Axis) -> Int { max(0, axis.rules.gap - 1) / 2 }
}
