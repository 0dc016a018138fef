import SheetBase
import SheetPlatform
import SheetSQLite
import SheetValues

/// The function that `+ - * /` become. Decimals stay exact and dates count in days, as in an expression.
///
/// Its first argument has a sign for each of the others: `=` for the first, and `s` before it for one that is in seconds.
final class ExactArithmetic {
  private enum Operand {
    case number(Number)
    /// One that was never a short decimal.
    case float(Double)
    case moment(Moment)
    case empty
  }

  static let name: String = "sheetview_compute"

  private let calculator: Calculator = Calculator()
  private let longNumbers: LongNumbers
  private let zone: TimeZone?
  private var hasLongOperand: Bool = false

  init(longNumbers: LongNumbers, zone: TimeZone?) {
    self.longNumbers = longNumbers
    self.zone = zone
  }

  func compute(_ call: FunctionCall) throws {
    guard call.count > 1 else { return }
    calculator.reset()
    hasLongOperand = false
    var signs = call[0].text[...]
    var result = Operand.empty
    var isResultSeconds = false
    for index in 1..<call.count {
      let isSeconds = signs.first == "s"
      guard let sign = signs.dropFirst(isSeconds ? 1 : 0).first else { return }
      signs = signs.dropFirst(isSeconds ? 2 : 1)
      let next = try operand(call[index])
      let isShiftInSeconds = isSeconds || isResultSeconds
      result = sign == "=" ? next : try combine(result, Unicode.Scalar(sign), next, isInSeconds: isShiftInSeconds)
      isResultSeconds = isSeconds && sign == "="
    }
    give(result, to: call)
  }

  private func operand(_ value: ValueReference) throws -> Operand {
    switch value.convertToNumber() {
    case .null: return .empty
    case .integer: return .number(Number(Int128(value.integer)))
    case .float: return try operand(value.float)
    case .text, .blob:
      if let moment = Moment(iso: value.text) { return .moment(moment) }
      // SQLite reads the digits that a text starts with, and takes one with none for 0.
      let startsAsNumber = value.text.first { !$0.isPlusOrMinus && $0 != "." && !$0.isBlank }?.isDigit ?? false
      return startsAsNumber ? try operand(value.float) : .empty
    }
  }

  private func operand(_ float: Double) throws -> Operand {
    if let long = longNumbers.spelling(of: float).flatMap(BigDecimal.init(plain:)) {
      hasLongOperand = true
      return .number(try calculator.number(long))
    }
    return float.shortDecimal.map { .number(Number(Int128($0.digits), exponent: $0.exponent)) } ?? .float(float)
  }

  private func combine(_ left: Operand, _ sign: Unicode.Scalar, _ right: Operand, isInSeconds: Bool) throws -> Operand {
    switch (left, sign, right) {
    case (.empty, _, _), (_, _, .empty): return .empty
    case (.number(let one), "+", .number(let other)): return .number(try calculator.sum(one, other))
    case (.number(let one), "-", .number(let other)): return .number(try calculator.difference(one, other))
    case (.number(let one), "*", .number(let other)): return .number(try calculator.product(one, other))
    case (.number(let one), "/", .number(let other)): return try quotient(one, other)
    case (.moment(let end), "-", .moment(let start)):
      let days = try calculator.days(from: start, to: end)
      return days.isEmpty ? .empty : .number(days)
    case (.moment, _, .moment), (.moment, "*", _), (.moment, "/", _): break
    case (.moment(let moment), _, let amount), (let amount, "+", .moment(let moment)):
      let exact = try BigDecimal(float(of: amount)).map(calculator.number) ?? .empty
      let shifted = try calculator.shift(moment, by: exact, isInSeconds: isInSeconds, isBackwards: sign == "-")
      return shifted.map { .moment(zone?.showing($0) ?? $0) } ?? .empty
    case (_, _, .moment): break
    default: return combine(floats: float(of: left), sign, float(of: right))
    }
    throw Failure("a date can only be moved by some days, or taken from another date; julianday(x) makes it a number")
  }

  private func combine(floats left: Double, _ sign: Unicode.Scalar, _ right: Double) -> Operand {
    switch sign {
    case "+": .float(left + right)
    case "-": .float(left - right)
    case "*": .float(left * right)
    default: right == 0 ? .empty : .float(left / right)
    }
  }

  /// Whole numbers are divided, so that 0.3 / 0.1 is 3.
  private func quotient(_ left: Number, _ right: Number) throws -> Operand {
    let exponent = min(left.exponent, right.exponent)
    guard left.state == .fits, right.state == .fits, let dividend = left.digits(at: exponent),
      let divisor = right.digits(at: exponent), dividend != .min
    else { return combine(floats: float(of: .number(left)), "/", float(of: .number(right))) }
    guard divisor != 0 else { return .empty }
    guard !dividend.isMultiple(of: divisor) else { return .number(Number(dividend / divisor)) }
    return try operand(Double(dividend) / Double(divisor))
  }

  private func float(of operand: Operand) -> Double {
    switch operand {
    case .number(let number): SQLValue(number)?.asFloat ?? calculator.exact(number).approximate
    case .float(let float): float
    case .moment, .empty: .nan
    }
  }

  private func give(_ result: Operand, to call: FunctionCall) {
    switch result {
    case .empty: break
    case .float(let float): call.give(float)
    case .moment(let moment): moment.inSQL.withBytes(call.give(text:))
    case .number(let number):
      if let short = SQLValue(number) { return call.give(number: short) }
      let exact = calculator.exact(number)
      // The many places of a product are worth no more than a float.
      guard hasLongOperand || exact.withoutTrailingZeros.places == 0 else { return call.give(exact.approximate) }
      call.give(number: SQLValue(exact, keepingDigitsIn: longNumbers))
    }
  }
}

extension Double {
  /// The decimal that it was once, if that is short. It keeps one place, and so stays a float.
  var shortDecimal: (digits: Int64, exponent: Int)? {
    if let hundredths = digits(scaledBy: 1e2) { return (hundredths, -2) }
    guard var digits = digits(scaledBy: 1e6) else { return nil }
    var exponent = -6
    while exponent < -1, digits.isMultiple(of: 10) {
      digits /= 10
      exponent += 1
    }
    return (digits, exponent)
  }
}
