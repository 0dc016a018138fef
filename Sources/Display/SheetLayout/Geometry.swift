/// A rectangle of terminal cells.
@usableFromInline package struct Rect: Equatable, Sendable {
  @usableFromInline package var xs: Range<Int>
  @usableFromInline package var ys: Range<Int>

  @inlinable package init(xs: Range<Int>, ys: Range<Int>) {
    self.xs = xs
    self.ys = ys
  }

  @inlinable package init(x: Int, y: Int, width: Int, height: Int) {
    self.init(xs: x..<x + max(0, width), ys: y..<y + max(0, height))
  }

  @inlinable package var x: Int { xs.lowerBound }
  @inlinable package var y: Int { ys.lowerBound }
  @inlinable package var width: Int { xs.count }
  @inlinable package var height: Int { ys.count }
  @inlinable package var isEmpty: Bool { xs.isEmpty || ys.isEmpty }

  @inlinable package func contains(x: Int, y: Int) -> Bool { xs.contains(x) && ys.contains(y) }

  package func offset(x: Int, y: Int) -> Rect { Rect(x: self.x + x, y: self.y + y, width: width, height: height) }

  package func clamped(to other: Rect) -> Rect { Rect(xs: xs.clamped(to: other.xs), ys: ys.clamped(to: other.ys)) }
}

/// A cell by its place in the view, counted from 0.
@usableFromInline package struct Place: Hashable, Sendable {
  @usableFromInline package var row: Int
  @usableFromInline package var column: Int

  @inlinable package init(row: Int, column: Int) {
    self.row = row
    self.column = column
  }
}

/// A rectangle of places.
@usableFromInline package struct Region: Hashable, Sendable {
  @usableFromInline package var rows: Range<Int>
  @usableFromInline package var columns: Range<Int>

  @inlinable package init(rows: Range<Int>, columns: Range<Int>) {
    self.rows = rows
    self.columns = columns
  }

  @inlinable package init(_ place: Place) {
    self.init(rows: place.row..<place.row + 1, columns: place.column..<place.column + 1)
  }

  @inlinable package var first: Place { Place(row: rows.lowerBound, column: columns.lowerBound) }
  package var last: Place { Place(row: rows.upperBound - 1, column: columns.upperBound - 1) }
  @inlinable package var isSingle: Bool { rows.count == 1 && columns.count == 1 }

  @inlinable package func contains(_ place: Place) -> Bool {
    rows.contains(place.row) && columns.contains(place.column)
  }

  package func overlaps(_ other: Region) -> Bool { rows.overlaps(other.rows) && columns.overlaps(other.columns) }

  package func union(_ other: Region) -> Region {
    Region(
      rows: min(rows.lowerBound, other.rows.lowerBound)..<max(rows.upperBound, other.rows.upperBound),
      columns: min(columns.lowerBound, other.columns.lowerBound)..<max(columns.upperBound, other.columns.upperBound))
  }
}

/// One value for the columns and one for the rows.
@usableFromInline package struct Pair<Value> {
  @usableFromInline package var x: Value
  @usableFromInline package var y: Value

  @inlinable package init(x: Value, y: Value) {
    self.x = x
    self.y = y
  }
}

extension Pair: Equatable where Value: Equatable {}
extension Pair: Sendable where Value: Sendable {}
