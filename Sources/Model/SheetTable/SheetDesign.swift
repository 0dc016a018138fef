/// A workbook sheet's own layout.
package struct SheetDesign: Sendable {
  /// As the file states them.
  package var merges: [CellRange] = []
  /// Counted in the sheet's rows and columns, hidden ones too.
  package var frozenRows: Int = 0
  package var frozenColumns: Int = 0
  /// In characters.
  package var widths: [ColumnID: Int] = [:]
  package var hiddenColumns: Set<ColumnID> = []

  package init() {}
}
