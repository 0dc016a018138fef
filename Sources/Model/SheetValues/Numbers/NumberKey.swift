import SheetBase

// A number's key lies its size above or below the key of zero. A size is nine bits of scale, which says how many
// digits stand before the point, over the first sixteen digits.

extension Numeral {
  @inlinable static var zeroKey: UInt64 { 1 << 63 }
  @inlinable static var keyDigits: Int { 16 }
  @inlinable static var scaleShift: UInt64 { 54 }
  /// Added to a scale, so that it is positive for small fractions too.
  @inlinable static var scaleBias: Int { 255 }
  /// All the numbers too large for a scale of their own share this one.
  @inlinable static var overflowScale: Int { 511 }

  @inlinable @inline(__always) package var key: ValueKey {
    guard mantissa != 0 else { return ValueKey(bits: Self.zeroKey, isExact: true) }
    guard !isInfinite else {
      let size = Self.size(scale: Self.overflowScale, leading: 1)
      return ValueKey(bits: isNegative ? Self.zeroKey &- size : Self.zeroKey &+ size, isExact: true)
    }
    let count = digitCount
    var leading = mantissa
    var isExact = droppedDigits == 0
    if count <= Self.keyDigits {
      leading &*= Self.powersOfTen[unchecked: Self.keyDigits &- count]
    } else {
      let (quotient, rest) = mantissa.quotientAndRemainder(dividingBy: Self.powersOfTen[count - Self.keyDigits])
      leading = quotient
      isExact = isExact && rest == 0
    }
    let scale = exponent &+ count &+ Self.scaleBias
    var size = Self.size(scale: scale, leading: leading)
    if scale < 1 || scale >= Self.overflowScale {
      size = scale < 1 ? 1 : Self.size(scale: Self.overflowScale, leading: 0)
      isExact = false
    }
    return ValueKey(bits: isNegative ? Self.zeroKey &- size : Self.zeroKey &+ size, isExact: isExact)
  }

  /// The bits of the `key` of a sign and up to eight digits with at most one mark, which lie in a `Buffer`; else 0.
  @inlinable @inline(__always) package static func plainKey(_ text: Bytes, mark: UInt8) -> UInt64 {
    guard let first = text.first, let base = text.baseAddress else { return 0 }
    let signLength = first == "-" ? 1 : 0
    let word = UnsafeRawPointer(base + signLength).loadUnaligned(as: UInt64.self)
    guard let short = ShortDigits(word, count: text.count &- signLength, mark: mark) else { return 0 }
    guard short.digits != 0 else { return zeroKey }
    let leadingZeros = short.digits.trailingZeroBitCount &>> 3
    let firstEight = ShortDigits.value(of: short.digits &>> UInt64(truncatingIfNeeded: leadingZeros &* 8))
    let scale = short.exponent &+ 8 &- leadingZeros &+ scaleBias
    let size = size(scale: scale, leading: firstEight &* 100_000_000)
    return signLength == 1 ? zeroKey &- size : zeroKey &+ size
  }

  @inlinable @inline(__always) static func size(scale: Int, leading: UInt64) -> UInt64 {
    (UInt64(truncatingIfNeeded: scale) &<< scaleShift) | leading
  }

  private enum Sign: UInt8 {
    case negative = 1
    case zero, positive
  }

  /// The sign, the scale, every significant digit, and a zero to end them.
  package func appendExactKey(from text: Bytes, to key: Buffer<UInt8>) {
    guard mantissa != 0 else { return key.append(Sign.zero.rawValue) }
    let sign: Sign = isNegative ? .negative : .positive
    key.append(sign.rawValue)
    let start = key.count
    let bias = 1 << 30
    let scale = isInfinite ? UInt32.max : UInt32(exponent + digitCount + bias)
    withUnsafeBytes(of: scale.bigEndian) {
      key.append($0.assumingMemoryBound(to: UInt8.self))
    }
    withDigits(from: text) { spelled in
      let significant = spelled.drop { !$0.isDigit || $0 == "0" }
      for digit in significant where digit.isDigit { key.append(digit) }
    }
    while key[key.count - 1] == "0" { key.count -= 1 }
    key.append(0)
    guard isNegative else { return }
    // The larger of two negative sizes comes first.
    for index in start..<key.count { key[index] = ~key[index] }
  }
}
