import SheetOptions
import SheetSteps
import SheetTable

extension ViewOptions {
  /// The columns in view, in order; nil where that is all of them. Unknown names are passed over if `isLenient`.
  package func shownColumns(of table: any Table, isLenient: Bool = false) throws -> [ColumnID]? {
    try selection.columns(of: table, isLenient: isLenient)
  }
}

extension QueryResult {
  /// The columns that are printed and saved. A pivot's totals are among them only where they are asked for,
  /// or are all that it has. So is what only the screen draws.
  package func printedColumns(for options: ViewOptions, isLenient: Bool) throws -> [ColumnID]? {
    let shown = try options.shownColumns(of: table, isLenient: isLenient)
    if options.columns.isEmpty, table.schema.columns.contains(where: \.isDrawing) {
      return (shown ?? table.schema.columnIDs).filter { !table.schema[$0].isDrawing }
    }
    guard let pivot, !options.printsTotals, options.columns.isEmpty else { return shown }
    let totals = pivot.totalColumns
    let others = (shown ?? table.schema.columnIDs).filter { !totals.contains($0) }
    return others.isEmpty ? shown : others
  }

  /// Nil for the table's own.
  package func printedFooter(for options: ViewOptions) -> [Row]? {
    pivot.map { options.printsTotals ? $0.exactFooter : [] }
  }
}
