import SheetBase
import SheetTable
import SheetValues

/// The functions whose result is one of their arguments.
extension Function {
  static let choices: [Function] = [
    Function(
      name: "if", parameters: "test, then, else", summary: "one value where the test holds, and else the other",
      argumentCounts: 3...3, choosesAmongValues: true
    ) {
      call, checker in
      try checker.sharedType(of: [call[1], call[2]])
    } build: { call, kind, builder in
      try builder.evaluation(
        as: kind, by: IfChoice(test: builder.tests.test(for: call[0]), values: [call[1], call[2]]))
    },
    Function(
      name: "coalesce", parameters: "value, ...", summary: "the first that is not empty", argumentCounts: 1...Int.max,
      choosesAmongValues: true
    ) {
      call, checker in
      try checker.sharedType(of: call.arguments)
    } build: { call, kind, builder in
      try builder.evaluation(as: kind, by: FirstFilled(values: call.arguments))
    },
  ]
}

/// A way to choose among values of any one type.
private protocol Choice {
  var values: [Expression] { get }

  func choose<Value>(among choices: [Evaluator<Value>], isEmpty: @escaping (Value) -> Bool) -> Evaluator<Value>
}

private struct IfChoice: Choice {
  let test: any RowTest
  let values: [Expression]

  func choose<Value>(among choices: [Evaluator<Value>], isEmpty: @escaping (Value) -> Bool) -> Evaluator<Value> {
    { block, misfits in
      let passes = try test.evaluate(block, misfits: &misfits)
      var chosen = try choices[1](block, &misfits)
      for (row, value) in try choices[0](block, &misfits).enumerated() where passes[row] { chosen[row] = value }
      return chosen
    }
  }
}

private struct FirstFilled: Choice {
  let values: [Expression]

  func choose<Value>(among choices: [Evaluator<Value>], isEmpty: @escaping (Value) -> Bool) -> Evaluator<Value> {
    { block, misfits in
      var chosen = try choices[0](block, &misfits)
      for choice in choices.dropFirst() {
        for (row, value) in try choice(block, &misfits).enumerated() where isEmpty(chosen[row]) { chosen[row] = value }
      }
      return chosen
    }
  }
}

extension EvaluatorBuilder {
  fileprivate func evaluation(as kind: ValueType.Kind, by choice: some Choice) throws -> Evaluation {
    switch kind {
    case .number: .numbers(choice.choose(among: try choice.values.map(numbers(of:))) { $0.isEmpty })
    case .date: .dates(choice.choose(among: try choice.values.map(dates(of:))) { $0 == nil })
    case .boolean: .truths(choice.choose(among: try choice.values.map(truths(of:))) { $0 == nil })
    case .text: .texts(choice.choose(among: try choice.values.map(texts(of:))) { $0.trimmed.isEmpty })
    }
  }
}
