import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable

/// Makes a wide table long: a row for each filled cell of some columns, with the column's name and the cell's value.
package struct UnpivotStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "unpivot", value: .columns("COLUMN,..."), summary: "a row for each filled cell of these, as name and value",
    noun: "the unpivot", read: StepFlag.columns(in:))

  package static let measuresFlag: StepFlag = StepFlag(
    name: "measures", value: .free("NAME,..."), summary: "the unpivot has a column for each of these ends of names",
    noun: "the unpivot's measures", read: StepFlag.columns(in:))

  static let kind: StepKind = StepKind(
    flags: [flag, measuresFlag], effect: .makesTable, activity: "unpivoting", standsAlone: true,
    searchWords: ["melt", "wide", "long", "longer", "stack", "gather", "reshape"],
    examples: [
      StepExample(
        "wide to long", "--top", "2", "--columns", "id,qty,price", "--unpivot", "qty..price",
        gives: "id,name,value", "1,qty,4", "1,price,2.5", "2,qty,10", "2,price,0.5"),
      StepExample(
        "repeated groups of columns", "--top", "1", "--unpivot", "B..E", "--measures", "plan,paid",
        gives: "item,name,plan,paid", "rent,2025,90,95", "rent,2026,100,104"
      ).of("costs.csv"),
    ],
    make: { arguments in
      let columns = arguments.values(of: flag)
      let measures = arguments.values(of: measuresFlag)
      return columns.isEmpty && measures.isEmpty ? [] : [UnpivotStep(columns: columns, measures: measures)]
    })

  package let columns: [String]
  let measures: [String]

  package var kind: StepKind { Self.kind }
  package var arguments: [Argument] { [Argument](Self.flag, columns) + [Argument](Self.measuresFlag, measures) }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    guard !columns.isEmpty else { throw Failure("--measures goes after --unpivot") }
    let chosen = try chosenColumns(of: input, in: context)
    let groups = try ColumnGroups(
      chosen, of: input.table, measures: measures.map { ColumnName.unbracketed($0.trimmed) })
    return .makingTable {
      var types = input.relation.types
      // In one column, the cells of all these would no longer prove each one's own way of spelling them.
      if !input.table.extent.isOpenPipe {
        try types.settle(chosen.filter { types.guess($0).basis == .ambiguous }, context.work)
      }
      let rows = input.countedRowsAsTable
      var schema = rows.schema
      for column in chosen { schema.columns[column.index].guess = types.guess(column) }
      let rule = Unpivoting(chosen, in: groups, schema: schema)
      let melted = Set(chosen)
      let kept = input.dataColumns.filter { !melted.contains($0) }
      var names = Set(kept.map { schema[$0].name })
      let made = try rule.fields(of: rows, context.work).map {
        (ColumnSource.made($0), schema.adopting($1, besides: &names))
      }
      return try input.expanded(by: rule, from: rows, into: kept.map { (.base($0), schema[$0]) } + made, in: context)
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }

  private func chosenColumns(of input: StepResult, in context: StepContext) throws -> [ColumnID] {
    let table = input.table
    let isOpenEnded = columns.contains { $0.trimmed.hasSuffix(ColumnName.rangeDots) }
    if isOpenEnded, table.schema.traits.gainsNamedColumns, !table.extent.isOpenPipe {
      try table.findAllColumns(context.work)
    }
    let totals = input.pivot?.totalColumns ?? []
    let chosen = try table.schema.columns(named: columns, isLenient: false).filter { !totals.contains($0) }
    guard !chosen.isEmpty else { throw Failure("a pivot's totals cannot be unpivoted") }
    try table.schema.checkUsable(chosen)
    return chosen.withoutRepeats()
  }
}
