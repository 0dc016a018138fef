import SheetBase

/// The small parts that make a workbook of one sheet and its styles.
enum WorkbookParts {
  static let sheetPath: String = "xl/worksheets/sheet1.xml"
  static let stylesPath: String = "xl/styles.xml"
  static let declaration: String = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
  static let namespace: String = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

  private static let package: String = "http://schemas.openxmlformats.org/package/2006"
  private static let relations: String = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  private static let types: String = "application/vnd.openxmlformats-officedocument.spreadsheetml"
  /// In UTF-16 units.
  private static let longestSheetName: Int = 31

  /// In the order that programs which look at a file's start expect.
  static func all(title: String) -> [(path: String, xml: String)] {
    let contentTypes = """
      <Types xmlns="\(package)/content-types">\
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
      <Default Extension="xml" ContentType="application/xml"/>\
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

  private static func links(_ targets: [(kind: String, path: String)]) -> String {
    let elements = targets.enumerated().map { index, target in
      "<Relationship Id=\"rId\(index + 1)\" Type=\"\(relations)/\(target.kind)\" Target=\"\(target.path)\"/>"
    }
    return "<Relationships xmlns=\"\(package)/relationships\">\(elements.joined())</Relationships>"
  }

  /// Excel will not open a workbook whose sheet has a name that it would not have allowed.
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
