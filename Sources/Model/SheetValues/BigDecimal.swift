import SheetBase

/// A decimal of any length, for the results of sums.
@usableFromInline package struct BigDecimal: Sendable, CustomStringConvertible {
  private var isNegative: Bool
  /// Lowest first, with no zeros at the top.
  private var digits: [UInt8]
  private var exponent: Int

  @inlinable package static var zero: BigDecimal { BigDecimal(0, exponent: 0) }

  init(isNegative: Bool, digits: [UInt8], exponent: Int) {
    self.digits = digits
    while self.digits.last == 0 { self.digits.removeLast() }
    self.isNegative = isNegative && !self.digits.isEmpty
    self.exponent = exponent
  }

  @usableFromInline package init(_ value: Int128, exponent: Int) {
    self.init(
      isNegative: value < 0, digits: String(value.magnitude).utf8.reversed().map { $0 - 48 }, exponent: exponent)
  }

  /// The digits after the decimal mark, zeros too.
  package var places: Int { max(0, -exponent) }

  @usableFromInline package static func + (left: BigDecimal, right: BigDecimal) -> BigDecimal {
    let exponent = min(left.exponent, right.exponent)
    var (large, small) = (left.scaled(to: exponent), right.scaled(to: exponent))
    let isSmaller =
      large.digits.count != small.digits.count
      ? large.digits.count < small.digits.count
      : large.digits.reversed().lexicographicallyPrecedes(small.digits.reversed())
    if isSmaller { swap(&large, &small) }
    let sign = large.isNegative == small.isNegative ? 1 : -1
    var (digits, carry) = (large.digits + [0], 0)
    for place in digits.indices {
      let total = Int(digits[place]) + sign * Int(small.digits[ifPresent: place] ?? 0) + carry
      carry = total < 0 ? -1 : total / 10
      digits[place] = UInt8(total - carry * 10)
    }
    return BigDecimal(isNegative: large.isNegative, digits: digits, exponent: exponent)
  }

  package static func < (left: BigDecimal, right: BigDecimal) -> Bool {
    (left + BigDecimal(isNegative: !right.isNegative, digits: right.digits, exponent: right.exponent)).isNegative
  }

  /// Exact to at least `extraPlaces` more places, and cut after them.
  package func divided(by divisor: Int, extraPlaces: Int = 40) -> BigDecimal {
    var quotient = [UInt8](repeating: 0, count: extraPlaces) + digits
    var rest = 0
    for place in quotient.indices.reversed() {
      let (digit, left) = (rest * 10 + Int(quotient[place])).quotientAndRemainder(dividingBy: divisor)
      (quotient[place], rest) = (UInt8(digit), left)
    }
    return BigDecimal(isNegative: isNegative, digits: quotient, exponent: exponent - extraPlaces)
  }

  @usableFromInline package func multiplied(by factor: Int) -> BigDecimal {
    var (product, carry) = (digits + [UInt8](repeating: 0, count: 19), 0)
    for place in product.indices {
      let total = Int(product[place]) * factor + carry
      (product[place], carry) = (UInt8(total % 10), total / 10)
    }
    return BigDecimal(isNegative: isNegative, digits: product, exponent: exponent)
  }

  package func rounded(significantDigits: Int) -> BigDecimal { rounded(dropping: digits.count - significantDigits) }

  package func rounded(places: Int) -> BigDecimal { rounded(dropping: -places - exponent) }

  /// Plain, as in `-1234.5`.
  @usableFromInline package var description: String { spelled(decimal: .point, isGrouped: false, places: 0) }

  /// With at least `places` places, and more only where they are not zero.
  package func spelled(decimal: DecimalMark, isGrouped: Bool, places: Int) -> String {
    let places = min(places, 30)
    let whole = scaled(to: min(exponent, -places))
    var text = whole.digits.map { $0 + 48 }
    text += repeatElement(48, count: max(0, 1 - whole.exponent - text.count))
    text.reverse()
    var fraction = text.suffix(-whole.exponent)
    while fraction.count > places, fraction.last == 48 { fraction.removeLast() }
    var integer = String(decoding: text.dropLast(-whole.exponent), as: UTF8.self)
    if isGrouped { integer = integer.groupingDigits(with: decimal == .point ? "," : ".") }
    let tail = fraction.isEmpty ? "" : String(decoding: [decimal.byte] + fraction, as: UTF8.self)
    return (isNegative ? "-" : "") + integer + tail
  }

  private func scaled(to lower: Int) -> BigDecimal {
    BigDecimal(isNegative: isNegative, digits: repeatElement(0, count: exponent - lower) + digits, exponent: lower)
  }

  /// Half away from zero.
  private func rounded(dropping count: Int) -> BigDecimal {
    guard count > 0 else { return self }
    let kept = BigDecimal(isNegative: isNegative, digits: Array(digits.dropFirst(count)), exponent: exponent + count)
    guard digits[ifPresent: count - 1] ?? 0 >= 5 else { return kept }
    return kept + BigDecimal(isNegative ? -1 : 1, exponent: kept.exponent)
  }
}
