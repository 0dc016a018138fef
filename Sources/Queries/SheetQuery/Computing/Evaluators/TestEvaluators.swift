import SheetBase
import SheetTable
import SheetValues

/// A test that is used as a value is empty where an operand is, as in SQL. So the mean of one is a share of the rows
/// for which it is known.
extension EvaluatorBuilder {
  func truths(ofTest test: Expression) throws -> Evaluator<Bool?> {
    switch test.form {
    case .all(let parts): return joined(try parts.map(truths(of:)), decidedBy: false)
    case .any(let parts): return joined(try parts.map(truths(of:)), decidedBy: true)
    case .not(let part): return map(try truths(of: part)) { $0.map(!) }
    case .holds(let value):
      try checker.require(value, toBe: .boolean, by: "a test")
      return try truths(of: value)
    default: break
    }
    let passes = try tests.test(for: test)
    let gaps = try test.neededOperands.map(emptiness(of:))
    // Only `!=` passes a row for lacking a value. `is 'n/a'` passes it for what it has.
    let passesGaps = test.comparison == .unequal
    return { block, misfits in
      var truths: [Bool?] = try passes.evaluate(block, misfits: &misfits)
      for gap in gaps {
        for (row, isEmpty) in try gap(block, &misfits).enumerated() where isEmpty {
          if passesGaps || truths[row] == false { truths[row] = nil }
        }
      }
      return truths
    }
  }

  /// One part that is `decisive` decides, even where others are empty.
  private func joined(_ parts: [Evaluator<Bool?>], decidedBy decisive: Bool) -> Evaluator<Bool?> {
    { block, misfits in
      var truths = [Bool?](repeating: !decisive, count: block.count)
      for part in parts {
        for (row, truth) in try part(block, &misfits).enumerated() where truths[row] != decisive && truth != !decisive {
          truths[row] = truth
        }
      }
      return truths
    }
  }

  private func emptiness(of operand: Expression) throws -> Evaluator<Bool> {
    switch try checker.type(of: operand)?.kind ?? .text {
    case .number: map(try numbers(of: operand)) { $0.isEmpty }
    case .date: map(try dates(of: operand)) { $0 == nil }
    case .boolean: map(try truths(of: operand)) { $0 == nil }
    case .text: map(try texts(of: operand)) { $0.trimmed.isEmpty }
    }
  }
}

extension Expression {
  fileprivate var comparison: Operator? {
    guard case .compare(_, let comparison, _) = form else { return nil }
    return comparison
  }

  /// None where the test is whether a value is empty.
  fileprivate var neededOperands: [Expression] {
    switch form {
    case .compare(let left, _, let right):
      right.literal?.trimmed.isEmpty ?? false ? [] : [left, right].filter { $0.literal == nil }
    case .among(let subject, _): [subject]
    default: []
    }
  }
}
