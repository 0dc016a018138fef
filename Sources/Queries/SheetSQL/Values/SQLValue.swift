import SheetBase
import SheetSQLite
import SheetValues

/// A cell as SQLite is given it.
enum SQLValue: BitwiseCopyable {
  case null
  case integer(Int64)
  case float(Double)
  /// Where it lies in the texts of its batch.
  case text(start: UInt32, count: UInt32)
}

extension SQLValue {
  /// A float holds any decimal of 15 digits, so the mantissas below this.
  static var firstLongMantissa: UInt64 { 1_000_000_000_000_000 }
  /// The powers of ten up to this are exact as integers and as floats.
  private static var largestExactPower: Int { 18 }

  /// Nil where it takes all of a number's digits to tell.
  @inline(__always) init?(digits: Int64, exponent: Int) {
    if exponent == 0 {
      self = .integer(digits)
      return
    }
    guard digits.magnitude < Self.firstLongMantissa, abs(exponent) <= Self.largestExactPower else { return nil }
    self = .float(Numeral(digits: digits, exponent: exponent).approximate)
  }

  /// Digits that the float lacks go to `longNumbers`.
  init(_ number: BigDecimal, keepingDigitsIn longNumbers: LongNumbers) {
    let spelling = number.description
    if let integer = Int64(spelling) {
      self = .integer(integer)
      return
    }
    let float = Double(spelling) ?? 0
    if BigDecimal(float)?.description != spelling { longNumbers.keep(spelling, nearest: float) }
    self = .float(float)
  }

  /// As a float, if it is an integer that one is sure to hold.
  @inline(__always) var floating: SQLValue {
    guard case .integer(let integer) = self, integer.magnitude < Self.firstLongMantissa else { return self }
    return .float(Double(integer))
  }
}
