import SheetBase
import SheetFormula
import SheetTable
import SheetValues
import SheetWorkbook

/// All that a spreadsheet says outside its rows and columns.
struct Catalog: Sendable {
  struct Sheet: Sendable {
    var name: String
    var styleName: String
    var rules: [StatedRule] = []
  }

  var sheets: [Sheet] = []
  var styles: StatedStyles = StatedStyles()
  var dateSystem: DateSystem = .from1900
  var names: [Definitions.Name] = []
  var iteration: Definitions.Iteration?
  /// By the names of sheets: the settings of their first view.
  var settings: [String: [String: Int]] = [:]
  /// By the names of sheets: the rows that filters start at.
  var headerNumbers: [String: [Int]] = [:]
  var notices: [Notice] = []

  /// Other modes are of panes that scroll.
  private static let frozenMode: Int = 2

  func outline(ofSheet index: Int) -> SheetOutline {
    let sheet = sheets[index]
    var outline = SheetOutline()
    func frozen(_ axis: String) -> Int {
      guard let view = settings[sheet.name], view[axis + "SplitMode"] == Self.frozenMode else { return 0 }
      return view[axis + "SplitPosition"] ?? 0
    }
    outline.design.frozenRows = frozen("Vertical")
    outline.design.frozenColumns = frozen("Horizontal")
    outline.headerNumbers = headerNumbers[sheet.name] ?? []
    outline.notices = notices
    for rule in sheet.rules {
      if let format = rule.format(styles: styles) { outline.add(format) }
    }
    return outline
  }
}
