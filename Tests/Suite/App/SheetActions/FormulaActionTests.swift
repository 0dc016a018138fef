import SheetRender
import Testing

@testable import SheetViewer
@testable import TestSupport

@Suite struct FormulaActionTests {
  @Test func tracesDepthFirstAndEachCellOnce() {
    #expect(
      plan.run("--trace", "C3").lines == [
        "depth,sheet,address,value,formula", "0,Plan,C3,330,=C2*Rates!$B$3", "1,Plan,C2,110,=B2*(1+Growth)",
        "2,Plan,B2,100,=Rates!B1",
        "3,Rates,B1,100,", "2,Rates,B2,0.1,", "1,Rates,B3,3,",
      ])
    #expect(
      plan.run("--dependents", "Rates!B1", "--columns", "depth,address").lines.dropFirst() == [
        "0,B1", "1,B2", "2,C2", "3,C3", "2,B3",
      ])
    #expect(
      plan.run("--dependents", "growth", "--where", "depth = 1", "--columns", "label").lines == [
        "label", #""Units, 2026""#,
      ])
  }

  @Test func refusesWhatCannotBeTraced() {
    #expect(plan.run("--trace", "Growt").errors.contains("did you mean Growth?"))
    #expect(plan.run("--trace", "Rats!B1").errors.contains("no sheet named 'Rats'"))
    #expect(plan.run("--top", "1", "--trace", "B2").errors.contains("comes before other steps"))
    #expect(run(stock, "--trace B2 --to csv").errors.contains("--trace is for the formulas of one workbook"))
    #expect(run(stock, "--set B2=1 --to csv").errors.contains("--set is for the cells of a workbook"))
    #expect(plan.run("--set", "5").errors.contains("expected a cell and its value"))
  }

  @Test func showsFormulasWhileQuestionsGoByResults() throws {
    #expect(
      plan.run("--formulas", "--where", "[2026] > 200").lines == [
        "item,2025,2026", "Revenue,=B2*Rates!$B$3,=C2*Rates!$B$3",
      ])
    let session = try plan.session().type("`/growth<Enter>")
    #expect(session.cursor == "C2")
    #expect(session.flagsOfFile.contains("--formulas"))
    #expect(try session.type("`").lines[0] == "Units,100,110")
  }

  @Test func setsValuesAndFormulasInMemory() {
    #expect(plan.run("--set", "Growth=50%").lines[2] == "Revenue,300,450")
    #expect(
      plan.run("--set", "B2=10", "--set", "C4==B4*2").lines.dropFirst() == [
        "Units,10,11", "Revenue,30,33", "Rent,70,140",
      ])
    #expect(
      plan.run("--sheet", "Rates", "--set", "B3=4", "--sql", "select [2025] from Plan where item = 'Revenue'").lines
        == ["2025", "400"])
    #expect(plan.run("--set", "Rates!B3=4", "--trace", "B3").lines[1] == "0,Plan,B3,400,=B2*Rates!$B$3")
  }

  @Test func comparesAnEditWithTheFile() {
    let folder = Scratch()
    let path = folder.write(plan.book.bytes, to: "m.xlsx")
    let outcome = sheetview([path, "--set", "B4=71", "--diff", path, "--to", "csv"])
    #expect(outcome.lines.count == 2)
    #expect(outcome.lines.last?.contains(",70,71") == true)
    #expect(contents(of: path) == plan.book.bytes)
  }

  @Test func marksAllThatAnEditMovesInEveryTab() throws {
    let session = try plan.session("--goto Rates!B3").type("O4<Enter>")
    #expect(session.text.contains("not the file: B3=4"))
    #expect(session.text.contains("3 → 4"))
    #expect(try session.type("<Tab>").text.contains("330 → 440"))
    #expect(try session.type(")").cursor == "B3")
    #expect(try !session.type("u").text.contains("→"))
    #expect(try !session.type("<Tab>").text.contains("not the file"))
  }

  @Test func keepsTheViewWhereAnEditIsRefused() throws {
    let session = try plan.session().type(":set Gone=1<Enter>")
    #expect(session.message.contains("neither a cell nor the name of one"))
    #expect(!session.flagsOfFile.contains("--set"))
  }

  @Test func followsReferencesAcrossSheetsAndComesBack() throws {
    let session = try plan.session("--goto C3").type("E")
    #expect(session.status.contains("1/2 C2 Units, 2026: 110"))
    #expect(try session.type("E").status.contains("2/2 Rates!B3 Price: 3"))
    #expect(try session.type("<Enter>").text.contains("[Rates]"))
    #expect(session.cursor == "B3")
    #expect(session.message.hasPrefix("B3 reads no other cell"))
    #expect(try session.type("<C-o>").cursor == "C3")
    #expect(session.status.contains("2/2"))
    #expect(try !session.type("<Esc>").status.contains("2/2"))
    #expect(try session.type(":B2<Enter>dd<Enter>").cursor == "B3")
  }

  @Test func lightsEachCellInTheColourOfItsReference() throws {
    let session = try Model(["A1": "11", "B1": "22", "C1": "=A1+B1"]).session("--goto C1").type("E")
    let canvas = session.viewer.frame()
    let inks = ["11", "A1+", "22", "B1 "].map { canvas.style(of: $0)?.ink }
    #expect(inks == [.accent, .accent, .deleted, .deleted])
  }

  @Test func foldsTheTreeAndGoesToItsCells() throws {
    let session = try plan.session("--goto C3").type("K")
    #expect(session.rows.map(\.first) == ["Revenue, 2026", "Units, 2026", "Units, 2025", "Start", "Growth", "Price"])
    #expect(try !session.type("ja").text.contains("Start"))
    #expect(try session.type("j<Enter>").cursor == "B3")
    #expect(session.text.contains("› Rates"))
    #expect(try session.type("K").rows.map(\.first) == ["Price", "Revenue, 2025", "Revenue, 2026"])
  }

  @Test func listsNamesAndGoesToThem() throws {
    let session = try plan.session().type(":names<Enter>")
    #expect(session.lines == ["Growth,0.1,=Rates!$B$2"])
    #expect(try session.type("<Enter>").cursor == "B2")
    #expect(try session.type(":Plan!C4<Enter>").cursor == "C4")
    #expect(try plan.session("--goto growth").text.contains("[Rates]"))
  }

  @Test func neverDropsAFormulaWithoutASign() throws {
    let model = Model([
      "A1": "a rather long name", "A2": "=LEN(A1)+LEN(A1)+LEN(A1)+LEN(A1)+LEN(A1)+1/3", "A3": "=FOO()",
    ])
    #expect(try model.session("--goto A2", width: 30).text.contains(" ="))
    #expect(try model.session("--goto A2", width: 180).text.contains("· value 90.3333333333333"))
    #expect(try model.session("--goto A3").text.contains("· calls FOO"))
  }
}
