import SheetPivot
import SheetQuery
import SheetTable

/// Makes a row for each combination of some keys, with figures of the rows that have it.
package struct PivotStep: Step {
  package static let rowsFlag: StepFlag = StepFlag(
    name: "pivot", value: .columns("KEY,..."), summary: "a row for each combination of these columns or expressions",
    noun: "the pivot", read: { try StepFlag.terms(in: $0, called: "keys") })
  package static let acrossFlag: StepFlag = StepFlag(
    name: "across", value: .columns("KEY,..."), summary: "and a column for each value of these", noun: "the pivot",
    read: { try StepFlag.terms(in: $0, called: "keys") })
  package static let figuresFlag: StepFlag = StepFlag(
    name: "aggregate", value: .columns("FIGURE,..."),
    summary: "count, sum(x), mean, median, percentile, min, max, distinct, ...", noun: "a figure",
    read: { text in
      let figures = try StepFlag.terms(in: text, called: "figures")
      for figure in figures { _ = try Aggregate(parsing: figure) }
      return figures
    })

  static let kind: StepKind = StepKind(
    flags: [rowsFlag, acrossFlag, figuresFlag], effect: .makesTable, activity: "pivoting",
    examples: [
      StepExample(
        "a pivot of a pivot", "--pivot", "city", "--aggregate", "n = count", "--then", "--pivot", "n",
        gives: "n,count", "1,2", "2,1")
    ],
    make: { arguments in
      let step = PivotStep(
        rowKeys: arguments.values(of: rowsFlag), acrossKeys: arguments.values(of: acrossFlag),
        figures: arguments.values(of: figuresFlag))
      return step.arguments.isEmpty || SortStep.hasFigures(in: arguments) ? [] : [step]
    })

  package let rowKeys: [String]
  package let acrossKeys: [String]
  /// With none, the rows are counted.
  package let figures: [String]

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] {
    [Argument](Self.rowsFlag, rowKeys) + [Argument](Self.acrossFlag, acrossKeys) + [Argument](Self.figuresFlag, figures)
  }

  /// As in `mean(delay) by route × month`.
  package var label: String {
    let keys = [rowKeys, acrossKeys].filter { !$0.isEmpty }.map { $0.map(Self.shortName).joined(separator: ", ") }
    let figures = figures.isEmpty ? figureNames[0] : figures.joined(separator: ", ")
    return keys.isEmpty ? figures : "\(figures) by \(keys.joined(separator: " × "))"
  }

  /// Never empty.
  package var figureNames: [String] {
    guard !figures.isEmpty else { return [Aggregate.rowCount.name] }
    return figures.map { (try? Aggregate(parsing: $0))?.name ?? $0 }
  }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let plan = try PivotPlan(
      rowKeys: rowKeys, acrossKeys: acrossKeys, figures: figures, over: input.table,
      matching: context.settings.matching, context.work)
    let types = try plan.checkFigures(by: input.relation.types, context.work)
    return .makingTable {
      let deleted = input.differences?.own.deletedRows
      var rows = input.relation.without(deleted)
      rows.types = types
      let pivot = try PivotTable(
        plan, of: rows, after: deleted == nil ? context.earlier?.pivot?.table : nil, context.work)
      var source = input.relation
      source.types = pivot.sourceTypes.carried(to: source.table)
      var result = StepResult(pivot, madeBy: .pivot(pivot, source: source))
      result.coveredRows = source.isWhole ? pivot.countedRows + (deleted?.count ?? 0) : source.coveredRows
      return result
    }
  }

  /// Figures of the whole table would pass for those of a group.
  package func canStand(for whole: any Step) -> Bool { hasKeys || (whole as? PivotStep)?.hasKeys == false }

  private var hasKeys: Bool { !rowKeys.isEmpty || !acrossKeys.isEmpty }

  private static func shortName(ofKey key: String) -> String {
    MarkedColumn.period(ofKey: key) ?? ColumnName.unbracketed(key)
  }
}
