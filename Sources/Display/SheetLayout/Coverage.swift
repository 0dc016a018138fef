/// Which points of a rectangle lie under the rectangles that have been laid over it.
@usableFromInline package struct Coverage {
  @usableFromInline let bounds: Rect
  /// Line by line.
  @usableFromInline var isCovered: [Bool]

  package init(of bounds: Rect) {
    self.bounds = bounds
    isCovered = [Bool](repeating: false, count: bounds.width * bounds.height)
  }

  package mutating func cover(_ area: Rect) {
    let area = area.clamped(to: bounds)
    for y in area.ys {
      for x in area.xs { isCovered[index(x: x, y: y)] = true }
    }
  }

  /// The point must lie within the bounds.
  @inlinable @inline(__always) package func covers(x: Int, y: Int) -> Bool { isCovered[index(x: x, y: y)] }

  @inlinable @inline(__always) func index(x: Int, y: Int) -> Int { (y - bounds.y) * bounds.width + x - bounds.x }
}
