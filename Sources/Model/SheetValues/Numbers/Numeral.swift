import SheetBase

/// A number as a cell spells it: `-1,234.50`, `(12 €)`, `1e-3`, `4.5%`, `12 kg`.
@usableFromInline package struct Numeral: Sendable {
  @usableFromInline package var isNegative: Bool = false
  /// The first 18 significant digits.
  @usableFromInline package var mantissa: UInt64 = 0
  /// The value is `mantissa` times ten to this.
  @usableFromInline package var exponent: Int = 0
  /// How many digits did not fit in `mantissa`.
  @usableFromInline package var droppedDigits: Int = 0
  /// What follows the number, as `Bytes.packed` gives it; 0 for nothing, a currency or a percent sign.
  @usableFromInline package var unit: UInt64 = 0
  @usableFromInline package var currency: Currency = .none
  /// Whether it had a percent sign, which `exponent` has taken in.
  package var isPercent: Bool = false
  @usableFromInline package var isInfinite: Bool = false
  /// Where the digits lie in the text.
  @usableFromInline var digits: Range<Int> = 0..<0

  @usableFromInline package static let powersOfTen: InlineArray<20, UInt64> = [
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000,
    100_000_000_000, 1_000_000_000_000, 10_000_000_000_000, 100_000_000_000_000, 1_000_000_000_000_000,
    10_000_000_000_000_000, 100_000_000_000_000_000, 1_000_000_000_000_000_000, 10_000_000_000_000_000_000,
  ]

  /// The `digits` of a number that was worked out, and so has all of them in its mantissa.
  static var notSpelled: Range<Int> { 0..<0 }

  @inlinable static var mantissaDigits: Int { 18 }

  init() {}

  /// From `inf` and its kin. Only a column of numbers takes them, since elsewhere they are words.
  init?(infinity text: Bytes) {
    guard let isNegative = Word.isNegativeInfinity(text) else { return nil }
    self.init(mantissa: 1, exponent: 0, isNegative: isNegative)
    isInfinite = true
  }

  /// Whether `mantissa` and `exponent` say all of it.
  @inlinable @inline(__always) package var isShort: Bool { droppedDigits == 0 && !isInfinite }

  /// Only for one that `isShort`.
  @inlinable @inline(__always) package var signedMantissa: Int64 {
    isNegative ? 0 &- Int64(truncatingIfNeeded: mantissa) : Int64(truncatingIfNeeded: mantissa)
  }

  /// `text` is trimmed. Plain digits with one mark, which most cells are, never reach the full parser.
  @inlinable @inline(__always) package init?(_ text: Bytes, decimal: DecimalMark) {
    let count = text.count
    guard count > 0 else { return nil }
    let start = text[0] == "-" ? 1 : 0
    if let short = ShortDigits(text.part(from: start).packed, count: count &- start, mark: decimal.byte) {
      mantissa = ShortDigits.value(of: short.digits)
      exponent = short.exponent
    } else if let plain = Self.plainDigits(in: text, from: start, mark: decimal.byte) {
      mantissa = plain.mantissa
      exponent = plain.exponent
    } else {
      var parser = NumeralParser(text: text, decimal: decimal)
      guard let parsed = parser.parse() else { return nil }
      self = parsed
      return
    }
    isNegative = start == 1
    digits = Range(uncheckedBounds: (start, count))
  }

  /// Nil unless the rest of `text` is digits that are sure to fit, with at most one mark.
  @inlinable @inline(__always)
  static func plainDigits(in text: Bytes, from start: Int, mark: UInt8) -> (mantissa: UInt64, exponent: Int)? {
    guard text.count <= mantissaDigits else { return nil }
    var mantissa: UInt64 = 0
    var markIndex: Int?
    var index = start
    while index < text.count {
      let digit = text[index].digitValue
      if digit < 10 {
        mantissa = mantissa &* 10 &+ UInt64(digit)
      } else if text[index] == mark, markIndex == nil {
        markIndex = index
      } else {
        return nil
      }
      index &+= 1
    }
    let length = text.count &- start
    guard let markIndex else { return length > 0 ? (mantissa, 0) : nil }
    return length > 1 ? (mantissa, markIndex &+ 1 &- text.count) : nil
  }

  /// Of the mantissa.
  @inlinable @inline(__always) package var digitCount: Int {
    let bitCount = 64 &- mantissa.leadingZeroBitCount
    // 1233 / 4096 is nearly the logarithm of 2.
    let estimate = (bitCount &* 1233) &>> 12
    // The sign of a difference, since a comparison becomes a branch that cannot be predicted.
    let isShorter = Int(truncatingIfNeeded: (mantissa &- Self.powersOfTen[unchecked: estimate]) &>> 63)
    return estimate &+ 1 &- isShorter
  }

  @inlinable package var approximate: Double { isNegative ? -approximateSize : approximateSize }

  @inlinable var approximateSize: Double {
    guard !isInfinite else { return .infinity }
    guard exponent.magnitude < Self.powersOfTen.count else { return Double("\(mantissa)e\(exponent)") ?? 0 }
    let power = Double(Self.powersOfTen[abs(exponent)])
    return exponent < 0 ? Double(mantissa) / power : Double(mantissa) * power
  }

  /// With every digit. `text` is what this number was read from.
  @usableFromInline package func exact(from text: Bytes) -> BigDecimal {
    guard !isInfinite else { return .infinity(isNegative: isNegative) }
    let all = withDigits(from: text) { $0.reversed().filter(\.isDigit).map(\.digitValue) }
    return BigDecimal(isNegative: isNegative, digits: all, exponent: exponent - droppedDigits)
  }

  /// They may have marks between them.
  func withDigits<Result>(from text: Bytes, _ body: (Bytes) -> Result) -> Result {
    guard digits != Self.notSpelled else { return String(mantissa).withBytes(body) }
    return body(text.part(digits.lowerBound, digits.upperBound))
  }

  /// Past eighteen digits, the product is cut.
  func multiplied(by factor: UInt64, powerOfTen: Int = 0) -> Numeral {
    var product = UInt128(mantissa) * UInt128(factor)
    var productExponent = exponent + powerOfTen
    while product >= Self.powersOfTen[Self.mantissaDigits] {
      product /= 10
      productExponent += 1
    }
    var result = Numeral(mantissa: UInt64(product), exponent: productExponent, isNegative: isNegative)
    result.currency = currency
    return result
  }
}
