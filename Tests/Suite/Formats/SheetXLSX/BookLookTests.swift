import SheetBase
import SheetTable
import SheetWorkbook
import Testing

@testable import TestSupport

@Suite struct BookLookTests {
  /// Style 1 has the font, the fill, the border and the rest of an `xf`.
  private func book(
    rows: String = #"<row><c s="1"><v>-5</v></c></row>"#, before: String = "", font: String = "", fill: String = "",
    border: String = "", format: String = "General", alignment: String = "", more: String = ""
  ) -> Book {
    var book = Book(rows: rows, before: before)
    book.parts["xl/styles.xml"] = """
      <styleSheet><numFmts><numFmt numFmtId="164" formatCode="\(format)"/></numFmts>
      <fonts><font><color rgb="FF000000"/></font><font>\(font)</font></fonts><fills><fill/><fill>\(fill)</fill></fills>
      <borders><border/><border>\(border)</border></borders><cellXfs><xf/>
      <xf numFmtId="164" fontId="1" fillId="1" borderId="1"><alignment \(alignment)/></xf></cellXfs>\(more)</styleSheet>
      """
    return book
  }

  private func look(_ book: Book) throws -> CellDetail {
    try #require(book.open { $0.headerRows = 0 }.row(at: 0)?.details[0])
  }

  private func solid(_ colour: String) -> String {
    #"<patternFill patternType="solid"><fgColor \#(colour)/><bgColor indexed="64"/></patternFill>"#
  }

  @Test(
    arguments: [
      (#"rgb="00FFC000""#, "#FFC000"), (#"indexed="22""#, "#C0C0C0"), (#"theme="0" tint="-0.15""#, "#D9D9D9"),
      (#"theme="4" tint="0.8""#, "#DCE6F2"), (#"theme="4" tint="-0.5""#, "#254061"), (#"indexed="64""#, nil),
    ] as [(String, String?)])
  func readsEachKindOfColour(stated: String, meant: String?) throws {
    #expect(try look(book(fill: solid(stated))).fill?.description == meant)
  }

  @Test func usesTheWorkbooksOwnThemeAndPalette() throws {
    let palette = "<colors><indexedColors><rgbColor/><rgbColor rgb=\"FF123456\"/></indexedColors></colors>"
    var book = book(font: #"<color indexed="1"/>"#, fill: solid(#"theme="3""#), more: palette)
    book.parts["xl/_rels/workbook.xml.rels"] = Book.links([("worksheet", "worksheets/sheet1.xml"), ("theme", "t.xml")])
    book.parts["xl/t.xml"] = #"<theme><dk2><srgbClr val="ABCDEF"/></dk2><lt2><srgbClr val="111111"/></lt2></theme>"#
    #expect(try look(book).fill == RGB(0xABCDEF))
    #expect(try look(book).colour == RGB(0x123456))
  }

  @Test func blendsPatternsAndTakesTheColourOfAGradient() throws {
    let pattern = #"<patternFill patternType="mediumGray"><fgColor rgb="FFFF0000"/></patternFill>"#
    let stops = ["FFFFFFFF", "FF4472C4"].map { #"<stop><color rgb="\#($0)"/></stop>"# }.joined()
    #expect(try look(book(fill: pattern)).fill == RGB(0xFF8080))
    #expect(try look(book(fill: "<gradientFill>\(stops)</gradientFill>")).fill == RGB(0x4472C4))
    #expect(try look(book(fill: #"<patternFill patternType="none"><fgColor theme="4"/></patternFill>"#)).fill == nil)
  }

  @Test(arguments: [#"theme="1""#, #"rgb="FF000000""#, #"auto="1""#]) func ordinaryTextHasNoColour(_ stated: String)
    throws
  {
    #expect(try look(book(font: "<color \(stated)/>")).colour == nil)
  }

  @Test(arguments: [("0;[Red]-0", 0xFF0000), ("[Color 10]0", 0x008000), ("[Blue]", 0x0000FF), ("[Red]0;0", 0x112233)])
  func aFormatsColourWinsOverTheFonts(format: String, colour: UInt32) throws {
    #expect(try look(book(font: #"<color rgb="FF112233"/>"#, format: format)).colour == RGB(colour))
  }

  @Test func readsLinesAndPlacement() throws {
    let look = try look(
      book(
        font: "<u/><strike/>", border: #"<left style="hair"/><right/><top style="medium"/><bottom style="double"/>"#,
        alignment: #"horizontal="left" indent="2" vertical="top""#))
    #expect(look.isUnderlined && look.isStruck && look.indent == 2 && look.verticalAlignment == .top)
    let borders = look.borders
    #expect([borders.left, borders.right, borders.top, borders.bottom] == [.thin, .none, .thick, .double])
  }

  private var gantt: Book {
    let rows = """
      <row r="1"><c t="str"><v>task</v></c><c s="1"/><c r="E1" t="str"><v>end</v></c></row>
      <row r="2"><c><v>1</v></c><c s="1"/><c s="1"/><c/></row><row r="3" hidden="1"><c s="1"/></row>
      <row r="4" s="1" customFormat="1"><c><v>2</v></c><c r="C4"/></row><row r="5"><c s="1"/></row>
      """
    return book(rows: rows, before: #"<cols><col min="4" max="5" style="1"/></cols>"#, fill: solid(#"theme="5""#))
  }

  private func fills(_ row: Row?) -> String { (0..<5).map { row?.details[$0]?.fill == nil ? "." : "#" }.joined() }

  @Test func emptyCellsHaveTheirOwnFillOrTheirRowsOrTheirColumns() throws {
    let table = try gantt.open { $0.headerRows = 1 }
    #expect(try table.lines() == ["2: 1", "4: 2"])
    #expect([table.schema.header.first, table.row(at: 0), table.row(at: 1)].map(fills) == [".#.#.", ".##.#", ".#.##"])
  }

  @Test func aRowOfOnlyFillsKeepsThemWhereEmptyRowsAreKept() throws {
    let table = try gantt.open { ($0.isRaw, $0.headerRows) = (true, 0) }
    #expect(table.extent.rows == 4)
    #expect(fills(table.row(at: 2)) == "#..##")
  }

  @Test func sumsTakeTheCommonestFormatUnlessItIsForDates() throws {
    let rows = [0, 2, 2].map { #"<row><c s="\#($0)"><v>1</v></c><c s="3"><v>1</v></c><c><v>1</v></c></row>"# }
    let formats = try #require(Book(rows: rows.joined()).open().design?.numberFormats)
    #expect(formats.mapValues { $0.write(1234.5) } == [ColumnID(0): "1,234.50 €"])
  }

  @Test(arguments: [
    ("[$-407]dddd, d. mmmm", "Mittwoch, 15. März"), ("[$-fr-FR]mmm", "mars"), ("[$-419]mmmm", "март"),
    ("[$-FC19]d mmmm", "15 марта"), ("[$-411]ggge", "令和5"), ("[$-107041E]yyyy", "2566"), ("ggge", "2023"),
    ("[$-F800]mmmm", "March"), ("[$-x-sysdate]ddd", "Wed"), ("[$-C0A]mmmmm", "m"),
  ])
  func namesFollowTheLocale(code: String, text: String) {
    #expect(NumberFormat(code).text(for: 45000) == text)
  }
}
