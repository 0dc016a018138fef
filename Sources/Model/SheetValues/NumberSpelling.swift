import SheetBase

/// How numbers that a file stores in binary are written as text.
extension Buffer where Element == UInt8 {
  /// `value` divided by ten to the power of `places`, with all of those places.
  package func append(decimal value: Int64, places: Int) {
    if value < 0 { append(UInt8(ascii: "-")) }
    let start = count
    var rest = value.magnitude
    var digits = 0
    repeat {
      if digits == places, places > 0 { append(UInt8(ascii: ".")) }
      append(UInt8(ascii: "0") + UInt8(rest % 10))
      rest /= 10
      digits += 1
    } while rest > 0 || digits <= places
    var written = UnsafeMutableBufferPointer(start: base + start, count: count - start)
    written.reverse()
  }

  /// The fewest digits that read back to `value`.
  package func append(float value: some BinaryFloatingPoint & LosslessStringConvertible) {
    if value.isNaN { return append("NaN") }
    if value.isInfinite { return append(value < 0 ? "-Infinity" : "Infinity") }
    let shortest = String(value)
    append(shortest.hasSuffix(".0") ? String(shortest.dropLast(2)) : shortest)
  }
}

extension Number {
  /// Numbers of more digits than this may have no exact key.
  @inlinable static var exactKeyLimit: UInt64 { 10_000_000_000_000_000 }

  /// As `plainKey`, for `value` divided by ten to the power of `places`.
  @inlinable @inline(__always) package static func plainKey(decimal value: Int64, places: Int) -> UInt64 {
    guard value.magnitude < exactKeyLimit else { return 0 }
    return Number(mantissa: value.magnitude, exponent: 0 &- places, isNegative: value < 0).key.bits
  }

  /// As `plainKey`. A float that a decimal of 15 digits reads back to is spelled as that decimal, so it has its key.
  @inlinable @inline(__always) package static func plainKey(float value: Double) -> UInt64 {
    let millionths = (value * 1e6).rounded(.toNearestOrEven)
    guard millionths.magnitude < 1e15, millionths / 1e6 == value else { return 0 }
    return plainKey(decimal: Int64(millionths), places: 6)
  }

  @inlinable init(mantissa: UInt64, exponent: Int, isNegative: Bool) {
    self.mantissa = mantissa
    self.exponent = exponent
    self.isNegative = isNegative
  }
}
