import SheetBase
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// The styles part of a workbook.
struct Styles: Sendable {
  let sheet: StyleSheet
  let colours: Colours
  /// By the numbers that conditional formats state.
  let changes: [LookChange]
  let tables: TableStyles
  /// The number in `sheet` for each that a cell may state.
  private let numbers: [Int]

  init(of catalog: Catalog, in archive: ZipArchive, work: WorkHandle) throws {
    var lists = StyleLists()
    try archive.walk(catalog.stylesPath, work: work) { name, parent, attributes, _ in
      lists.read(name, in: parent, attributes)
    }
    var colours = try Colours(themePath: catalog.themePath, in: archive, work: work)
    colours.palette = IndexedColours(changed: lists.indexedColours, from: 0)
    let sheet = StyleSheet(dateSystem: catalog.dateSystem, palette: colours.palette)
    numbers = lists.cellStyles.map { sheet.number(of: lists.style($0, colours: colours)) }
    let changes = lists.looks["dxfs", default: []].map { $0.change(with: colours, isConditional: true) }
    self.changes = changes
    tables = TableStyles(
      colours: colours, own: lists.tableStyles.mapValues { $0.compactMapValues { changes[ifPresent: $0] } })
    self.sheet = sheet
    self.colours = colours
  }

  @inline(__always) func number(_ stated: Int) -> Int { numbers[ifPresent: stated] ?? StyleSheet.plain }
}

/// The lists of the styles part, which refer to one another by number.
private struct StyleLists {
  struct Entry {
    var formatID: Int
    var fontID: Int
    var fillID: Int
    var borderID: Int
    var placement: CellDetail = CellDetail()
  }

  /// By the name of the list.
  private(set) var looks: [String: [StatedLook]] = [:]
  private(set) var cellStyles: [Entry] = []
  private(set) var indexedColours: [RGB] = []
  /// By name, and then by the part of the table: the number of a `dxf`.
  private(set) var tableStyles: [String: [String: Int]] = [:]
  private var currentTableStyle: String = ""
  private var formatCodes: [Int: String] = [:]
  private var currentList: String = ""
  /// Whether the entry that is being read was over the limit.
  private var isDropped: Bool = false

  private static let lookLists: [String] = ["fonts", "fills", "borders", "dxfs"]

  mutating func read(_ name: String, in parent: String, _ attributes: XMLAttributes) {
    if parent == "styleSheet" { currentList = name }
    switch (currentList, name) {
    case ("numFmts", "numFmt") where formatCodes.count < StyleSheet.mostFormats:
      if let id = attributes.integer("numFmtId") { formatCodes[id] = attributes.string("formatCode") }
    case ("colors", "rgbColor") where indexedColours.count < StyleSheet.mostStyles:
      indexedColours.append(RGB(attributes.string("rgb").flatMap { UInt32($0, radix: 16) } ?? 0))
    case ("tableStyles", "tableStyle"): currentTableStyle = attributes.string("name") ?? ""
    case ("tableStyles", "tableStyleElement") where tableStyles.count < StyleSheet.mostStyles:
      guard let part = attributes.string("type"), part == "headerRow" || part == "totalRow" else { return }
      tableStyles[currentTableStyle, default: [:]][part] = attributes.integer("dxfId")
    case ("cellXfs", "xf"):
      isDropped = cellStyles.count >= StyleSheet.mostStyles
      func id(_ name: StaticString) -> Int { attributes.integer(name) ?? 0 }
      let entry = Entry(formatID: id("numFmtId"), fontID: id("fontId"), fillID: id("fillId"), borderID: id("borderId"))
      if !isDropped { cellStyles.append(entry) }
    case ("cellXfs", "alignment") where !cellStyles.isEmpty && !isDropped:
      cellStyles[cellStyles.count - 1].placement = Self.placement(attributes)
    default: if Self.lookLists.contains(currentList) { readLook(name, in: parent, attributes) }
    }
  }

  func style(_ entry: Entry, colours: Colours) -> CellStyle {
    var look = entry.placement
    for (list, id) in [("fonts", entry.fontID), ("fills", entry.fillID), ("borders", entry.borderID)] {
      looks[list]?[ifPresent: id]?.change(with: colours).apply(to: &look)
    }
    // Nobody chose the colour that all text starts with, so the terminal's own serves.
    let fonts = looks["fonts", default: []]
    let isUsualBlack = look.colour == .black && colours[fonts.first?.fontColour] == .black
    if isUsualBlack || fonts[ifPresent: entry.fontID]?.fontColour?.isOfOrdinaryText ?? false { look.colour = nil }
    return CellStyle(format: formatCodes[entry.formatID] ?? NumberFormat.builtInCode(entry.formatID), look: look)
  }

  private mutating func readLook(_ name: String, in parent: String, _ attributes: XMLAttributes) {
    let count = looks[currentList]?.count ?? 0
    if parent == currentList {
      isDropped = count >= StyleSheet.mostStyles
      if !isDropped { looks[currentList, default: []].append(StatedLook()) }
    } else if count > 0, !isDropped {
      looks[currentList]?[count - 1].read(name, in: parent, attributes)
    }
  }

  private static func placement(_ attributes: XMLAttributes) -> CellDetail {
    var look = CellDetail()
    switch attributes.string("horizontal") {
    case "left", "justify", "fill": look.alignment = .left
    case "center", "centerContinuous", "distributed": look.alignment = .center
    case "right": look.alignment = .right
    default: break
    }
    switch attributes.string("vertical") {
    case "top", "justify": look.verticalAlignment = .top
    case "center", "distributed": look.verticalAlignment = .center
    case "bottom": look.verticalAlignment = .bottom
    default: break
    }
    look.indent = min(attributes.integer("indent") ?? 0, CellStyle.deepestIndent)
    look.wraps = attributes.flag("wrapText") ?? false
    return look
  }
}
