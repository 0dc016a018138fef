import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable

/// Leaves the next stage only some columns. In the last stage the same flags are no step, but part of the layout.
package struct SelectStep: Step {
  package static let chosenFlag: StepFlag = StepFlag(
    name: "columns", value: .columns("COLUMN,..."), summary: "show only these, in this order",
    noun: "a choice of columns", read: StepFlag.columns(in:))
  package static let hiddenFlag: StepFlag = StepFlag(
    name: "hide", value: .columns("COLUMN,..."), summary: "leave these out", noun: "a choice of columns",
    read: StepFlag.columns(in:))

  /// It has no flags of its own: `--then` makes it from the layout.
  static let kind: StepKind = StepKind(
    flags: [], effect: .changesColumns, activity: "reading",
    examples: [
      StepExample(
        "fewer columns", "--columns", "item,qty", "--then", "--sql", "select * from t limit 1",
        gives: "item,qty", "bolt,4")
    ],
    make: { arguments in
      let step = SelectStep(chosen: arguments.values(of: chosenFlag), hidden: arguments.values(of: hiddenFlag))
      return step.arguments.isEmpty ? [] : [step]
    })

  package let chosen: [String]
  package let hidden: [String]

  package init(chosen: [String], hidden: [String]) {
    self.chosen = chosen
    self.hidden = hidden
  }

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.chosenFlag, chosen) + [Argument](Self.hiddenFlag, hidden) }

  package var label: String {
    let lists = [("only ", chosen), ("without ", hidden)].filter { !$1.isEmpty }
    return lists.map { $0 + $1.joined(separator: ", ") }.joined(separator: " ")
  }

  /// Those that it leaves, in order; nil where that is all of them. Unknown names are passed over if `isLenient`.
  package func columns(of table: any Table, isLenient: Bool) throws -> [ColumnID]? {
    let schema = table.schema
    let named = try schema.columns(named: chosen, isLenient: isLenient)
    var leftOut = Set(try schema.columns(named: hidden, isLenient: isLenient))
    if named.isEmpty { leftOut.formUnion(table.hiddenColumns.filter { $0.index < schema.columns.count }) }
    guard !named.isEmpty || !leftOut.isEmpty else { return nil }
    let shown = (named.isEmpty ? schema.columnIDs : named).filter { !leftOut.contains($0) }
    if shown.isEmpty, !hidden.isEmpty, !isLenient { throw Failure("that hides every column") }
    return shown
  }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let table = input.table
    let mayGainColumns = table.schema.traits.gainsNamedColumns && !table.extent.isOpenPipe
    if chosen.isEmpty, mayGainColumns { try table.findAllColumns(context.work) }
    let columns = (try columns(of: table, isLenient: false) ?? table.schema.columnIDs).withoutRepeats()
    // The same table lets the steps after it go on from where they were.
    if let earlier = context.earlier?.table as? NarrowedTable, earlier.columns == columns {
      return .done(input.narrowed(to: earlier))
    }
    return .done(input.narrowed(to: NarrowedTable(table, columns: columns)))
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }
}
