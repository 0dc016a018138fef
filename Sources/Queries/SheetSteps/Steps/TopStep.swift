import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable

/// Keeps the first rows, or the first of each group. A sort just before it does both, and orders only those.
package struct TopStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "top", value: .free("N"), summary: "keep the first N rows, in the order in which they come",
    noun: "the choice of the first rows",
    read: { text in
      guard let count = Int(text.trimmed), count >= 0 else { throw Failure.expected("a number of rows", not: text) }
      return [String(count)]
    })
  package static let groupsFlag: StepFlag = StepFlag(
    name: "per", value: .columns("KEY,..."), summary: "of --top: so many for each combination of these",
    noun: flag.noun, read: { try StepFlag.terms(in: $0, called: "keys") })

  static let kind: StepKind = StepKind(
    flags: [flag, groupsFlag], effect: .choosesRows, activity: "choosing rows", standsAlone: true,
    searchWords: ["first", "head", "limit", "best", "largest", "smallest", "latest", "per group"],
    examples: [
      StepExample(
        "the largest order of each item", "--sort", "qty:desc", "--top", "1", "--per", "item",
        gives: "id,city,item,qty,price", "2,Lagos,nut,10,0.5", "1,Oslo,bolt,4,2.5")
    ],
    make: { arguments in
      let step = TopStep(
        count: arguments.values(of: flag).last.flatMap { Int($0) }, keys: arguments.values(of: groupsFlag))
      return step.arguments.isEmpty ? [] : [step]
    })

  /// Nil where only the keys were given.
  package let count: Int?
  /// Columns or expressions.
  package let keys: [String]

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] {
    [Argument](Self.flag, count.map { [String($0)] } ?? []) + [Argument](Self.groupsFlag, keys)
  }

  package var label: String {
    "top \((count ?? 0).grouped)" + (keys.isEmpty ? "" : " per " + keys.joined(separator: ", "))
  }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    input.keeping(try choice(among: input, in: context), in: context)
  }

  func choice(among input: StepResult, in context: StepContext) throws -> FirstRows {
    guard let count else { throw Failure("--per belongs to --top N, which has to stand next to it") }
    let names = try input.table.schema.expandingRanges(keys)
    let terms = try Terms(names, in: input.table, matching: context.settings.matching, context.work)
    return FirstRows(count, per: names.map { terms[$0] }, of: terms.table)
  }
}

extension StepResult {
  func keeping(_ first: FirstRows, in context: StepContext) -> BoundStep {
    .choosingRows {
      let rows = try countedRows.keeping(first, earlier: context.earlier?.relation, context.work) {
        context.early?(choosing($0))
      }
      return choosing(first: rows)
    }
  }
}
