import Testing

@testable import FuzzTargets
@testable import TestSupport

@Suite struct RefusalTests {
  private let book: Book = Book(["part,qty", "bolt,4"])

  private func refusal(_ change: (inout Book) -> Void) -> String {
    var book = book
    change(&book)
    return TestSupport.refusal(of: book.bytes)
  }

  @Test(arguments: [
    ("Catalog", "of some other program"), ("EncryptedPackage", "it is encrypted, and does not say how"),
    ("WordDocument", "(.doc)"),
  ])
  func namesCompoundFiles(stream: String, cause: String) {
    let header: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1] + Array(repeating: 0, count: 632)
    let name: [UInt8] = (stream + "\0").utf8.flatMap { [$0, 0] }
    #expect(TestSupport.refusal(of: header + name).contains(cause))
  }

  @Test(arguments: [
    (["mimetype", "content.xml"], "another kind than .ods"),
    (["word/document.xml"], "(.docx)"), (["xl/styles.xml"], "its list of sheets is missing"),
  ])
  func namesOtherZipFiles(paths: [String], cause: String) {
    #expect(refusal { $0.parts = Dictionary(uniqueKeysWithValues: paths.map { ($0, "") }) }.contains(cause))
  }

  @Test func namesTheDamage() {
    #expect(refusal { $0.zip.flags = 1 }.contains("password-protected"))
    #expect(refusal { $0.zip.statedChecksums[Book.sheetPath] = 1 }.contains("sheet1.xml fails its checksum"))
    #expect(refusal { $0.zip.statedChecksums["xl/sharedStrings.xml"] = 1 }.contains("Strings.xml fails its checksum"))
    #expect(refusal { $0.zip.statedSizes[Book.sheetPath] = 9 }.contains("does not have its stated size"))
    #expect(refusal { $0.parts[Book.sheetPath] = "<a></b>" }.contains("has bad XML (mismatched tag)"))
    #expect(refusal { $0.parts[Book.sheetPath] = nil }.contains("the sheet 'Data' is missing"))
    #expect(TestSupport.refusal(of: book.bytes.dropLast(30)).contains("zip directory is missing"))
  }

  @Test func expandsNoEntity() {
    let sheet = #"<!DOCTYPE worksheet [<!ENTITY e "x">]><worksheet>&e;</worksheet>"#
    #expect(refusal { $0.parts[Book.sheetPath] = sheet }.contains("has a DOCTYPE"))
  }

  @Test func holdsTheLimits() {
    func nested(_ depth: Int) -> String {
      String(repeating: "<a>", count: depth) + String(repeating: "</a>", count: depth)
    }
    #expect(refusal { $0.parts[Book.sheetPath] = nested(200) } == "")
    #expect(refusal { $0.parts[Book.sheetPath] = nested(201) }.hasSuffix("the limit of 200 levels of XML"))
    #expect(refusal { $0.zip.statedSizes[Book.sheetPath] = 101 << 20 }.contains("1,000 times its packed size"))
    #expect(refusal { $0.zip = ZipWriter(usesZip64: true, statedSizes: [Book.sheetPath: 5 << 30]) }.contains("4 GiB"))
    #expect(refusal { $0 = Book(rows: #"<row><c r="EQXE1"/></row>"#) } == "row 1 is over the limit of 100,000 columns")
    #expect(refusal { $0 = Book(rows: #"<row r="2000000000"><c><v>1</v></c></row>"#) }.contains("follows row 0"))
  }

  @Test func sharedTextCountsTowardsTheSizeOfARow() {
    let cells = String(repeating: #"<c t="s"><v>0</v></c>"#, count: 65)
    let text = "<t>" + String(repeating: "x", count: 1 << 20) + "</t>"
    #expect(refusal { $0 = Book(rows: "<row>\(cells)</row>", strings: [text]) }.contains("64 MiB in one row"))
  }

  @Test func aChangedByteIsHarmlessOrRefused() {
    let sound = book.bytes
    var refused = 0
    for index in sound.indices {
      var bytes = sound
      bytes[index] ^= 0xA5
      let message = TestSupport.refusal(of: bytes)
      #expect(!message.contains("\n"))
      if !message.isEmpty { refused += 1 }
    }
    #expect(refused > sound.count / 2)
  }
}
