import SheetPivot
import SheetQuery
import SheetTable

/// A pivot as a result has it, whose later steps may have added columns and left some out.
package struct PivotRows: Sendable {
  package let table: PivotTable
  /// The rows that went into it.
  package let source: Relation
  private let origin: StepResult.Origin
  private let shown: any Table

  init(_ table: PivotTable, of source: Relation, in result: StepResult) {
    self.table = table
    self.source = source
    origin = result.origin
    shown = result.table
  }

  package var plan: PivotPlan { table.plan }

  package var totalColumns: [ColumnID] { columns(among: table.totalColumns) }

  /// Those that may be added up again.
  package var additiveColumns: [ColumnID] { columns(among: table.additiveColumns) }

  /// The footer, with every digit.
  package var exactFooter: [Row] {
    let columns = shown.schema.columnIDs.map(origin.column(behind:))
    return table.exactFooter.map { row in
      var shown = Row(number: row.number, cells: columns.map { column in column.map { row[$0.index] } ?? "" })
      for (index, column) in columns.enumerated() { shown.details[index] = column.flatMap { row.details[$0.index] } }
      return shown
    }
  }

  /// Nil for a key, and for an added column.
  package func place(of column: ColumnID) -> PivotTable.Place? { origin.column(behind: column).flatMap(table.place) }

  /// Which key of the rows a column is, if any.
  package func key(of column: ColumnID) -> Int? {
    origin.column(behind: column).flatMap { $0.index < plan.rowKeys.count ? $0.index : nil }
  }

  /// The tests that keep the source's rows behind a cell; behind an added one are all those of its row.
  /// Nil for `row` stands for the total.
  package func tests(behindRow row: Int?, column: ColumnID?) -> [String] {
    guard let own = column.flatMap(origin.column(behind:)) else {
      return row.map { row in plan.rowKeys.indices.map { table.test(ofKey: $0, inRow: row) } } ?? []
    }
    return table.tests(behindRow: row, column: own)
  }

  private func columns(among own: [ColumnID]) -> [ColumnID] {
    let own = Set(own)
    return shown.schema.columnIDs.filter { origin.column(behind: $0).map(own.contains) ?? false }
  }
}
