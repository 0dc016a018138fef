/// A rectangle of the viewport, in its units: terminal cells, points or pixels. The origin is at the top left.
public struct Rect: Equatable, Sendable {
  /// What it spans from left to right.
  public var xs: Range<Int>
  /// What it spans from top to bottom.
  public var ys: Range<Int>

  /// The rectangle that spans both ranges.
  @inlinable public init(xs: Range<Int>, ys: Range<Int>) {
    self.xs = xs
    self.ys = ys
  }

  /// A width or a height below zero counts as zero.
  @inlinable public init(x: Int, y: Int, width: Int, height: Int) {
    self.init(xs: x..<x + max(0, width), ys: y..<y + max(0, height))
  }

  /// The left edge.
  @inlinable public var x: Int { xs.lowerBound }
  /// The top edge.
  @inlinable public var y: Int { ys.lowerBound }
  /// The distance from the left edge to the right.
  @inlinable public var width: Int { xs.count }
  /// The distance from the top edge to the bottom.
  @inlinable public var height: Int { ys.count }
  /// Whether it holds no point.
  @inlinable public var isEmpty: Bool { xs.isEmpty || ys.isEmpty }

  /// Whether the point lies in it.
  @inlinable public func contains(x: Int, y: Int) -> Bool { xs.contains(x) && ys.contains(y) }

  package func offset(x: Int, y: Int) -> Rect { Rect(x: self.x + x, y: self.y + y, width: width, height: height) }

  package func clamped(to other: Rect) -> Rect { Rect(xs: xs.clamped(to: other.xs), ys: ys.clamped(to: other.ys)) }
}

/// A cell by its row and its column, both counted from 0.
public struct Place: Hashable, Sendable {
  /// Counted from the top.
  public var row: Int
  /// Counted from the left.
  public var column: Int

  /// The cell where a row and a column cross.
  @inlinable public init(row: Int, column: Int) {
    self.row = row
    self.column = column
  }
}

/// A rectangle of places, such as a merged cell.
public struct Region: Hashable, Sendable {
  /// The rows that it covers.
  public var rows: Range<Int>
  /// The columns that it covers.
  public var columns: Range<Int>

  /// The places where some rows and some columns cross.
  @inlinable public init(rows: Range<Int>, columns: Range<Int>) {
    self.rows = rows
    self.columns = columns
  }

  /// The region of one place.
  @inlinable public init(_ place: Place) {
    self.init(rows: place.row..<place.row + 1, columns: place.column..<place.column + 1)
  }

  /// The place at its top left.
  @inlinable public var first: Place { Place(row: rows.lowerBound, column: columns.lowerBound) }
  package var last: Place { Place(row: rows.upperBound - 1, column: columns.upperBound - 1) }
  @inlinable package var isSingle: Bool { rows.count == 1 && columns.count == 1 }

  /// Whether it covers the place.
  @inlinable public func contains(_ place: Place) -> Bool {
    rows.contains(place.row) && columns.contains(place.column)
  }

  /// Whether the two have a place in common.
  public func overlaps(_ other: Region) -> Bool { rows.overlaps(other.rows) && columns.overlaps(other.columns) }

  package func union(_ other: Region) -> Region {
    Region(
      rows: min(rows.lowerBound, other.rows.lowerBound)..<max(rows.upperBound, other.rows.upperBound),
      columns: min(columns.lowerBound, other.columns.lowerBound)..<max(columns.upperBound, other.columns.upperBound))
  }
}

/// One value for the columns and one for the rows.
public struct Pair<Value> {
  /// That of the columns, which run from left to right.
  public var x: Value
  /// That of the rows, which run from top to bottom.
  public var y: Value

  /// A value for each axis.
  @inlinable public init(x: Value, y: Value) {
    self.x = x
    self.y = y
  }
}

extension Pair: Equatable where Value: Equatable {}
extension Pair: Sendable where Value: Sendable {}
