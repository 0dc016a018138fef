import SheetBase

/// Adds numbers without rounding, in machine words as long as they fit.
@usableFromInline package struct ExactSum: Sendable {
  /// How many numbers were added.
  @usableFromInline package var count: Int = 0
  /// One running total for each exponent met. Most columns have one to three.
  @usableFromInline var terms: [(exponent: Int, total: Int128)] = []
  @usableFromInline var overflow: BigDecimal?

  package init() {}

  /// `text` is what `number` was read from.
  @inlinable @inline(__always) package mutating func add(_ number: Number, from text: Bytes, times: Int = 1) {
    count += times
    guard number.droppedDigits == 0 else {
      overflow = (overflow ?? .zero) + number.exact(from: text).multiplied(by: times)
      return
    }
    // Under 10^18 each, 10^20 of them fit.
    let size = Int128(number.mantissa) &* Int128(times)
    add(number.isNegative ? 0 &- size : size, exponent: number.exponent)
  }

  package mutating func add(_ other: ExactSum) {
    count += other.count
    for term in other.terms { add(term.total, exponent: term.exponent) }
    if let more = other.overflow { overflow = (overflow ?? .zero) + more }
  }

  package var total: BigDecimal {
    terms.reduce(overflow ?? .zero) { sum, term in sum + BigDecimal(term.total, exponent: term.exponent) }
  }

  package var mean: BigDecimal? {
    guard count > 0 else { return nil }
    return total.divided(by: count).rounded(significantDigits: 15)
  }

  @inlinable @inline(__always) mutating func add(_ value: Int128, exponent: Int) {
    for index in terms.indices where terms[index].exponent == exponent {
      terms[index].total &+= value
      return
    }
    terms.append((exponent, value))
  }
}
