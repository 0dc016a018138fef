import SheetBase

/// A cell of the source, as in `B2`.
package struct Address: Hashable, Sendable, CustomStringConvertible {
  package static let validNumbers: ClosedRange<Int> = 1...(1 << 48)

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
    guard let column = ColumnID(letters: letters.uppercased()) else { return nil }
    guard digits.utf8.allSatisfy(\.isDigit), let number = Int(digits) else { return nil }
    guard Self.validNumbers.contains(number) else { return nil }
    self.init(number: number, column: column)
  }

  package var description: String { column.letters + String(number) }
}

extension String {
  /// In quotes, where a formula needs them.
  package var asSheetName: String {
    let isPlain =
      allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" } && first?.isNumber != true && Address(self) == nil
    return isPlain ? self : "'" + replacing("'", with: "''") + "'"
  }
}
