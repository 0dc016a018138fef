import CGumbo
import SheetBase
import SheetFormula
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook

/// The tables of an HTML input, each as a sheet.
struct Page: WorkbookSource {
  private static let longestName: Int = 100
  /// A later table is clearly the data where it has this many rows, and this many times those of the first.
  private static let leastDominantRows: Int = 20
  private static let dominance: Int = 5

  private(set) var entries: [TableEntry] = []
  private(set) var defaultIndex: Int = 0
  private var sheets: [HeldSheet] = []
  private(set) var origin: Origin = Origin(format: "html")
  private var notices: [Notice]
  private let styles: StyleSheet = StyleSheet()
  let options: ReadingOptions

  init(_ text: consuming PageText, options: ReadingOptions, work: WorkHandle) throws {
    self.options = options
    origin.encoding = text.encoding
    notices = text.notices
    let markup = try withExtendedLifetime(text.bytes) { try ReducedMarkup($0.contents, work: work) }
    _ = consume text
    if markup.openTables > 0 { notices.append(Notice("the HTML ends within a table, so it may be cut short")) }
    try Tree.withRoot(of: markup, work: work) { try read($0, markup: markup, work: work) }
  }

  func definitions(_ work: WorkHandle) -> Definitions {
    Definitions(sheets: entries.map(\.name), names: [], dateSystem: styles.dateSystem)
  }

  func readers(_ work: WorkHandle) -> SheetReaders {
    SheetReaders(styles: styles) { index, _ in
      var sheet = sheets[index]
      sheet.outline.notices = notices
      if options.sheet == nil, entries.count > 1, index == defaultIndex {
        let summary = "the input has \(entries.count) tables, and this is '\(entries[index].name)'"
        sheet.outline.notices.append(Notice.routine(summary, remedy: "--sheet chooses another"))
      }
      return sheet.stream
    }
  }

  private mutating func read(_ root: Element, markup: ReducedMarkup, work: WorkHandle) throws {
    let cascade = Cascade(markup.rules)
    let tables = try TableSearch.tables(in: root, cascade: cascade, work: work)
    guard !tables.isEmpty else {
      throw Failure("the HTML has no table with any text in it; --format text shows its source")
    }
    let context = TableReader.Context(
      cascade: cascade, styles: styles, tables: Set(tables.map(\.element.identity)), work: work)
    sheets = try tables.map { try TableReader.sheet(of: $0.element, in: context) }
    var names = try tables.map { try Self.name(of: $0, cascade: cascade) }
    if tables.count == 1 {
      names[0] = markup.excelSheet.name ?? names[0]
      sheets[0].outline.design.frozenRows = markup.excelSheet.frozenRows
      sheets[0].outline.design.frozenColumns = markup.excelSheet.frozenColumns
    }
    var uses: [String: Int] = [:]
    for (index, table) in tables.enumerated() {
      let name = names[index] ?? "Table \(index + 1)"
      uses[name, default: 0] += 1
      let count = uses[name, default: 0]
      entries.append(TableEntry(name: count == 1 ? name : "\(name) (\(count))", isHidden: table.isHidden))
    }
    defaultIndex = Self.mainIndex(among: tables)
  }

  private static func mainIndex(among tables: [TableSearch.Found]) -> Int {
    let visible = tables.indices.filter { !tables[$0].isHidden }
    guard let largest = visible.max(by: { tables[$0].filledCells < tables[$1].filledCells }) else { return 0 }
    // A banner or a row of links has no records.
    guard let first = visible.first(where: { tables[$0].fullRows > 1 }) else { return largest }
    let isOutweighed = tables[largest].fullRows >= max(leastDominantRows, tables[first].fullRows * dominance)
    return isOutweighed ? largest : first
  }

  private static func name(of table: TableSearch.Found, cascade: Cascade) throws -> String? {
    func text(of element: Element?) throws -> String? {
      try element.map { try CellContent(of: $0, appearance: Appearance(), cascade: cascade).string }
    }
    let element = table.element
    let candidates = [
      try text(of: element.children(tagged: GUMBO_TAG_CAPTION).first), element["aria-label"]?.string,
      element["title"]?.string, try text(of: table.heading), element["summary"]?.string, element["id"]?.string,
    ]
    let lines = candidates.map { ($0 ?? "").split(whereSeparator: \.isWhitespace).joined(separator: " ") }
    return lines.first { !$0.isEmpty }.map { String($0.prefix(longestName)) }
  }
}
