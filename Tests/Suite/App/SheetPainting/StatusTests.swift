import SheetLayout
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private let messy = "Report\n\nshipping date,amount\n01/02/2025,5\n\n03/04/2025,6\n05/06/2025,7\nTotal,18\n"

@Test func warningsAreKeptApartFromRoutineNotices() throws {
  let session = try Session(messy, "--sort A")
  #expect(session.status.contains("shipping date: dates read as") && !session.status.contains("empty row"))
  #expect(try session.type("j").status.hasSuffix("! 1 warning  ? help") && !session.status.contains("dates"))
  let kinds = try session.type("!").text.split(separator: "\n").map { $0.dropFirst(3).prefix(7) }
  #expect(kinds.filter { $0 == "warning" || $0 == "reading" } == ["warning", "reading"])
  let routine = try Session(messy, "--date-order dmy")
  #expect(routine.status.contains("caption") && routine.status.hasSuffix("notices  ? help"))
}

/// So low a screen has no line for the cell, as a workbook has none.
@Test(arguments: [60, 80]) func noticesPushOutNeitherTheColumnsNameNorTheHelp(width: Int) throws {
  let status = try Session(messy, "--sort A", size: Pair(x: width, y: 7)).status
  #expect(status.contains("A4 shipping date") && status.hasSuffix("! 1 warning  ? help"))
}

@Test func aLongCellLeavesRoomForItsColumnsName() throws {
  let session = try Session("id,remark\n1,\(String(repeating: "word ", count: 40))\n").type("l")
  #expect(session.text.contains("B2 remark  word"))
}

@Test(arguments: [("--sort qty:desc", ""), ("", "ll]0")])
func followStaysAtTheTopUnderADescendingSort(flags: String, keys: String) throws {
  let session = try Session(stock, "--follow " + flags, isLive: true).type(keys)
  #expect(session.cursor == "A5")
  session.folder.append((300..<330).map { "screw,A,\($0),1\n" }.joined())
  try session.wait(for: "329")
  #expect(session.cursor == "A36")
  try session.type("j")
  session.folder.append("rivet,B,999,1\n")
  try session.wait(for: "36 rows")
  try session.wait { !session.viewer.result.isBehind }
  #expect(session.cursor == "A35")
  try session.type("gx")
  session.folder.append("pin,B,1,1\n")
  try session.wait { session.cursor == "A38" }
}

@Test func figuresOfALiveTableSayThatTheyAreNot() throws {
  #expect(try Session(stock, "--follow", isLive: true).type("F").text.contains("not live: as at 5 rows"))
}

@Test func aSelectionStopsAtTheSeam() throws {
  let session = try Session(stock, "--circular both").type("$hvlll")
  #expect(session.selection == ["C2:D2"] && session.status.contains("seam"))
}

@Test func theCursorKeepsItsRowWhenALogsHeaderGrows() throws {
  let session = try Session("{\"a\":1}\n{\"a\":2}\n", "--follow", isLive: true).type("g")
  session.folder.append("{\"a\":3,\"b\":{\"c\":4}}\n")
  try session.wait(for: "3 rows")
  #expect(session.cursor == "A1")
}

@Test func aSectionsHeaderIsNotPinnedOverTheOnlyRowThatScrolls() throws {
  let flags = "--pivot part --group-by part --row-height 3 --freeze-rows 4 --keys Gkk"
  let session = try Session(stock, flags, size: Pair(x: 40, y: 21))
  let cells = session.viewer.window.arrange(screen: session.viewer.size).layout.cells
  #expect(cells.contains { $0.whole.contains(session.viewer.window.cursor) })
}

@Test func aFilterThatAReloadHasLostIsTheNews() throws {
  let session = try Session(stock, "--watch --where qty>20", isLive: true)
  session.folder.write("part,aisle\nbolt,A\n")
  try session.wait { session.status.contains("a filter is not applied") }
}
