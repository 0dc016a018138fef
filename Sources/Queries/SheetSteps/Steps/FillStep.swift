import SheetBase
import SheetQuery
import SheetTable

/// Gives each empty cell of some columns the value above it.
package struct FillStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "fill", value: .columns("COLUMN,..."), summary: "an empty cell of these takes the value above it",
    noun: "the filling down", read: StepFlag.columns(in:))

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .changesColumns, activity: "filling", standsAlone: true,
    searchWords: ["down", "forward", "ffill", "blanks", "gaps", "missing", "carry", "ditto"],
    examples: [
      StepExample(
        "filling down", "--join", "cities.csv", "--on", "city", "--fill", "country", "--columns", "id,country",
        gives: "id,country", "1,Norway", "2,Norway", "3,Norway", "4,Peru")
    ],
    make: { arguments in
      let columns = arguments.values(of: flag)
      return columns.isEmpty ? [] : [FillStep(columns: columns)]
    })

  package let columns: [String]

  package var kind: StepKind { Self.kind }
  package var arguments: [Argument] { [Argument](Self.flag, columns) }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let chosen = try input.table.schema.columns(named: columns, isLenient: false).withoutRepeats()
    try input.table.schema.checkUsable(chosen)
    return .makingTable {
      let filled = try FilledTable(filling: chosen, in: input.countedRows, context.work)
      try filled.readAhead(toRows: StepResult.rowsAtOnce(in: context), context.work)
      var result = input.extended(to: filled)
      // The keys of the sections may have been filled.
      result.relation = result.relation.withoutSections
      result.isMadeAsRead = true
      return result
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }
}
