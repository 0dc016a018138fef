/// A number in the middle of a computation: `digits` times ten to the power of `exponent`.
struct FixedPoint: BitwiseCopyable {
  enum State: UInt8 {
    case empty
    case fits
    /// It has too many digits, so its `Calculator` keeps it, and `digits` says where.
    case big
  }

  var digits: Int128
  var exponent: Int32
  var state: State

  static var empty: FixedPoint { FixedPoint(0, state: .empty) }
  static var zero: FixedPoint { FixedPoint(0) }
  static var one: FixedPoint { FixedPoint(1) }

  /// All numbers of so many digits fit.
  static var mostDigits: Int { 38 }
  static let powersOfTen: [Int128] = (0..<mostDigits).reduce(into: [1]) { powers, power in
    powers.append(powers[power] * 10)
  }

  @inline(__always) init(_ digits: Int128, exponent: Int = 0, state: State = .fits) {
    self.digits = digits
    self.exponent = Int32(truncatingIfNeeded: exponent)
    self.state = state
  }

  @inline(__always) init(whole: Int) { self.init(Int128(whole)) }

  /// Most floats in files are decimals of few places. Nil for the others, whose digits have to be worked out.
  @inline(__always) init?(short float: Double) {
    // No two decimals of 15 digits read back to the same float.
    func digits(scale: Double) -> Int128? {
      let scaled = (float * scale).rounded(.toNearestOrEven)
      return scaled.magnitude < 1e15 && scaled / scale == float ? Int128(Int64(scaled)) : nil
    }
    if let hundredths = digits(scale: 1e2) {
      self.init(hundredths, exponent: -2)
    } else if let millionths = digits(scale: 1e6) {
      self.init(millionths, exponent: -6)
    } else {
      return nil
    }
  }

  @inline(__always) var isEmpty: Bool { state == .empty }

  /// Its digits with zeros added, to bring its exponent down to `lower`; nil where they would not fit.
  @inline(__always) func digits(at lower: Int32) -> Int128? {
    guard lower != exponent else { return digits }
    let zeros = Int(exponent &- lower)
    return zeros <= Self.mostDigits ? digits.product(with: Self.powersOfTen[zeros]) : nil
  }

  var digitCount: Int {
    let bitCount = UInt128.bitWidth &- digits.magnitude.leadingZeroBitCount
    // 1233 / 4096 is nearly the logarithm of 2.
    let estimate = (bitCount &* 1233) &>> 12
    return estimate &+ (digits.magnitude >= Self.powersOfTen[estimate].magnitude ? 1 : 0)
  }

  /// Without its last `count` digits, from 1 to `mostDigits`. Halves go away from zero.
  func rounded(dropping count: Int) -> FixedPoint {
    let unit = Self.powersOfTen[count]
    let kept = digits.quotient(by: unit)
    let dropped = (digits - kept * unit).magnitude
    let carry = dropped >= unit.magnitude / 2 ? digits.signum() : 0
    return FixedPoint(kept + carry, exponent: Int(exponent) + count)
  }
}

/// Most numbers fit in 64 bits, where the processor has one instruction for what is otherwise a call.
extension Int128 {
  /// Nil where it overflows.
  @inline(__always) func product(with other: Int128) -> Int128? {
    if let left = Int64(exactly: self), let right = Int64(exactly: other) { return Int128(left) &* Int128(right) }
    let (product, overflows) = multipliedReportingOverflow(by: other)
    return overflows ? nil : product
  }

  /// Cut towards zero. `divisor` is positive.
  @inline(__always) func quotient(by divisor: Int128) -> Int128 {
    guard let left = Int64(exactly: self), let right = Int64(exactly: divisor) else { return self / divisor }
    return Int128(left / right)
  }
}
