import SheetBase
import SheetPlatform
import SheetWork

/// Exact arithmetic for one thread: in 128 bits where that is enough, and else digit by digit.
/// An empty operand gives an empty result, and so does a division by zero. A result has the currency of its amounts.
@usableFromInline package final class Calculator {
  /// Of a number written out in full. A few squarings would otherwise take all time and memory.
  @inlinable static var mostDigits: Int { 1000 }
  /// A number that fits is within the limit if its exponent is within this.
  @inlinable package static var widestExponent: Int { mostDigits - 2 * Number.mostDigits }

  private var bigNumbers: [BigDecimal] = []

  package init() {}

  /// Forgets the numbers made so far.
  package func reset() { bigNumbers.removeAll() }

  /// Throws where it is over the limit.
  @inline(never) package func number(_ given: BigDecimal) throws -> Number {
    let value = given.isInfinite ? given : given.withoutTrailingZeros
    guard value.writtenDigits <= Self.mostDigits else {
      throw Failure("a computed number is over the limit of \(Self.mostDigits.grouped) digits")
    }
    if !value.isInfinite, let (digits, exponent) = value.fixedPoint, abs(exponent) <= Self.widestExponent {
      return Number(digits, exponent: exponent)
    }
    bigNumbers.append(value)
    return Number(Int128(bigNumbers.count - 1), state: .big)
  }

  /// Plain, as in `-1234.5`.
  package func spell(_ value: Number, into text: Buffer<UInt8>) {
    guard !value.isEmpty else { return }
    guard value.state == .fits, value.exponent <= 0, let digits = Int64(exactly: value.digits) else {
      return text.append(exact(value).description)
    }
    text.append(plainDecimal: digits, places: -Int(value.exponent))
  }

  @inlinable @inline(__always) package func sum(_ left: Number, _ right: Number) throws -> Number {
    let currency = try sharedCurrency(left, right)
    return try (left.adding(right) ?? slowly(left, right, +, +)).with(currency)
  }

  @inlinable @inline(__always) package func difference(_ left: Number, _ right: Number) throws -> Number {
    let currency = try sharedCurrency(left, right)
    if let (leftDigits, rightDigits, exponent) = left.aligned(with: right) {
      let (difference, overflows) = leftDigits.subtractingReportingOverflow(rightDigits)
      if !overflows { return Number(difference, exponent: exponent, currency: currency) }
    }
    return try slowly(left, right, -, -).with(currency)
  }

  @inlinable @inline(__always) package func product(_ left: Number, _ right: Number) throws -> Number {
    let currency = left.currency.or(right.currency)
    let exponent = Int(left.exponent &+ right.exponent)
    guard left.state == .fits, right.state == .fits, abs(exponent) <= Self.widestExponent,
      let digits = left.digits.product(with: right.digits)
    else { return try slowly(left, right, *, *).with(currency) }
    return Number(digits, exponent: exponent, currency: currency)
  }

  package func quotient(_ left: Number, _ right: Number) throws -> Number {
    guard !isZero(right) else { return .empty }
    let quotient =
      try quickQuotient(left, right)
      ?? slowly(left, right, { $0.divided(by: $1, significantDigits: Number.quotientDigits) }, /)
    return quotient.with(right.currency == .none ? left.currency : .none)
  }

  /// With the sign of `left`, as in SQL.
  package func remainder(_ left: Number, _ right: Number) throws -> Number {
    guard !isZero(right) else { return .empty }
    guard let (dividend, divisor, exponent) = left.aligned(with: right), divisor > 0 else {
      let rest = try slowly(left, right, { $0.remainder(dividingBy: $1) }, { $0.truncatingRemainder(dividingBy: $1) })
      return rest.with(left.currency)
    }
    return Number(dividend - dividend.quotient(by: divisor) * divisor, exponent: exponent, currency: left.currency)
  }

  package func negative(_ value: Number) throws -> Number { try difference(.zero, value) }

  package func magnitude(_ value: Number) throws -> Number { isNegative(value) ? try negative(value) : value }

  /// The multiple of `width` at or below `value`.
  package func multiple(of width: Number, atOrBelow value: Number) throws -> Number {
    guard value.state != .big || !exact(value).isInfinite else { return value }
    let step = try magnitude(width)
    let rest = try remainder(value, step)
    return try difference(value, isNegative(rest) ? sum(rest, step) : rest)
  }

  /// Halves go away from zero. Empty unless `places` is whole.
  package func rounded(_ value: Number, places: Number) throws -> Number {
    guard let places = try integer(places)?.clamped(-Self.mostDigits - 1, Self.mostDigits) else { return .empty }
    let dropped = -places - Int(value.exponent)
    guard value.state == .fits, dropped <= Number.mostDigits else {
      return value.isEmpty ? .empty : try number(exact(value).rounded(places: places)).with(value.currency)
    }
    return dropped > 0 ? value.rounded(dropping: dropped).with(value.currency) : value
  }

  /// Nil unless it is whole, and small enough.
  package func integer(_ value: Number) throws -> Int? {
    guard value.state == .fits else { return nil }
    guard value.exponent < 0 else { return value.digits(at: 0).flatMap(Int.init(exactly:)) }
    guard isZero(try remainder(value, .one)) else { return nil }
    return Int(exactly: value.digits.quotient(by: Number.ten(toThe: min(-Int(value.exponent), Number.mostDigits))))
  }

  @inlinable @inline(__always) func sharedCurrency(_ left: Number, _ right: Number) throws -> Currency {
    let currency = left.currency.or(right.currency)
    guard _fastPath(currency == right.currency.or(currency)) else { throw Self.mismatch(left.currency, right.currency) }
    return currency
  }

  @usableFromInline package static func mismatch(_ left: Currency, _ right: Currency) -> any Error {
    Failure("amounts in two currencies, \(left) and \(right), cannot be added; number(x) leaves the currency out")
  }

  private func isZero(_ value: Number) -> Bool { value.state == .fits && value.digits == 0 }

  private func isNegative(_ value: Number) -> Bool { value.state == .big ? exact(value).isNegative : value.digits < 0 }

  private func quickQuotient(_ left: Number, _ right: Number) -> Number? {
    guard left.state == .fits, right.state == .fits else { return nil }
    guard left.digits != 0 else { return .zero }
    // One digit more than is kept decides the rounding, since halves go up.
    let zeros = max(0, right.digitCount + Number.quotientDigits + 1 - left.digitCount)
    let exponent = Int(left.exponent - right.exponent) - zeros
    guard abs(exponent) <= Self.widestExponent - Number.mostDigits,
      let dividend = left.digits(at: left.exponent - Int32(zeros)), dividend != .min
    else { return nil }
    let cut = Number(dividend / right.digits, exponent: exponent)
    return cut.rounded(dropping: cut.digitCount - Number.quotientDigits)
  }

  /// An infinity is computed with as a float is.
  @usableFromInline @inline(never) func slowly(
    _ left: Number, _ right: Number, _ exactly: (BigDecimal, BigDecimal) -> BigDecimal,
    _ asFloats: (Double, Double) -> Double
  ) throws -> Number {
    guard !left.isEmpty, !right.isEmpty else { return .empty }
    if Threads.isCurrentWorkStopped { throw WorkHandle.Stopped() }
    let (left, right) = (exact(left), exact(right))
    guard left.isInfinite || right.isInfinite else { return try number(exactly(left, right)) }
    return try BigDecimal(asFloats(left.approximate, right.approximate)).map(number) ?? .empty
  }

  /// `value` is not empty.
  package func exact(_ value: Number) -> BigDecimal {
    value.state == .big ? bigNumbers[Int(value.digits)] : BigDecimal(value.digits, exponent: Int(value.exponent))
  }
}
