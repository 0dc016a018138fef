import SheetBase

/// A number as a cell spells it: `-1,234.50`, `(12 €)`, `1e-3`, `4.5%`, `12 kg`.
@usableFromInline package struct Number: Sendable {
  @usableFromInline package var isNegative: Bool = false
  /// The first 18 significant digits.
  @usableFromInline package var mantissa: UInt64 = 0
  /// The value is `mantissa` times ten to this.
  @usableFromInline package var exponent: Int = 0
  /// How many digits did not fit in `mantissa`.
  @usableFromInline package var droppedDigits: Int = 0
  /// What follows the number, as `Bytes.packed` gives it; 0 for nothing, a currency or a percent sign.
  @usableFromInline package var unit: UInt64 = 0
  /// Its currency, in the same form; 0 for none.
  @usableFromInline var currency: UInt64 = 0
  /// Where the digits lie in the text.
  @usableFromInline var digits: Range<Int> = 0..<0

  @usableFromInline static let powersOfTen: InlineArray<20, UInt64> = [
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000,
    100_000_000_000, 1_000_000_000_000, 10_000_000_000_000, 100_000_000_000_000, 1_000_000_000_000_000,
    10_000_000_000_000_000, 100_000_000_000_000_000, 1_000_000_000_000_000_000, 10_000_000_000_000_000_000,
  ]

  init() {}

  /// `text` is trimmed. Plain digits with one mark, which most cells are, never reach the full parser.
  @inlinable @inline(__always) package init?(_ text: Bytes, decimal: DecimalMark) {
    let count = text.count
    guard count > 0 else { return nil }
    let start = text[0] == "-" ? 1 : 0
    if let short = Self.shortDigits(in: text.part(from: start).packed, count: count &- start, mark: decimal.byte) {
      (mantissa, exponent) = (Self.value(ofDigits: short.digits), short.exponent)
      (isNegative, digits) = (start == 1, Range(uncheckedBounds: (start, count)))
      return
    }
    var (index, markAt, value) = (start, -1, UInt64(0))
    while index < count {
      let digit = text[index] &- 48
      if digit < 10 {
        value = value &* 10 &+ UInt64(digit)
      } else if text[index] == decimal.byte, markAt < 0 {
        markAt = index
      } else {
        break
      }
      index &+= 1
    }
    guard index == count, count <= 18, count &- start > (markAt < 0 ? 0 : 1) else {
      var parser = NumberParser(text: text, decimal: decimal)
      guard let parsed = parser.parse() else { return nil }
      self = parsed
      return
    }
    isNegative = start == 1
    mantissa = value
    exponent = markAt < 0 ? 0 : markAt &+ 1 &- count
    digits = Range(uncheckedBounds: (start, count))
  }

  /// The bits of the `key` of a sign and up to eight digits with at most one mark, which lie in a `Buffer`; else 0.
  @inlinable @inline(__always) package static func plainKey(_ text: Bytes, mark: UInt8) -> UInt64 {
    guard let first = text.first, let base = text.baseAddress else { return 0 }
    let sign = first == "-" ? 1 : 0
    let word = UnsafeRawPointer(base + sign).loadUnaligned(as: UInt64.self)
    guard let (digits, exponent) = shortDigits(in: word, count: text.count &- sign, mark: mark) else { return 0 }
    guard digits != 0 else { return zeroKey }
    let zeros = digits.trailingZeroBitCount &>> 3
    let leading = value(ofDigits: digits &>> UInt64(truncatingIfNeeded: zeros &* 8)) &* 100_000_000
    let size = UInt64(truncatingIfNeeded: exponent &+ 8 &- zeros &+ 255) &<< 54 | leading
    return sign == 1 ? zeroKey &- size : zeroKey &+ size
  }

  /// The first `count` bytes of `word` as eight digits, one to a byte, so that no branch depends on their length.
  /// Nil unless they are digits with at most one mark.
  @inlinable @inline(__always) static func shortDigits(in word: UInt64, count: Int, mark: UInt8) -> (
    digits: UInt64, exponent: Int
  )? {
    let ones: UInt64 = 0x0101_0101_0101_0101
    guard count > 0, count <= 8 else { return nil }
    let word = (word ^ (ones &* 48)) &<< UInt64(truncatingIfNeeded: 64 &- count &* 8)
    let others = ((word &+ ones &* 118) | word) & (ones &* 128)
    guard others != 0 else { return (word, 0) }
    let place = UInt64(truncatingIfNeeded: others.trailingZeroBitCount &- 7)
    guard others & (others &- 1) == 0, UInt8(truncatingIfNeeded: word &>> place) == mark ^ 48, count > 1 else {
      return nil
    }
    let digits = (word & (~255 &<< place)) | (word & ~(UInt64.max &<< place)) &<< 8
    return (digits, Int(truncatingIfNeeded: place &>> 3) &- 7)
  }

  /// Neighbouring digits are joined into pairs, fours and then all eight.
  @inlinable @inline(__always) static func value(ofDigits digits: UInt64) -> UInt64 {
    let pairs = (digits &* 2561) &>> 8 & 0x00FF_00FF_00FF_00FF
    let fours = (pairs &* 6_553_601) &>> 16 & 0x0000_FFFF_0000_FFFF
    return (fours &* 42_949_672_960_001) &>> 32
  }

  @inlinable static var zeroKey: UInt64 { 1 << 63 }

  @inlinable @inline(__always) var digitCount: Int {
    let estimate = ((64 &- mantissa.leadingZeroBitCount) &* 1233) &>> 12
    return estimate &+ (mantissa >= Self.powersOfTen[unchecked: estimate] ? 1 : 0)
  }

  /// Nine bits of magnitude over sixteen digits, either side of the key of zero.
  @inlinable @inline(__always) package var key: ValueKey {
    let zero = Self.zeroKey
    guard mantissa != 0 else { return ValueKey(bits: zero, isExact: true) }
    let count = digitCount
    let scale = exponent &+ count &+ 255
    var leading = mantissa
    var isExact = droppedDigits == 0
    if count <= 16 {
      leading &*= Self.powersOfTen[unchecked: 16 &- count]
    } else {
      let (quotient, rest) = mantissa.quotientAndRemainder(dividingBy: Self.powersOfTen[count - 16])
      (leading, isExact) = (quotient, isExact && rest == 0)
    }
    var size = UInt64(truncatingIfNeeded: scale) &<< 54 | leading
    if scale < 1 || scale > 510 { (size, isExact) = (scale < 1 ? 1 : 511 << 54, false) }
    return ValueKey(bits: isNegative ? zero &- size : zero &+ size, isExact: isExact)
  }

  @inlinable package var approximate: Double {
    let size = exponent.magnitude < 20 ? scaled : Double("\(mantissa)e\(exponent)") ?? 0
    return isNegative ? -size : size
  }

  @inlinable var scaled: Double {
    let power = Double(Self.powersOfTen[abs(exponent)])
    return exponent < 0 ? Double(mantissa) / power : Double(mantissa) * power
  }

  /// With every digit. `text` is what this number was read from.
  @usableFromInline package func exact(from text: Bytes) -> BigDecimal {
    let all = text[digits].reversed().filter(\.isDigit).map { $0 - 48 }
    return BigDecimal(isNegative: isNegative, digits: all, exponent: exponent - droppedDigits)
  }

  func appendExactKey(from text: Bytes, to key: Buffer<UInt8>) {
    guard mantissa != 0 else { return key.append(2) }
    key.append(isNegative ? 1 : 3)
    let start = key.count
    withUnsafeBytes(of: UInt32(exponent + digitCount + 1 << 30).bigEndian) { $0.forEach(key.append) }
    for digit in text[digits].drop(while: { !$0.isDigit || $0 == "0" }) where digit.isDigit { key.append(digit) }
    while key[key.count - 1] == "0" { key.count -= 1 }
    key.append(0)
    if isNegative { for index in start..<key.count { key[index] = ~key[index] } }
  }
}
