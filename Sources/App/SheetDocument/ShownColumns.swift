import SheetOptions
import SheetPivot
import SheetPlatform
import SheetTable

extension ViewOptions {
  /// The columns in view, in order; nil where that is all of them. Unknown names are passed over if `isLenient`.
  package func shownColumns(of table: any Table, isLenient: Bool = false) throws -> [ColumnID]? {
    let schema = table.schema
    let chosen = try schema.columns(named: columns, isLenient: isLenient)
    var leftOut = Set(try schema.columns(named: hidden, isLenient: isLenient))
    if chosen.isEmpty, let design = table.design {
      leftOut.formUnion(design.hiddenColumns.filter { $0.index < schema.columns.count })
    }
    guard !chosen.isEmpty || !leftOut.isEmpty else { return nil }
    let shown = (chosen.isEmpty ? schema.columnIDs : chosen).filter { !leftOut.contains($0) }
    if shown.isEmpty, !hidden.isEmpty, !isLenient { throw Failure("that hides every column") }
    return shown
  }
}

extension QueryResult {
  /// The columns that are printed and saved. A pivot's totals are among them only where they are asked for,
  /// or are all that it has.
  package func printedColumns(for options: ViewOptions, isLenient: Bool) throws -> [ColumnID]? {
    let shown = try options.shownColumns(of: table, isLenient: isLenient)
    guard let pivot, !options.query.printsTotals, options.columns.isEmpty else { return shown }
    let totals = pivot.totalColumns
    let others = (shown ?? pivot.schema.columnIDs).filter { !totals.contains($0) }
    return others.isEmpty ? shown : others
  }

  /// Nil for the table's own.
  package func printedFooter(for options: ViewOptions) -> [Row]? {
    pivot.map { options.query.printsTotals ? $0.exactFooter : [] }
  }
}
