import SheetPlatform

/// Merges in source coordinates, in a tree of bounding boxes that finds those crossing a rectangle.
package struct MergeIndex: Sendable {
  /// In tree order: the middle of each slice is its root, and `bounds` there covers the slice.
  package private(set) var merges: [CellRange]
  private var bounds: [CellRange]

  package init() { self.init(unchecked: []) }

  /// Drops a merge that lies inside another, and refuses a partial overlap.
  package init(_ ranges: [CellRange]) throws {
    let outermost = Self.outermost(of: ranges)
    for merge in outermost.merges {
      if let other = outermost.crossing(merge).first(where: { $0 != merge }) {
        throw Failure("merges \(merge) and \(other) overlap in part; one must hold the other, or they must be apart")
      }
    }
    self = outermost
  }

  /// For merges that a file or a guess supplies: they give way to `preferred` and to each other, and never fail.
  package init(lenient ranges: [CellRange], preferring preferred: MergeIndex = MergeIndex()) {
    let fitting = ranges.filter { range in preferred.crossing(range).allSatisfy(range.contains) }
    let all = Self.outermost(of: fitting + preferred.merges)
    let kept = all.merges.filter { !all.overlapsEarlierMerge($0) }
    self.init(unchecked: kept)
  }

  private init(unchecked ranges: [CellRange]) {
    merges = ranges
    bounds = ranges
    arrange(ranges.indices)
  }

  package var isEmpty: Bool { merges.isEmpty }

  package func crossing(_ area: CellRange) -> [CellRange] {
    var found: [CellRange] = []
    func visit(_ slice: Range<Int>) {
      let middle = slice.lowerBound + slice.count / 2
      guard !slice.isEmpty, bounds[middle].overlaps(area) else { return }
      visit(slice.lowerBound..<middle)
      if merges[middle].overlaps(area) { found.append(merges[middle]) }
      visit(middle + 1..<slice.upperBound)
    }
    visit(merges.indices)
    return found
  }

  private func overlapsEarlierMerge(_ merge: CellRange) -> Bool {
    crossing(merge).contains { Self.precedes($0, merge) }
  }

  private func isInsideAnother(_ merge: CellRange) -> Bool {
    let corner = CellRange(merge.first, merge.first)
    return crossing(corner).contains { $0 != merge && $0.contains(merge) }
  }

  /// In reading order.
  private static func precedes(_ left: CellRange, _ right: CellRange) -> Bool {
    (left.numbers.lowerBound, left.columns.lowerBound, left.numbers.upperBound)
      < (right.numbers.lowerBound, right.columns.lowerBound, right.numbers.upperBound)
  }

  private static func outermost(of ranges: [CellRange]) -> MergeIndex {
    let distinct = Set(ranges.filter { !$0.isSingleCell })
    let all = MergeIndex(unchecked: distinct.sorted(by: precedes))
    let kept = all.merges.filter { !all.isInsideAnother($0) }
    return kept.count == all.merges.count ? all : MergeIndex(unchecked: kept)
  }

  /// Puts a slice in tree order, by halving it along the longer side of its bounding box.
  private mutating func arrange(_ slice: Range<Int>) {
    guard slice.count > 1 else {
      for index in slice { bounds[index] = merges[index] }
      return
    }
    let box = merges[slice].reduce(merges[slice.lowerBound]) { $0.union($1) }
    if box.numbers.count >= box.columns.count {
      merges[slice].sort { $0.numbers.lowerBound < $1.numbers.lowerBound }
    } else {
      merges[slice].sort { $0.columns.lowerBound < $1.columns.lowerBound }
    }
    let middle = slice.lowerBound + slice.count / 2
    bounds[middle] = box
    arrange(slice.lowerBound..<middle)
    arrange(middle + 1..<slice.upperBound)
  }
}
