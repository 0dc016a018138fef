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

  private func days(from start: Expression, to end: Expression) throws -> Evaluator<Number> {
    combine(try dates(of: end), try dates(of: start)) { [calculator] end, start in
      guard let end, let start else { return .empty }
      return try calculator.days(from: start, to: end)
    }
  }

  private func shifted(_ date: Expression, by amount: Expression, isBackwards: Bool) throws -> Evaluator<Moment?> {
    let isInSeconds = try checker.type(of: amount)?.unit == .seconds
    let zone = checker.types.zone
    return combine(try dates(of: date), try numbers(of: amount)) { [calculator] moment, amount in
      let shifted = try moment.flatMap {
        try calculator.shift($0, by: amount, isInSeconds: isInSeconds, isBackwards: isBackwards)
      }
      return shifted.map { zone?.showing($0) ?? $0 }
    }
  }
}
