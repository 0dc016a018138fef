import SheetDocument
import SheetIO
import SheetTable
import SheetWork
import Testing

@testable import TestSupport

private func schema(_ text: String) throws -> Schema {
  try open(Array(text.utf8)).table.schema
}

@Test(arguments: [
  ("a^b\n1^2\n3^4\n", ["a,b", "1,2", "3,4"]),
  ("a,b\n'x,y',2\n'z',3\n", ["a,b", "\"x,y\",2", "z,3"]),
  ("a,b\n\"say \\\"hi\\\", ok\",2\n", ["a,b", "\"say \"\"hi\"\", ok\",2"]),
  (
    "title,year\n'Til Death,2006\nLost,2004\nMovin',1974\n",
    ["title,year", "'Til Death,2006", "Lost,2004", "Movin',1974"]
  ),
  (
    "title,year\n'Salem',2006\nLost,2004\nHouse,2004\nMonk,2002\nFargo,2014\n",
    ["title,year", "'Salem',2006", "Lost,2004", "House,2004", "Monk,2002", "Fargo,2014"]
  ),
  ("id|name\n1|Ann\n2|Bob\n(2 rows)\n", ["id,name", "1,Ann", "2,Bob"]),
  ("a,b\n1,2\n\u{1A}", ["a,b", "1,2"]),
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
  let text = "General\n  \\copyright    show usage, and terms\n\n  \\q            quit\n"
  #expect(run(text).output == text)
}

@Test func theColonsOfATimeAreNoDelimiter() throws {
  let log = (1...9).map { "10.0.0.\($0) - [10/Oct/2000:13:55:3\($0) -0700] \"GET /a HTTP/1.0\" 200 1\n" }.joined()
  #expect(try schema(log).origin.delimiter == " ")
  #expect(try schema("root:x:0:0:root\nbin:x:10:10:bin\nann:x:1000:1000:Ann\n").origin.delimiter == ":")
}

@Test(arguments: [
  (
    "region,people\nN,1\nS,2\nTotal,3\n\nSource: the census\n",
    "row 4 is a total, and is not summed"
  ),
  ("item,cost\npay,10\ntravel,5\nTotal sales,15\nrent,7\n", "row 4 is a total, and is not summed"),
  ("item,price\na,$5\nb,€900\n", "price is in several currencies"),
])
func aSumThatMayMisleadGetsANotice(text: String, notice: String) {
  #expect(run(text, "--stats").errors.contains(notice))
}

@Test(arguments: [
  ("1,2\n3,4\n5,6\n", ["A", "B"]),
  ("name,2023,2024\nx,1.5,2.5\ny,3.5,4.5\n", ["name", "2023", "2024"]),
  (",2024,\nshop,units,price\nx,1,2\ny,3,4\n", ["shop", "2024 units", "2024 price"]),
  ("name,score\nAnn,abs\nBo,3\nCy,4\n", ["name", "score"]),
  ("mass,speed\nkg,m/s\n1,2\n3,4\n", ["mass kg", "speed m/s"]),
  ("part,qty,price\n,-,$\nx,1,2\ny,3,4\n", ["part", "qty -", "price $"]),
  ("part,qty,price\nw,-,-\nx,1,2\ny,3,4\n", ["part", "qty", "price"]),
  ("patient,sugar,salt\nP01,lost,pending\nP02,5.1,40\nP03,6.0,42\n", ["patient", "sugar", "salt"]),
  ("Account:,12345\nHolder:,Ann\n\nPayee,Amount\nx,5\ny,6\n", ["Payee", "Amount"]),
  ("Instrument,UV-1800\nDate,2025-03-01\n\nWavelength,Absorbance\n400,0.5\n401,0.6\n", ["Wavelength", "Absorbance"]),
  ("name,score\nAnn,5\n\nBo,abs\nCy,4\nDi,3\n", ["name", "score"]),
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
      "footerRows": 0, "caption": [], "notes": [], "rows": 2, "columns": [{"name": "n", "type": "number", "unit": null}, \
      {"name": "d", "type": "date", "unit": null}], "notices": ["1 empty row skipped"]}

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
    try Session("a;b,c\n1;2,3\n4;5,6\n", "-d ,").type(":delimiter ;<Enter>").viewer.result.document.base.names == [
      "a", "b,c",
    ])
}
