import SheetBase
import SheetValues

/// A short number in a form that is quick to compare, and the group that it counts in.
struct RankedNumber: BitwiseCopyable {
  /// Added to an exponent, so that it is positive.
  private static var bias: Int { 1 << 30 }
  private static var mostDigits: Int { 18 }

  /// Exactly eighteen of them, with the number's sign; or 0.
  private let digits: Int64
  /// The biased exponent of `digits`, with the number's sign; or 0.
  private let scale: Int32
  var group: UInt32

  @inline(__always) init(_ given: Int64, exponent: Int, group: Int) {
    let addedZeros = Self.mostDigits &- Numeral(digits: given, exponent: 0).digitCount
    digits = given &* Int64(Numeral.powersOfTen[addedZeros])
    scale = Int32(truncatingIfNeeded: (exponent &- addedZeros &+ Self.bias) &* Int(given.signum()))
    self.group = UInt32(truncatingIfNeeded: group)
  }

  var exact: BigDecimal { digits == 0 ? .zero : BigDecimal(Int128(digits), exponent: Int(scale.magnitude) - Self.bias) }

  @inline(__always) static func < (left: RankedNumber, right: RankedNumber) -> Bool {
    left.key < right.key
  }

  /// It orders as the number does.
  @inline(__always) var key: Int128 { Int128(scale) &<< Int64.bitWidth &+ Int128(digits) }
}

extension UnsafeMutableBufferPointer<RankedNumber> {
  /// Moves the numbers that have these ranks to those indexes, in no order among themselves.
  func gather(ranks: Range<Int>) {
    guard let last = ranks.last else { return }
    select(rank: ranks.lowerBound, within: indices)
    select(rank: last, within: ranks.lowerBound..<count)
  }

  /// Quickselect. The pivots are scattered, so that rows in any usual order are quick.
  private func select(rank: Int, within range: Range<Int>) {
    var range = range
    var dice = UInt64(count)
    while range.count > 1 {
      dice = dice &* .goldenRatio &+ 1
      let pivot = self[range.lowerBound + Int(dice.multipliedFullWidth(by: UInt64(range.count)).high)]
      var left = range.lowerBound
      var right = range.upperBound - 1
      while left <= right {
        while self[left] < pivot { left &+= 1 }
        while pivot < self[right] { right &-= 1 }
        guard left <= right else { break }
        swapAt(left, right)
        left &+= 1
        right &-= 1
      }
      guard rank <= right || rank >= left else { return }
      range = rank <= right ? range.lowerBound..<right + 1 : left..<range.upperBound
    }
  }
}
