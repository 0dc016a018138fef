import SheetPivot
import SheetQuery
import SheetTable
import SheetWork

/// Orders the rows, and may divide them into sections. Rows that tie keep the order in which they came.
package struct SortStep: Step {
  package static let keysFlag: StepFlag = StepFlag(
    name: "sort", value: .columns("COLUMN[:desc],..."), summary: "sort by the columns' types", noun: "a sort",
    read: StepFlag.columns(in:))
  package static let sectionsFlag: StepFlag = StepFlag(
    name: "group-by", value: .columns("COLUMN"), summary: "sections, each with a count and sums", noun: "the grouping")

  static let kind: StepKind = StepKind(
    flags: [keysFlag, sectionsFlag], effect: .choosesRows, activity: "sorting", searchWords: ["order", "arrange"],
    examples: [
      StepExample(
        "ties keep their order", "--sort", "qty", "--then", "--sort", "item", "--columns", "id",
        gives: "id", "4", "1", "3", "2")
    ],
    make: { arguments in
      let step = SortStep(
        keys: arguments.values(of: keysFlag).map(SortKey.init(parsing:)),
        sections: arguments.values(of: sectionsFlag).last,
        sectionFigures: hasFigures(in: arguments) ? arguments.values(of: PivotStep.figuresFlag) : [])
      return step.arguments.isEmpty ? [] : [step]
    })

  package let keys: [SortKey]
  /// The keys of the sections, with commas between them.
  package let sections: String?
  /// What the screen has under each section. With none, it has sums.
  package let sectionFigures: [String]
  /// Set where it does the work of the next step too, and so need not order the rows which that drops.
  private(set) var top: TopStep?

  /// Whether a stage's `--aggregate` is for its sections, as it is where no key asks for a pivot.
  static func hasFigures(in arguments: [Argument]) -> Bool {
    let hasPivotKeys = [PivotStep.rowsFlag, PivotStep.acrossFlag].contains { !arguments.values(of: $0).isEmpty }
    return !hasPivotKeys && !arguments.values(of: sectionsFlag).isEmpty
  }

  package var kind: StepKind { Self.kind }

  /// The sections come first, since a sort may name a key of theirs that is no column.
  package var arguments: [Argument] {
    [Argument](Self.sectionsFlag, [sections].compactMap(\.self)) + [Argument](Self.keysFlag, keys.map(\.description))
      + [Argument](PivotStep.figuresFlag, sectionFigures)
  }

  package var label: String { keys.map { ($0.isDescending ? "↓ " : "↑ ") + $0.column }.joined(separator: " ") }

  /// A name with a comma in it is one key, if there is such a column.
  package func sectionKeys(in schema: Schema) -> [String] {
    guard let sections else { return [] }
    return (try? schema.column(named: sections)) == nil ? Expression.split(sections) : [sections]
  }

  /// Nil where the sections have only their sums.
  package func planOfFigures(over table: any Table, matching: TextPattern.Options, _ work: WorkHandle) throws
    -> PivotPlan?
  {
    guard !sectionFigures.isEmpty else { return nil }
    return try PivotPlan(rowKeys: [], acrossKeys: [], figures: sectionFigures, over: table, matching: matching, work)
  }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let table = input.table
    let matching = context.settings.matching
    let resolved = try keys.flatMap { key in
      let name = input.pivot?.table.nameOfColumn(meantBy: key.column) ?? key.column
      return try table.schema.expandingRanges([name]).map { SortKey(column: $0, isDescending: key.isDescending) }
    }
    let ordering = try Ordering(
      by: resolved, sectionKeys: table.schema.expandingRanges(sectionKeys(in: table.schema)), in: table,
      matching: matching, context.work)
    _ = try planOfFigures(over: table, matching: matching, context.work)
    let earlier = context.earlier?.relation
    guard let top else {
      return .choosingRows { input.choosing(try input.relation.sorted(by: ordering, earlier: earlier, context.work)) }
    }
    let choice = try top.choice(among: input, in: context)
    return .choosingRows {
      input.choosing(first: try input.countedRows.sorted(by: ordering, keeping: choice, earlier: earlier, context.work))
    }
  }

  package func fused(with next: any Step) -> SortStep? {
    guard top == nil, let top = next as? TopStep else { return nil }
    var both = self
    both.top = top
    return both
  }
}
