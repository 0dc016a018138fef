import SheetCheck
import SheetTable

/// Makes the table of what looks wrong. As the first step it looks at all the tables of the input, with their totals.
package struct CheckStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "check", value: .none, summary: "list what looks wrong; the exit status is 1 if anything does",
    noun: "the check")

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .makesTable, activity: "checking", standsAlone: true, seesEveryRow: true,
    searchWords: ["validate", "lint", "audit", "quality", "errors", "problems", "mistakes", "typos", "verify"],
    examples: [
      StepExample(
        "what looks wrong", "--add", "town = if(id = 4, 'oslo', 'Oslo')", "--check", "--columns", "kind,address",
        gives: "kind,address", "spelling,F5")
    ],
    make: { $0.values(of: flag).isEmpty ? [] : [CheckStep()] })

  package init() {}

  package var kind: StepKind { Self.kind }
  package var arguments: [Argument] { [Argument](Self.flag, [""]) }
  package var label: String { "checked" }

  package func bind(to input: StepResult, in context: StepContext) -> BoundStep {
    .makingTable {
      let isInput = input.table === context.files.base && input.relation.isWhole
      let subjects = isInput ? try context.files.allTables(context.work) : [(nil, input.countedRowsAsTable)]
      let inspection = try Inspection(
        of: subjects, audit: isInput ? context.files.audit(context.work) : nil, context.work)
      var result = StepResult(inspection.table, madeBy: .check(inspection))
      if input.relation.isWhole { result.coveredRows = input.table.extent.rows }
      return result
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }
}
