import SheetBase
import SheetTable
import SheetWorkbook
import SheetXML

/// Reads what a sheet's XML says around its rows: panes and columns before them; merges, rules and links after them.
struct OutlineReader {
  private(set) var outline: SheetOutline
  private let styles: Styles
  /// The targets of links, by the IDs of their relationships.
  private let targets: [String: String]
  private var ancestors: [String] = []
  private var rules: RuleReader?
  private var content: [UInt8] = []
  /// Only the first view's panes count.
  private var views: Int = 0
  /// The cell that the view had been scrolled to, where its frozen panes start.
  private var corner: Address?
  /// Ranges of columns may overlap, so the work that they can cause is capped.
  private var columnsLeft: Int = 4 * Limit.columns

  private static let mostFrozen: Double = 1e9
  private static let longestContent: Int = 1 << 16

  /// `known` is what other parts say of the sheet.
  init(adding known: SheetOutline, styles: Styles, targets: [String: String]) {
    outline = known
    self.styles = styles
    self.targets = targets
  }

  var wantsText: Bool { rules != nil }

  /// The depths tell these elements from their namesakes in custom views and extensions.
  mutating func start(_ name: Bytes, _ attributes: XMLAttributes, depth: Int) {
    rules?.start(name.string, in: ancestors.last ?? "", attributes)
    ancestors.append(name.string)
    content = []
    switch name {
    case "sheetView":
      views += 1
      corner = attributes.string("topLeftCell").flatMap { Address($0) }
    case "pane" where depth == 4 && views == 1: readPane(attributes)
    // A custom view is never the first, even where it is the only one.
    case "customSheetViews": views += 2
    case "outlinePr":
      outline.sumsBelow = attributes.flag("summaryBelow") ?? true
      outline.sumsRight = attributes.flag("summaryRight") ?? true
    case "col" where depth == 3: readColumns(attributes)
    case "mergeCell": if let range = Self.range(attributes) { outline.design.merges.append(range) }
    case "autoFilter" where depth == 2:
      if let range = Self.range(attributes) { outline.headerNumbers.append(range.numbers.lowerBound) }
    case "hyperlink": readLink(attributes)
    case "conditionalFormatting": rules = RuleReader(attributes)
    default: break
    }
  }

  mutating func text(_ text: Bytes) {
    if content.count < Self.longestContent { content += text }
  }

  mutating func end() {
    guard let name = ancestors.popLast(), rules != nil else { return }
    rules?.end(name, in: ancestors.last ?? "", text: String(decoding: content, as: UTF8.self))
    guard name == "conditionalFormatting" else { return }
    for format in rules?.formats(styles: styles) ?? [] { outline.add(format) }
    rules = nil
  }

  private mutating func readPane(_ attributes: XMLAttributes) {
    guard outline.design.frozenRows == 0, outline.design.frozenColumns == 0 else { return }
    guard let state = attributes.string("state"), state.hasPrefix("frozen") else { return }
    // A split counts from the corner, not from A1.
    func count(_ name: StaticString, after skipped: Int) -> Int {
      let split = Int((attributes.number(name) ?? 0).clamped(0, Self.mostFrozen))
      return split > 0 ? skipped + split : 0
    }
    outline.design.frozenRows = count("ySplit", after: (corner?.number ?? 1) - 1)
    outline.design.frozenColumns = count("xSplit", after: corner?.column.index ?? 0)
  }

  private mutating func readColumns(_ attributes: XMLAttributes) {
    guard let first = attributes.integer("min"), first >= 1 else { return }
    let end = min(attributes.integer("max") ?? first, Limit.columns, first - 1 + columnsLeft)
    guard first <= end else { return }
    columnsLeft -= end - first + 1
    let width = attributes.number("width")
    let isHidden = (attributes.flag("hidden") ?? false) || width == 0
    let style = attributes.integer("style").map(styles.number)
    for column in (first - 1..<end).map(ColumnID.init) {
      if isHidden { outline.design.hiddenColumns.insert(column) }
      // The stated width includes most of a character of padding.
      if let width, width > 0 { outline.design.widths[column] = Int(width.clamped(1, ColumnWidth.widest)) }
      outline.columnStyles[column.index] = style
    }
    if let level = attributes.integer("outlineLevel"), level > 0 {
      outline.columnLevels.append(LevelRun(members: first - 1...end - 1, level: level, isHidden: isHidden))
    }
  }

  private mutating func readLink(_ attributes: XMLAttributes) {
    guard let range = Self.range(attributes) else { return }
    var target = attributes.string("id").flatMap { targets[$0] } ?? ""
    if let place = attributes.string("location"), !place.isEmpty { target += "#" + place.decodingEscapes }
    outline.addLink(SheetDesign.Link(range: range, target: target))
  }

  private static func range(_ attributes: XMLAttributes) -> CellRange? {
    attributes.string("ref").flatMap { CellRange($0.filter { $0 != "$" }) }
  }
}
