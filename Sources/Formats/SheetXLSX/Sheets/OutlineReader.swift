import SheetBase
import SheetTable
import SheetWorkbook
import SheetXML

/// What a sheet's XML says around its rows: panes and columns before them, the filter and the merges after them.
struct OutlineReader {
  private(set) var outline: SheetOutline
  /// Only the first view's panes count.
  private var views: Int = 0
  /// Ranges of columns may overlap, so the work that they can cause is capped.
  private var columnsLeft: Int = 4 * Limit.columns

  private static let widestColumn: Double = 255
  private static let mostFrozen: Double = 1e9

  init(adding known: SheetOutline) { outline = known }

  /// The depths tell these elements from their namesakes in custom views and extensions.
  mutating func read(_ name: Bytes, _ attributes: XMLAttributes, depth: Int) {
    switch name {
    case "sheetView": views += 1
    case "pane" where depth == 4 && views == 1: readPane(attributes)
    // A custom view is never the first, even where it is the only one.
    case "customSheetViews": views += 2
    case "col" where depth == 3: readColumns(attributes)
    case "mergeCell": if let range = Self.range(attributes) { outline.design.merges.append(range) }
    case "autoFilter" where depth == 2:
      if let range = Self.range(attributes) { outline.headerNumbers.append(range.numbers.lowerBound) }
    default: break
    }
  }

  private mutating func readPane(_ attributes: XMLAttributes) {
    guard outline.design.frozenRows == 0, outline.design.frozenColumns == 0 else { return }
    guard let state = attributes.string("state"), state.hasPrefix("frozen") else { return }
    func count(_ name: StaticString) -> Int { Int((attributes.number(name) ?? 0).clamped(0, Self.mostFrozen)) }
    outline.design.frozenRows = count("ySplit")
    outline.design.frozenColumns = count("xSplit")
  }

  private mutating func readColumns(_ attributes: XMLAttributes) {
    guard let first = attributes.integer("min"), first >= 1 else { return }
    let end = min(attributes.integer("max") ?? first, Limit.columns, first - 1 + columnsLeft)
    guard first <= end else { return }
    columnsLeft -= end - first + 1
    let width = attributes.number("width")
    let isHidden = (attributes.flag("hidden") ?? false) || width == 0
    for column in (first - 1..<end).map(ColumnID.init) {
      if isHidden { outline.design.hiddenColumns.insert(column) }
      // The stated width includes most of a character of padding.
      if let width, width > 0 { outline.design.widths[column] = Int(width.clamped(1, Self.widestColumn)) }
    }
  }

  private static func range(_ attributes: XMLAttributes) -> CellRange? {
    attributes.string("ref").flatMap { CellRange($0.filter { $0 != "$" }) }
  }
}
