import SheetBase
import SheetTable
import SheetText
import SheetValues

extension EvaluatorBuilder {
  func numbers(of expression: Expression) throws -> Evaluator<FixedPoint> {
    switch expression.form {
    case .column(let column):
      return numbers(in: tests.operand(column, as: .number))
    case .literal(let text, _):
      return try number(spelled: text, in: expression)
    case .negative(let operand):
      return map(try numbers(of: operand)) { [calculator] in try calculator.negative($0) }
    case .arithmetic(let left, let sign, let right):
      let isBetweenDates = try checker.kinds(of: left, sign, right).left == .date
      return isBetweenDates
        ? try days(from: right, to: left) : arithmetic(try numbers(of: left), sign, try numbers(of: right))
    case .call(let function, let arguments):
      return try numbers(ofCallTo: function, arguments)
    case .all, .any, .not, .isEmpty, .compare, .among, .holds:
      preconditionFailure("a test has passed for a number")
    }
  }

  private func number(spelled text: String, in expression: Expression) throws -> Evaluator<FixedPoint> {
    guard !text.isEmpty else { return constant(.empty) }
    // It is read again for each block, since the calculator forgets a long one.
    let read = { [calculator] in text.withBytes { calculator.read($0, as: .number) } }
    guard read() != nil else { throw expression.fault("this number has too many digits") }
    return { block, _ in [FixedPoint](repeating: read() ?? .empty, count: block.count) }
  }

  private func numbers(in operand: Operand) -> Evaluator<FixedPoint> {
    let plainNumbers = PlainNumbers()
    return { [calculator] block, misfits in
      let column = operand.column.index
      let type = operand.type
      @inline(never) func read(_ cell: Bytes) -> FixedPoint {
        let text = cell.trimmed
        if let number = calculator.read(text, as: type) { return number }
        operand.noteMisfit(text, in: &misfits)
        return .empty
      }
      if block.nullSpellings == nil, type.measure.takesBareNumbers, let vector = block.vector(column),
        let numbers = vector.numbers(readingOthersBy: read)
      {
        return numbers
      }
      let plain = plainNumbers.read(operand.column, in: block, as: type)
      return Array(count: block.count) { row in
        guard _fastPath(plain.exponents[row] != Kernels.notShort) else { return read(plain.cells[row]) }
        return FixedPoint(Int128(plain.digits[row]), exponent: Int(plain.exponents[row]))
      }
    }
  }

  /// Each sign has a loop of its own, since `combine` makes a call for each row.
  private func arithmetic(
    _ left: @escaping Evaluator<FixedPoint>, _ sign: Expression.Arithmetic, _ right: @escaping Evaluator<FixedPoint>
  ) -> Evaluator<FixedPoint> {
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

  private func numbers(ofCallTo function: Function, _ arguments: [Expression]) throws -> Evaluator<FixedPoint> {
    let calculator = calculator
    let first = arguments[0]
    switch function {
    case .abs:
      return map(try numbers(of: first)) { try calculator.magnitude($0) }
    case .round:
      let places = try arguments[ifPresent: 1].map(numbers(of:)) ?? constant(.zero)
      return combine(try numbers(of: first), places) { try calculator.rounded($0, places: $1) }
    case .floor:
      return map(try numbers(of: first)) { try calculator.multiple(of: .one, atOrBelow: $0) }
    case .ceil:
      return map(try numbers(of: first)) {
        try calculator.negative(calculator.multiple(of: .one, atOrBelow: calculator.negative($0)))
      }
    case .bin:
      return combine(try numbers(of: first), try numbers(of: arguments[1])) {
        try calculator.multiple(of: $1, atOrBelow: $0)
      }
    case .year: return try part(of: first) { $0.date?.year }
    case .quarter: return try part(of: first) { $0.quarter }
    case .month: return try part(of: first) { $0.date?.month }
    case .day: return try part(of: first) { $0.date?.day }
    case .hour: return try part(of: first) { $0.hour }
    case .minute: return try part(of: first) { $0.minute }
    case .weekday: return try part(of: first) { $0.weekday }
    case .length:
      return map(try texts(of: first)) { $0.isEmpty ? .empty : FixedPoint(whole: $0.characterCount) }
    case .if, .coalesce:
      return try choice(by: function, arguments, numbers(of:)) { $0.isEmpty }
    case .lower, .upper, .trim, .concat, .replace, .extract:
      preconditionFailure("text has passed for a number")
    }
  }

  @inline(__always) private func part(of date: Expression, _ part: @escaping (Moment) -> Int?) throws
    -> Evaluator<FixedPoint>
  {
    map(try dates(of: date)) { $0.flatMap(part).map(FixedPoint.init(whole:)) ?? .empty }
  }
}

extension ColumnVector {
  /// Nil where it holds text.
  fileprivate func numbers(readingOthersBy read: (Bytes) -> FixedPoint) -> [FixedPoint]? {
    let nulls = nulls.contents
    @inline(__always) func each(of count: Int, _ number: (Int) -> FixedPoint) -> [FixedPoint] {
      Array(count: count) { !nulls.isEmpty && nulls[$0] ? .empty : number($0) }
    }
    switch encoding {
    case .decimals(let places) where abs(places) <= FixedPoint.mostDigits:
      let integers = integers.contents
      return each(of: integers.count) { FixedPoint(Int128(integers[$0]), exponent: -places) }
    case .floats:
      let floats = floats.contents
      return each(of: floats.count) { FixedPoint(short: floats[$0]) ?? read(cells[$0]) }
    default:
      return nil
    }
  }
}
