import SheetBase

/// A decimal of any length. Results are spelled from it, and a `Number` gives way to it where 38 digits are too few.
@usableFromInline package struct BigDecimal: Sendable, CustomStringConvertible {
  private(set) var isNegative: Bool
  /// Lowest first, with no zeros at the top.
  private(set) var digits: [UInt8]
  private(set) var exponent: Int
  /// An infinity orders, rounds and is spelled. Whoever may meet one in arithmetic deals with it beforehand.
  package private(set) var isInfinite: Bool = false

  package static func infinity(isNegative: Bool) -> BigDecimal {
    var infinity = BigDecimal(isNegative: isNegative, digits: [1], exponent: 0)
    infinity.isInfinite = true
    return infinity
  }

  /// From text that is plain, as in `-1234.5`.
  package init?(plain text: String) {
    guard let exact = text.withBytes({ ValueType.number.number($0)?.exact(from: $0) }) else { return nil }
    self = exact
  }

  /// With the fewest digits that read back to `float`. Nil for NaN.
  package init?(_ float: Double) { self.init(plain: String(float)) }

  @usableFromInline package var approximate: Double { Double(description) ?? 0 }

  @inlinable package static var zero: BigDecimal { BigDecimal(0, exponent: 0) }

  init(isNegative: Bool, digits: [UInt8], exponent: Int) {
    self.digits = digits
    while self.digits.last == 0 { self.digits.removeLast() }
    self.isNegative = isNegative && !self.digits.isEmpty
    self.exponent = exponent
  }

  @usableFromInline package init(_ value: Int128, exponent: Int) {
    let digits = String(value.magnitude).utf8.reversed().map(\.digitValue)
    self.init(isNegative: value < 0, digits: digits, exponent: exponent)
  }

  /// The digits after the decimal mark, zeros too.
  package var places: Int { max(0, -exponent) }

  @usableFromInline package static func + (left: BigDecimal, right: BigDecimal) -> BigDecimal {
    let exponent = min(left.exponent, right.exponent)
    var large = left.scaled(to: exponent)
    var small = right.scaled(to: exponent)
    if large.isNearerToZero(than: small) { swap(&large, &small) }
    let sign = large.isNegative == small.isNegative ? 1 : -1
    var digits = large.digits + [0]
    var carry = 0
    for index in digits.indices {
      let total = Int(digits[index]) + sign * Int(small.digits[ifPresent: index] ?? 0) + carry
      carry = total < 0 ? -1 : total / 10
      digits[index] = UInt8(total - carry * 10)
    }
    return BigDecimal(isNegative: large.isNegative, digits: digits, exponent: exponent)
  }

  package static func < (left: BigDecimal, right: BigDecimal) -> Bool {
    guard left.isInfinite || right.isInfinite else { return (left - right).isNegative }
    func side(_ number: BigDecimal) -> Int { number.isInfinite ? (number.isNegative ? -1 : 1) : 0 }
    return side(left) < side(right)
  }

  /// Exact to at least `extraPlaces` more places, and cut after them.
  package func divided(by divisor: Int, extraPlaces: Int = 40) -> BigDecimal {
    var quotient = [UInt8](repeating: 0, count: extraPlaces) + digits
    var remainder = 0
    for index in quotient.indices.reversed() {
      let dividend = remainder * 10 + Int(quotient[index])
      quotient[index] = UInt8(dividend / divisor)
      remainder = dividend % divisor
    }
    return BigDecimal(isNegative: isNegative, digits: quotient, exponent: exponent - extraPlaces)
  }

  @usableFromInline package func multiplied(by factor: Int) -> BigDecimal {
    let digitsInLargestInt = 19
    var product = digits + [UInt8](repeating: 0, count: digitsInLargestInt)
    var carry = 0
    for index in product.indices {
      let total = Int(product[index]) * factor + carry
      product[index] = UInt8(total % 10)
      carry = total / 10
    }
    return BigDecimal(isNegative: isNegative, digits: product, exponent: exponent)
  }

  package func rounded(significantDigits: Int) -> BigDecimal { rounded(dropping: digits.count - significantDigits) }

  package func rounded(places: Int) -> BigDecimal { rounded(dropping: -places - exponent) }

  /// Plain, as in `-1234.5`.
  @usableFromInline package var description: String { spelled(decimal: .point, isGrouped: false, places: 0) }

  /// With at least `places` places, and more only where they are not zero.
  package func spelled(decimal: DecimalMark, isGrouped: Bool, places: Int) -> String {
    guard !isInfinite else { return isNegative ? "-Infinity" : "Infinity" }
    let mostPaddedDecimals = 30
    let fewestDecimals = min(places, mostPaddedDecimals)
    let padded = scaled(to: min(exponent, -fewestDecimals))
    let decimals = -padded.exponent
    var text = padded.digits.map { UInt8(digit: $0) }
    let leadingZeros = max(0, decimals + 1 - text.count)
    text += repeatElement(UInt8(ascii: "0"), count: leadingZeros)
    text.reverse()
    var fraction = text.suffix(decimals)
    while fraction.count > fewestDecimals, fraction.last == UInt8(ascii: "0") { fraction.removeLast() }
    var integer = String(decoding: text.dropLast(decimals), as: UTF8.self)
    if isGrouped { integer = integer.groupingDigits(with: decimal == .point ? "," : ".") }
    let tail = fraction.isEmpty ? "" : String(decoding: [decimal.byte] + fraction, as: UTF8.self)
    return (isNegative ? "-" : "") + integer + tail
  }

  /// Both have the same exponent.
  func isNearerToZero(than other: BigDecimal) -> Bool {
    guard digits.count == other.digits.count else { return digits.count < other.digits.count }
    return digits.reversed().lexicographicallyPrecedes(other.digits.reversed())
  }

  /// The same value, with zeros added to bring its exponent down.
  private func scaled(to lower: Int) -> BigDecimal {
    BigDecimal(isNegative: isNegative, digits: repeatElement(0, count: exponent - lower) + digits, exponent: lower)
  }

  /// Half away from zero.
  private func rounded(dropping count: Int) -> BigDecimal {
    guard count > 0, !isInfinite else { return self }
    let kept = BigDecimal(isNegative: isNegative, digits: Array(digits.dropFirst(count)), exponent: exponent + count)
    let highestDropped = digits[ifPresent: count - 1] ?? 0
    guard highestDropped >= 5 else { return kept }
    return kept + BigDecimal(isNegative ? -1 : 1, exponent: kept.exponent)
  }
}
