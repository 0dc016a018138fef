import SheetOptions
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
