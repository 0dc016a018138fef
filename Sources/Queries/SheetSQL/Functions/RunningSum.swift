import SheetBase
import SheetSQLite
import SheetValues

/// The sum of one group or window. Each float counts as the decimal that it is spelled as, so nothing is rounded.
final class RunningSum: GroupState {
  enum Function { case sum, total, mean }

  private let function: Function
  private let longNumbers: LongNumbers
  private let sums: ExactSums = ExactSums()
  private var floatCount: Int = 0
  /// Those floats that were never short decimals, such as `0.1 * 3` of SQLite's own arithmetic.
  private var noisyCount: Int = 0
  private lazy var spelling: Buffer<UInt8> = Buffer()

  init(_ function: Function, longNumbers: LongNumbers) {
    self.function = function
    self.longNumbers = longNumbers
  }

  /// A text that is no number is passed over, as NULL is.
  func add(_ call: FunctionCall, times: Int) {
    let value = call[0]
    switch value.convertToNumber() {
    case .integer: sums.add(value.integer, exponent: 0, times: times)
    case .float: add(value.float, times: times)
    case .text, .blob, .null: break
    }
  }

  func giveResult(to call: FunctionCall) {
    guard sums.count() > 0 else { return call.give(number: function == .total ? .float(0) : .null) }
    guard var total = function == .mean ? sums.mean() : sums.sum() else { return }
    if noisyCount > 0 { total = total.rounded(significantDigits: Number.quotientDigits) }
    let value = SQLValue(total, keepingDigitsIn: longNumbers)
    call.give(number: function == .sum && floatCount == 0 ? value : value.floating)
  }

  private func add(_ float: Double, times: Int) {
    floatCount += times
    let long = longNumbers.spelling(of: float)
    if long == nil, let (digits, exponent) = float.shortDecimal {
      return sums.add(digits, exponent: exponent, times: times)
    }
    spelling.count = 0
    if let long { spelling.append(long) } else { spelling.append(float: float) }
    guard let number = ValueType.number.number(spelling.contents) else { return }
    if long == nil { noisyCount += times }
    sums.add(number, from: spelling.contents, times: times)
  }
}
