import SheetBase
import SheetSQLite
import SheetValues

/// The sum of one group or window. Each float counts as the decimal that it is spelled as, so nothing is rounded.
final class RunningSum {
  enum Function { case sum, total, mean }

  /// The digits that are left of a sum that has a computed float in it, such as `0.1 * 3`. The rest are noise.
  private static let trustedDigits: Int = 15

  private let longNumbers: LongNumbers
  private let sums: ExactSums = ExactSums()
  private var floatCount: Int = 0
  private var noisyCount: Int = 0
  private lazy var spelling: Buffer<UInt8> = Buffer()

  init(longNumbers: LongNumbers) { self.longNumbers = longNumbers }

  /// `times` is -1 for a value that leaves a window. A text that is no number is passed over, as NULL is.
  func add(_ value: ValueReference, times: Int) {
    switch value.convertToNumber() {
    case .integer: sums.add(value.integer, exponent: 0, times: times)
    case .float: add(value.float, times: times)
    case .text, .blob, .null: break
    }
  }

  func result(_ function: Function) -> SQLValue {
    guard sums.count() > 0 else { return function == .total ? .float(0) : .null }
    guard var total = function == .mean ? sums.mean() : sums.sum() else { return .null }
    if noisyCount > 0 { total = total.rounded(significantDigits: Self.trustedDigits) }
    let value = SQLValue(total, keepingDigitsIn: longNumbers)
    return function == .sum && floatCount == 0 ? value : value.floating
  }

  private func add(_ float: Double, times: Int) {
    floatCount += times
    spelling.count = 0
    let long = longNumbers.spelling(of: float)
    if let long { spelling.append(long) } else { spelling.append(float: float) }
    guard let number = ValueType.number.number(spelling.contents) else { return }
    if long == nil, number.mantissa >= SQLValue.firstLongMantissa { noisyCount += times }
    sums.add(number, from: spelling.contents, times: times)
  }
}
