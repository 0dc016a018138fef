/// Wraps fuzzed XML in a sound zip, since mutations would seldom get past the checksums.
enum StoredZip {
  /// Zero bytes part the sheet, the styles and the shared strings.
  static func workbook(from input: [UInt8]) -> [UInt8] {
    let link = { (kind: String, target: String) in
      #"<Relationship Id="\#(kind)" Type="x/\#(kind)" Target="\#(target)"/>"#
    }
    let links = link("worksheet", "s.xml") + link("styles", "y.xml") + link("sharedStrings", "t.xml")
    let fixed = [
      ("xl/workbook.xml", #"<workbook xmlns:r="r"><sheets><sheet name="S" r:id="worksheet"/></sheets></workbook>"#),
      ("xl/_rels/workbook.xml.rels", "<Relationships>\(links)</Relationships>"),
    ]
    let fuzzed = zip(["xl/s.xml", "xl/y.xml", "xl/t.xml"], input.split(separator: 0).map(Array.init))
    return ZipWriter(deflates: false).archive(
      Dictionary(uniqueKeysWithValues: fixed.map { ($0, Array($1.utf8)) } + fuzzed))
  }
}
