/// The standard deviations of some groups of numbers. The sums behind them are exact, so that large numbers which lie
/// close together lose nothing. One thread at a time may add to it.
package final class ExactDeviations {
  private let sums: ExactSums
  private let squares: ExactSums

  package init(groupCount: Int = 1) {
    sums = ExactSums(groupCount: groupCount)
    squares = ExactSums(groupCount: groupCount)
  }

  package var groupCount: Int { sums.groupCount }
  package var byteCount: Int { sums.byteCount + squares.byteCount }

  package func grow(to groupCount: Int) {
    sums.grow(to: groupCount)
    squares.grow(to: groupCount)
  }

  package func add(_ digits: Int64, exponent: Int, times: Int = 1, to group: Int = 0) {
    sums.add(digits, exponent: exponent, times: times, to: group)
    let (square, overflows) = digits.multipliedReportingOverflow(by: digits)
    guard overflows else { return squares.add(square, exponent: 2 * exponent, times: times, to: group) }
    // A number of 18 digits is two halves of nine, whose products fit.
    let halfDigits = 9
    let (high, low) = digits.quotientAndRemainder(dividingBy: Int64(Numeral.powersOfTen[halfDigits]))
    squares.add(high * high, exponent: 2 * (exponent + halfDigits), times: times, to: group)
    squares.add(2 * high * low, exponent: 2 * exponent + halfDigits, times: times, to: group)
    squares.add(low * low, exponent: 2 * exponent, times: times, to: group)
  }

  package func add(_ number: BigDecimal, times: Int = 1, to group: Int = 0) {
    sums.add(number, times: times, to: group)
    if !number.isInfinite { squares.add(number * number, times: times, to: group) }
  }

  package func add(group otherGroup: Int, of other: ExactDeviations, to group: Int) {
    sums.add(group: otherGroup, of: other.sums, to: group)
    squares.add(group: otherGroup, of: other.squares, to: group)
  }

  /// That of a sample, to 15 significant digits. Nil for fewer than two numbers, and where one is infinite.
  package func deviation(of group: Int = 0) -> BigDecimal? {
    let count = sums.count(of: group)
    guard count > 1, let sum = sums.sum(of: group), !sum.isInfinite, let squared = squares.sum(of: group) else {
      return nil
    }
    let spread = squared.multiplied(by: count) - sum * sum
    // A square may be beyond the range of a float, though its root is not.
    let shift =
      abs(spread.exponent) > 200 || !spread.approximate.isFinite ? (spread.digits.count + spread.exponent) / 2 : 0
    let variance = spread.shifted(by: -2 * shift).approximate / (Double(count) * Double(count - 1))
    return BigDecimal(variance.squareRoot())?.rounded(significantDigits: Number.quotientDigits).shifted(by: shift)
  }
}
