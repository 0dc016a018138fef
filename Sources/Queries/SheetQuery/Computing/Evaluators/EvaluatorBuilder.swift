import SheetBase
import SheetTable
import SheetValues

/// A part of an expression, made ready for one thread. It gives the value of each row of a block.
typealias Evaluator<Value> = (Block, inout Misfits) throws -> [Value]

/// Turns a value whose types have been checked into a formula. What its formulas give lives until `reset`.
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

  /// `if` and `coalesce`, for values of any type.
  func choice<Value>(
    by function: Function, _ arguments: [Expression], _ build: (Expression) throws -> Evaluator<Value>,
    isEmpty: @escaping (Value) -> Bool
  ) throws -> Evaluator<Value> {
    guard function == .if else { return firstFilled(among: try arguments.map(build), isEmpty: isEmpty) }
    let test = try tests.test(for: arguments[0])
    let ifTrue = try build(arguments[1])
    let ifFalse = try build(arguments[2])
    return { block, misfits in
      let passes = try test.evaluate(block, misfits: &misfits)
      var values = try ifFalse(block, &misfits)
      for (row, value) in try ifTrue(block, &misfits).enumerated() where passes[row] { values[row] = value }
      return values
    }
  }

  private func firstFilled<Value>(among choices: [Evaluator<Value>], isEmpty: @escaping (Value) -> Bool) -> Evaluator<
    Value
  > {
    { block, misfits in
      var values = try choices[0](block, &misfits)
      for choice in choices.dropFirst() {
        for (row, value) in try choice(block, &misfits).enumerated() where isEmpty(values[row]) { values[row] = value }
      }
      return values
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
