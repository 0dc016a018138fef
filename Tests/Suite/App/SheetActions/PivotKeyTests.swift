import SheetLayout
import SheetOptions
import Testing

@testable import SheetViewer
@testable import SheetWindow
@testable import TestSupport

extension Session {
  fileprivate var flags: String { viewer.workspace.tabs.fileWindow.options.flags }
}

/// The cells of each line of the grid, without its number.
private func cells(_ screen: String) -> [[String]] {
  screen.split(separator: "\n").filter { $0.contains("│") || $0.contains("║") }.map { line in
    line.split { "│║".contains($0) }.dropFirst().map { String($0).trimmed }
  }
}

@Suite struct PivotKeyTests {
  @Test func drawsKeysValuesAndTotals() {
    let flags = "--pivot status,city --across year(date) --aggregate count,mean(amount)"
    #expect(
      screen(of: orders, flags, size: "96x12").split(separator: "\n").dropFirst().prefix(7).joined(separator: "\n")
        == """
           1 │        │       ║         2024         │         2025         ║        Total         │
           2 │ status │ city  ║ count │ mean(amount) │ count │ mean(amount) ║ count │ mean(amount) │
           3 │▎open   │ Lagos ║       │              │     1 │       120.50 ║     1 │       120.50 │
           4 │▎       │ Oslo  ║       │              │     1 │        80.00 ║     1 │        80.00 │
           5 │▎paid   │ Oslo  ║       │              │     2 │      1000.00 ║     2 │      1000.00 │
           6 │▎       │       ║     1 │         5.00 │       │              ║     1 │         5.00 │
           7 │ Total  │       ║     1 │         5.00 │     4 │       550.13 ║     5 │       441.10 │
        """)
  }

  @Test func flagsMayNameColumnsThatTheQueryMakes() {
    #expect(cells(screen(of: orders, "--add x=id --columns x,city", size: "50x6")).first?.prefix(2) == ["x", "city"])
    #expect(!screen(of: orders, "--pivot city --across status --hide open", size: "50x9").contains("open"))
    #expect(run(orders, "--pivot city --columns id --dump-screen").errors.contains("no column named 'id'"))
  }

  @Test func meansHaveOneCountOfPlaces() {
    let text = screen(of: "k,v\na,14.181\nb,0.0294\nc,-3\n", "--pivot k --aggregate mean(v)", size: "40x9")
    #expect(cells(text).dropFirst().map { $0[1] } == ["14.18", "0.03", "-3.00", "3.74"])
  }

  @Test func marksBuildAPivotAndUndoTakesThemBack() throws {
    let session = try Session(orders)
    let steps = [
      ("lP", "--pivot city"), ("|G<Enter>", "--pivot city --across bin(date, 'month')"),
      ("D", "--pivot city --across bin(date, 'year')"),
      ("#3j<Enter>", "--pivot city --across bin(date, 'year') --aggregate sum(amount)"),
      ("%", "--pivot city --across bin(date, 'year') --aggregate mean(amount)"),
      ("PGk|", "--pivot city --across bin(date, 'year'),amount --aggregate mean(amount)"),
      ("PGkX", "--pivot city --across bin(date, 'year')"), ("lX", "--pivot city"), ("0X", ""),
    ]
    for (keys, flags) in steps { #expect(try session.type(keys).flags == flags, "\(keys)") }
    for (_, flags) in steps.dropLast().reversed() { #expect(try session.type("u").flags == flags) }
  }

  @Test func keysPrintWhatTheirFlagsDo() {
    let byKeys = csv(orders, "--keys", "-P|jj<Enter>#3j<Enter>%$]")
    #expect(byKeys == ["city,open,paid", "Oslo,80,1000", "Lagos,120.5,", ",,5"])
    #expect(byKeys == csv(orders, "--pivot city --across status --aggregate mean(amount) --sort Total:desc"))
  }

  @Test func aSortFollowsItsFigure() throws {
    let session = try Session(orders, "--pivot city --aggregate sum(amount)").type("l]%")
    #expect(session.viewer.options.steps.sort?.keys.map(\.column) == ["[mean(amount)]"])
    #expect(try session.type("X").viewer.options.steps.sort == nil)
  }

  @Test(arguments: [
    ("jl", ["1"]), ("jll", ["3", "5"]), ("j", ["1", "3", "5"]), ("jj$", ["4"]), ("jjjl", ["1", "2"]),
  ])
  func enterOpensTheRowsBehindAFigure(keys: String, ids: [String]) {
    #expect(
      csv(orders, "--pivot city --across status --keys", keys + "<Enter>").dropFirst().map { String($0.prefix(1)) }
        == ids)
  }

  @Test func enterWorksOnKeysThatAreExpressions() throws {
    let session = try Session(orders, "--pivot bin(date,'month'),amount>50").type("jj<Enter>")
    #expect(session.status.contains("1 of 5 rows") && session.text.contains("0.01"))
    #expect(try session.type("q").text.contains("Total"))
  }

  @Test func filtersGoBeforeOrAfterByWhatTheyName() throws {
    let session = try Session(orders, "--pivot city --aggregate sum(amount)")
    try session.type("&status = paid<Enter>&sum(amount) > 10<Enter>")
    #expect(session.flags == "--where status = paid --pivot city --aggregate sum(amount) --having sum(amount) > 10")
    #expect(cells(session.text).map { $0[0] } == ["city", "Oslo", "Total"])
    #expect(session.viewer.notices.texts.contains { $0.hasPrefix("the total is of all rows") })
    #expect(try session.type("xx=").flags.contains("--where city is 'Lagos'"))
    #expect(try session.type("xx").flags == "")
  }

  @Test func savingLeavesTheTotalsOutUnlessAsked() throws {
    let session = try Session(orders, "--pivot status --aggregate mean(amount)")
    try session.type(
      ":write \(session.folder.path)/a.csv<Enter>:totals<Enter>:write \(session.folder.path)/b.csv<Enter>")
    let rows = "status,mean(amount)\nopen,100.25\npaid,668.333333333333\n"
    #expect(session.folder.read("a.csv") == rows && session.folder.read("b.csv") == rows + "Total,441.1\n")
  }

  @Test func aPivotFollowsItsFile() throws {
    let session = try Session(stock, "--follow --pivot aisle --aggregate sum(qty)", isLive: true)
    try session.wait(for: "332")
    session.folder.append("screw,C,1000,0.01\n")
    try session.wait(for: "1332")
  }

  @Test func sectionsTakeKeysAndFiguresFromTheKeyboard() throws {
    let session = try Session(orders).type("llzlZZlDDh#%")
    #expect(session.flags == "--group-by status,bin(date, 'year') --aggregate mean(amount)")
    #expect(session.text.contains("status: paid · year: 2025 · 2 rows"))
    #expect(cells(session.text).contains { $0.starts(with: ["mean", "", "", "1000.00"]) })
    #expect(try session.type("x").flags == "")
  }

  @Test func aFigureWithNoColumnGetsALineOfItsOwn() {
    let text = screen(of: orders, "--group-by status --aggregate count,max(amount>100)", size: "70x16")
    #expect(text.contains("count: 3") && text.contains("max(amount>100): true"))
  }

  @Test func sectionsDoNotSumYearsAndIds() {
    let table = "team,orderID,year,cost per year,qty\na,7,2020,10,1\na,9,2021,20,2\n"
    #expect(cells(screen(of: table, "--group-by team", size: "70x9")).last?.prefix(5) == ["", "", "", "30", "3"])
  }

  @Test func sumsTakeAWorkbooksFormat() {
    let rows = ["1200.5", "34"].map { #"<row><c t="str"><v>a</v></c><c s="2"><v>\#($0)</v></c></row>"# }
    let book = Book(rows: #"<row><c t="str"><v>k</v></c><c t="str"><v>v</v></c></row>"# + rows.joined()).bytes
    for flags in ["--group-by k", "--pivot k --aggregate sum(v)"] {
      #expect(run(book, words(flags + " --dump-screen")).output.contains(/1.234.50 €/), "\(flags)")
    }
    #expect(run(book, words("--pivot v --aggregate sum(v) --to tsv")).lines.last?.hasSuffix("€\t1200.5") ?? false)
  }

  @Test func savingFoldedSectionsOffersTheirSummary() throws {
    let session = try Session(stock, "--group-by aisle --fold --sort aisle:desc --hide price")
    try session.type(":write \(session.folder.path)/a.csv<Enter>n:write \(session.folder.path)/b.csv<Enter>y")
    #expect(session.folder.read("a.csv").contains("washer"))
    #expect(session.folder.read("b.csv") == "aisle,count,sum(qty)\nB,2,17\nA,3,315\n")
  }

  @Test func severalFrequenciesMakeOneFilter() throws {
    #expect(try Session(stock).type("FVj<Enter>").flags == "--where part in ('bolt', 'hinge')")
    let table = "k,v\na,1.5\nb,1.50\nc,\nd,2\ne,2\nf,3\n"
    #expect(
      csv(table, "--columns k,v --keys", "lFVjmGV<Enter>").map { $0.prefix(1) } == ["k", "a", "b", "c", "d", "e"])
  }

  @Test func statisticsAreReadable() {
    let table = "v\n1\n2\n4\n10\n11\n13\n"
    let lines = csv(table, "--keys I").map { $0.split(separator: ",").map(String.init) }
    let figures = Dictionary(uniqueKeysWithValues: zip(lines[0], lines[1]))
    #expect(["mean", "stdev", "q1", "median", "q3"].map { figures[$0] } == ["6.83", "5.12", "2.5", "7", "10.75"])
    #expect(!(figures["spread"] ?? "█").contains("█"))
  }
}

@Test func enterInAReshapedListOpensTheRowAsARecord() throws {
  let session = try Session(orders).type(":stats<CR>:transpose<CR>G<CR>")
  #expect(session.text.contains("› row 13"))
}
