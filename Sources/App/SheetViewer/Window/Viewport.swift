import SheetBase
import SheetLayout

/// How the cursor and the scroll position move.
extension Sheet {
  /// Puts the cursor somewhere. The next frame brings it into view.
  func jump(to place: Place, heading: Pair<Int>? = nil) {
    self.heading = heading ?? Pair(x: 0, y: 0)
    (cursor, keepsToEnd) = (place, false)
    clampCursor()
  }

  /// Takes steps along one axis. A merge is one step, and a cell larger than the screen is scrolled through first.
  func step(rows: Int, columns: Int, axes: Pair<Axis>) {
    guard !view.isEmpty else { return }
    let isVertical = rows != 0
    let (axis, sign) = (isVertical ? axes.y : axes.x, (rows + columns).signum())
    let along: WritableKeyPath<Place, Int> = isVertical ? \.row : \.column
    let scrolled: WritableKeyPath<Pair<Scroll>, Scroll> = isVertical ? \.y : \.x
    var (place, left) = (cursor, abs(rows + columns))
    if left == 1,
      let inner = scrollWithinCell(
        place[keyPath: along], axis, from: scroll[keyPath: scrolled], by: sign * (isVertical ? 1 : 8))
    {
      scroll[keyPath: scrolled] = inner
      return
    }
    let lapStart = axis.rules.repeatsFrozen || axis.frozen == axis.count ? 0 : axis.frozen
    func moved(_ index: Int, by distance: Int) -> Int {
      let target = index + distance
      guard axis.rules.isCircular, target >= axis.count || target < (index < lapStart ? 0 : lapStart) else {
        return target.clamped(0, axis.count - 1)
      }
      let lap = axis.count - lapStart
      return lapStart + ((target - (index < lapStart && target < 0 ? 0 : lapStart)) % lap + lap) % lap
    }
    // Merges have to be met one by one, which only a short way can afford.
    var careful = view.hasMerges ? 2000 : 0
    while left > 0, careful > 0 {
      let cell = view.cell(at: place)
      let span = isVertical ? cell.rows : cell.columns
      let edge = sign > 0 ? span.upperBound - 1 : span.lowerBound
      guard moved(edge, by: sign) != edge else { break }
      place[keyPath: along] = moved(edge, by: sign)
      (left, careful) = (left - 1, careful - 1)
    }
    if careful == 0 { place[keyPath: along] = moved(place[keyPath: along], by: sign * left) }
    if isVertical || !view.isBand(place.row) || place.column != cursor.column {
      jump(to: place, heading: Pair(x: columns.signum(), y: rows.signum()))
    }
  }

  /// Scrolls by terminal cells. The cursor goes along by as many cells, or with `dragsCursor` only as it must.
  func scrollBy(_ distance: Pair<Int>, axes: Pair<Axis>, dragsCursor: Bool) {
    guard !view.isEmpty else { return }
    (keepsToEnd, isScrolledAway) = (false, false)
    func slide(_ axis: Axis, _ scroll: inout Scroll, _ index: inout Int, by distance: Int, inset: (Int) -> Int) {
      guard distance != 0 else { return }
      let before = axis.normalized(scroll)
      let seat = axis.slots(at: before).first { $0.index == index && !$0.isFrozen }?.clip.lowerBound ?? axis.frozenEnd
      scroll = axis.normalized(Scroll(cell: before.cell, line: before.line + distance))
      let slots = axis.slots(at: scroll).filter {
        !$0.isFrozen && $0.index >= axis.frozen
          && $0.clip.upperBound > max($0.clip.lowerBound, axis.frozenEnd + inset($0.index))
      }
      let whole = slots.filter { $0.clip == $0.span && $0.span.lowerBound >= axis.frozenEnd + inset($0.index) }
      let seats = whole.isEmpty ? slots : whole
      if dragsCursor {
        guard index >= axis.frozen, !seats.contains(where: { $0.index == index }) else { return }
        index = (distance > 0 ? seats.first : seats.last)?.index ?? index
      } else if scroll == before, !axis.goesRound {
        index = distance > 0 ? axis.count - 1 : min(index, axis.frozen)
      } else {
        index = (seats.last { $0.clip.lowerBound <= seat } ?? seats.first)?.index ?? index
      }
    }
    slide(axes.x, &scroll.x, &cursor.column, by: distance.x) { _ in 0 }
    slide(axes.y, &scroll.y, &cursor.row, by: distance.y) { inset(above: $0, axes.y) }
    keepsToEnd = distance.y > 0 && isFollowed && axes.y.slots(at: scroll.y).last?.index == view.rowCount - 1
  }

  /// The columns that a page sideways passes, as a distance that keeps whole columns at the edge.
  func pageDistance(_ sign: Int, _ axis: Axis) -> Int {
    let slots = axis.slots(at: axis.normalized(scroll.x)).filter { !$0.isFrozen }
    guard sign < 0 else {
      let cut = slots.dropFirst().first { $0.clip != $0.span }
      return cut.map { $0.span.lowerBound - axis.frozenEnd } ?? axis.window
    }
    let back = axis.normalized(Scroll(cell: scroll.x.cell, line: scroll.x.line - axis.window))
    let rest = back.line > 0 ? axis.distance(over: (back.cell ?? 0)..<(back.cell ?? 0) + 1) - back.line : 0
    return rest < axis.window ? rest - axis.window : -axis.window
  }

  func align(_ alignment: Pair<Axis.Alignment>, axes: Pair<Axis>) {
    guard !view.isEmpty else { return }
    let (column, row) = (cursor.column..<cursor.column + 1, cursor.row..<cursor.row + 1)
    scroll.x = axes.x.scroll(showing: column, alignment.x, from: scroll.x)
    scroll.y = axes.y.scroll(showing: row, alignment.y, from: scroll.y, inset: inset(above: cursor.row, axes.y))
    heading = nil
  }

  /// Whether rows are expected to keep coming.
  var isFollowed: Bool {
    view.extent.phase != .done && (view.options.liveness == .follow || view.extent.progress == nil)
  }

  private func scrollWithinCell(_ index: Int, _ axis: Axis, from scroll: Scroll, by distance: Int) -> Scroll? {
    let (scroll, size) = (axis.normalized(scroll), axis.distance(over: index..<index + 1))
    guard size - axis.rules.gap > axis.window, scroll.cell ?? axis.frozen == index,
      !view.options.isBare || view.options.wraps
    else { return nil }
    let line = (scroll.line + distance).clamped(0, size - axis.window)
    return line == scroll.line ? nil : Scroll(cell: index, line: line)
  }
}
