import SheetTable
import SheetValues

extension EvaluatorBuilder {
  func arithmetic(_ left: Expression, _ sign: Expression.Arithmetic, _ right: Expression) throws -> Evaluation {
    switch try checker.kinds(of: left, sign, right) {
    case (.date, .date): .numbers(try days(from: right, to: left))
    case (.date, _): .dates(try shifted(left, by: right, isBackwards: sign == .minus))
    case (_, .date): .dates(try shifted(right, by: left, isBackwards: false))
    default: .numbers(arithmetic(try numbers(of: left), sign, try numbers(of: right)))
    }
  }

  /// Each sign has a loop of its own, since `combine` makes a call for each row.
  private func arithmetic(
    _ left: @escaping Evaluator<Number>, _ sign: Expression.Arithmetic, _ right: @escaping Evaluator<Number>
  ) -> Evaluator<Number> {
    { [calculator] block, misfits in
      let lefts = try left(block, &misfits)
      let rights = try right(block, &misfits)
      let count = lefts.count
      return switch sign {
      case .plus: try Array(count: count) { try calculator.sum(lefts[$0], rights[$0]) }
      case .minus: try Array(count: count) { try calculator.difference(lefts[$0], rights[$0]) }
      case .times: try Array(count: count) { try calculator.product(lefts[$0], rights[$0]) }
      case .over: try Array(count: count) { try calculator.quotient(lefts[$0], rights[$0]) }
      case .remainder: try Array(count: count) { try calculator.remainder(lefts[$0], rights[$0]) }
      }
    }
  }

  /// With a fraction, where they have times of day.
  private func days(from start: Expression, to end: Expression) throws -> Evaluator<Number> {
    combine(try dates(of: end), try dates(of: start)) { [calculator] end, start in
      guard let end, let start, end.hasDate == start.hasDate else { return .empty }
      guard !end.isInfinite, !start.isInfinite else {
        return end == start ? .empty : try calculator.number(.infinity(isNegative: end.seconds < start.seconds))
      }
      guard end.hasTime || start.hasTime else { return Number(whole: end.day - start.day) }
      let fraction = Number(Int128(end.nanoseconds - start.nanoseconds), exponent: -Moment.fractionDigits)
      let seconds = try calculator.sum(Number(whole: end.seconds - start.seconds), fraction)
      return try calculator.quotient(seconds, Number(whole: Moment.secondsPerDay))
    }
  }

  /// To the nearest millisecond, so that a difference of 15 digits leads back to where it came from.
  private func shifted(_ date: Expression, by amount: Expression, isBackwards: Bool) throws -> Evaluator<Moment?> {
    // Any number that is no duration is days.
    let isInSeconds = try checker.type(of: amount)?.unit == .seconds
    let milliseconds = 1000 * (isInSeconds ? 1 : Moment.secondsPerDay)
    let unit = Number(whole: isBackwards ? -milliseconds : milliseconds)
    let zone = checker.types.zone
    return combine(try dates(of: date), try numbers(of: amount)) { [calculator] moment, amount in
      let shift = try calculator.integer(calculator.rounded(calculator.product(amount, unit), places: .zero))
      return shift.flatMap { moment?.adding(milliseconds: $0) }.map { zone?.showing($0) ?? $0 }
    }
  }
}
