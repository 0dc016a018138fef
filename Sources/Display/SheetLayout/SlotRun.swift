/// Slots whose indexes follow each other: the frozen ones, the pinned ones, or one lap of those that scroll.
struct SlotRun {
  let slots: ArraySlice<Axis.Slot>
  /// The cells that the slots show.
  let indexes: Range<Int>
  let isFrozen: Bool
  let isPinned: Bool
  private let lap: Int

  static func runs(of slots: [Axis.Slot]) -> [SlotRun] {
    var runs: [SlotRun] = []
    var rest = slots[...]
    while let first = rest.first {
      let run = rest.prefix { $0.lap == first.lap && $0.isFrozen == first.isFrozen && $0.isPinned == first.isPinned }
      let indexes = first.index..<first.index + run.count
      runs.append(
        SlotRun(slots: run, indexes: indexes, isFrozen: first.isFrozen, isPinned: first.isPinned, lap: first.lap))
      rest = rest.dropFirst(run.count)
    }
    return runs
  }

  /// The part of a merge on this side of the freeze line, and where it lies, measured from the slots on screen.
  func piece(of merge: Range<Int>, on axis: Axis) -> (indexes: Range<Int>, span: Range<Int>) {
    let piece = merge.clamped(to: side(of: axis))
    let shown = piece.clamped(to: indexes)
    let hiddenBefore = axis.distance(over: piece.lowerBound..<shown.lowerBound)
    let hiddenAfter = axis.distance(over: shown.upperBound..<piece.upperBound)
    let start = slot(showing: shown.lowerBound).span.lowerBound - hiddenBefore
    let end = slot(showing: shown.upperBound - 1).span.upperBound + hiddenAfter
    return (indexes: piece, span: start..<end)
  }

  /// Where its cells can show. Those that scroll begin at `scrollingStart`.
  func bounds(on axis: Axis, scrollingStart: Int) -> Range<Int> {
    if isFrozen { return 0..<axis.frozenEnd }
    return scrollingStart..<max(scrollingStart, isPinned ? axis.length : axis.scrollingEnd)
  }

  /// Every cell that could scroll into this run.
  private func side(of axis: Axis) -> Range<Int> {
    if isFrozen { return axis.frozenCells }
    if isPinned { return axis.pinnedCells }
    let start = lap == 0 ? axis.frozen : axis.lapStart
    return start..<axis.pinnedCells.lowerBound
  }

  private func slot(showing index: Int) -> Axis.Slot { slots[slots.startIndex + index - indexes.lowerBound] }
}
