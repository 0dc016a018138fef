import SheetOptions
import SheetPlatform
import SheetTable

extension ViewOptions {
  /// The columns in view, in order; nil where that is all of them. Unknown names are passed over if `isLenient`.
  package func shownColumns(of table: any Table, isLenient: Bool = false) throws -> [ColumnID]? {
    let (schema, width) = (table.schema, table.extent.columns)
    func find(_ names: [String]) throws -> [ColumnID] {
      try names.compactMap {
        isLenient ? try? schema.column(named: $0, width: width) : try schema.column(named: $0, width: width)
      }
    }
    let chosen = try find(columns)
    let left = Set(try find(hidden)).union(
      chosen.isEmpty ? table.design?.hiddenColumns.filter { $0.index < width } ?? [] : [])
    guard !chosen.isEmpty || !left.isEmpty else { return nil }
    let shown = (chosen.isEmpty ? (0..<width).map(ColumnID.init) : chosen).filter { !left.contains($0) }
    guard !shown.isEmpty || hidden.isEmpty || isLenient else { throw Failure("that hides every column") }
    return shown
  }
}
