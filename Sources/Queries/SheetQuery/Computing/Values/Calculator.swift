import SheetBase
import SheetPlatform
import SheetValues
import SheetWork

/// Exact arithmetic for one thread: in 128 bits where that is enough, and else digit by digit.
/// An empty operand gives an empty result, and so does a division by zero.
final class Calculator {
  /// Of a number written out in full. A few squarings would otherwise take all time and memory.
  private static var mostDigits: Int { 1000 }
  /// A number that `fits` is within the limit if its exponent is within this.
  private static var widestExponent: Int { mostDigits - 2 * FixedPoint.mostDigits }
  private static var quotientDigits: Int { 15 }

  private var bigNumbers: [BigDecimal] = []

  /// Forgets the numbers made so far.
  func reset() { bigNumbers.removeAll() }

  /// `text` is trimmed. Nil where it is empty, unreadable or over the limit.
  @inline(__always) func read(_ text: Bytes, as type: ValueType) -> FixedPoint? {
    guard let number = type.number(text) else { return nil }
    guard Self.fits(number) else { return kept(number.exact(from: text)) }
    let size = Int128(number.mantissa)
    return FixedPoint(number.isNegative ? -size : size, exponent: number.exponent)
  }

  /// `text` is what `number` was read from.
  static func isWithinLimit(_ number: Number, text: Bytes) -> Bool {
    fits(number) || number.exact(from: text).withoutTrailingZeros.writtenDigits <= mostDigits
  }

  @inline(__always) private static func fits(_ number: Number) -> Bool {
    number.droppedDigits == 0 && abs(number.exponent) <= widestExponent
  }

  /// Plain, as in `-1234.5`.
  func spell(_ value: FixedPoint, into text: Buffer<UInt8>) {
    guard !value.isEmpty else { return }
    guard value.state == .fits, value.exponent <= 0, let digits = Int64(exactly: value.digits) else {
      return text.append(exact(value).description)
    }
    text.append(plainDecimal: digits, places: -Int(value.exponent))
  }

  @inline(__always) func sum(_ left: FixedPoint, _ right: FixedPoint) throws -> FixedPoint {
    if let (leftDigits, rightDigits, exponent) = aligned(left, right) {
      let (sum, overflows) = leftDigits.addingReportingOverflow(rightDigits)
      if !overflows { return FixedPoint(sum, exponent: exponent) }
    }
    return try slowly(left, right, +)
  }

  @inline(__always) func difference(_ left: FixedPoint, _ right: FixedPoint) throws -> FixedPoint {
    if let (leftDigits, rightDigits, exponent) = aligned(left, right) {
      let (difference, overflows) = leftDigits.subtractingReportingOverflow(rightDigits)
      if !overflows { return FixedPoint(difference, exponent: exponent) }
    }
    return try slowly(left, right, -)
  }

  @inline(__always) func product(_ left: FixedPoint, _ right: FixedPoint) throws -> FixedPoint {
    let exponent = Int(left.exponent &+ right.exponent)
    guard left.state == .fits, right.state == .fits, abs(exponent) <= Self.widestExponent,
      let digits = left.digits.product(with: right.digits)
    else { return try slowly(left, right, *) }
    return FixedPoint(digits, exponent: exponent)
  }

  func quotient(_ left: FixedPoint, _ right: FixedPoint) throws -> FixedPoint {
    guard !isZero(right) else { return .empty }
    return try quickQuotient(left, right)
      ?? slowly(left, right) { $0.divided(by: $1, significantDigits: Self.quotientDigits) }
  }

  /// With the sign of `left`, as in SQL.
  func remainder(_ left: FixedPoint, _ right: FixedPoint) throws -> FixedPoint {
    guard !isZero(right) else { return .empty }
    guard let (dividend, divisor, exponent) = aligned(left, right), divisor > 0 else {
      return try slowly(left, right) { $0.remainder(dividingBy: $1) }
    }
    return FixedPoint(dividend - dividend.quotient(by: divisor) * divisor, exponent: exponent)
  }

  func negative(_ value: FixedPoint) throws -> FixedPoint { try difference(.zero, value) }

  func magnitude(_ value: FixedPoint) throws -> FixedPoint { isNegative(value) ? try negative(value) : value }

  /// The multiple of `width` at or below `value`.
  func multiple(of width: FixedPoint, atOrBelow value: FixedPoint) throws -> FixedPoint {
    let step = try magnitude(width)
    let rest = try remainder(value, step)
    return try difference(value, isNegative(rest) ? sum(rest, step) : rest)
  }

  /// Halves go away from zero. Empty unless `places` is whole.
  func rounded(_ value: FixedPoint, places: FixedPoint) throws -> FixedPoint {
    guard let places = try integer(places)?.clamped(-Self.mostDigits - 1, Self.mostDigits) else { return .empty }
    let dropped = -places - Int(value.exponent)
    guard value.state == .fits, dropped <= FixedPoint.mostDigits else {
      return try slowly(value, .zero) { value, _ in value.rounded(places: places) }
    }
    return dropped > 0 ? value.rounded(dropping: dropped) : value
  }

  /// Nil unless it is whole, and small enough.
  @inline(__always) func integer(_ value: FixedPoint) throws -> Int? {
    guard value.state == .fits else { return nil }
    guard value.exponent < 0 else { return value.digits(at: 0).flatMap(Int.init(exactly:)) }
    guard isZero(try remainder(value, .one)) else { return nil }
    return Int(
      exactly: value.digits.quotient(by: FixedPoint.powersOfTen[min(-Int(value.exponent), FixedPoint.mostDigits)]))
  }

  private func isZero(_ value: FixedPoint) -> Bool { value.state == .fits && value.digits == 0 }

  private func isNegative(_ value: FixedPoint) -> Bool { value.state == .big ? exact(value) < .zero : value.digits < 0 }

  @inline(__always) private func aligned(_ left: FixedPoint, _ right: FixedPoint) -> (Int128, Int128, exponent: Int)? {
    guard left.state == .fits, right.state == .fits else { return nil }
    let exponent = min(left.exponent, right.exponent)
    guard let leftDigits = left.digits(at: exponent), let rightDigits = right.digits(at: exponent) else { return nil }
    return (leftDigits, rightDigits, Int(exponent))
  }

  private func quickQuotient(_ left: FixedPoint, _ right: FixedPoint) -> FixedPoint? {
    guard left.state == .fits, right.state == .fits else { return nil }
    guard left.digits != 0 else { return .zero }
    // One digit more than is kept decides the rounding, since halves go up.
    let zeros = max(0, right.digitCount + Self.quotientDigits + 1 - left.digitCount)
    let exponent = Int(left.exponent - right.exponent) - zeros
    guard abs(exponent) <= Self.widestExponent - FixedPoint.mostDigits,
      let dividend = left.digits(at: left.exponent - Int32(zeros)), dividend != .min
    else { return nil }
    let cut = FixedPoint(dividend / right.digits, exponent: exponent)
    return cut.rounded(dropping: cut.digitCount - Self.quotientDigits)
  }

  @inline(never) private func slowly(
    _ left: FixedPoint, _ right: FixedPoint, _ operation: (BigDecimal, BigDecimal) -> BigDecimal
  ) throws -> FixedPoint {
    guard !left.isEmpty, !right.isEmpty else { return .empty }
    if Threads.isCurrentWorkStopped { throw WorkHandle.Stopped() }
    guard let result = kept(operation(exact(left), exact(right))) else {
      throw Failure("a computed number is over the limit of \(Self.mostDigits.grouped) digits")
    }
    return result
  }

  private func exact(_ value: FixedPoint) -> BigDecimal {
    value.state == .big ? bigNumbers[Int(value.digits)] : BigDecimal(value.digits, exponent: Int(value.exponent))
  }

  /// Nil where it is over the limit.
  @inline(never) private func kept(_ value: BigDecimal) -> FixedPoint? {
    let value = value.withoutTrailingZeros
    guard value.writtenDigits <= Self.mostDigits else { return nil }
    if let (digits, exponent) = value.fixedPoint, abs(exponent) <= Self.widestExponent {
      return FixedPoint(digits, exponent: exponent)
    }
    bigNumbers.append(value)
    return FixedPoint(Int128(bigNumbers.count - 1), state: .big)
  }
}
