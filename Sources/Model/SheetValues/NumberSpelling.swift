import SheetBase

/// How numbers that a file stores in binary are written as text.
extension Buffer where Element == UInt8 {
  /// With zeros before them, where they are too few.
  package func append(digits value: UInt64, atLeast least: Int = 1) {
    let length = Swift.max(least, Number(mantissa: value, exponent: 0, isNegative: false).digitCount)
    reserve(count + length)
    let target = base + count
    var rest = value
    for place in (0..<length).reversed() {
      target[place] = UInt8(digit: UInt8(truncatingIfNeeded: rest % 10))
      rest /= 10
    }
    count += length
  }

  /// `value` divided by ten to the power of `places`, with all of those places.
  package func append(decimal value: Int64, places: Int) {
    if value < 0 { append(UInt8(ascii: "-")) }
    append(digits: value.magnitude, atLeast: places + 1)
    guard places > 0 else { return }
    append(UInt8(ascii: "."))
    let point = base + count - 1 - places
    for place in (0..<places).reversed() { point[place &+ 1] = point[place] }
    point.pointee = UInt8(ascii: ".")
  }

  /// The fewest digits that read back to `value`.
  @_specialize(where Value == Double) @_specialize(where Value == Float)
  package func append<Value: BinaryFloatingPoint & LosslessStringConvertible>(float value: Value) {
    if appendIfShort(value) { return }
    if value.isNaN { return append("NaN") }
    if value.isInfinite { return append(value < 0 ? "-Infinity" : "Infinity") }
    append(String(value))
    let endsInPointZero = count >= 2 && self[count - 2] == "." && self[count - 1] == "0"
    if endsInPointZero { count -= 2 }
  }

  /// Most floats were once short decimals. No two decimals of so few digits read back to the same float.
  @inline(__always) private func appendIfShort<Value: BinaryFloatingPoint>(_ value: Value) -> Bool {
    // Three tenths is just under the logarithm of 2.
    let safeDigits = Value.significandBitCount * 3 / 10
    let limit = Double(Number.powersOfTen[safeDigits])
    let mostPlaces = 4
    for places in 0...mostPlaces {
      let power = Double(Number.powersOfTen[places])
      let scaled = (Double(value) * power).rounded(.toNearestOrEven)
      guard scaled.magnitude < limit else { return false }
      guard scaled != 0, Value(scaled / power) == value else { continue }
      append(decimal: Int64(scaled), places: places)
      return true
    }
    return false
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

  /// The same for each of `values`. Within this module, the powers of ten are had without a call.
  package static func writePlainKeys(
    ofDecimals values: UnsafeBufferPointer<Int64>, places: Int, to keys: UnsafeMutablePointer<UInt64>
  ) {
    for row in values.indices { keys[row] = plainKey(decimal: values[row], places: places) }
  }

  /// As `plainKey`. A float that a decimal of 15 digits reads back to is spelled as that decimal, so it has its key.
  @inlinable @inline(__always) package static func plainKey(float value: Double) -> UInt64 {
    let millionths = (value * 1e6).rounded(.toNearestOrEven)
    guard millionths.magnitude < 1e15, millionths / 1e6 == value else { return 0 }
    return plainKey(decimal: Int64(millionths), places: 6)
  }

  @inlinable package init(mantissa: UInt64, exponent: Int, isNegative: Bool) {
    self.mantissa = mantissa
    self.exponent = exponent
    self.isNegative = isNegative
  }
}
