import SheetBase

/// How numbers that a file stores in binary are written as text.
extension Buffer where Element == UInt8 {
  /// With zeros before them, where they are too few.
  package func append(digits value: UInt64, atLeast least: Int = 1) {
    let length = Swift.max(least, Numeral(mantissa: value, exponent: 0, isNegative: false).digitCount)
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

  @inline(__always) private func appendIfShort(_ value: some BinaryFloatingPoint) -> Bool {
    let mostPlaces = 4
    for places in 0...mostPlaces {
      guard let digits = value.digits(scaledBy: Double(Numeral.powersOfTen[places])), digits != 0 else { continue }
      append(decimal: digits, places: places)
      return true
    }
    return false
  }
}

extension BinaryFloatingPoint {
  /// Most floats were once short decimals. This is that decimal times `scale`, which is a power of ten, if that is
  /// whole and has so few digits that no other such decimal reads back to the same float.
  @inlinable @inline(__always) package func digits(scaledBy scale: Double) -> Int64? {
    // A float this large has no fraction, so adding it rounds a smaller one. `rounded` would be a call.
    let roundingBias = 0x1.8p52
    let scaled = (Double(self) * scale + roundingBias) - roundingBias
    let limit = Self.significandBitCount < Double.significandBitCount ? 1e6 : 1e15
    guard scaled.magnitude < limit, Self(scaled / scale) == self else { return nil }
    return Int64(scaled)
  }
}

extension Numeral {
  /// Writes the bits of the key of each of `digits` at its exponent, or 0 where that is inexact or the exponent is under
  /// `leastExponent`. Within this module, the powers of ten are had without a call.
  package static func writeKeys(
    ofDigits digits: UnsafeBufferPointer<Int64>, exponents: UnsafePointer<Int64>, leastExponent: Int64,
    to keys: UnsafeMutablePointer<UInt64>
  ) {
    for (row, value) in digits.enumerated() {
      let key = Numeral(digits: value, exponent: Int(exponents[row])).key
      keys[row] = exponents[row] >= leastExponent && key.isExact ? key.bits : 0
    }
  }

  @inlinable @inline(__always) package init(digits: Int64, exponent: Int) {
    self.init(mantissa: digits.magnitude, exponent: exponent, isNegative: digits < 0)
  }

  /// A truth counts as 1, so that its mean is a share.
  package init(_ truth: Bool) { self.init(digits: truth ? 1 : 0, exponent: 0) }

  @inlinable package init(mantissa: UInt64, exponent: Int, isNegative: Bool) {
    self.mantissa = mantissa
    self.exponent = exponent
    self.isNegative = isNegative
  }
}
