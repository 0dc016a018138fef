import SheetBase
import SheetSQLite
import SheetValues

/// A cell as SQLite is given it.
enum SQLValue: BitwiseCopyable {
  case null
  case integer(Int64)
  case float(Double)
  /// Where it lies in the texts of its batch. A zero follows it, and one that `hasZero` has another within.
  case text(start: UInt32, count: UInt32, hasZero: Bool)
  case blob(start: UInt32, count: UInt32)
}

extension SQLValue {
  /// A float holds any decimal of 15 digits, so the mantissas below this.
  private static var firstLongMantissa: UInt64 { 1_000_000_000_000_000 }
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

  /// Nil where it is empty, or it takes all of its digits to tell.
  init?(_ number: Number) {
    guard number.state == .fits, let digits = Int64(exactly: number.digits) else { return nil }
    self.init(digits: digits, exponent: Int(number.exponent))
  }

  /// Nil unless it is a number.
  var asFloat: Double? {
    switch self {
    case .integer(let integer): Double(integer)
    case .float(let float): float
    case .null, .text, .blob: nil
    }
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

extension FunctionCall {
  /// Anything but a number leaves the result NULL.
  @inline(__always) func give(number: SQLValue) {
    switch number {
    case .integer(let integer): give(integer)
    case .float(let float): give(float)
    case .null, .text, .blob: break
    }
  }

  func give(plainNumber text: Bytes, longNumbers: LongNumbers) {
    guard let number = ValueType.number.number(text) else { return }
    let short = number.isShort ? SQLValue(digits: number.signedMantissa, exponent: number.exponent) : nil
    give(number: short ?? SQLValue(number.exact(from: text), keepingDigitsIn: longNumbers))
  }
}
