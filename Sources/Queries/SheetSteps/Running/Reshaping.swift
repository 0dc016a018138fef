import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// A cell of a step's input, by its row index. The column is nil where all of the row is meant.
package struct TracedCell: Sendable {
  package let row: Int
  package let column: ColumnID?
}

/// What the steps share that make rows of their own from each of their input's.
extension StepResult {
  /// How many rows a step reads before they are shown. A result that replaces another must not seem to have lost any.
  static func rowsAtOnce(in context: StepContext) -> Int { context.isRepeat ? .max : 1000 }

  /// The columns that are data: not a pivot's totals, nor those that a workbook hides.
  package var dataColumns: [ColumnID] {
    let others = Set(pivot?.totalColumns ?? []).union(table.hiddenColumns)
    return table.schema.columnIDs.filter { !others.contains($0) }
  }

  /// The rows of `made`, whose `trace` gives a cell of `countedRowsAsTable` for each of its own.
  func reshaped(
    into made: any Table, in context: StepContext, trace: @escaping @Sendable (Int, ColumnID?) -> TracedCell?
  ) throws -> StepResult {
    try made.readAhead(toRows: Self.rowsAtOnce(in: context), context.work)
    let rows = countedRows
    let maker = Origin.Maker.reshaping(source: self) { row, column in
      trace(row, column).map { TracedCell(row: rows.rowIndex(at: $0.row), column: $0.column) }
    }
    var result = StepResult(made, madeBy: maker)
    result.isMadeAsRead = true
    return result
  }

  /// The same, for the rows that `rule` makes. `columns` are those of the result, under names that may be taken.
  func expanded<Rule: Expander>(
    by rule: Rule, from rows: any Table, into columns: [(source: ColumnSource<Rule.Field>, column: Column)],
    in context: StepContext
  ) throws -> StepResult {
    var schema = rows.schema.reshaped(to: columns.map(\.column))
    if rule.findsFields { schema.traits.gainsNamedColumns = true }
    let made = try ExpandedTable(rows, by: rule, schema: schema, sources: columns.map(\.source), context.work)
    return try reshaped(into: made, in: context, trace: made.cell(behindRow:column:))
  }

  /// The pivot that a cell is of, perhaps through steps that have reshaped it, and the tests that keep the rows behind
  /// that. Nil for `row` stands for the total.
  package func testsBehind(row: Int?, column: ColumnID?) -> [String]? {
    if let pivot { return pivot.tests(behindRow: row, column: column) }
    guard case .reshaping(let source, let trace) = origin.maker, let row,
      let cell = trace(row, column.flatMap(origin.column(behind:)))
    else { return nil }
    return source.testsBehind(row: cell.row, column: cell.column)
  }
}
