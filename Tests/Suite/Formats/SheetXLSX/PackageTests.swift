import SheetBase
import SheetIO
import SheetTable
import SheetWork
import SheetXLS
import SheetXLSX
import Testing

@testable import FuzzTargets
@testable import TestSupport

@Suite struct PackageTests {
  private let book: Book = Book(["part,qty", "bolt,4"])

  private var severalSheets: Book {
    var book = book
    book.parts["xl/workbook.xml"] = """
      <workbook xmlns:r="r"><sheets><sheet name="Old" state="veryHidden" r:id="id1"/><sheet name="Data" r:id="id0"/>
      <sheet name="1" r:id="id2"/></sheets></workbook>
      """
    book.parts["xl/_rels/workbook.xml.rels"] = Book.links([
      ("worksheet", "/xl/worksheets/sheet1.xml"), ("worksheet", "../xl/old%20one.xml"), ("chartsheet", "chart.xml"),
    ])
    book.parts["xl/old one.xml"] = "<worksheet><sheetData/></worksheet>"
    return book
  }

  @Test func claimsDocumentsAndNoOtherZip() throws {
    func claims(_ bytes: some Sequence<UInt8>) throws -> Bool {
      try WorkbookFormat(binaryParts: BinaryParts.translation).claims(
        Opening(bytes: MemorySource(Array(bytes)), options: ReadingOptions(), work: WorkHandle()))
    }
    let plain = ZipWriter().archive(["word/list.csv": Array("a,b".utf8)])
    #expect(try claims(book.bytes))
    #expect(try claims(book.bytes.prefix(200)))
    #expect(try !claims(plain))
    #expect(try !claims(plain.dropLast(30)))
    #expect(try !claims("PK,name\n".utf8))
  }

  @Test func opensTheFirstVisibleSheet() throws {
    let opened = try open(severalSheets.bytes)
    #expect(opened.entries.map(\.name) == ["Old", "Data", "1"])
    #expect(opened.entries.map(\.isHidden) == [true, false, false])
    #expect(opened.index == 1)
  }

  @Test func choosesASheetByNameBeforePlace() throws {
    #expect(try severalSheets.open { $0.sheet = "old" }.schema.notices.texts == ["the sheet 'Old' is empty"])
    #expect(
      try severalSheets.open { $0.sheet = "1" }.schema.notices.texts == ["the sheet '1' is a chart, and has no cells"])
    #expect(try severalSheets.open { $0.sheet = "2" }.lines() == ["2: bolt,4"])
    #expect(
      refusal(of: severalSheets.bytes, sheet: "New") == "no sheet named 'New'; there are 'Old', 'Data', '1'")
    #expect(refusal(of: book.bytes, sheet: "2") == "no sheet 2; there are 'Data'")
  }

  @Test(arguments: [ZipWriter(deflates: false), ZipWriter(usesZip64: true)]) func readsEachKindOfZip(_ zip: ZipWriter)
    throws
  {
    var book = book
    book.zip = zip
    #expect(try book.open().lines() == ["2: bolt,4"])
  }

  @Test func allowsForOddNamesAndMissingParts() throws {
    var odd = book
    odd.parts = ["XL\\Workbook.xml": "xl/workbook.xml", "/xl\\worksheets\\Sheet1.XML": Book.sheetPath]
      .compactMapValues { book.parts[$0] }
    #expect(try odd.open().lines() == ["2: bolt,4"])
  }

  @Test func readsPrefixesAndUTF16() throws {
    var parts = book.parts.mapValues { Array($0.utf8) }
    let sheet = """
      \u{FEFF}<?xml version="1.0" encoding="UTF-16"?><x:worksheet xmlns:x="urn:strict"><x:sheetData>
      <x:row><x:c t="inlineStr"><x:is><x:t>größe</x:t></x:is></x:c></x:row></x:sheetData></x:worksheet>
      """
    parts[Book.sheetPath] = sheet.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    let table = try openWorkbook(ZipWriter().archive(parts))
    #expect(table.names == ["größe"])
  }

  @Test func takesTheDateSystemFromTheWorkbook() throws {
    var book = Book(rows: #"<row><c s="3"><v>1</v></c></row>"#)
    book.parts["xl/workbook.xml"]?.replace("<sheets>", with: #"<workbookPr date1904="true"/><sheets>"#)
    #expect(try book.open().lines() == ["1: 2-Jan-04"])
  }
}
