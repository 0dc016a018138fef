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
    if count &- start <= 8, let short = Number(shortDigits: text.part(from: start), mark: decimal.byte) {
      self = short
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

  /// Up to eight digits with at most one mark, read as one word, so that no branch depends on their length.
  @inlinable @inline(__always) init?(shortDigits text: Bytes, mark: UInt8) {
    let ones: UInt64 = 0x0101_0101_0101_0101
    guard !text.isEmpty else { return nil }
    var word = (text.packed ^ (ones &* 48)) &<< UInt64(truncatingIfNeeded: 64 &- text.count &* 8)
    let others = ((word &+ ones &* 118) | word) & (ones &* 128)
    if others != 0 {
      let place = UInt64(truncatingIfNeeded: others.trailingZeroBitCount &- 7)
      guard others & (others &- 1) == 0, UInt8(truncatingIfNeeded: word &>> place) == mark ^ 48, text.count > 1 else {
        return nil
      }
      word = (word & (~255 &<< place)) | (word & ~(UInt64.max &<< place)) &<< 8
      exponent = Int(truncatingIfNeeded: place &>> 3) &- 7
    }
    // Neighbouring digits are joined into pairs, fours and then all eight.
    word = (word &* 10 &+ word &>> 8) & 0x00FF_00FF_00FF_00FF
    word = (word &* 100 &+ word &>> 16) & 0x0000_FFFF_0000_FFFF
    mantissa = (word &* 10_000 &+ word &>> 32) & 0xFFFF_FFFF
  }

  @inlinable @inline(__always) var digitCount: Int {
    let estimate = ((64 &- mantissa.leadingZeroBitCount) &* 1233) &>> 12
    return estimate &+ (mantissa >= Self.powersOfTen[unchecked: estimate] ? 1 : 0)
  }

  /// Nine bits of magnitude over sixteen digits, either side of the key of zero.
  @inlinable @inline(__always) package var key: ValueKey {
    let zero: UInt64 = 1 << 63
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
