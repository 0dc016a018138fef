import SheetBase
import SheetTable
import SheetValues

extension EvaluatorBuilder {
  func dates(of expression: Expression) throws -> Evaluator<Moment?> {
    switch expression.form {
    case .column(let column):
      return dates(in: tests.operand(column, as: .date))
    case .literal(let text, _):
      return constant(Moment(literal: text))
    case .arithmetic(let left, let sign, let right):
      let isDateFirst = try checker.kinds(of: left, sign, right).left == .date
      return try shifted(isDateFirst ? left : right, by: isDateFirst ? right : left, isBackwards: sign == .minus)
    case .call(let function, let arguments) where function.choosesAmongValues:
      return try choice(by: function, arguments, dates(of:)) { $0 == nil }
    case .call(.bin, let arguments):
      let period = try checker.period(namedBy: arguments[1]) ?? .day
      return map(try dates(of: arguments[0])) { $0?.start(of: period) }
    default:
      preconditionFailure("another type has passed for a date")
    }
  }

  /// With a fraction, where they have times of day.
  func days(from start: Expression, to end: Expression) throws -> Evaluator<FixedPoint> {
    combine(try dates(of: end), try dates(of: start)) { [calculator] end, start in
      guard let end, let start, end.hasDate == start.hasDate else { return .empty }
      guard end.hasTime || start.hasTime else { return FixedPoint(whole: end.day - start.day) }
      let nanoseconds = FixedPoint(whole: end.nanoseconds - start.nanoseconds).digits
      let seconds = try calculator.sum(
        FixedPoint(whole: end.seconds - start.seconds), FixedPoint(nanoseconds, exponent: -Moment.fractionDigits))
      return try calculator.quotient(seconds, FixedPoint(whole: Moment.secondsPerDay))
    }
  }

  /// To the nearest millisecond, so that a difference of 15 digits leads back to where it came from.
  private func shifted(_ date: Expression, by amount: Expression, isBackwards: Bool) throws -> Evaluator<Moment?> {
    // A column of lengths of time is read in seconds, and any other number is days.
    let isInSeconds = amount.column.map { checker.types[$0].measure == .duration } ?? false
    let milliseconds = 1000 * (isInSeconds ? 1 : Moment.secondsPerDay)
    let unit = FixedPoint(whole: isBackwards ? -milliseconds : milliseconds)
    return combine(try dates(of: date), try numbers(of: amount)) { [calculator] moment, amount in
      let shift = try calculator.integer(calculator.rounded(calculator.product(amount, unit), places: .zero))
      return shift.flatMap { moment?.adding(milliseconds: $0) }
    }
  }

  private func dates(in operand: Operand) -> Evaluator<Moment?> {
    { block, misfits in
      let type = operand.type
      var moments = [Moment?](repeating: nil, count: block.count)
      block.forEachCell(in: operand.column.index, usesValues: true) { row, cell in
        let text = cell.trimmed
        guard let moment = type.moment(text) else { return operand.noteMisfit(text, in: &misfits) }
        moments[row] = moment
      }
      return moments
    }
  }
}

extension Moment {
  init?(literal: String) {
    guard let moment = literal.withBytes({ Moment($0.trimmed, order: .ymd) }) else { return nil }
    self = moment
  }
}
