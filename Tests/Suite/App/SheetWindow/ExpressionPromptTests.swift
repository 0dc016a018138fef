import SheetLayout
import Testing

@testable import SheetGrid
@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

/// The prompt's line and the one above it, after `keys`.
private func prompt(after keys: String, width: Int = 80, in table: String = stock) throws -> (
  above: String, line: String
) {
  let lines = try Session(table, size: Pair(x: width, y: 12)).type(keys).text.split(
    separator: "\n", omittingEmptySubsequences: false)
  return (String(lines[10]), String(lines[11]))
}

@Test(arguments: [
  ("evalue = qty * price", "row 2: 6"), ("jeqty * price", "row 3: 19.2"), (":add x = upper(part)", "row 2: 'BOLT'"),
  ("ex = qty / 0", "row 2: empty"), ("&qty * 2 > 50", "row 2 passes"), ("j:where qty > 9 ", "row 3 does not pass"),
  ("ex = round(qty, ", "round(number[, places])"), ("&if(qty > 1, pr", "if(test, then, else)"),
  ("eunit pri", "NAME = EXPR"), ("ex = concat(part, 'a, b", "concat(text, ...)"),
])
func thePromptPreviewsOrHints(keys: String, wanted: String) throws {
  #expect(try prompt(after: keys).above.hasSuffix(wanted))
}

@Test(arguments: [
  ("ex = qty * pr<Tab>", "add: x = qty * price"), ("ex = ro<Tab>q<Tab>", "add: x = round(qty"),
  ("&qty > pr<Tab>", "&qty > [price]"), ("&qty be<Tab>", "&qty between"), (":wher abs([ai<Tab>", ":wher abs(aisle"),
  ("&part = 'pr<Tab>", "&part = 'pr"), ("&qty in (1, q<Tab>", "&qty in (1, [qty]"),
  ("&qty>1 and ai<Tab>", "&qty>1 and aisle"),
])
func tabCompletesWhatMayComeNext(keys: String, wanted: String) throws {
  #expect(try prompt(after: keys).line == wanted)
}

@Test func aColumnThatLooksLikeANumberIsCompletedInBrackets() throws {
  #expect(try prompt(after: "ex = 2n<Tab>", in: "name,2nd\na,1.5\nb,2.5\n").line == "add: x = [2nd]")
}

@Test func aMistakeIsPointedAtWhileItIsTyped() throws {
  let wide = try prompt(after: "ex = qty * part")
  #expect(wide.above == "               ↓ cannot multiply qty (number) by part (text)")
  let late = try prompt(after: "ex = qty + qty + qty + qty + qty + qty + qty + prize + 1", width: 64)
  #expect(late.above.hasSuffix("did you mean 'price'? ↓"))
  #expect(late.line.dropFirst(late.above.count - 1).hasPrefix("prize"))
  #expect(try prompt(after: "ex = qty * part", width: 30).above.hasPrefix("cannot multiply qty"))
  #expect(try !prompt(after: "ex = qty * pri").above.contains("no column"))
  #expect(try !prompt(after: "&hex bolt").above.contains("no column"))
}

@Test func aColumnIsAddedGoneToAndUndone() throws {
  let session = try Session(stock).type("evalue = qty * price<Enter>evalue / 2<Enter>")
  #expect(session.cursor == "F2")
  #expect(session.text.contains("value / 2") && session.text.contains("38.775"))
  #expect(try session.type("&value between 10 and 20<Enter>").status.contains("2 of 5 rows"))
  #expect(try !session.type("uuu").text.contains("value"))
}

@Test func enterKeepsAPromptThatShowsAMistake() throws {
  let session = try Session(stock, isLive: true).type("ex = qty * part<Enter>")
  #expect(session.text.contains("↓ cannot multiply"))
  #expect(try session.type("<C-k>2<Enter>").text.contains("400"))
}

@Test func aPivotsOwnRowsArePreviewed() throws {
  let session = try Session(stock, "--pivot aisle --aggregate sum(qty)")
  #expect(try session.type(":having sum(qty) > 100").text.contains("passes"))
  #expect(
    try session.type(" and nope = 1").text.contains(String(repeating: " ", count: 27) + "↓ no column named 'nope'"))
  #expect(try session.type("<Esc>&sum(qty) < 100").text.contains("does not pass"))
  #expect(try session.type("<Esc>:aggregate me<Tab>pr<Tab>").status == ":aggregate mean(price")
}

@Test func aComparisonMarksComputedCellsThatChanged() throws {
  let folder = Scratch()
  let old = folder.write(stock.replacing("hinge,B,6", with: "hinge,B,5"), to: "old.csv")
  let session = try Session(stock, "--diff \(old) --key part --add x=qty --add y=price", in: folder)
  #expect(session.viewer.window.grid.table.row(at: 1)?.change?.oldCells == [2: "5", 4: "5"])
}
