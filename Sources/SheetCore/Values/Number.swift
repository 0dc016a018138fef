/// A number as a cell spells it: `-1,234.50`, `(12 €)`, `1e-3`, `4.5%`, `12 kg`.
package struct Number: Sendable {
  package var isNegative: Bool = false
  /// The first 18 significant digits.
  package var mantissa: UInt64 = 0
  /// The value is `mantissa` times ten to this.
  package var exponent: Int = 0
  /// How many digits did not fit in `mantissa`.
  package var droppedDigits: Int = 0
  /// What follows the number, as `Bytes.packed` gives it; 0 for nothing, a currency or a percent sign.
  package var unit: UInt64 = 0
  /// Where the digits lie in the text.
  var digits: Range<Int> = 0..<0

  static let powersOfTen: InlineArray<20, UInt64> = [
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
  package func exact(from text: Bytes) -> BigDecimal {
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
