import SheetLayout

/// Scrolling along one axis, and what that does to the cursor.
struct Slide {
  let axis: Axis
  /// In terminal cells.
  let distance: Int
  /// Whether the cursor stays on its cell for as long as that is in view. Otherwise it keeps its spot on the screen.
  let dragsCursor: Bool
  /// How much a pinned header covers above a cell.
  let inset: (Int) -> Int

  func apply(to scroll: inout Scroll, cursor: inout Int) {
    guard distance != 0 else { return }
    let before = axis.normalized(scroll)
    scroll = axis.normalized(Scroll(cell: before.cell, line: before.line + distance))
    let seats = seats(at: scroll)
    if dragsCursor {
      guard cursor >= axis.frozen, !seats.contains(where: { $0.index == cursor }) else { return }
      let nearest = distance > 0 ? seats.first : seats.last
      cursor = nearest?.index ?? cursor
    } else if scroll == before, !axis.goesRound {
      cursor = distance > 0 ? axis.count - 1 : min(cursor, axis.frozen)
    } else {
      let oldSlot = axis.slots(at: before).first { $0.index == cursor && !$0.isFrozen }
      let spot = oldSlot?.clip.lowerBound ?? axis.frozenEnd
      let seat = seats.last { $0.clip.lowerBound <= spot } ?? seats.first
      cursor = seat?.index ?? cursor
    }
  }

  /// The scrolling cells that show whole, or else those that show at all.
  private func seats(at scroll: Scroll) -> [Axis.Slot] {
    func top(of slot: Axis.Slot) -> Int { axis.frozenEnd + inset(slot.index) }
    let scrolling = axis.slots(at: scroll).filter { !$0.isFrozen && $0.index >= axis.frozen }
    let shown = scrolling.filter { $0.clip.upperBound > max($0.clip.lowerBound, top(of: $0)) }
    let whole = shown.filter { $0.clip == $0.span && $0.span.lowerBound >= top(of: $0) }
    return whole.isEmpty ? shown : whole
  }
}
