import SheetBase

/// A number as it is computed with: `digits` times ten to the power of `exponent`, perhaps of a currency.
@usableFromInline package struct Number: BitwiseCopyable {
  @usableFromInline package enum State: UInt8, BitwiseCopyable {
    case empty
    case fits
    /// It is infinite or has too many digits, so its `Calculator` keeps it, and `digits` says where.
    case big
  }

  @usableFromInline package var digits: Int128
  @usableFromInline package var exponent: Int32
  @usableFromInline package var state: State
  @usableFromInline package var currency: Currency

  @inlinable package static var empty: Number { Number(0, state: .empty) }
  @inlinable package static var zero: Number { Number(0) }
  @inlinable package static var one: Number { Number(1) }
  /// All numbers of so many digits fit.
  @inlinable package static var mostDigits: Int { 38 }
  /// The significant digits of a quotient or a mean.
  package static var quotientDigits: Int { 15 }

  @inlinable @inline(__always) package init(
    _ digits: Int128, exponent: Int = 0, state: State = .fits, currency: Currency = .none
  ) {
    self.digits = digits
    self.exponent = Int32(truncatingIfNeeded: exponent)
    self.state = state
    self.currency = currency
  }

  @inlinable @inline(__always) package init(whole: Int) { self.init(Int128(whole)) }

  @inlinable @inline(__always) package var isEmpty: Bool { state == .empty }

  @inlinable @inline(__always) package func with(_ currency: Currency) -> Number {
    var amount = self
    amount.currency = currency
    return amount
  }

  /// `power` is from 0 to `mostDigits`.
  @usableFromInline static func ten(toThe power: Int) -> Int128 {
    let most = Numeral.powersOfTen.count - 1
    guard power > most else { return Int128(Numeral.powersOfTen[power]) }
    return Int128(Numeral.powersOfTen[most]) &* Int128(Numeral.powersOfTen[power - most])
  }

  /// Its digits with zeros added, to bring its exponent down to `lower`; nil where they would not fit.
  @inlinable @inline(__always) package func digits(at lower: Int32) -> Int128? {
    guard lower != exponent else { return digits }
    let zeros = Int(exponent &- lower)
    return zeros <= Self.mostDigits ? digits.product(with: Self.ten(toThe: zeros)) : nil
  }

  /// The digits of both at the lower exponent. Nil unless both fit.
  @inlinable @inline(__always) func aligned(with other: Number) -> (Int128, Int128, exponent: Int)? {
    guard state == .fits, other.state == .fits else { return nil }
    let lower = min(exponent, other.exponent)
    guard let own = digits(at: lower), let others = other.digits(at: lower) else { return nil }
    return (own, others, Int(lower))
  }

  /// Nil where the sum does not fit.
  @inlinable @inline(__always) func adding(_ other: Number) -> Number? {
    guard let (own, others, exponent) = aligned(with: other) else { return nil }
    let (sum, overflows) = own.addingReportingOverflow(others)
    return overflows ? nil : Number(sum, exponent: exponent)
  }

  var digitCount: Int {
    let bitCount = UInt128.bitWidth &- digits.magnitude.leadingZeroBitCount
    // 1233 / 4096 is nearly the logarithm of 2.
    let estimate = (bitCount &* 1233) &>> 12
    return estimate &+ (digits.magnitude >= Self.ten(toThe: estimate).magnitude ? 1 : 0)
  }

  /// Without its last `count` digits, from 1 to `mostDigits`. Halves go away from zero.
  func rounded(dropping count: Int) -> Number {
    let unit = Self.ten(toThe: count)
    let kept = digits.quotient(by: unit)
    let dropped = (digits - kept * unit).magnitude
    let carry = dropped >= unit.magnitude / 2 ? digits.signum() : 0
    return Number(kept + carry, exponent: Int(exponent) + count)
  }
}

/// Most numbers fit in 64 bits, where the processor has one instruction for what is otherwise a call.
extension Int128 {
  /// Nil where it overflows.
  @inlinable @inline(__always) func product(with other: Int128) -> Int128? {
    if let left = Int64(exactly: self), let right = Int64(exactly: other) { return Int128(left) &* Int128(right) }
    let (product, overflows) = multipliedReportingOverflow(by: other)
    return overflows ? nil : product
  }

  /// Cut towards zero. `divisor` is positive.
  @inline(__always) func quotient(by divisor: Int128) -> Int128 {
    guard let left = Int64(exactly: self), let right = Int64(exactly: divisor) else { return self / divisor }
    return Int128(left / right)
  }
}
