import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

extension Session {
  fileprivate var place: String { "\(viewer.workspace.tabs.current.title)!\(cursor ?? "")" }
}

@Test func findGoesOnIntoTheOtherSheetsAndRound() throws {
  let session = try budgetSession()
  let places = try ["/lagos<Enter>", "n", "n", "N", "N"].map { try session.type($0).place }
  #expect(places == ["Staff!B2", "Places!A2", "Staff!B2", "Places!A2", "Staff!B2"])
  #expect(try session.type("/size<Enter>").place == "Places!B1")
  #expect(try session.type("/nowhere<Enter>").place == "Places!B1" && session.status.contains("no match"))
}

@Test func findAsYouTypeStaysOnItsSheetUntilEnter() throws {
  let session = try budgetSession()
  #expect(try session.type("/bergen").place == "Costs!A2")
  #expect(try session.type("<Enter>").place == "Staff!B3")
}

@Test(arguments: [("may", "B2"), ("80.125", "B3")]) func findSeesWhatIsBehindACell(text: String, cell: String) throws {
  #expect(try budgetSession("--find " + text).cursor == cell)
  #expect(run(budget(), ["--filter", text, "--count"]).output == "0\n")
}

@Test func aTabIsReachedByPartOfItsName() throws {
  let session = try budgetSession()
  #expect(
    try ["tlac<Enter>", "tst<Enter>", "t1<Enter>"].map { try session.type($0).place } == [
      "Places!A2", "Staff!A2", "Costs!A2",
    ])
}

@Test func theTabsThatDifferAreMarked() {
  let folder = Scratch()
  let old = folder.write(budget(lastPlace: "Bodø"), to: "old.xlsx")
  let title = run(budget(), ["--diff", old, "--dump-screen"]).lines[0]
  #expect(title.contains("[Costs]") && title.contains(" Staff") && title.contains("~Places"))
}
