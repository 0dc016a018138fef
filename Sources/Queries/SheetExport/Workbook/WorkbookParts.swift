import SheetBase
import SheetText

/// The small parts that make a workbook of one sheet and its styles.
enum WorkbookParts {
  static let sheetPath: String = "xl/worksheets/sheet1.xml"
  static let notesPath: String = "xl/comments1.xml"
  static let stylesPath: String = "xl/styles.xml"
  static let declaration: String = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
  static let namespace: String = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

  private static let package: String = "http://schemas.openxmlformats.org/package/2006"
  static let relations: String = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  private static let types: String = "application/vnd.openxmlformats-officedocument.spreadsheetml"
  /// In UTF-16 units.
  private static let longestSheetName: Int = 31

  /// In the order that programs which look at a file's start expect.
  static func all(title: String, hasNotes: Bool) -> [(path: String, xml: String)] {
    let ofNotes = """
      <Default Extension="vml" ContentType="application/vnd.openxmlformats-officedocument.vmlDrawing"/>\
      <Override PartName="/\(notesPath)" ContentType="\(types).comments+xml"/>
      """
    let contentTypes = """
      <Types xmlns="\(package)/content-types">\
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
      <Default Extension="xml" ContentType="application/xml"/>\(hasNotes ? ofNotes : "")\
      <Override PartName="/xl/workbook.xml" ContentType="\(types).sheet.main+xml"/>\
      <Override PartName="/\(sheetPath)" ContentType="\(types).worksheet+xml"/>\
      <Override PartName="/\(stylesPath)" ContentType="\(types).styles+xml"/></Types>
      """
    let workbook = """
      <workbook xmlns="\(namespace)" xmlns:r="\(relations)"><bookViews><workbookView/></bookViews>\
      <sheets><sheet name="\(XMLText.escaped(sheetName(for: title)))" sheetId="1" r:id="rId1"/></sheets></workbook>
      """
    return [
      ("[Content_Types].xml", contentTypes), ("_rels/.rels", links([("officeDocument", "xl/workbook.xml")])),
      ("xl/workbook.xml", workbook),
      ("xl/_rels/workbook.xml.rels", links([("worksheet", "worksheets/sheet1.xml"), ("styles", "styles.xml")])),
    ]
  }

  static func relationship(_ id: String, kind: String, target: String, isExternal: Bool = false) -> String {
    "<Relationship Id=\"\(id)\" Type=\"\(relations)/\(kind)\" Target=\"\(target)\"\(isExternal ? #" TargetMode="External""# : "")/>"
  }

  static func relationships(_ elements: [String]) -> String {
    "<Relationships xmlns=\"\(package)/relationships\">\(elements.joined())</Relationships>"
  }

  private static func links(_ targets: [(kind: String, path: String)]) -> String {
    relationships(targets.enumerated().map { relationship("rId\($0 + 1)", kind: $1.kind, target: $1.path) })
  }

  private static func sheetName(for title: String) -> String {
    let forbidden = "[]:*?/\\".unicodeScalars
    var name = ""
    for scalar in title.unicodeScalars where name.utf16.count + scalar.utf16.count <= longestSheetName {
      name.unicodeScalars.append(forbidden.contains(scalar) || CellWriter.isControl(scalar.value) ? " " : scalar)
    }
    name = String(name.drop { $0 == "'" || $0 == " " })
    while name.last == "'" || name.last == " " { name.removeLast() }
    let isReserved = name.lowercased() == "history"
    return name.isEmpty || isReserved ? "Sheet1" : name
  }
}
