import SheetBase

/// Where the rows and the columns of an old sheet are in the new one.
package struct SheetAlignment: Sendable {
  /// By their numbers.
  let rows: AxisMap
  /// By their indexes.
  let columns: AxisMap
}

/// Where rows, or columns, have gone. Those that it does not list, such as empty rows, go with their neighbours.
struct AxisMap: Sendable {
  /// In the old order.
  let pairs: [Sides<Int>]
  /// The old ones that were deleted, and the new ones that were inserted.
  let unpaired: Sides<Set<Int>>
  private let keepsOrder: Bool

  init(pairs given: [Sides<Int>], unpaired: Sides<Set<Int>>) {
    pairs = given.sorted { $0.old < $1.old }
    self.unpaired = unpaired
    keepsOrder = zip(pairs, pairs.dropFirst()).allSatisfy { $0.new < $1.new }
  }

  init(columnsOf match: ColumnMatch) {
    self.init(
      pairs: match.shared.map { Sides(old: $0.old.index, new: $0.new.index) },
      unpaired: Sides(old: match.dropped, new: match.added).map { Set($0.map(\.index)) })
  }

  var reversed: AxisMap {
    AxisMap(pairs: pairs.map { Sides(old: $0.new, new: $0.old) }, unpaired: Sides(old: unpaired.new, new: unpaired.old))
  }

  /// Where it may be now, the likeliest first. Empty where it was deleted.
  func places(of old: Int) -> [Int] {
    guard !unpaired.old.contains(old) else { return [] }
    let (before, after) = neighbours(of: old)
    if let after, after.old == old { return [after.new] }
    return [old + (before.map { $0.new - $0.old } ?? 0)] + (after.map { [old + $0.new - $0.old] } ?? [])
  }

  /// Whether a reference to `old` has become one to `new` with no edit. `drift` is how far a copy of it would have
  /// shifted, and is nil for one with a `$`.
  func carries(_ old: Int, to new: Int, drift: Int?, isEndOfRange: Bool) -> Bool {
    if places(of: old).contains(new) { return true }
    // A sort moves formulas as a copy does, and a range grows and shrinks with the rows at its ends.
    if isEndOfRange || !keepsOrder, new == old || new - old == drift { return true }
    let (before, after) = neighbours(of: old)
    guard isEndOfRange, after?.old != old else { return false }
    return new >= before?.new ?? 0 && new <= after?.new ?? old
  }

  /// `after` may be its own pair.
  private func neighbours(of old: Int) -> (before: Sides<Int>?, after: Sides<Int>?) {
    let index = pairs.indices.firstIndex { pairs[$0].old >= old }
    return (pairs[ifPresent: index - 1], pairs[ifPresent: index])
  }
}
