import SheetBase
import SheetTable

/// What a sheet's XML says around its rows: panes and columns before them, the filter and the merges after them.
struct SheetOutline {
  private(set) var design: SheetDesign = SheetDesign()
  private(set) var filter: CellRange?
  private var views: Int = 0
  /// Ranges of columns may overlap, so the work that they can cause is capped.
  private var columnsLeft: Int = 4 * Limit.columns

  /// The depths tell these elements from their namesakes in custom views and extensions.
  mutating func read(_ name: Bytes, _ attributes: XMLAttributes, depth: Int) {
    switch name {
    case "sheetView": views += 1
    case "pane" where depth == 4 && views == 1 && design.frozenRows + design.frozenColumns == 0:
      guard attributes.string("state")?.hasPrefix("frozen") == true else { return }
      design.frozenRows = Int((attributes.number("ySplit") ?? 0).clamped(0, 1e9))
      design.frozenColumns = Int((attributes.number("xSplit") ?? 0).clamped(0, 1e9))
    case "customSheetViews": views += 2
    case "col" where depth == 3: readColumns(attributes)
    case "mergeCell": if let range = Self.range(attributes) { design.merges.append(range) }
    case "autoFilter" where depth == 2: filter = Self.range(attributes)
    default: break
    }
  }

  private mutating func readColumns(_ attributes: XMLAttributes) {
    guard let first = attributes.integer("min"), first >= 1 else { return }
    let end = min(attributes.integer("max") ?? first, Limit.columns, first - 1 + columnsLeft)
    guard first <= end else { return }
    columnsLeft -= end - first + 1
    let width = attributes.number("width")
    let isHidden = attributes.flag("hidden") == true || width == 0
    for column in (first - 1..<end).map(ColumnID.init) {
      if isHidden { design.hiddenColumns.insert(column) }
      // The stated width includes most of a character of padding.
      if let width, width > 0 { design.widths[column] = Int(width.clamped(1, 255)) }
    }
  }

  private static func range(_ attributes: XMLAttributes) -> CellRange? {
    attributes.string("ref").flatMap { CellRange($0.filter { $0 != "$" }) }
  }
}
