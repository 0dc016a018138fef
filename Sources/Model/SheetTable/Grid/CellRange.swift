/// A rectangle of the source, as in `B2:D9`.
package struct CellRange: Hashable, Sendable, CustomStringConvertible {
  package var numbers: ClosedRange<Int>
  /// The indexes of its `ColumnID`s.
  package var columns: ClosedRange<Int>

  package init(numbers: ClosedRange<Int>, columns: ClosedRange<Int>) {
    self.numbers = numbers
    self.columns = columns
  }

  package init(_ corner: Address, _ opposite: Address) {
    numbers = min(corner.number, opposite.number)...max(corner.number, opposite.number)
    columns = min(corner.column, opposite.column).index...max(corner.column, opposite.column).index
  }

  package init?(_ text: some StringProtocol) {
    let corners = text.split(separator: ":", omittingEmptySubsequences: false).map { Address($0) }
    guard corners.count <= 2, let first = corners[0], let last = corners[corners.count - 1] else { return nil }
    self.init(first, last)
  }

  package var first: Address { Address(number: numbers.lowerBound, column: ColumnID(columns.lowerBound)) }
  package var last: Address { Address(number: numbers.upperBound, column: ColumnID(columns.upperBound)) }
  package var isSingleCell: Bool { first == last }
  package var description: String { isSingleCell ? "\(first)" : "\(first):\(last)" }

  package func overlaps(_ other: CellRange) -> Bool {
    numbers.overlaps(other.numbers) && columns.overlaps(other.columns)
  }

  package func contains(_ other: CellRange) -> Bool { union(other) == self }

  package func union(_ other: CellRange) -> CellRange {
    CellRange(
      numbers: min(numbers.lowerBound, other.numbers.lowerBound)...max(numbers.upperBound, other.numbers.upperBound),
      columns: min(columns.lowerBound, other.columns.lowerBound)...max(columns.upperBound, other.columns.upperBound))
  }
}
