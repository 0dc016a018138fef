import SheetBase

/// Adds numbers without rounding, in machine words as long as they fit.
@usableFromInline package struct ExactSum: Sendable {
  /// How many numbers were added.
  @usableFromInline package var count: Int = 0
  /// One running total for each exponent met. Most columns have one to three.
  @usableFromInline var terms: [(exponent: Int, total: Int128)] = []
  /// The totals of the numbers that are too long for that. Like is added to like, so a huge one slows no others.
  private var longTotals: [Length: BigDecimal] = [:]

  private struct Length: Hashable {
    let exponent: Int
    let bitsOfDigitCount: Int
  }

  package init() {}

  /// `text` is what `number` was read from.
  @inlinable @inline(__always) package mutating func add(_ number: Number, from text: Bytes, times: Int = 1) {
    count += times
    guard number.droppedDigits == 0 else { return addLong(number, from: text, times: times) }
    // Under 10^18 each, 10^20 of them fit.
    let size = Int128(number.mantissa) &* Int128(times)
    add(number.isNegative ? 0 &- size : size, exponent: number.exponent)
  }

  package mutating func add(_ other: ExactSum) {
    count += other.count
    for term in other.terms { add(term.total, exponent: term.exponent) }
    longTotals.merge(other.longTotals, uniquingKeysWith: +)
  }

  package var total: BigDecimal {
    terms.reduce(longTotals.values.reduce(.zero, +)) { sum, term in
      sum + BigDecimal(term.total, exponent: term.exponent)
    }
  }

  package var mean: BigDecimal? {
    guard count > 0 else { return nil }
    return total.mean(of: count)
  }

  @usableFromInline mutating func addLong(_ number: Number, from text: Bytes, times: Int) {
    let bits = Int.bitWidth - number.droppedDigits.leadingZeroBitCount
    let length = Length(exponent: number.exponent - number.droppedDigits, bitsOfDigitCount: bits)
    longTotals[length] = (longTotals[length] ?? .zero) + number.exact(from: text).multiplied(by: times)
  }

  /// It is not counted. `value` has up to eighteen digits, or is a total of such numbers.
  @inlinable @inline(__always) package mutating func add(_ value: Int128, exponent: Int) {
    for index in terms.indices where terms[index].exponent == exponent {
      terms[index].total &+= value
      return
    }
    terms.append((exponent, value))
  }
}

extension BigDecimal {
  /// The mean of `count` numbers that have this sum.
  package func mean(of count: Int) -> BigDecimal { divided(by: count).rounded(significantDigits: 15) }
}
