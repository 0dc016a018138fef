import SheetLayout
import SheetOptions
import Testing

@testable import SheetKeys
@testable import SheetViewer
@testable import TestSupport

private func session(_ table: String = stock) throws -> Session { try Session(table, size: Pair(x: 80, y: 24)) }

@Test func theFirstScreenOfTheHelpHasWhatANewcomerNeeds() throws {
  let text = try session().type("?").text
  let needs = ["find", "filter", "sort", "freeze", "merge", "circular", "undo", "copy", "save", "palette", "quit"]
  #expect((needs + Help.topics.map(\.name)).filter { !text.contains($0) } == [])
  #expect(!text.contains("…"))
}

@Test func everyCommandAndOptionIsInTheHelp() {
  let entries = Help(keymap: Keymap(Commands.catalog)).entries
  #expect(Set(Commands.catalog.allNames).subtracting(entries.map(\.name)) == [])
  #expect(entries.filter { $0.text.contains("{") }.isEmpty)
}

@Test func theHelpGoesByTopicAndIsSearched() throws {
  let session = try session()
  func top() -> Substring { session.text.split(separator: "\n")[2] }
  try session.type("?2}")
  #expect(top().contains("ASK:"))
  try session.type("{")
  #expect(top().contains("MOVE:"))
  try session.type(":help piv<Enter>")
  #expect(top().contains("PIVOT:"))
  #expect(try session.type(":help coalesce<Enter>").text.contains("the first that is not empty"))
  #expect(try session.type("&wheel<Enter>").status.contains("1 of"))
  #expect(try session.type("?").text.contains("washer"))
}

@Test func enterInTheHelpRunsACommandOrOffersAnExample() throws {
  #expect(try session().type("?/wrap long<Enter><Enter>").viewer.options.wraps)
  #expect(try session().type("?/B2:C4<Enter><Enter>").status == ":merge B2:C4")
}

@Test(arguments: [
  ("freeze col", "freeze-to-column"), ("export to excel", "write"), ("sort desc", "sort-down"), ("hide", "hide-column"),
  ("circ", "toggle-circular"), ("Search", "find-as-typed"),
  ("please wrap long cells", "toggle-wrap"),
  ("filter", "add-filter"), ("clear the filter", "remove-last"), ("average by", "aggregate"),
  ("save view", "save-view"),
])
func thePaletteFindsWhatIsMeant(typed: String, name: String) {
  #expect(CommandSearch(keymap: Keymap(Commands.catalog)).matches(of: typed).first?.name == name)
}

@Test func thePaletteShowsKeysAndRunsTheChosenCommand() throws {
  let session = try session().type("l<C-p>freeze")
  #expect(session.text.contains(" f         freeze the columns up to this one"))
  #expect(try session.type("<Enter>").viewer.options.frozen.x == 2)
  #expect(try session.type(";freeze<Down><Down><Up><Enter>").viewer.options.frozen.y == 2)
  #expect(try session.type(";excel<Enter>").status == ":write")
  #expect(try session.type("<Esc>;qqq<Enter>").text.contains("no command has these words"))
  #expect(try session.type("<Esc>").status.hasSuffix("? help"))
}
