import Testing

@testable import TestSupport

@Test func bracketsGoFromChangeToChangeAndRound() throws {
  let folder = Scratch()
  let old = folder.write(stock.replacing("3.20", with: "3.00").replacing("A,200", with: "A,1"), to: "old.csv")
  let session = try Session(stock, "--key part --diff " + old, in: folder)
  #expect(try [")", ")", ")", "("].map { try session.type($0).cursor } == ["D3", "C5", "D3", "C5"])
}

@Test func bracesGoFromSectionToSection() throws {
  let session = try Session(stock, "--group-by aisle")
  #expect(try session.type("}j").cursor == "A3")
  #expect(try session.type("{{j").cursor == "A2")
}

@Test func capitalNGoesToThePreviousMatchAndRound() throws {
  let session = try Session(stock).type("/0.0<Enter>")
  #expect(try session.type("N").cursor == "D6" && session.status.contains("wrapped to the bottom"))
  #expect(try session.type("N").cursor == "D5")
}

@Test func capitalIShowsEachColumnsFiguresAndEnterGoesToOne() throws {
  let session = try Session(stock, size: .init(x: 120, y: 16)).type("I")
  let line = try #require(session.text.split(separator: "\n").first { $0.contains("  qty ") })
  let figures = line.split(separator: " ").filter { $0.first?.isNumber ?? false }
  #expect(figures.prefix(3) == ["5", "0", "5"] && Set(figures).isSuperset(of: ["66.4", "6", "40", "200"]), "\(line)")
  #expect(try session.type("jj<Enter>").cursor == "C2")
}

@Test(arguments: [
  ((0..<100).map(String.init), "5 to 10", "0 to 10", "10 of 100 rows"),
  ((0..<90).map { "2025-0\($0 / 10 + 1)-1\($0 % 10)" }, "2025-01-10", "2025-01", "10 of 90 rows"),
])
func manyValuesMakeAHistogramWhoseBinsFilter(values: [String], absent: String, bin: String, kept: String) throws {
  let session = try Session("v\n" + values.joined(separator: "\n") + "\n").type("F")
  #expect(session.text.contains("│ \(bin) ") && !session.text.contains("│ \(absent) "))
  #expect(try session.type("<Enter>").status.contains(kept))
}

@Test func aWorkbooksSheetsAreTabs() throws {
  var book = Book(["a,b", "1,2"])
  book.parts["xl/workbook.xml"] = """
    <workbook xmlns:r="r"><sheets><sheet name="One" r:id="id0"/><sheet name="Secret" state="hidden" r:id="id1"/>
    <sheet name="Two" r:id="id1"/></sheets></workbook>
    """
  book.parts["xl/_rels/workbook.xml.rels"] = Book.links([
    ("worksheet", "worksheets/sheet1.xml"), ("worksheet", "two.xml"),
  ])
  book.parts["xl/two.xml"] = Book(["c,d", "3,second"]).parts[Book.sheetPath]
  func shown(after keys: String) -> String { run(book.bytes, ["--dump-screen", "--keys", keys]).output }
  #expect(shown(after: "").contains("[One]  Two  +1 hidden") && !shown(after: "").contains("second"))
  #expect(shown(after: "<Tab>").contains("[Two]") && shown(after: "<Tab>").contains("second"))
  #expect(shown(after: "<Tab><S-Tab>").contains("[One]"))
  #expect(shown(after: ":sheet secret<Enter>").contains("[Secret (hidden)]"))
}
