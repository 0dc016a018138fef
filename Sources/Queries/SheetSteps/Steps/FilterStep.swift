import SheetPlatform
import SheetQuery

/// Keeps the rows that pass some tests, at one bit for each row.
package struct FilterStep: Step {
  package static let textFlag: StepFlag = StepFlag(
    name: "filter", value: .free("TEXT"), summary: "keep the rows with a cell that contains TEXT", noun: "a filter",
    isRepeatable: true)
  package static let whereFlag: StepFlag = StepFlag(
    name: "where", value: .columns("EXPR"), summary: "keep rows such as: amount >= 100 and city ~ '^O'",
    noun: "a filter", isRepeatable: true)
  package static let havingFlag: StepFlag = StepFlag(
    name: "having", value: .columns("EXPR"), summary: "keep these rows of the pivot", noun: "a filter",
    isRepeatable: true)

  static let kind: StepKind = StepKind(
    flags: [textFlag, whereFlag], effect: .choosesRows, activity: "filtering", searchWords: ["keep", "select rows"],
    examples: [
      StepExample(
        "two filters", "--filter", "nut", "--where", "qty < 10", gives: "id,city,item,qty,price", "3,Oslo,nut,6,0.5")
    ],
    make: { arguments in
      arguments.compactMap { argument in
        switch argument.flag {
        case textFlag.name: FilterStep(tests: [.text(argument.value)])
        case whereFlag.name: FilterStep(tests: [.expression(argument.value)])
        default: nil
        }
      }
    })

  /// The same step, as a stage spells it after its pivot.
  static let kindAfterPivot: StepKind = StepKind(
    flags: [havingFlag], effect: .choosesRows, activity: "filtering",
    examples: [StepExample("some groups", "--pivot", "city", "--having", "count > 1", gives: "city,count", "Oslo,2")],
    make: { $0.values(of: havingFlag).map { FilterStep(tests: [.expression($0)], followsPivot: true) } })

  package let tests: [RowFilter.Test]
  package private(set) var followsPivot: Bool = false

  package var kind: StepKind { followsPivot ? Self.kindAfterPivot : Self.kind }

  package var arguments: [Argument] {
    tests.map { test in
      switch test {
      case .text(let text): Argument(Self.textFlag.name, text)
      case .expression(let source): Argument((followsPivot ? Self.havingFlag : Self.whereFlag).name, source)
      }
    }
  }

  package var label: String { arguments.map(\.value).joined(separator: " and ") }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    guard !followsPivot || input.pivot != nil else {
      throw Failure("--having keeps rows of a pivot, and there is none; --where keeps those of the table")
    }
    let resolved = tests.map { test in
      guard case .expression(let source) = test else { return test }
      return .expression(input.resolvingNames(in: source))
    }
    let filter = try RowFilter(resolved, matching: context.settings.matching, over: input.relation, context.work)
    return .choosingRows {
      let rows = try input.relation.filtered(by: filter, earlier: context.earlier?.relation, context.work) {
        context.early?(input.choosing($0))
      }
      return input.choosing(rows)
    }
  }

  package func fused(with next: any Step) -> FilterStep? {
    guard let next = next as? FilterStep else { return nil }
    return FilterStep(tests: tests + next.tests, followsPivot: followsPivot || next.followsPivot)
  }
}
