import SheetBase

/// A column of the source, counted from 0. Its place in a view is a plain `Int`.
@usableFromInline package struct ColumnID: Hashable, Comparable, Sendable {
  @usableFromInline package let index: Int

  package init(_ index: Int) { self.index = index }

  /// From capital letters, as in `AB`.
  package init?(letters: some StringProtocol) {
    guard (1...4).contains(letters.utf8.count), letters.utf8.allSatisfy(\.isCapital) else { return nil }
    index = letters.utf8.reduce(0) { $0 * 26 + Int($1) - 64 } - 1
  }

  package var letters: String {
    var letters: [UInt8] = []
    var rest = index + 1
    while rest > 0 {
      letters.insert(UInt8(65 + (rest - 1) % 26), at: 0)
      rest = (rest - 1) / 26
    }
    return String(decoding: letters, as: UTF8.self)
  }

  @inlinable package static func < (left: ColumnID, right: ColumnID) -> Bool { left.index < right.index }
}

/// A cell of the source, as in `B2`.
package struct Address: Hashable, Sendable, CustomStringConvertible {
  /// The number of the file's record, from 1.
  package var number: Int
  package var column: ColumnID

  package init(number: Int, column: ColumnID) {
    self.number = number
    self.column = column
  }

  package init?(_ text: some StringProtocol) {
    let letters = text.prefix { $0.isLetter }
    let digits = text.dropFirst(letters.count)
    guard let column = ColumnID(letters: letters.uppercased()), digits.utf8.allSatisfy(\.isDigit),
      let number = Int(digits), (1...1 << 48).contains(number)
    else { return nil }
    self.init(number: number, column: column)
  }

  package var description: String { column.letters + String(number) }
}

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
