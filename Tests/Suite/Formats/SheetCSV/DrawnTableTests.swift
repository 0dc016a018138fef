import SheetDocument
import SheetOptions
import SheetWork
import Testing

@testable import TestSupport

private let drawings = projectRoot + "/Tests/Drawings"

/// PostgreSQL 15 printed one table in each style, wrapped at 34 columns.
@Test(arguments: names(in: drawings)) func everyStyleOfPsqlGivesTheSameCells(name: String) {
  let rows = rfc4180Rows(sheetview(["\(drawings)/\(name)", "--to=csv"]).output)
  #expect(
    rows == [
      ["id", "name", "note", "n"], ["1", "ann", "hello", "1.5"], ["2", "bob", "two\nlines", "2"],
      ["3", "a|b", "", "3"],
      ["4", "long one long one long one long one end", "x\n\ny", "44444.5"], ["5", "", "", ""],
    ])
}

@Test(arguments: [
  (
    "+--+----+\n|id|name|\n+--+----+\n| 1| C++|\n| 2|etc.|\n+--+----+\n",
    [["id", "name"], ["1", "C++"], ["2", "etc."]]
  ),
  (
    "┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ 1 │ x │\n│   │ y │\n├───┼───┤\n│ 2 │ z │\n└───┴───┘\n",
    [["a", "b"], ["1", "x\ny"], ["2", "z"]]
  ),
  (
    "+---+-----+\n| a | b   |\n+---+-----+\n| 1 | x\ny |\n| 2 | z   |\n+---+-----+\n2 rows in set (0.00 sec)\n",
    [["a", "b"], ["1", "x\ny"], ["2", "z"]]
  ),
  (
    "*** 1. row ***\n  id: 1\nname: Ann\n*** 2. row ***\n  id: 2\nname: Bo\nb\n2 rows in set (0.00 sec)\n",
    [["id", "name"], ["1", "Ann"], ["2", "Bo\nb"]]
  ),
  (
    "id  note \n--  -----\n1   hello\n\n2   two  \n    lines\n",
    [["id", "note"], ["1", "hello"], ["2", "two\nlines"]]
  ),
  (
    "\n ID NAME\n--- ----\n  1 ash\n\n ID NAME\n--- ----\n  2 elm\n\n2 rows selected.\n",
    [["ID", "NAME"], ["1", "ash"], ["2", "elm"]]
  ),
  (" a | b \n---+---\n 1 | - \n - | -- \n(2 rows)\n", [["a", "b"], ["1", "-"], ["-", "--"]]),
  (" a | b \n---+---\n(0 rows)\n", [["a", "b"]]),
])
func aDrawnTableBecomesCells(text: String, rows: [[String]]) {
  #expect(rfc4180Rows(run(text, "--to=csv").output) == rows)
}

@Test func rowsThatDuckDBLeftOutAreNoticed() {
  let text = """
    ┌───────┬─────────┐
    │  id   │  name   │
    │ int64 │ varchar │
    ├───────┼─────────┤
    │     0 │ a       │
    │     · │ ·       │
    │    99 │ z       │
    ├───────┴─────────┤
    │ 100 rows        │
    └─────────────────┘

    """
  let outcome = run(text, "--to=csv")
  #expect(outcome.lines == ["id,name", "0,a", "99,z"])
  #expect(outcome.errors.contains("left out some rows"))
}

private func watched(_ second: Int, _ value: Int) -> String {
  "Fri Dec 25 13:21:0\(second) 2026 (every 1s)\n\n k | v \n---+---\n a | \(value)\n(1 row)\n\n"
}

@Test func aResultOfWatchReplacesTheOneBefore() {
  #expect(csv(watched(1, 5) + watched(2, 6)) == ["k,v", "a,6"])
  #expect(csv(watched(1, 5) + watched(2, 6).dropLast(14)) == ["k,v", "a,5"])
}

@Test func colourCodesUpsetNoWidthTypeOrOrderAndArePrinted() {
  let text = "NAME   SIZE  KIND\n\u{1B}[01;34mbin\u{1B}[0m      10  dir\n\u{1B}[01;32mapp\u{1B}[0m       9  file\n"
  #expect(
    csv(text, "--sort NAME --columns NAME") == ["NAME", "\u{1B}[01;32mapp\u{1B}[0m", "\u{1B}[01;34mbin\u{1B}[0m"])
  #expect(screen(of: text, "--bare", size: "30x3").hasSuffix(" │ bin  │   10 │ dir  │\n │ app  │    9 │ file │"))
}

@Test(arguments: [
  (
    "┌───┬────┬───────┐\n│ a │ b  │   c   │\n├───┼────┼───────┤\n│ 1 │ x  │ y     │\n├───┼────┼───────┤\n"
      + "│ 2 │ 李明 │ p | q │\n│   │    │ r     │\n├───┼────┼───────┤\n│ 3 │ z  │ w     │\n└───┴────┴───────┘\n",
    [["a", "b", "c"], ["1", "x", "y"], ["2", "李明", "p | q\nr"], ["3", "z", "w"]]
  ),
  (
    "+---+----+-------+\n| a | b  |   c   |\n+---+----+-------+\n| 1 | x  | y     |\n+---+----+-------+\n"
      + "| 2 | 李明 | p | q |\n|   |    | r     |\n+---+----+-------+\n| 3 | z  | w     |\n+---+----+-------+\n",
    [["a", "b", "c"], ["1", "x", "y"], ["2", "李明", "p | q\nr"], ["3", "z", "w"]]
  ),
  (
    " g | t | d \n---+---+---\n 1 | x | 2\n 2 | one+| 4\n   | two | \n 3 | c++ | 6\n(3 rows)\n",
    [["g", "t", "d"], ["1", "x", "2"], ["2", "one\ntwo", "4"], ["3", "c++", "6"]]
  ),
  (
    " g | t \n---+---\n 1 | x\n 2 | one+\n   | two\n 3 | c++\n 4 | y\n(4 rows)\n",
    [["g", "t"], ["1", "x"], ["2", "one\ntwo"], ["3", "c++"], ["4", "y"]]
  ),
  (
    "+-------+-----+---+\n| a     | b   | c |\n+-------+-----+---+\n| p | q | x\ny | 1 |\n+-------+-----+---+\n",
    [["a", "b", "c"], ["p | q", "x\ny", "1"]]
  ),
  (
    "+---+---------+\n| a | b       |\n+---+---------+\n| 1 | T\n---\nu |\n| 2 | x       |\n| 3 | y       |\n"
      + "+---+---------+\n",
    [["a", "b"], ["1", "T\n---\nu"], ["2", "x"], ["3", "y"]]
  ),
  (
    "+---+---------+\n| a | b       |\n+---+---------+\n| 1 | \n===\nu\n |\n+---+---------+\n",
    [["a", "b"], ["1", "===\nu"]]
  ),
])
func cellsThatUpsetADrawingAreRead(text: String, rows: [[String]]) {
  let outcome = run(text, "--to=csv")
  #expect(rfc4180Rows(outcome.output) == rows)
  #expect(outcome.errors == "")
}

@Test func aDrawingThatMayBeMisreadIsNoticed() {
  #expect(run(" a | b \n---+---\n 1 | x\n(2 rows)\n").errors.contains("1 row read, but the line under"))
  #expect(run(" a | b \n---+---\n 1 | x\n 22 | p | q\n(2 rows)\n").errors.contains("cells may be shifted in 1 line"))
}

@Test(arguments: ["total", "     "]) func theLastRowOfAQueryIsData(label: String) {
  let result = "   k   | n \n-------+---\n ready | 2\n idle  | 3\n \(label) | 5\n(3 rows)\n"
  #expect(run(result, "--count").lines == ["3"])
  #expect(run(result, "--aggregate sum(n)").errors.contains("row 4 may be a total") == (label == "total"))
}

@Test func aMarkdownTableKeepsItsTotal() {
  #expect(run("| k | n |\n|---|---|\n| a | 2 |\n| b | 3 |\n| Total | 5 |\n", "--count").lines == ["2"])
}

@Test(arguments: ["∅", "¤", "␀", "[NULL]", "<null>"]) func psqlUsersSpellingsOfNullAreEmpty(null: String) {
  let text = "k,n\na,1\n\(null),\(null)\nc,3\n"
  #expect(run(text, "--count --where", "k is empty and n is empty").lines == ["1"])
}

@Test func aPipeThatHasEndedIsNotGuessedInAHurry() throws {
  let folder = Scratch()
  let rows = (1...3000).map { " \(String($0 + 1000)) | name \($0 + 1000)\n" }
  let path = folder.write("  id  |   name    \n------+-----------\n" + rows.joined() + "(3000 rows)\n")
  let schema = try Document(path: path, options: ViewOptions(), WorkHandle(), deadline: 0).base.schema
  #expect(!schema.isProvisional)
  #expect(schema.columns.map(\.name) == ["id", "name"])
  withExtendedLifetime(folder) {}
}

@Test func aStrayByteSpoilsNoOtherLetterOfItsLine() {
  let rule = Array("+------+------+\n".utf8)
  let body = Array("| Köln | caf".utf8) + [0xE9] + Array(" |\n| Köln | Köln |\n".utf8)
  let drawn = rule + Array("| a    | b    |\n".utf8) + rule + body + rule
  #expect(run(drawn, ["--to", "csv"]).lines == ["a,b", "Köln,café", "Köln,Köln"])
}
