import SheetBase
import SheetSQLite
import SheetValues

/// The sum of one group or window. Each float counts as the decimal that it is spelled as, so nothing is rounded.
final class RunningSum {
  enum Figure { case sum, total, mean }

  /// The digits that are left of a sum that has a computed float in it, such as `0.1 * 3`. The rest are noise.
  private static let trustedDigits: Int = 15

  private let longNumbers: LongNumbers
  private var integers: Int128 = 0
  private var integerCount: Int = 0
  private var decimals: ExactSum = ExactSum()
  private var floatCount: Int = 0
  private var noisyCount: Int = 0
  private var positiveInfinities: Int = 0
  private var negativeInfinities: Int = 0
  private lazy var spelling: Buffer<UInt8> = Buffer()

  init(longNumbers: LongNumbers) { self.longNumbers = longNumbers }

  /// `times` is -1 for a value that leaves a window. A text that is no number is passed over, as NULL is.
  func add(_ value: ValueReference, times: Int) {
    switch value.convertToNumber() {
    case .integer:
      integers += Int128(value.integer) * Int128(times)
      integerCount += times
    case .float: add(value.float, times: times)
    case .text, .blob, .null: break
    }
  }

  func result(_ figure: Figure) -> SQLValue {
    let count = integerCount + floatCount
    guard count > 0 else { return figure == .total ? .float(0) : .null }
    if let infinite = infiniteResult { return infinite }
    let isWhole = figure == .sum && floatCount == 0
    if isWhole, let small = Int64(exactly: integers) { return .integer(small) }
    var total = decimals.total + BigDecimal(integers, exponent: 0)
    if figure == .mean { total = total.divided(by: count) }
    if figure == .mean || noisyCount > 0 { total = total.rounded(significantDigits: Self.trustedDigits) }
    return SQLValue(total, keepingDigitsIn: longNumbers).floating
  }

  private var infiniteResult: SQLValue? {
    switch (positiveInfinities > 0, negativeInfinities > 0) {
    case (true, true): .null
    case (true, false): .float(.infinity)
    case (false, true): .float(-.infinity)
    case (false, false): nil
    }
  }

  private func add(_ float: Double, times: Int) {
    floatCount += times
    if float == .infinity { positiveInfinities += times }
    if float == -.infinity { negativeInfinities += times }
    spelling.count = 0
    let long = longNumbers.spelling(of: float)
    if let long { spelling.append(long) } else { spelling.append(float: float) }
    guard var number = Number(spelling.contents, decimal: .point) else { return }
    if long == nil, number.mantissa >= SQLValue.firstLongMantissa { noisyCount += times }
    if times < 0 { number.isNegative.toggle() }
    decimals.add(number, from: spelling.contents)
  }
}
