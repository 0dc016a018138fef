import SheetBase
import SheetTable
import SheetValues

/// A part of an expression, made ready for one thread. It gives the value of each row of a block.
typealias Evaluator<Value> = (Block, inout Misfits) throws -> [Value]

/// An evaluator of any type.
enum Evaluation {
  case numbers(Evaluator<Number>)
  case dates(Evaluator<Moment?>)
  case truths(Evaluator<Bool?>)
  case texts(Evaluator<Bytes>)
}

/// Turns a value whose types have been checked into an evaluator. What its evaluators give lives until `reset`.
struct EvaluatorBuilder {
  let tests: TestBuilder
  let calculator: Calculator = Calculator()
  let arena: TextArena = TextArena()

  var checker: TypeChecker { tests.checker }

  func reset() {
    calculator.reset()
    arena.reset()
  }

  func constant<Value>(_ value: Value) -> Evaluator<Value> {
    { block, _ in [Value](repeating: value, count: block.count) }
  }

  @inline(__always) func map<Value, Result>(
    _ formula: @escaping Evaluator<Value>, _ transform: @escaping (Value) throws -> Result
  ) -> Evaluator<Result> {
    { block, misfits in
      let values = try formula(block, &misfits)
      return try Array(count: values.count) { try transform(values[$0]) }
    }
  }

  @inline(__always) func combine<Left, Right, Result>(
    _ left: @escaping Evaluator<Left>, _ right: @escaping Evaluator<Right>,
    _ transform: @escaping (Left, Right) throws -> Result
  ) -> Evaluator<Result> {
    { block, misfits in
      let lefts = try left(block, &misfits)
      let rights = try right(block, &misfits)
      return try Array(count: lefts.count) { try transform(lefts[$0], rights[$0]) }
    }
  }

  /// As the type that it has, or as `wanted` where it passes for any.
  func evaluation(of expression: Expression, wanted: ValueType.Kind) throws -> Evaluation {
    let kind = try checker.declaredType(of: expression)?.kind ?? wanted
    switch expression.form {
    case .column(let column):
      return wanted == .text ? .texts(texts(in: column)) : values(in: column, as: kind == .text ? wanted : kind)
    case .literal(let text, _):
      return try wanted == .text ? .texts(constant(text: text)) : value(spelled: text, as: wanted, in: expression)
    case .negative(let operand):
      return .numbers(map(try numbers(of: operand)) { [calculator] in try calculator.negative($0) })
    case .arithmetic(let left, let sign, let right):
      return try arithmetic(left, sign, right)
    case .call(let call):
      return try call.function.build(call, kind, self)
    case .window(let window):
      return try values(of: window, as: kind == .text ? wanted : kind)
    case .all, .any, .not, .isEmpty, .compare, .among, .holds:
      return .truths(try truths(ofTest: expression))
    }
  }

  func numbers(of expression: Expression) throws -> Evaluator<Number> {
    switch try evaluation(of: expression, wanted: .number) {
    case .numbers(let numbers): return numbers
    case .truths(let truths): return map(truths) { $0.map { $0 ? .one : .zero } ?? .empty }
    case .texts(let texts): return try reading(texts, madeBy: expression, as: .number, calculator.numbers(in:))
    case .dates: throw expression.fault("expected a number")
    }
  }

  func dates(of expression: Expression) throws -> Evaluator<Moment?> {
    switch try evaluation(of: expression, wanted: .date) {
    case .dates(let dates): return dates
    case .texts(let texts): return try reading(texts, madeBy: expression, as: .date) { Array($0.moments) }
    case .numbers, .truths: throw expression.fault("expected a date")
    }
  }

  func truths(of expression: Expression) throws -> Evaluator<Bool?> {
    switch try evaluation(of: expression, wanted: .boolean) {
    case .truths(let truths): return truths
    case .texts(let texts): return try reading(texts, madeBy: expression, as: .boolean) { $0.truths }
    case .numbers, .dates: throw expression.fault("expected a test")
    }
  }

  /// Any value has a text: a cell's is as it is shown, and a result's is plain.
  func texts(of expression: Expression) throws -> Evaluator<Bytes> {
    spelled(try evaluation(of: expression, wanted: .text))
  }

  func spelled(_ evaluation: Evaluation) -> Evaluator<Bytes> {
    switch evaluation {
    case .texts(let texts):
      texts
    case .numbers(let numbers):
      map(numbers) { [arena, calculator] number in try arena.text { calculator.spell(number, into: $0) } }
    case .dates(let dates):
      map(dates) { [arena] moment in try arena.text { moment?.spell(into: $0) } }
    case .truths(let truths):
      map(truths) { $0.map { Bytes(literal: $0 ? "true" : "false") } ?? .none }
    }
  }
}

extension Array {
  /// Quicker than `map`, which checks for room at each element.
  @inline(__always) init(count: Int, element: (Int) throws -> Element) rethrows {
    try self.init(unsafeUninitializedCapacity: count) { elements, filled in
      for index in 0..<count {
        elements.initializeElement(at: index, to: try element(index))
        filled = index &+ 1
      }
    }
  }
}
