import SheetLayout
import SheetRender
import Testing

@testable import SheetViewer
@testable import TestSupport

@Suite struct ReportScreenTests {
  private func session(_ flags: String = "") throws -> Session {
    try Session(accounts, flags, size: Pair(x: 80, y: 20))
  }

  @Test func totalsAndHeadingsAreSetOffAndSpacersKept() throws {
    let session = try session()
    let canvas = session.viewer.frame()
    #expect(["Bread", "Total sales", "Costs"].map { canvas.style(of: $0)?.isBold } == [false, true, true])
    #expect(canvas.point(of: "Costs")?.y == canvas.point(of: "Total sales").map { $0.y + 2 })
    #expect(session.status.contains("4 rows"))
    #expect(try session.type("jjjj").cursor == "A9")
  }

  @Test func aTotalLightsUpItsParts() throws {
    func lit(at cell: String) throws -> [String] {
      let canvas = try session("--goto " + cell).viewer.frame()
      return ["812", "407", "1219", "521", "811"].filter { canvas.style(of: $0)?.fill == .chip }
    }
    #expect(try lit(at: "B7") == ["812", "407"])
    #expect(try lit(at: "B13") == ["1219", "811"])
    #expect(try lit(at: "B5") == [])
  }

  @Test func aHeadingFoldsAndFindOpensIt() throws {
    let session = try session().type("<Enter>")
    #expect(!session.text.contains("Bread") && session.text.contains("▸   4") && session.text.contains("Flour"))
    #expect(try !session.type("A").text.contains("Flour") && session.text.contains("Profit"))
    #expect(session.status.contains("4 rows"))
    #expect(try session.type("/Rent<Enter>").cursor == "A11")
    #expect(try session.type("/Total sales<Enter>").cursor == "A7")
  }

  @Test(arguments: [3, 2900]) func aHeadingStaysOverItsRows(group: Int) throws {
    let session = try Session(
      ledger(groups: 3000), "--goto A\(group * 5 + 4) --align start,start", size: Pair(x: 60, y: 12))
    let lines = session.text.split(separator: "\n")
    #expect(lines[2].contains("Account \(group):") && lines[3].contains("\(group * 5 + 4) │ entry"))
  }

  @Test func aSelectionAddsTotalsOnlyToEachOther() throws {
    #expect(try session().type("l<C-v>").status.contains("sum 2,030"))
    #expect(try session("--goto B7").type("vl").status.contains("sum 2,519"))
    let long = try Session(ledger(groups: 3000), size: Pair(x: 120, y: 12)).type("jll<C-v>")
    #expect(long.status.replacing(",", with: "").contains("sum \(ledgerSum(groups: 3000))"))
  }

  @Test func theReadingChangesTheRoleOfAnyRow() throws {
    #expect(try session("--goto A7").type("T<Enter>").flagsOfFile == "--role 7=data")
    let session = try session("--goto A6").type("T/row 6 as a note<Enter><Enter>")
    #expect(session.flagsOfFile == "--role 6=note" && session.status.contains("3 rows"))
  }

  @Test func theLabelsOfAWideReportStayInView() throws {
    let years = (2001...2030).map(String.init).joined(separator: ",")
    let rows = ["Pay", "Rent"].map { $0 + (1...30).map { ",\($0 * 100 + 7)" }.joined() }
    let session = try Session((["item," + years, "Costs:"] + rows).joined(separator: "\n") + "\n").type("j$")
    #expect(session.text.contains("Rent") && session.text.contains("2030") && !session.text.contains("2001"))
  }
}
