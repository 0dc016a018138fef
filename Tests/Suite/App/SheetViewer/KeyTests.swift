import SheetLayout
import Testing

@testable import SheetKeys
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

@Test(arguments: [
  ("", "A2"), ("2jl", "B4"), ("G$", "D6"), ("Gg", "A2"), ("4G", "A4"), (":C5<Enter>", "C5"), ("cpr<Enter>", "D2"),
  ("k", "A1"), ("99j", "A6"), ("oGj", "A2"), ("oh", "D2"), ("/0.0<Enter>", "D5"), ("/0.0<Enter>nn", "D5"),
  ("/nut<Esc>", "A2"), ("ll]", "C5"), ("ll]6G", "C6"), ("vjlMj", "B4"), ("l-", "C2"),
])
func keysMoveTheCursor(keys: String, cell: String) throws { #expect(try Session(stock).type(keys).cursor == cell) }

@Test func aSelectionGrowsToHoldWholeMergesAndCanHaveSeveralBlocks() throws {
  #expect(try Session(stock, "--merge B3:C4").type("vjl").selection == ["A2:C4"])
  #expect(try Session(stock).type("vjmGV").selection == ["A2:A3", "A6:D6"])
  #expect(try Session(stock).type("<S-Down><S-Right>").selection == ["A2:B3"])
}

@Test func aSelectionShowsItsFigures() throws {
  #expect(try Session(stock).type("$vjj").status.contains("count 3 · sum 10.40 · mean 3.47 · min 0.15 · max 7.05"))
}

@Test func filtersStackAndUndo() throws {
  let session = try Session(stock).type("l=&qty > 50<Enter>")
  #expect(session.status.contains("2 of 5 rows"))
  #expect(try session.type("u").status.contains("3 of 5 rows"))
  #expect(try session.type("<C-r>xx").viewer.result.relation.isWhole)
}

@Test func findCountsItsMatches() throws { #expect(try Session(stock).type("/t<Enter>n").status.contains("2 of 3")) }

@Test func enterOnAFrequencyFiltersToItsValue() throws {
  #expect(try Session(stock).type("lFj<Enter>").status.contains("2 of 5 rows"))
}

@Test func enterShowsTheRowAsARecord() throws {
  #expect(try Session(stock).type("<Enter>l").text.contains("│ price  │ 3.20"))
}

@Test func commandsCompleteAndAreRemembered() throws {
  let session = try Session(stock).type(":gro<Tab> ai<Tab><Enter>u:<Up>")
  #expect(session.viewer.workspace.input.prompt?.text == "group-by aisle")
}

@Test func theFiveLargestDebitsOfMarchAreCopiedAsMarkdown() throws {
  let bank = "Tag;Betrag\n28.02.2025;-9.000,00\n" + (1...7).map { "1\($0).03.2025;-\($0 * 150),50\n" }.joined()
  let session = try Session(bank).type("&Tag >= 2025-03-01<Enter>l[V4jYm")
  let rows = [7, 6, 5, 4, 3].map { "| 1\($0).03.2025 | -\($0 * 150),50 |\n" }
  #expect(session.copied == "| Tag | Betrag |\n| --- | ---: |\n" + rows.joined())
}

@Test func copiedFormulasAreGuardedButNumbersAreNot() throws {
  #expect(try Session("a,b\n=1+1,-5\n").type("Vy").copied == "'=1+1\t-5\n")
  #expect(try Session("a,b\n=1+1,-5\n", "--no-formula-guard").type("y").copied == "=1+1")
}

@Test func aBlockTooLargeToCopyOffersToSave() throws {
  let session = try Session(stock)
  session.viewer.clipboardLimit = 10
  #expect(try session.type("<C-a>yy").viewer.workspace.input.prompt?.text == "write selection.tsv")
}

@Test func writeAsksBeforeReplacingAndRefusesTheInput() throws {
  let session = try Session(stock, "--filter nut")
  let target = session.folder.write("kept", to: "out.jsonl")
  try session.type(":write \(target)<Enter>n")
  #expect(session.folder.read("out.jsonl") == "kept")
  try session.type(":write \(target)<Enter>y")
  #expect(session.folder.read("out.jsonl") == #"{"part":"nut","aisle":"A","qty":"200","price":"0.05"}"# + "\n")
  #expect(
    try session.type(":write \(session.folder.path)/./t.csv<Enter>").viewer.feedback.message?.text.contains(
      "is the input")
      == true)
  #expect(session.folder.read("t.csv") == stock && names(in: session.folder.path) == ["out.jsonl", "t.csv"])
}

@Test func escapeStopsLongWorkAndLeavesTheViewAsItWas() throws {
  let session = try Session(stock, isLive: true)
  for key in try Key.sequence("]<Esc>") { session.viewer.handle(.key(key)) }
  try session.wait(for: "stopped")
  #expect(session.viewer.result.relation.isWhole && session.viewer.window.options.steps.sort == nil)
}

@Test func theMouseMovesSelectsAndSorts() throws {
  let session = try Session(stock)
  try session.send(.mouse(.press, x: 17, y: 3))
  try session.send(.mouse(.drag, x: 25, y: 4))
  #expect(session.selection == ["B3:C4"])
  try session.send(.mouse(.press, x: 25, y: 1))
  #expect(session.viewer.options.steps.sort?.keys.map(\.column) == ["qty"])
}

@Test func filesAreTabs() throws {
  let folder = Scratch()
  let session = try Session(stock, folder.write("x,y\n1,2\n", to: "second.csv"), in: folder)
  #expect(try session.type("<Tab>").viewer.result.document.base.names == ["x", "y"])
}

@Test func aWorkbookOpensAsItsAuthorLaidItOut() {
  let book = Book(
    ["*Report,,", "*shop,units,price", "a,1,2"], before: Book.frozen(rows: 2, columns: 1), after: Book.merges("B3:C3"))
  let dump = run(book.bytes, ["--dump-layout=json", "--size=60x12"]).output
  #expect(dump.contains(#""address": "A2", "row": 1, "column": 0, "rows": 1, "columns": 1, "pane": "corner""#))
  #expect(dump.contains(#""address": "B3:C3""#))
}

@Test func quittingWaitsForAFileThatIsBeingWritten() throws {
  let session = try Session(stock, isLive: true)
  for key in try Key.sequence(":write \(session.folder.path)/out.csv<Enter>yq") { session.viewer.handle(.key(key)) }
  #expect(session.viewer.feedback.ending == nil)
  try session.wait { session.viewer.feedback.ending != nil }
  #expect(session.folder.read("out.csv") == stock)
}
