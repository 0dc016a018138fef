import SheetBase
import SheetTable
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
    /// The formulas that are named for it alone, by their names in lower case.
    var names: [String: String] = [:]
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
  /// The formulas that are named for every sheet.
  private let names: [String: String]

  init(_ archive: ZipArchive, work: WorkHandle) throws {
    let stated = try Relationships(of: "", in: archive, work: work).paths(ofKind: "officedocument")
    guard let path = (stated + ["xl/workbook.xml"]).first(where: archive.contains), !path.hasSuffix(".bin") else {
      throw ForeignFile.refusal(of: archive)
    }
    let links = try Relationships(of: path, in: archive, work: work)
    var sheets: [Sheet] = []
    var dateSystem = DateSystem.from1900
    var names: [String: String] = [:]
    var isWorkbook = false
    var awaitsCalculation = false
    try archive.walk(path, work: work) { name, parent, attributes, text in
      switch (parent, name) {
      case ("", "workbook"): isWorkbook = true
      case ("workbook", "workbookPr"): if attributes.flag("date1904") ?? false { dateSystem = .from1904 }
      case ("workbook", "calcPr"): awaitsCalculation = attributes.flag("fullCalcOnLoad") ?? false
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
        guard let key = attributes.string("name")?.lowercased() else { return }
        guard let index = attributes.integer("localSheetId") else {
          text = { names[key] = $0 }
          return
        }
        if index < sheets.count { text = { sheets[index].names[key] = $0 } }
      default: break
      }
    }
    guard isWorkbook else { throw ForeignFile.refusal(of: archive) }
    guard !sheets.isEmpty else { throw Refusal.damaged("it has no sheets") }
    self.sheets = sheets
    self.names = names
    themePath = links.paths(ofKind: "theme").first
    peoplePath = links.paths(ofKind: "person").first
    self.awaitsCalculation = awaitsCalculation
    self.dateSystem = dateSystem
    stylesPath = (links.paths(ofKind: "styles") + ["xl/styles.xml"]).first(where: archive.contains)
    hasLostStyles = stylesPath == nil && !links.paths(ofKind: "styles").isEmpty
    stringsPath = (links.paths(ofKind: "sharedstrings") + ["xl/sharedStrings.xml"]).first(where: archive.contains)
  }

  /// What the other parts say of a sheet. Damage to them need not keep it shut.
  func outline(of sheet: Sheet, links: Relationships?, in archive: ZipArchive, work: WorkHandle) -> SheetOutline {
    var outline = SheetOutline()
    outline.awaitsCalculation = awaitsCalculation
    if hasLostStyles { outline.notices.append(Notice("the workbook has lost its styles, so dates show as numbers")) }
    outline.scope.sheet = sheet.name
    outline.scope.names = names.merging(sheet.names) { _, own in own }
    if let filter = sheet.filter { outline.headerNumbers = [filter.numbers.lowerBound] }
    guard let links else { return outline }
    let mostTables = 16
    for path in links.paths(ofKind: "table").prefix(mostTables) {
      try? archive.walk(path, work: work) { name, _, attributes, _ in
        guard name == "table", let range = attributes.string("ref").flatMap({ CellRange($0) }) else { return }
        if attributes.integer("headerRowCount") != 0 { outline.headerNumbers.append(range.numbers.lowerBound) }
        if attributes.integer("totalsRowCount") ?? 0 > 0 { outline.totalNumbers.append(range.numbers.upperBound) }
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
