/// The arithmetic of one axis, which serves for rows and for columns.
package struct Axis {
  package enum Alignment: String, CaseIterable, Sendable { case start, center, end, nearest }

  package struct Rules: Equatable, Sendable {
    package var gap: Int = 0
    package var frozen: Int = 0
    /// The frozen cells before this one are out of view.
    package var firstFrozen: Int = 0
    /// So many of the last cells stay in view at the far edge.
    package var pinned: Int = 0
    package var isCircular: Bool = false
    package var repeatsFrozen: Bool = false
    /// Whether scrolling by the cursor, and the end of the sheet, leave a whole cell at the near edge.
    package var snaps: Bool = false

    package init() {}
  }

  /// One cell where it is drawn.
  package struct Slot: Equatable, Sendable {
    package var index: Int
    package var span: Range<Int>
    /// The part that shows, which is empty where only the gap after it does.
    package var clip: Range<Int>
    /// How many times the axis has gone round before it.
    package var lap: Int
    package var isFrozen: Bool
    package var isPinned: Bool = false
  }

  /// A cell, and how far into it. Past the end, `count` and what is left over; before the start, a negative line.
  private struct Position {
    var cell: Int
    var line: Int

    func isAfter(_ other: Position) -> Bool { cell == other.cell ? line > other.line : cell > other.cell }
  }

  package let count: Int
  package let length: Int
  package let rules: Rules
  /// As many as were asked for, or fewer to leave room to scroll.
  package let frozen: Int
  /// Where the cells that scroll begin to show.
  package let frozenEnd: Int
  /// Whether cells repeat: the axis is circular, and they do not all fit.
  package private(set) var goesRound: Bool = false
  /// As many as were asked for; none where they would take half of the room to scroll, or the axis goes round.
  package private(set) var pinned: Int = 0
  private let sizes: Sizes

  package init(count: Int, length: Int, sizes: Sizes, rules: Rules) {
    self.count = count
    self.length = length
    self.sizes = sizes
    self.rules = rules
    var frozen = min(rules.firstFrozen, count)
    var frozenEnd = rules.gap
    while frozen < min(rules.frozen, count) {
      let nextEnd = frozenEnd + sizes.size(frozen) + rules.gap
      let leavesAQuarter = 4 * nextEnd <= 3 * length
      guard leavesAQuarter else { break }
      frozen += 1
      frozenEnd = nextEnd
    }
    self.frozen = frozen
    self.frozenEnd = frozenEnd
    if rules.isCircular, window > 0 { goesRound = forward(from: frozen, by: window).cell < count }
    guard rules.pinned > 0, !goesRound, frozen + rules.pinned < count else { return }
    if 2 * distance(over: count - rules.pinned..<count) <= window { pinned = rules.pinned }
  }

  /// The cells that stay in view at the near edge.
  package var frozenCells: Range<Int> { min(rules.firstFrozen, frozen)..<frozen }

  /// The cells that stay in view at the far edge.
  package var pinnedCells: Range<Int> { count - pinned..<count }

  /// Where the cells that scroll cease to show.
  package var scrollingEnd: Int { pinned == 0 ? length : length - pinnedLength - rules.gap }

  private var pinnedLength: Int { pinned == 0 ? 0 : distance(over: pinnedCells) }

  /// The room for the cells that scroll.
  package var window: Int { length - frozenEnd }

  /// Whether any of the cells that scroll would show, were so much of the near edge covered.
  package func hasRoom(under inset: Int) -> Bool { window - pinnedLength > inset + rules.gap }

  /// The cell that follows the last, where the axis goes round.
  package var lapStart: Int { goesRound && rules.repeatsFrozen ? 0 : frozen }

  /// The distance from the start of the first of `cells` to the start of the next after them.
  package func distance(over cells: Range<Int>) -> Int { sizes.total(cells) + cells.count * rules.gap }

  /// The same position, clamped or taken modulo the lap.
  package func normalized(_ scroll: Scroll) -> Scroll {
    guard frozen < count, window > 0 else { return Scroll() }
    let start = max(lapStart, min(scroll.cell ?? frozen, count - 1))
    let position = scroll.line < 0 ? backward(from: start, by: -scroll.line) : forward(from: start, by: scroll.line)
    if goesRound {
      let wrapped = wrapped(position)
      return Scroll(cell: wrapped.cell, line: wrapped.line)
    }
    let clamped = clamped(position)
    let isAtStart = clamped.cell == frozen && clamped.line == 0
    return isAtStart ? Scroll() : Scroll(cell: clamped.cell, line: clamped.line)
  }

  /// The frozen cells and then those that scroll, for a position that is normalized.
  package func slots(at scroll: Scroll) -> [Slot] {
    var slots: [Slot] = []
    var position = rules.gap
    func addSlot(_ index: Int, lap: Int, isFrozen: Bool) {
      let span = position..<position + sizes.size(index)
      let isPinned = pinnedCells.contains(index)
      let clip = isFrozen || isPinned ? span : span.clamped(to: frozenEnd..<max(frozenEnd, scrollingEnd))
      slots.append(Slot(index: index, span: span, clip: clip, lap: lap, isFrozen: isFrozen, isPinned: isPinned))
      position = span.upperBound + rules.gap
    }
    for index in frozenCells { addSlot(index, lap: 0, isFrozen: true) }
    guard window > 0 else { return slots }
    var index = scroll.cell ?? frozen
    var lap = index < frozen ? 1 : 0
    position = frozenEnd - scroll.line
    while position < scrollingEnd, index < pinnedCells.lowerBound {
      addSlot(index, lap: lap, isFrozen: false)
      index += 1
      if index == count, goesRound {
        index = lapStart
        lap += 1
      }
    }
    let fitsBeforePinned = index == pinnedCells.lowerBound && position <= length - pinnedLength
    if !fitsBeforePinned { position = length - pinnedLength }
    for index in pinnedCells { addSlot(index, lap: 0, isFrozen: false) }
    return slots
  }

  /// The position that shows `cells`, which are neighbours. `inset` is covered at the near edge.
  /// `motion` says from which side to bring them in where the axis goes round: below 0, from the start.
  package func scroll(
    showing cells: Range<Int>, _ alignment: Alignment, from current: Scroll, inset: Int = 0, motion: Int = 0
  ) -> Scroll {
    let cells = cells.clamped(to: frozen..<max(frozen, count))
    guard let first = cells.first else { return normalized(current) }
    let window = window - pinnedLength
    switch alignment {
    case .start: return normalized(Scroll(cell: first, line: -inset))
    case .center:
      // A shift rounds down, where a division would round towards zero.
      let halfway = (distance(over: cells) - window - inset) >> 1
      return normalized(Scroll(cell: first, line: halfway))
    case .end: return normalized(Scroll(cell: first, line: distance(over: cells) - window))
    case .nearest: return nearestScroll(showing: cells, from: normalized(current), inset: inset, motion: motion)
    }
  }

  private func nearestScroll(showing cells: Range<Int>, from current: Scroll, inset: Int, motion: Int) -> Scroll {
    let first = cells.lowerBound
    let distance = distance(over: cells)
    let nearEdge = frozenEnd + inset
    let window = window - pinnedLength
    // The cursor reaches a pinned cell by way of those before it.
    if pinnedCells.contains(first) { return normalized(Scroll(cell: first)) }
    // Where the axis goes round, a cell can be on screen twice.
    let starts = slots(at: current).filter { !$0.isFrozen && $0.index == first }.map(\.span.lowerBound)
    let isShownWhole = starts.contains { $0 >= nearEdge && $0 + distance - rules.gap <= scrollingEnd }
    if isShownWhole { return current }

    let isBehind: Bool
    if goesRound, motion != 0, starts.count != 1 {
      isBehind = motion < 0
    } else if let start = starts.first {
      isBehind = start < nearEdge
    } else {
      isBehind = first < (current.cell ?? frozen)
    }
    let fits = distance <= window - inset
    if isBehind || !fits { return normalized(Scroll(cell: first, line: -inset)) }
    let atFarEdge = normalized(Scroll(cell: first, line: distance - window))
    return rules.snaps && inset == 0 ? snappedForward(atFarEdge) : atFarEdge
  }

  /// Moves on past a cell that the near edge cuts.
  private func snappedForward(_ scroll: Scroll) -> Scroll {
    guard scroll.line > 0, let cell = scroll.cell else { return scroll }
    return normalized(Scroll(cell: cell, line: stride(of: cell)))
  }

  /// Goes round until the position lies within the lap.
  private func wrapped(_ start: Position) -> Position {
    var position = start
    while isOutsideLap(position) {
      let excess = position.line
      position = excess < 0 ? backward(from: count, by: -excess) : forward(from: lapStart, by: excess)
      if isOutsideLap(position) {
        // Only what is left after a whole lap tells how long a lap is.
        let lapLength = excess - position.line
        position.line %= lapLength
      }
    }
    return position
  }

  private func isOutsideLap(_ position: Position) -> Bool { position.cell == count || position.line < 0 }

  /// Not before the first cell, nor so far that the window runs past the last.
  private func clamped(_ wanted: Position) -> Position {
    let position = Position(cell: wanted.cell, line: max(0, wanted.line))
    let runsPastEnd =
      position.cell == count || forward(from: position.cell, by: position.line + window - 1).cell == count
    guard runsPastEnd else { return position }
    let furthest = furthestPosition
    return position.isAfter(furthest) ? furthest : position
  }

  private var furthestPosition: Position {
    let exact = backward(from: count, by: window)
    let cutsACell = exact.line > 0
    if rules.snaps, cutsACell, exact.cell + 1 < count { return Position(cell: exact.cell + 1, line: 0) }
    return Position(cell: exact.cell, line: max(0, exact.line))
  }

  /// A cell's size with the gap after it.
  private func stride(of cell: Int) -> Int { sizes.size(cell) + rules.gap }

  /// A binary search for the first cell that passes a test, as all later ones do. It gives the end if none does.
  private static func firstCell(of cells: Range<Int>, passing test: (Int) -> Bool) -> Int {
    guard !cells.isEmpty else { return cells.lowerBound }
    let middle = cells.lowerBound + cells.count / 2
    return firstCell(of: test(middle) ? cells.lowerBound..<middle : middle + 1..<cells.upperBound, passing: test)
  }

  /// The position `distance` past the start of the cell `start`.
  private func forward(from start: Int, by distance: Int) -> Position {
    if sizes.isComputed {
      let cell = Self.firstCell(of: start..<count) { self.distance(over: start..<$0 + 1) > distance }
      return Position(cell: cell, line: distance - self.distance(over: start..<cell))
    }
    var position = Position(cell: start, line: distance)
    while position.cell < count {
      let stride = stride(of: position.cell)
      guard stride <= position.line else { break }
      position.cell += 1
      position.line -= stride
    }
    return position
  }

  /// The position `distance` before the start of the cell `end`. It goes back no further than `lapStart`.
  private func backward(from end: Int, by distance: Int) -> Position {
    if sizes.isComputed {
      let firstTooNear = Self.firstCell(of: lapStart..<end) { self.distance(over: $0..<end) < distance }
      let cell = max(lapStart, firstTooNear - 1)
      return Position(cell: cell, line: self.distance(over: cell..<end) - distance)
    }
    var position = Position(cell: end, line: -distance)
    while position.line < 0, position.cell > lapStart {
      position.cell -= 1
      position.line += stride(of: position.cell)
    }
    return position
  }
}
