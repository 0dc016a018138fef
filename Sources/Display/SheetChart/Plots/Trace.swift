import SheetLayout

/// All the points of one series: each as a dot, and summed up for each column of dots.
struct Trace: Sendable {
  struct Column: Sendable {
    var across: Spread = Spread()
    var up: Spread = Spread()
    var sum: Double = 0
    /// How many of its points stand for bins with no rows.
    var zeroCount: Int = 0

    mutating func add(_ other: Column) {
      across.add(other.across)
      up.add(other.up)
      sum += other.sum
      zeroCount += other.zeroCount
    }
  }

  /// From values to dots.
  struct Mapping: Sendable {
    let across: ClosedRange<Double>
    let up: ClosedRange<Double>
    /// In terminal cells.
    let size: Pair<Int>

    var dotsAcross: Int { size.x * Dots.perCell.x }

    @inline(__always) func x(of value: Double) -> Int {
      Int((Self.share(of: value, in: across) * Double(dotsAcross - 1)).rounded())
    }

    /// The ends of the range are in the middle of their lines, where their labels are.
    @inline(__always) func y(of value: Double) -> Int {
      let span = Double((size.y - 1) * Dots.perCell.y)
      return Dots.perCell.y / 2 + Int(((1 - Self.share(of: value, in: up)) * span).rounded())
    }

    @inline(__always) private static func share(of value: Double, in range: ClosedRange<Double>) -> Double {
      guard range.upperBound > range.lowerBound else { return 0.5 }
      return min(1, max(0, (value - range.lowerBound) / (range.upperBound - range.lowerBound)))
    }
  }

  private(set) var dots: Dots
  private(set) var columns: [Column]
  private let mapping: Mapping

  init(_ mapping: Mapping) {
    self.mapping = mapping
    dots = Dots(width: mapping.size.x, height: mapping.size.y)
    columns = [Column](repeating: Column(), count: mapping.dotsAcross)
  }

  @inline(__always) mutating func add(across: Double, up: Double) {
    let x = mapping.x(of: across)
    dots.set(x: x, y: mapping.y(of: up))
    columns[x].across.add(across)
    columns[x].up.add(up)
    columns[x].sum += up
  }

  mutating func addZero(across: Double) {
    add(across: across, up: 0)
    columns[mapping.x(of: across)].zeroCount += 1
  }

  mutating func add(_ other: Trace) {
    dots.add(other.dots)
    for x in columns.indices { columns[x].add(other.columns[x]) }
  }

  /// The line goes through the mean of each column of dots. The others of its points stay as dots beside it.
  /// It has a gap between values that are over `distance` apart.
  mutating func joinPoints(within distance: Double) {
    let points = columns.indices.compactMap(meanPoint)
    for (start, end) in zip(points, points.dropFirst())
    where columns[end.x].across.least - columns[start.x].across.greatest <= distance { dots.join(start, to: end) }
  }

  func meanPoint(ofColumn x: Int) -> Pair<Int>? {
    let column = columns[x]
    return column.up.isEmpty ? nil : Pair(x: x, y: mapping.y(of: column.sum / Double(column.up.count)))
  }

  /// The columns of dots in one terminal cell, together.
  func column(ofCell x: Int) -> Column {
    columns[x * Dots.perCell.x..<(x + 1) * Dots.perCell.x].reduce(into: Column()) { $0.add($1) }
  }
}
