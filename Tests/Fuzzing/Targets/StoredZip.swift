import CZlib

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
    return archive(fixed.map { ($0, Array($1.utf8)) } + fuzzed)
  }

  private static func archive(_ parts: [(name: String, bytes: [UInt8])]) -> [UInt8] {
    func words(_ values: Int...) -> [UInt8] { values.flatMap { [UInt8($0 & 255), UInt8($0 >> 8 & 255)] } }
    func long(_ value: Int) -> [UInt8] { words(value, value >> 16) }
    var (body, directory) = ([UInt8](), [UInt8]())
    for (name, bytes) in parts {
      let sizes = long(Int(crc32(0, bytes, UInt32(bytes.count)))) + long(bytes.count) + long(bytes.count)
      let about = words(20, 0, 0, 0, 0) + sizes + words(name.utf8.count, 0)
      directory += [long(0x0201_4B50), words(20), about, words(0, 0, 0, 0, 0), long(body.count), Array(name.utf8)]
        .joined()
      body += [long(0x0403_4B50), about, Array(name.utf8), bytes].joined()
    }
    let end = [
      long(0x0605_4B50), words(0, 0, parts.count, parts.count), long(directory.count), long(body.count), words(0),
    ]
    return body + directory + end.joined()
  }
}
