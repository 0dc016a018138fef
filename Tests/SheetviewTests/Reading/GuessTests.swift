import SheetCore
import SheetDocument
import SheetIO
import Testing

private func schema(_ text: String) throws -> Schema {
  try Input(source: MemorySource(Array(text.utf8))).table(ReadingOptions(), Work()).schema
}

@Test(arguments: [
  ("a^b\n1^2\n3^4\n", ["a,b", "1,2", "3,4"]),
  ("a,b\n'x,y',2\n'z',3\n", ["a,b", "\"x,y\",2", "z,3"]),
  ("a,b\n\"say \\\"hi\\\", ok\",2\n", ["a,b", "\"say \"\"hi\"\", ok\",2"]),
  ("price\n1,5\n2,25\n3,1\n", ["price", "\"1,5\"", "\"2,25\"", "\"3,1\""]),
  (
    "NAME   READY   LAST SEEN\nweb    1/1     3 days ago\ndb     0/1     now\n",
    ["NAME,READY,LAST SEEN", "web,1/1,3 days ago", "db,0/1,now"]
  ),
  ("       total   used\nMem:    2468    495\nSwap:      0      0\n", [",total,used", "Mem:,2468,495", "Swap:,0,0"]),
  ("+---+-----+\n| a | b   |\n+---+-----+\n| 1 | x|y |\n+---+-----+\n1 row in set (0.00 sec)\n", ["a,b", "1,x|y"]),
  ("┌───┬────┐\n│ a │ b  │\n├───┼────┤\n│ 1 │ 東 │\n└───┴────┘\n", ["a,b", "1,東"]),
  (" a |  b  \n---+-----\n 1 | x  +\n   | y\n(1 row)\n\n", ["a,b", "1,\"x", "y\""]),
  ("| a |  b  |\n|---|-----|\n| 1 | x|y |\n| 2 | z\\|w |\n", ["a,b", "1,x|y", "2,z|w"]),
])
func dialectIsGuessed(text: String, rows: [String]) { #expect(csv(text) == rows) }

@Test func textThatIsNoTableIsShownLineForLine() {
  let help = "General\n  \\copyright    show usage, and terms\n\n  \\q            quit\n"
  #expect(run(help).output == help)
}

@Test(arguments: [
  ("1,2\n3,4\n5,6\n", ["A", "B"]),
  ("name,2023,2024\nx,1.5,2.5\ny,3.5,4.5\n", ["name", "2023", "2024"]),
  (",2024,\nshop,units,price\nx,1,2\ny,3,4\n", ["shop", "2024 units", "2024 price"]),
  ("name,score\nAnn,abs\nBo,3\nCy,4\n", ["name", "score"]),
  ("mass,speed\nkg,m/s\n1,2\n3,4\n", ["mass kg", "speed m/s"]),
  ("part,qty,price\n,-,$\nx,1,2\ny,3,4\n", ["part", "qty -", "price $"]),
  ("part,qty,price\nw,-,-\nx,1,2\ny,3,4\n", ["part", "qty", "price"]),
  ("a,a,,a_2\nw,x,y,z\n", ["a", "a_3", "C", "a_2"]),
  (",Spending of the office in July 2017,\nline,date,sum\n1,2017-07-01,5\n2,2017-07-02,6\n", ["line", "date", "sum"]),
])
func columnsAreNamed(text: String, names: [String]) throws { #expect(try schema(text).columns.map(\.name) == names) }

@Test func titlesBecomeACaptionAndRowsKeepTheirNumbers() throws {
  let text = "Sales, March\n\npart;qty;price\nbolt;4;1,5\n\nnut;5;2,5\n"
  #expect(try schema(text).caption == ["Sales, March"])
  #expect(try Session(text).type("j").cursor == "A6")
  #expect(csv(text, "--raw -d ;").count == 6)
}

@Test func sourceDumpNamesTheGuesses() {
  #expect(
    run("n;d\n1,5;2025-03-01\n\n2;2025-03-02\n", "--dump-source").output == """
      {"format": "csv", "delimiter": ";", "quote": "\\"", "encoding": "utf-8", "compression": null, "headerRows": 1, \
      "footerRows": 0, "caption": [], "rows": 2, "columns": [{"name": "n", "type": "number"}, \
      {"name": "d", "type": "date"}], "notices": ["1 empty row skipped"]}

      """)
}

@Test func anOpenChoiceIsNamedWithItsFlag() {
  #expect(run("d,x\n01/02/2025,a\n03/01/2025,b\n", "--sort d").errors.contains("--date-order dmy"))
  #expect(run("n\tx\n1,234\ta\n2,100\tb\n", "--sort n").errors.contains("--decimal comma"))
}

@Test func aLateValueSettlesTheDateOrder() {
  let text =
    "d,x\n02/01/2025,second\n" + String(repeating: "01/02/2025,\(String(repeating: "-x", count: 40))\n", count: 1200)
  #expect(csv(text + "13/03/2025,last\n", "--sort d")[1] == "02/01/2025,second")
}

@Test func aGuessCanBeChangedInside() throws {
  #expect(
    try Session("a;b,c\n1;2,3\n4;5,6\n", "-d ,").type(":delimiter ;<Enter>").viewer.document.table.names == [
      "a", "b,c",
    ])
}
