import SheetBase

/// The sizes of the cells along one axis. Each is at least 1.
package struct Sizes {
  package let size: (Int) -> Int
  /// The sum over a range. Where sizes have to be measured, it may estimate a long one.
  package let total: (Range<Int>) -> Int
  /// Whether `total` is exact and cheap, so that a far offset can be found by halving.
  package let isComputed: Bool

  /// All the same, but for a few.
  package init(usual: Int, exceptions: [Int: Int] = [:]) {
    size = exceptions.isEmpty ? { _ in usual } : { exceptions[$0] ?? usual }
    total = { range in exceptions.reduce(range.count * usual) { $0 + (range.contains($1.key) ? $1.value - usual : 0) } }
    isComputed = true
  }

  /// Each is measured when it is needed. Of a range, only the `reach` at each end are, and the rest count as 1.
  package init(reach: Int = .max, measure: @escaping (Int) -> Int) {
    size = measure
    total = { range in
      guard range.count / 2 > reach else { return range.reduce(0) { $0 + measure($1) } }
      return [range.prefix(reach), range.suffix(reach)].joined().reduce(range.count - 2 * reach) { $0 + measure($1) }
    }
    isComputed = false
  }
}

/// Where an axis is scrolled to: which cell is at the edge of the frozen ones, and how far into it.
///
/// A global offset would need the size of every cell before it; this needs only those on screen.
package struct Scroll: Equatable, Sendable {
  /// Nil for the first cell that scrolls.
  package var cell: Int?
  /// Any distance will do, until `Axis.normalized` has brought it within the cell and its gap.
  package var line: Int

  package init(cell: Int? = nil, line: Int = 0) {
    self.cell = cell
    self.line = line
  }
}

/// The arithmetic of one axis, which serves for rows and for columns.
package struct Axis {
  package enum Alignment: String, CaseIterable, Sendable { case start, center, end, nearest }

  package struct Rules: Equatable, Sendable {
    package var gap: Int = 0
    package var frozen: Int = 0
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
  private let sizes: Sizes

  package init(count: Int, length: Int, sizes: Sizes, rules: Rules) {
    self.count = count
    self.length = length
    self.sizes = sizes
    self.rules = rules
    var (frozen, end) = (0, rules.gap)
    while frozen < min(rules.frozen, count), case let next = end + sizes.size(frozen) + rules.gap,
      4 * next <= 3 * length
    {
      (frozen, end) = (frozen + 1, next)
    }
    (self.frozen, frozenEnd) = (frozen, end)
    goesRound = rules.isCircular && window > 0 && forward(from: frozen, by: window).cell < count
  }

  /// The room for the cells that scroll.
  package var window: Int { length - frozenEnd }

  package var lapStart: Int { goesRound && rules.repeatsFrozen ? 0 : frozen }

  /// The distance from the start of the first of `cells` to the start of the next after them.
  package func distance(over cells: Range<Int>) -> Int { sizes.total(cells) + cells.count * rules.gap }

  /// The same position, clamped or taken modulo the lap.
  package func normalized(_ scroll: Scroll) -> Scroll {
    guard frozen < count, window > 0 else { return Scroll() }
    let start = (scroll.cell ?? frozen).clamped(lapStart, count - 1)
    var (cell, line) = scroll.line < 0 ? backward(from: start, by: -scroll.line) : forward(from: start, by: scroll.line)
    if goesRound {
      while cell == count || line < 0 {
        let (next, left) = line < 0 ? backward(from: count, by: -line) : forward(from: lapStart, by: line)
        // Only what is left after a whole lap tells how long a lap is.
        (cell, line) = next == count || left < 0 ? (next, left % (line - left)) : (next, left)
      }
      return Scroll(cell: cell, line: line)
    }
    line = max(0, line)
    if cell == count || forward(from: cell, by: line + window - 1).cell == count {
      let (last, into) = backward(from: count, by: window)
      let end = (rules.snaps && into > 0 && last + 1 < count) ? (last + 1, 0) : (last, max(0, into))
      if (cell, line) > end { (cell, line) = end }
    }
    return cell == frozen && line == 0 ? Scroll() : Scroll(cell: cell, line: line)
  }

  /// The frozen cells and then those that scroll, for a position that is normalized.
  package func slots(at scroll: Scroll) -> [Slot] {
    var slots: [Slot] = []
    var position = rules.gap
    func place(_ index: Int, lap: Int, isFrozen: Bool) {
      let span = position..<position + sizes.size(index)
      let clip = isFrozen ? span : span.clamped(to: frozenEnd..<length)
      slots.append(Slot(index: index, span: span, clip: clip, lap: lap, isFrozen: isFrozen))
      position = span.upperBound + rules.gap
    }
    for index in 0..<frozen { place(index, lap: 0, isFrozen: true) }
    guard window > 0 else { return slots }
    var index = scroll.cell ?? frozen
    var lap = index < frozen ? 1 : 0
    position = frozenEnd - scroll.line
    while position < length, index < count {
      place(index, lap: lap, isFrozen: false)
      index += 1
      if index == count, goesRound { (index, lap) = (lapStart, lap + 1) }
    }
    return slots
  }

  /// The position that shows `cells`, which are neighbours. `inset` is covered at the near edge.
  /// `heading` says from which side to bring them in where the axis goes round: below 0, from the start.
  package func scroll(
    showing cells: Range<Int>, _ alignment: Alignment, from current: Scroll, inset: Int = 0, heading: Int = 0
  ) -> Scroll {
    let cells = cells.clamped(to: frozen..<max(frozen, count))
    guard let first = cells.first else { return normalized(current) }
    let toEnd = distance(over: cells) - window
    switch alignment {
    case .start: return normalized(Scroll(cell: first, line: -inset))
    case .center: return normalized(Scroll(cell: first, line: (toEnd - inset) >> 1))
    case .end: return normalized(Scroll(cell: first, line: toEnd))
    case .nearest: break
    }
    let current = normalized(current)
    let size = distance(over: cells) - rules.gap
    let copies = slots(at: current).filter { !$0.isFrozen && $0.index == first }
    if copies.contains(where: { $0.span.lowerBound >= frozenEnd + inset && $0.span.lowerBound + size <= length }) {
      return current
    }
    let isCutAtStart = copies.first.map { $0.span.lowerBound < frozenEnd + inset }
    let isBehind =
      goesRound && heading != 0 && copies.count != 1 ? heading < 0 : isCutAtStart ?? (first < current.cell ?? frozen)
    guard !isBehind, toEnd <= -inset else { return normalized(Scroll(cell: first, line: -inset)) }
    let atEnd = normalized(Scroll(cell: first, line: toEnd))
    guard rules.snaps, atEnd.line > 0, inset == 0, let cell = atEnd.cell else { return atEnd }
    return normalized(Scroll(cell: cell, line: sizes.size(cell) + rules.gap))
  }

  /// The cell `distance` past the start of `start`, and how far into it; past the end, `count` and what is left.
  private func forward(from start: Int, by distance: Int) -> (cell: Int, line: Int) {
    if sizes.isComputed {
      let cell = (start..<count).firstIndex { self.distance(over: start..<$0 + 1) > distance }
      return (cell, distance - self.distance(over: start..<cell))
    }
    var (cell, left) = (start, distance)
    while cell < count, case let stride = sizes.size(cell) + rules.gap, stride <= left {
      (cell, left) = (cell + 1, left - stride)
    }
    return (cell, left)
  }

  /// The cell `distance` before the start of `end`, and how far into it, which is negative before the lap's start.
  private func backward(from end: Int, by distance: Int) -> (cell: Int, line: Int) {
    if sizes.isComputed {
      let cell = max(lapStart, (lapStart..<end).firstIndex { self.distance(over: $0..<end) < distance } - 1)
      return (cell, self.distance(over: cell..<end) - distance)
    }
    var (cell, line) = (end, -distance)
    while line < 0, cell > lapStart { (cell, line) = (cell - 1, line + sizes.size(cell - 1) + rules.gap) }
    return (cell, line)
  }
}
