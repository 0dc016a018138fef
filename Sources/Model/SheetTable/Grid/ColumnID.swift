/// A column of the source, counted from 0. Its place in a view is a plain `Int`.
@usableFromInline package struct ColumnID: Hashable, Comparable, Sendable {
  private static let alphabetSize: Int = 26
  private static let mostLetters: Int = 4

  @usableFromInline package let index: Int

  package init(_ index: Int) { self.index = index }

  /// From capital letters, as in `AB`.
  package init?(letters: some StringProtocol) {
    guard (1...Self.mostLetters).contains(letters.utf8.count), letters.utf8.allSatisfy(\.isCapital) else { return nil }
    // The letters are digits with no zero among them: A is 1, Z is 26 and AA is 27.
    var number = 0
    for letter in letters.utf8 {
      let digit = Int(letter - UInt8(ascii: "A")) + 1
      number = number * Self.alphabetSize + digit
    }
    index = number - 1
  }

  package var letters: String {
    var letters: [UInt8] = []
    var rest = index + 1
    while rest > 0 {
      let (quotient, remainder) = (rest - 1).quotientAndRemainder(dividingBy: Self.alphabetSize)
      letters.insert(UInt8(ascii: "A") + UInt8(remainder), at: 0)
      rest = quotient
    }
    return String(decoding: letters, as: UTF8.self)
  }

  @inlinable package static func < (left: ColumnID, right: ColumnID) -> Bool { left.index < right.index }
}
