import SheetBase
import SheetChart
import SheetLayout
import SheetRender
import SheetTable
import Testing

@testable import TestSupport

private func session(_ book: Book, _ flags: String = "", width: Int = 60, height: Int = 16) throws -> Session {
  let folder = Scratch()
  return try Session(
    files: [folder.write(book.bytes, to: "t.xlsx")], flags, size: Pair(x: width, y: height), in: folder)
}

private func columns(_ range: ClosedRange<Int>, width: Double) -> String {
  #"<cols><col min="\#(range.lowerBound)" max="\#(range.upperBound)" width="\#(width)"/></cols>"#
}

private func ruled(_ rule: String, over numbers: [String]) -> Book {
  Book(
    ["*name,n"] + numbers.map { "x," + $0 }, before: columns(2...2, width: 18),
    after: #"<conditionalFormatting sqref="B2:B9">\#(rule)</conditionalFormatting>"#)
}

private func details(of book: Book) throws -> [CellDetail] {
  let table = try book.open()
  return (0..<table.extent.rows).map { table.row(at: $0)?.details[1] ?? CellDetail() }
}

private let bar = """
  <cfRule type="dataBar"><dataBar><cfvo type="min"/><cfvo type="max"/><color rgb="FF0000FF"/></dataBar></cfRule>
  """

@Test func dataBarsRunFromZero() throws {
  #expect(try details(of: ruled(bar, over: ["10", "40", "0"])).map(\.bar?.percents) == [0...25, 0...100, nil])
  let mixed = try details(of: ruled(bar, over: ["-10", "30", "10"]))
  #expect(mixed.map(\.bar?.percents) == [0...25, 25...100, 25...50])
  #expect(mixed.map(\.bar?.colour) == [RGB(0xFF0000), RGB(0x0000FF), RGB(0x0000FF)])
}

@Test(arguments: [("", 10), ("--plain", 0)]) func aDataBarFillsItsShareOfTheCell(flags: String, filled: Int) throws {
  let canvas = try session(ruled(bar, over: ["40", "20"]), flags).viewer.frame()
  let y = try #require(canvas.point(of: "20")).y
  #expect(canvas.line(y).count { $0.style.ownFill == RGB(0x0000FF) } == filled)
}

@Test(arguments: [
  (#"iconSet="3Arrows""#, "", "↓→↑↑"), (#"iconSet="3Arrows" reverse="1""#, "", "↑→↓↓"),
  (#"iconSet="3Symbols""#, #"gte="0""#, "✗!!✓"),
])
func iconsGoByTheirStops(set: String, last: String, signs: String) throws {
  let stops = #"<cfvo type="percent" val="0"/><cfvo type="percent" val="30"/><cfvo type="num" val="7" \#(last)/>"#
  let book = ruled(
    #"<cfRule type="iconSet"><iconSet \#(set)>\#(stops)</iconSet></cfRule>"#, over: ["0", "3", "7", "10"])
  #expect(try String(session(book).text.filter(signs.contains).prefix(4)) == signs)
}

@Test(
  arguments: [("TableStyleMedium2", 0x4F81BD), ("TableStyleDark1", 0), ("TableStyleLight1", nil)] as [(String, UInt32?)]
)
func aTablesStyleShowsInItsHeader(style: String, fill: UInt32?) throws {
  var book = Book(["name,n", "a,1", "b,2"])
  book.parts["xl/worksheets/_rels/sheet1.xml.rels"] = Book.links([("table", "../table.xml")])
  book.parts["xl/table.xml"] = #"<table name="T" ref="A1:B3"><tableStyleInfo name="\#(style)"/></table>"#
  let table = try book.open()
  #expect(table.schema.header[0].details[1]?.fill == fill.map { RGB($0) })
  #expect(table.schema.header[0].details[1]?.isBold == true)
  #expect(table.row(at: 0)?.details[1]?.fill == nil)
}

@Test(arguments: [("2", "²"), ("(a)", "⁽ᵃ⁾"), ("1,3", "¹,³"), ("st", "st")])
func aRaisedMarkIsSetApart(mark: String, shown: String) {
  let runs = #"<r><t>Change</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>\#(mark)</t></r><r><t>s</t></r>"#
  let rows = #"<row><c t="s"><v>0</v></c></row><row><c t="inlineStr"><is>\#(runs)</is></c></row>"#
  let flags = ["--header-rows=1", "--to=tsv", "--columns=[Change\(mark)s]"]
  let wanted = ["Change\(shown)s", "Change\(shown)s"]
  #expect(run(Book(rows: rows, strings: [runs]).bytes, flags).lines == wanted)
  let cell = "<tr><td>Change<sup>\(mark)</sup>s</td></tr>"
  #expect(run(Array("<html><table>\(cell)\(cell)</table>".utf8), flags).lines == wanted)
}

@Test func aLongLabelKeepsItsIndent() {
  var canvas = Canvas(width: 12, height: 1)
  var text = CellText("Professional services")
  text.indent = 2
  text.draw(frame: canvas.bounds, clip: canvas.bounds, keepsInView: false, on: &canvas)
  #expect(canvas.text.hasPrefix("  Professio…"))
}

@Test func aWrappedColumnIsAsWideAsItsLongestWord() throws {
  let head = #"<row><c s="4" t="inlineStr"><is><t>Unemployment, well-adjusted</t></is></c></row>"#
  let book = Book(rows: head + "<row><c><v>1</v></c></row>", before: columns(1...1, width: 7))
  let shown = try session(book).text.split { $0.isWhitespace }
  #expect(shown.contains("Unemployment,"))
  #expect(shown.contains("well-adjusted"))
}

@Test func theSquaresOfAPlanTakeThreeColumnsEach() throws {
  let days = (1...30).map(String.init).joined(separator: ",")
  let book = Book(["*task," + days, "dig," + days], before: columns(2...31, width: 3.4))
  #expect(try session(book).text.contains("│10│11│12│"))
}

@Test func titlesSlideAwayAndLeaveTheHeader() throws {
  let titles = (1...6).map { "Title \($0)" }
  let session = try session(Book(titles + ["*name,n"] + (1...60).map { "row\($0),\($0)" }), height: 20)
  #expect(session.text.contains("Title 1"))
  try session.type("G")
  #expect(!session.text.contains("Title 5"))
  #expect(session.text.split(separator: "\n").prefix(4).contains { $0.contains("name") })
  #expect(session.text.contains("row48"))
  try session.type(":A1<Enter>")
  #expect(session.text.contains("Title 1"))
}

@Test(arguments: [true, false]) func aHeatMapsLeastValuesAreNearestToTheBackground(isDark: Bool) throws {
  let session = try Session("name,n\na,7\nb,111\nc,555\nd,999\n", "--shade n")
  session.viewer.display.isDark = isDark
  let canvas = session.viewer.frame()
  let fills = try ["111", "555", "999"].map { try #require(canvas.style(of: $0)?.ownFill) }
  let brightness = fills.map { Int($0.red) + Int($0.green) + Int($0.blue) }
  #expect(brightness == (isDark ? brightness.sorted() : brightness.sorted(by: >)))
  #expect(Set(brightness).count == 3)
}

@Test func controlAndAnArrowJumpAndCanBeBound() throws {
  let session = try Session(grid(rows: 30, columns: 4))
  #expect(try session.type("<C-Down><C-Right>").cursor == "D30")
  #expect(try session.type("<C-Up><C-Left>").cursor == "A2")
  #expect(try session.type(":bind <lt>C-Down> right<Enter><C-Down>").cursor == "B2")
  #expect(try session.type(":ab cd<C-Left>x<C-Left><C-Left><C-Right>y").status.contains(":aby xcd"))
}

@Test func rowsThatHaveOnlyFillsAreShownButAreNoData() throws {
  func row(_ number: Int, _ name: String) -> String {
    #"<row r="\#(number)"><c t="inlineStr"><is><t>\#(name)</t></is></c><c><v>\#(number)</v></c></row>"#
  }
  let painted = (3...4).map { #"<row r="\#($0)"><c r="B\#($0)" s="1"/></row>"# }.joined()
  let head = #"<row><c t="inlineStr"><is><t>task</t></is></c><c t="inlineStr"><is><t>day</t></is></c></row>"#
  var book = Book(rows: head + row(2, "dig") + painted + row(6, "sow"))
  book.parts["xl/styles.xml"] = """
    <styleSheet><fills><fill/><fill><patternFill patternType="solid"><fgColor rgb="FF00FF00"/></patternFill></fill>
    </fills><cellXfs><xf/><xf fillId="1"/></cellXfs></styleSheet>
    """
  func paintedLines(_ flags: String) throws -> [Int] {
    let canvas = try session(book, flags).viewer.frame()
    let top = try #require(canvas.point(of: "dig")).y
    return canvas.bounds.ys.filter { y in canvas.line(y).contains { $0.style.ownFill == RGB(0x00FF00) } }.map {
      $0 - top
    }
  }
  #expect(try paintedLines("") == [1, 2])
  #expect(try paintedLines("--plain") == [])
  #expect(try paintedLines("--sort task") == [])
  #expect(run(book.bytes, ["--to=csv"]).lines == ["task,day", "dig,2", "sow,6"])
}
