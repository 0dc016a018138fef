import SheetBase
import SheetFormula
import SheetTable
import SheetValues
import SheetWork
import SheetWorkbook
import SheetXML
import SheetZip

/// What the workbook part says: the sheets, where their parts are, and how dates are counted.
struct Catalog {
  struct Sheet {
    var name: String
    var isHidden: Bool
    var path: String
    var isChart: Bool
    /// The range of its filter. The sheet states it too, but only after all its rows.
    var filter: CellRange?
  }

  let sheets: [Sheet]
  /// Whether it asks for its formulas to be calculated when it is opened.
  let awaitsCalculation: Bool
  let dateSystem: DateSystem
  let stylesPath: String?
  /// Whether it names a part with styles, which is not there.
  let hasLostStyles: Bool
  let stringsPath: String?
  let themePath: String?
  private let peoplePath: String?
  let names: [Definitions.Name]
  let iteration: Definitions.Iteration?

  init(at path: String, in archive: ZipArchive, work: WorkHandle) throws {
    let links = try Relationships(of: path, in: archive, work: work)
    var sheets: [Sheet] = []
    var dateSystem = DateSystem.from1900
    var names: [Definitions.Name] = []
    var iteration: Definitions.Iteration?
    var isWorkbook = false
    var awaitsCalculation = false
    try archive.walk(path, work: work) { name, parent, attributes, text in
      switch (parent, name) {
      case ("", "workbook"): isWorkbook = true
      case ("workbook", "workbookPr"): if attributes.flag("date1904") ?? false { dateSystem = .from1904 }
      case ("workbook", "calcPr"):
        awaitsCalculation = attributes.flag("fullCalcOnLoad") ?? false
        guard attributes.flag("iterate") ?? false else { return }
        iteration = Definitions.Iteration(
          rounds: attributes.integer("iterateCount"), tolerance: attributes.number("iterateDelta"))
      case ("sheets", "sheet"):
        let link = attributes.string("id").flatMap { links.byID[$0] }
        let number = sheets.count + 1
        sheets.append(
          Sheet(
            name: attributes.string("name")?.decodingEscapes ?? "Sheet\(number)",
            isHidden: attributes.string("state")?.lowercased().hasSuffix("hidden") ?? false,
            path: link?.path ?? (links.byID.isEmpty ? "xl/worksheets/sheet\(number).xml" : ""),
            isChart: link?.kind == "chartsheet"))
      case ("definedNames", "definedName") where attributes.string("name") == "_xlnm._FilterDatabase":
        guard let index = attributes.integer("localSheetId"), index < sheets.count else { return }
        text = { sheets[index].filter = $0.split(separator: "!").last.flatMap { CellRange($0.filter { $0 != "$" }) } }
      case ("definedNames", "definedName"):
        guard let name = attributes.string("name") else { return }
        let sheet = attributes.integer("localSheetId")
        if sheet ?? 0 < sheets.count { text = { names.append(Definitions.Name(name, sheet: sheet, formula: $0)) } }
      default: break
      }
    }
    guard isWorkbook else { throw ForeignFile.refusal(of: archive) }
    guard !sheets.isEmpty else { throw Refusal.damaged("it has no sheets") }
    self.sheets = sheets
    self.names = names
    self.iteration = iteration
    themePath = links.paths(ofKind: "theme").first
    peoplePath = links.paths(ofKind: "person").first
    self.awaitsCalculation = awaitsCalculation
    self.dateSystem = dateSystem
    stylesPath = (links.paths(ofKind: "styles") + ["xl/styles.xml"]).first(where: archive.contains)
    hasLostStyles = stylesPath == nil && !links.paths(ofKind: "styles").isEmpty
    stringsPath = (links.paths(ofKind: "sharedstrings") + ["xl/sharedStrings.xml"]).first(where: archive.contains)
  }

  /// One that is damaged is left out.
  static func tables(ofSheet index: Int, links: Relationships, in archive: ZipArchive, work: WorkHandle) -> [Definitions
    .DeclaredTable]
  {
    let mostTables = 256
    return links.paths(ofKind: "table").prefix(mostTables).compactMap { path in
      var table: Definitions.DeclaredTable?
      try? archive.walk(path, work: work) { name, _, attributes, _ in
        if name == "tableColumn" { table?.columns.append(attributes.string("name")?.decodingEscapes ?? "") }
        if name == "tableStyleInfo" { table?.style = attributes.string("name") ?? "" }
        guard name == "table", let range = attributes.string("ref").flatMap({ CellRange($0) }) else { return }
        table = Definitions.DeclaredTable(
          attributes.string("displayName") ?? attributes.string("name") ?? "", area: Area(sheet: index, range))
        table?.hasHeader = attributes.integer("headerRowCount") != 0
        table?.hasTotals = attributes.integer("totalsRowCount") ?? 0 > 0
      }
      return table
    }
  }

  /// What the other parts say of a sheet. Damage to them need not keep it shut.
  func outline(ofSheet index: Int, links: Relationships?, styles: TableStyles, in archive: ZipArchive, work: WorkHandle)
    -> SheetOutline
  {
    var outline = SheetOutline()
    outline.awaitsCalculation = awaitsCalculation
    if hasLostStyles { outline.notices.append(Notice("the workbook has lost its styles, so dates show as numbers")) }
    if let filter = sheets[index].filter { outline.headerNumbers = [filter.numbers.lowerBound] }
    guard let links else { return outline }
    for table in Self.tables(ofSheet: index, links: links, in: archive, work: work) {
      let range = table.area.range
      func addLook(_ look: LookChange?, toRow number: Int) {
        if let look { outline.tableLooks[number, default: []].append((range.columns, look)) }
      }
      if table.hasHeader {
        outline.headerNumbers.append(range.numbers.lowerBound)
        addLook(styles.header(of: table.style), toRow: range.numbers.lowerBound)
      }
      if table.hasTotals {
        outline.totalNumbers.append(range.numbers.upperBound)
        addLook(styles.totals(of: table.style), toRow: range.numbers.upperBound)
      }
    }
    do {
      try NoteReader.read(links, peoplePath: peoplePath, in: archive, into: &outline, work: work)
    } catch {
      outline.notices.append(Notice("some notes cannot be read, since \(error)"))
    }
    return outline
  }
}
