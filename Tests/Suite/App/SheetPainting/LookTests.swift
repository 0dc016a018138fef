import SheetBase
import SheetLayout
import SheetRender
import Testing

@testable import SheetViewer
@testable import TestSupport

@Test func aWorkbookIsDrawnInItsOwnLook() throws {
  let canvas = try budgetSession().type("G").viewer.frame()
  let (rent, heat) = (try #require(canvas.style(of: "rent")), try #require(canvas.style(of: "heat")))
  #expect([rent.ownFill, rent.ownInk, heat.ownInk] == [RGB(0x1F4E79), RGB(0xFFFFFF), RGB(0xFF0000)])
  #expect(heat.isStruck && heat.isUnderlined)
  #expect(canvas.point(of: "heat")!.x == canvas.point(of: "rent")!.x + 2)
  // The top border of the sum is the underline of the row above it, and the other rows have none.
  let x = canvas.point(of: "rent")!.x
  #expect(
    ["rent", "heat", "house"].map { canvas[x, canvas.point(of: $0)!.y].style.isUnderlined } == [
      false, true, false,
    ])
}

@Test func emptyFilledCellsAreOneBarWithAStandInForItsColour() throws {
  let canvas = try budgetSession().viewer.frame()
  let line = canvas.line(try #require(canvas.point(of: "plan")).y)
  let filled = line.indices.filter { line[$0].style.ownFill != nil }
  #expect(filled.count == filled.last! - filled.first! + 1 && filled.count > 18)
  #expect(filled.allSatisfy { line[$0].style.standsInForFill } && !canvas.text.contains("░"))
}

@Test func theDumpHasColoursNotesAndLinksAndPlainLeavesTheColoursOut() {
  let flags = ["--dump-layout=json", "--size=80x16"]
  let (dump, plain) = (run(budget(), flags).output, run(budget(), flags + ["--plain"]).output)
  #expect(dump.contains(##""text": "rent", "fill": "#1F4E79", "color": "#FFFFFF""##))
  #expect(!plain.contains("fill") && !plain.contains("color"))
  #expect(
    [#""note": "goes up in May""#, ##""link": "#Places!A1""##].allSatisfy { dump.contains($0) && plain.contains($0) })
}

@Test func aNoteAndALinkHaveAMarkerAndShowInTheStatusLineAndTheRecord() throws {
  let session = try budgetSession()
  #expect(session.text.contains("900◥") && session.text.contains("↗"))
  #expect(try session.type("l").status.contains("goes up in May"))
  #expect(try session.type("<Enter>").text.contains("│ goes up in May"))
  #expect(try session.type("qG0").status.contains("#Places!A1"))
}

@Test func groupsOfRowsFoldIntoTheirSummaries() throws {
  let session = try budgetSession()
  func items() -> [String] { ["rent", "heat", "house", "fares", "travel"].filter { session.text.contains(" \($0) ") } }
  #expect(session.text.contains("▾   4") && session.text.contains("▸   6"))
  try session.type("a")
  #expect(items() == ["house", "travel"] && session.cursor == "A4")
  try session.type("ja")
  #expect(items() == ["house", "fares", "travel"] && session.viewer.options.arguments == ["--reveal", "5:5"])
  #expect(try session.type("/heat<Enter>").cursor == "A3")
  try session.type("A")
  #expect(items() == ["house", "travel"])
  try session.type("A")
  #expect(items().count == 5)
}

@Test func revealShowsOnlyTheHiddenRowsThatItNames() {
  let book = Book(["item,n", "a,1", "~b,5", "c,2", "~d,9"]).bytes
  #expect([[], ["--reveal=5"], ["--reveal=C:D"]].map { run(book, $0 + ["--count"]).output } == ["2\n", "3\n", "2\n"])
  #expect(run(book, ["--reveal=5:C"]).errors.contains("rows such as 5:9"))
}

@Test func groupsOfColumnsFold() throws {
  let session = try budgetSession()
  #expect(try session.type("l\\").text.contains("D▸") && !session.text.contains("jan"))
  #expect(try session.type("\\").text.contains("feb"))
}

@Test func aGroupThatEndsTheSheetHasItsSignOnTheColumnBefore() throws {
  let group = #"<cols><col min="2" max="3" outlineLevel="1"/></cols>"#
  let (book, folder) = (Book(["name,jan,feb", "a,1,2", "b,3,4"], before: group), Scratch())
  let session = try Session(files: [folder.write(book.bytes, to: "b.xlsx")], in: folder)
  #expect(try session.type("l\\").text.contains("A▸") && !session.text.contains("jan"))
  #expect(try session.type("\\").text.contains("feb") && session.text.contains("A▾"))
}

@Test func theScrollSignAndTheGridLinesKeepOutOfATitle() {
  let lines = ["*The operating budget of the year,,,,,", "*a,b,c,d,e,f", "1,2,3,4,5,6", "1,2,3,4,5,6"]
  let book = Book(lines, before: Book.frozen(rows: 2, columns: 1), after: Book.merges("A1:F1"))
  let screen = run(book.bytes, ["--dump-screen", "--size=48x10", "--width=9", "--keys=$"]).lines
  #expect(screen[1].contains("‹") && screen[2].contains("The operating budget") && !screen[2].contains("│"))
}

@Test func theHeadersRuleIsOfOneInk() throws {
  let ruled = try Session(stock).viewer.frame().line(1).filter(\.style.isUnderlined)
  #expect(ruled.count > 30 && ruled.allSatisfy { [.plain, .header].contains($0.style.ink) })
}

@Test func wrappedTextThatIsPartlyInViewIsCutAndNotBrokenAnew() {
  let text = screen(of: "a,b\nx,extraordinary circumstances\ny,\n", "--wrap --width 14 --merge B2:B3", size: "31x10")
  #expect(text.contains("extra…") && text.contains("circu…"))
}

@Test func aSelectionsSumTakesItsColumnsFormat() throws {
  #expect(try budgetSession().type("lvj").status.contains("sum 980 · mean 490"))
}

@Test func theDaysOfAGanttChartArePartOfItsHeader() {
  let source = sheetview([projectRoot + "/samples/gantt.xlsx", "--dump-source"]).output
  #expect(source.contains(#""headerRows": 2"#) && source.contains(#""rows": 17"#))
}
