import SheetBase
import SheetDiff
import SheetPlatform
import SheetQuery
import SheetTable

/// Compares the result so far with an older file, and puts the deleted rows among its own.
package struct DiffStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "diff", value: .file("OLD"), summary: "compare OLD with FILE", noun: "the comparison")

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .makesTable, activity: "comparing", readsFiles: true, seesEveryRow: true,
    examples: [
      StepExample(
        "what changed", "--where", "id < 4", "--then", "--diff", "old.csv", "--key", "id",
        gives: "change,key,old_row,new_row,column,old_value,new_value", "update,2,3,3,qty,8,10")
    ],
    make: { $0.values(of: flag).map(DiffStep.init) })

  package let path: String

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.flag, [path]) }

  package func bind(to input: StepResult, in context: StepContext) -> BoundStep {
    .makingTable {
      let rows = Self.withoutTotals(input).countedRowsAsTable
      let differences = try context.files.differences(
        of: rows, fromFileAt: path, rules: context.settings.comparing, context.work)
      var result = StepResult(differences.own, madeBy: .comparison(differences))
      result.notices = differences.notices
      return result
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { old.comparing != new.comparing }

  /// A pivot is compared as it is printed.
  private static func withoutTotals(_ input: StepResult) -> StepResult {
    guard let totals = input.pivot?.totalColumns, !totals.isEmpty else { return input }
    let others = input.table.schema.columnIDs.filter { !totals.contains($0) }
    return input.narrowed(to: NarrowedTable(input.table, columns: others))
  }
}
