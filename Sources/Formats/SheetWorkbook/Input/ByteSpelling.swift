import SheetBase

extension Bytes {
  /// Nil unless it is up to ten digits and nothing else.
  @inlinable @inline(__always) package var wholeNumber: Int? {
    guard count > 0, count <= 10 else { return nil }
    var value = 0
    for byte in self {
      guard byte.isDigit else { return nil }
      value = value &* 10 &+ Int(byte.digitValue)
    }
    return value
  }

  /// As XML spells a number: `-1.5E-3`. Nil for all else, infinity too.
  package var spelledNumber: Double? { DecimalDigits(self)?.double }

  /// Lets a `switch` match a name against literals, with no `String` made.
  @inlinable @inline(__always) package static func ~= (literal: StaticString, bytes: Bytes) -> Bool {
    guard bytes.count == literal.utf8CodeUnitCount else { return false }
    for index in 0..<literal.utf8CodeUnitCount where bytes[index] != literal.utf8Start[index] { return false }
    return true
  }
}
