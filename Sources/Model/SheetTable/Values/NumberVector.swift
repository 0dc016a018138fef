import SheetBase
import SheetValues

/// The numbers of one column of a block: `digits` times ten to the power of `exponents`.
@usableFromInline package struct NumberVector {
  /// Digits are under this: they are at most eighteen.
  @inlinable package static var digitsLimit: UInt64 { 1_000_000_000_000_000_000 }
  @inlinable static var emptyExponent: Int64 { .min }
  /// The number is infinite or longer than that, and its digits are an index of `longNumbers`.
  @inlinable static var longExponent: Int64 { .min + 1 }

  @usableFromInline let digits: UnsafeBufferPointer<Int64>
  @usableFromInline let exponents: UnsafePointer<Int64>
  @usableFromInline let longNumbers: [BigDecimal]

  @inlinable package var count: Int { digits.count }

  @inlinable @inline(__always) static func isUnusual(_ exponent: Int64) -> Bool { exponent <= longExponent }

  /// Nil where the row has no number, or a long one.
  @inlinable @inline(__always) package func short(at row: Int) -> (digits: Int64, exponent: Int)? {
    _slowPath(Self.isUnusual(exponents[row])) ? nil : (digits[row], Int(exponents[row]))
  }

  /// Nil where the row has no number, or a short one.
  @inlinable @inline(__always) package func long(at row: Int) -> BigDecimal? {
    exponents[row] == Self.longExponent ? longNumbers[Int(digits[row])] : nil
  }

  /// As a float. Nil where the row has no number.
  @inlinable @inline(__always) package func approximate(at row: Int) -> Double? {
    guard let (digits, exponent) = short(at: row) else { return long(at: row)?.approximate }
    return Numeral(digits: digits, exponent: exponent).approximate
  }
}
