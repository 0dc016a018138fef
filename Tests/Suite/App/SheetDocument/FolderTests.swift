import SheetBase
import Testing

@testable import TestSupport

/// A folder is a table wherever a file may be named.
@Suite struct FolderTests {
  private let scratch = Scratch()
  private var sales: String { scratch.path + "/sales" }

  init() {
    scratch.write("id,city\n1,Oslo\n", to: "sales/a.csv")
    scratch.write("city,id,note\nPisa,2,x\nRome,3,y\n", to: "sales/b.csv")
  }

  private func session(_ files: String...) throws -> Session {
    try Session(files: files, size: .init(x: 200, y: 24), in: scratch)
  }

  @Test func itIsPrintedAsUnderConcat() {
    #expect(
      sheetview([sales, "--hide=file", "--to=csv"]).lines == ["id,city,note", "1,Oslo,", "2,Pisa,x", "3,Rome,y"])
  }

  @Test(arguments: ["", "/"]) func aQueryKnowsItByItsName(ending: String) {
    let cities = scratch.write("city,land\nOslo,NO\nRome,IT\n", to: "cities.csv")
    let query = "--sql=select id, land from cities join sales using (city) order by id"
    #expect(sheetview([cities, sales + ending, query, "--to=csv"]).lines == ["id,land", "1,NO", "3,IT"])
  }

  @Test func itIsEitherSideOfAComparison() {
    let copy = scratch.write(sheetview([sales, "--to=csv"]).output.replacing("Rome", with: "Bari"))
    #expect(sheetview([sales, "--diff", copy, "--key=id", "--to=csv"]).output.contains("Bari,Rome"))
    #expect(sheetview([copy, "--diff", sales, "--key=id", "--to=csv"]).output.contains("Rome,Bari"))
  }

  @Test func itIsATab() throws {
    let session = try session(scratch.write("k\n1\n"), sales)
    #expect(try session.type("<Tab>").text.contains("Rome"))
  }

  @Test func itIsListedAgainAndNeitherWatchedNorOverwritten() throws {
    let session = try session(sales)
    scratch.write("id,city\n4,Bern\n", to: "sales/c.csv")
    #expect(try session.type("R").text.contains("Bern"))
    #expect(try session.type(":watch<Enter>").status.contains("a folder cannot be watched"))
    #expect(try session.type(":write \(sales)/a.csv<Enter>").status.contains("is the input"))
    #expect(try session.type(":follow<Enter>").status.contains("cannot be watched or followed"))
  }

  @Test func itsFactsSayWhereTheFilesDiffer() throws {
    for number in 10..<60 { scratch.write("id,city\n4,Bern\n", to: "sales/c\(number).csv") }
    scratch.write("id,city,late\nnone yet,Bern,2025-01-01\n", to: "sales/d.csv")
    let text = try session(sales).type("i").text.replacing(sales + "/", with: "")
    #expect(text.contains(/late\W+date/))
    #expect(text.contains(/note\W+missing from a.csv and 51 more/))
    #expect(text.contains(/id\W+number in a.csv and 51 more/))
    #expect(text.contains(/id\W+text in d.csv/))
    #expect(!text.contains(/differences\W+city/))
  }
}
