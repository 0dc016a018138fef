import SheetTable

/// Makes plain records of a report: its data rows alone, each after the headings that it stands under.
package struct FlattenStep: Step {
  private typealias Source = ColumnSource<Flattening.Field>

  package static let flag: StepFlag = StepFlag(
    name: "flatten", value: .none, summary: "only the data rows, with their headings and indents as columns",
    noun: "the flattening")

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .makesTable, activity: "flattening", standsAlone: true,
    searchWords: ["headings", "indents", "outline", "hierarchy", "subtitles", "records", "drop", "totals"],
    examples: [
      StepExample(
        "headings as a column", "--flatten", "--columns", "heading,item",
        gives: "heading,item", "Office:,rent", "Office:,power"
      ).of("costs.csv")
    ],
    make: { $0.values(of: flag).isEmpty ? [] : [FlattenStep()] })

  package var kind: StepKind { Self.kind }
  package var arguments: [Argument] { [Argument](Self.flag, [""]) }
  package var label: String { "flattened" }

  package func bind(to input: StepResult, in context: StepContext) -> BoundStep {
    .makingTable {
      let rows = input.countedRowsAsTable
      let schema = rows.schema
      let kept = try rows.columnsOfRecords(among: input.dataColumns, context.work) ?? input.dataColumns
      let outline = try Outline(of: input.origin.table, context.work)
      let indented = kept.filter {
        schema[$0].type.kind == .text && outline.indentedColumn == input.origin.column(behind: $0)
      }
      let rule = Flattening(levels: outline.levels, columns: outline.indentedColumn == nil ? [] : indented)
      var names = Set(kept.map { schema[$0].name })
      let made = rule.columnsOfLevels.enumerated().map {
        (Source.made(.level($0)), schema.adopting($1, besides: &names))
      }
      let tiers = schema.traits.isTyped ? [] : rows.headerTiers(over: kept)
      let own = kept.enumerated().map { offset, id -> (Source, Column) in
        var column = schema[id]
        if tiers.count > 1 { column.tiers = tiers.map { $0[offset] } }
        return (rule.columns.contains(id) ? .made(.label(id)) : .base(id), column)
      }
      return try input.expanded(by: rule, from: rows, into: made + own, in: context)
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }
}
