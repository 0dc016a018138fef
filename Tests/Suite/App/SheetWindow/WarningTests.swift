import SheetBase
import SheetLayout
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

private let doubtfulDates: String = "day,shop,amount\n01/02/2025,x,5\n03/04/2025,y,6\n05/06/2025,x,7\n"
private let doubtfulMark: String = "shop\tamount\nx\t1,234\ny\t2,500\nx\t3,750\n"
private let subtotalInside: String = "item,shop,cost\npay,x,10\ntravel,y,5\nTotal sales,,15\nrent,x,7\n"
private let doubtfulLastRow: String = "item,shop,cost\npay,x,10\ntravel,y,5\nTotal,x,11\n"

extension Session {
  /// Whether each notice with these words is a warning.
  fileprivate func warns(of words: String) -> [Bool] {
    viewer.window.notices.filter { $0.summary.contains(words) }.map { !$0.isRoutine }
  }
}

@Test(arguments: ["", "l]", "&amount > 5<Enter>", "etwice = amount * 2<Enter>", "lz", "]u"])
func aDoubtAboutAColumnThatNothingUsesIsListedButIsNoWarning(keys: String) throws {
  let session = try Session(doubtfulDates).type(keys)
  #expect(session.warns(of: "dates read as") == [false])
  #expect(!session.status.contains("warning"))
  #expect(try session.type("!").text.contains("dates read as"))
}

@Test(arguments: [
  "]", "&day > 2025-02-01<Enter>", "ey = year(day)<Enter>", "P", "z", "p", "s", ":sql select max(day) from t<Enter>",
])
func aDoubtAboutAColumnIsAWarningOnceItIsComputedOn(keys: String) throws {
  let session = try Session(doubtfulDates).type(keys)
  #expect(session.warns(of: "dates read as") == [true])
  #expect(try session.type("<C-l>").status.contains("1 warning"))
}

@Test func aDoubtThatWasSeenAsRoutineIsShownAgainAsAWarning() throws {
  #expect(try Session(doubtfulDates).type("jj]").status.contains("day: dates read as"))
}

@Test func aDoubtIsAWarningWhileItsColumnIsSummedInASelection() throws {
  let session = try Session(doubtfulMark)
  #expect(try session.type("vj").warns(of: "decimal mark") == [false])
  #expect(try session.type("l").warns(of: "decimal mark") == [true])
  #expect(try session.type("<Esc>").warns(of: "decimal mark") == [false])
}

/// So low a screen has no line for the cell, as a workbook has none.
@Test(arguments: [doubtfulDates, subtotalInside])
func aNoticeAboutWhatIsNotComputedLeavesTheCellWhole(table: String) throws {
  let long = "a text that needs most of the line"
  let session = try Session(table.replacing(",x,", with: ",\(long),"), "--goto B2", size: Pair(x: 80, y: 7))
  #expect(session.status.contains(long))
}

@Test(arguments: ["", "vj", "]u"]) func aDoubtfulTotalIsNoWarningWhereNothingIsComputed(keys: String) throws {
  #expect(try Session(doubtfulLastRow).type(keys).warns(of: "may be a total") == [false])
}

@Test(arguments: ["ll#", "lz", "llp", "I", "ll<C-v>", ":sql select sum(cost) from t<Enter>"])
func aDoubtfulTotalIsAWarningOnceRowsAreComputedWith(keys: String) throws {
  #expect(try Session(doubtfulLastRow).type(keys).warns(of: "may be a total") == [true])
}

@Test(arguments: ["--stats", "--aggregate sum(cost)", "--plot cost", "--count", "--dump-source"])
func printingNamesADoubtfulTotalWhereItCounts(flags: String) {
  let outcome = run(doubtfulLastRow, flags)
  #expect((outcome.errors + outcome.output).contains("row 4 may be a total"))
  #expect(run(doubtfulLastRow).errors == "")
}
