import SheetBase

extension Buffer where Element == UInt8 {
  @inline(__always) func append(ascii scalar: Unicode.Scalar) { append(UInt8(ascii: scalar)) }

  /// `value` is not negative. Zeros pad it to `digits`.
  func append(decimal value: Int, digits: Int = 1) {
    if value >= 10 || digits > 1 { append(decimal: value / 10, digits: digits - 1) }
    append(UInt8(digit: UInt8(value % 10)))
  }
}
