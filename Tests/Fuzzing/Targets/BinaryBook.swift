/// Writes an .xlsb of one sheet.
struct BinaryBook {
  var sheet: [UInt8]
  var styles: [UInt8] = []
  var strings: [UInt8] = []

  var bytes: [UInt8] {
    func links(_ targets: [String: String]) -> [UInt8] {
      let links = targets.map { #"<Relationship Id="\#($0)" Type="x/\#($0)" Target="\#($1)"/>"# }
      return Array("<Relationships>\(links.joined())</Relationships>".utf8)
    }
    let entry = Self.record(156, BIFFWriter.longs([0, 1]), Self.text("worksheet"), Self.text("Plan"))
    return ZipWriter(deflates: false).archive([
      "_rels/.rels": links(["officeDocument": "xl/workbook.bin"]),
      "xl/workbook.bin": Self.within(131, Self.within(143, entry)),
      "xl/_rels/workbook.bin.rels": links(["worksheet": "s.bin", "styles": "y.bin", "sharedStrings": "t.bin"]),
      "xl/s.bin": sheet, "xl/y.bin": styles, "xl/t.bin": strings,
    ])
  }

  static func record(_ number: Int, _ parts: [UInt8]...) -> [UInt8] {
    let body = parts.flatMap(\.self)
    return varint(number) + varint(body.count) + body
  }

  /// Between the record of that number and the next, which ends it.
  static func within(_ number: Int, _ parts: [UInt8]...) -> [UInt8] {
    record(number) + parts.flatMap(\.self) + record(number + 1)
  }

  static func text(_ text: String) -> [UInt8] {
    BIFFWriter.longs([text.utf16.count]) + text.utf16.flatMap { BIFFWriter.words(Int($0)) }
  }

  private static func varint(_ value: Int) -> [UInt8] {
    value < 128 ? [UInt8(value)] : [UInt8(value & 127 | 128)] + varint(value >> 7)
  }
}

extension BinaryBook {
  init(everyPart records: [UInt8]) { self.init(sheet: records, styles: records, strings: records) }
}
