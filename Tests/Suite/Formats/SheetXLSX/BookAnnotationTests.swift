import SheetTable
import Testing

@testable import TestSupport

@Suite struct BookAnnotationTests {
  private static let linksPath: String = "xl/worksheets/_rels/sheet1.xml.rels"

  private func notes(_ design: SheetDesign?) -> [String] { (design?.notes ?? [:]).map { "\($0) \($1)" }.sorted() }

  private var annotated: Book {
    var book = Book(["part,qty", "bolt,4"])
    book.parts[Self.linksPath] = Book.links([("comments", "../c.xml"), ("threadedComment", "../t.xml")])
    book.parts["xl/_rels/workbook.xml.rels"] = Book.links([("worksheet", "worksheets/sheet1.xml"), ("person", "p.xml")])
    book.parts["xl/p.xml"] = #"<personList><person id="{1}" displayName="Bo"/></personList>"#
    book.parts["xl/c.xml"] = """
      <comments><authors><author>Al</author></authors><commentList>
      <comment ref="A1" authorId="0"><text><r><t>Al:</t></r><r><t> own</t></r></text></comment>
      <comment ref="A2" authorId="0"><text><t>bare</t><rPh><t>sound</t></rPh></text></comment>
      <comment ref="B2" authorId="0"><text><t>stand-in</t></text></comment></commentList></comments>
      """
    let thread = ["why?", "so"].map {
      #"<threadedComment ref="B2" personId="{1}"><text>\#($0)</text></threadedComment>"#
    }
    book.parts["xl/t.xml"] = "<ThreadedComments>\(thread.joined())</ThreadedComments>"
    return book
  }

  @Test func notesAndThreadsNameTheirAuthorsOnce() throws {
    #expect(try notes(annotated.open().design) == ["A1 Al: own", "A2 Al: bare", "B2 Bo: why?\nBo: so"])
  }

  @Test func damagedNotesLeaveTheCells() throws {
    var book = annotated
    book.parts["xl/c.xml"] = "<comments></wrong>"
    let table = try book.open()
    #expect(try table.lines() == ["2: bolt,4"])
    #expect(table.schema.notices.contains { $0.summary.hasPrefix("some notes cannot be read") })
  }

  @Test func linksComeFromTheSheetAndFromFormulas() throws {
    let formulas = [#"HYPERLINK("a""b","x")"#, #"HYPERLINK("a"&amp;B1)"#, "HYPERLINK(B1)"]
    let cells = formulas.map { "<c><f>\($0)</f><v>1</v></c>" }.joined()
    let shared = #"<c><f t="shared" si="0" ref="D1:D2">HYPERLINK("s",A1)</f><v>1</v></c>"#
    let stated = #"<hyperlink ref="A2" r:id="id0" location="top"/><hyperlink ref="B2:C2" location="Data!A1"/>"#
    var book = Book(rows: "<row>\(cells)\(shared)</row>", after: "<hyperlinks>\(stated)</hyperlinks>")
    book.parts[Self.linksPath] = Book.links([("hyperlink", "https://example.org/")])
    let links = try book.open().design?.links.map { "\($0.range) \($0.target)" }
    #expect(links == ["A2 https://example.org/#top", "B2:C2 #Data!A1", "A1 a\"b", "D1 s", "D1:D2 s"])
  }

  @Test func formulasLoseTheirPrefixesOutsideText() throws {
    let book = Book(rows: #"<row><c><f>_xlfn._xlws.SORT(_xlpm.x)&amp;"_xlfn."</f><v>1</v></c></row>"#)
    #expect(try book.open { $0.headerRows = 0 }.row(at: 0)?.details[0]?.formula == #"SORT(x)&"_xlfn.""#)
  }

  private func grouped(before: String = "") -> Book {
    let rows = [0, 1, 2, 2, 1, 0, 1].enumerated().map { index, level in
      #"<row outlineLevel="\#(level)" hidden="\#(level == 2)"><c><v>\#(index)</v></c><c><v>0</v></c></row>"#
    }
    return Book(
      rows: rows.joined(), before: before + #"<cols><col min="2" max="3" outlineLevel="1" hidden="1"/></cols>"#)
  }

  private func spelled(_ groups: [SheetDesign.Group]?) -> [String]? {
    groups?.map { "\($0.members) \($0.summary)" + ($0.isCollapsed ? " folded" : "") }
  }

  @Test func levelsMakeNestedGroups() throws {
    let design = try grouped().open().design
    #expect(spelled(design?.rowGroups) == ["2...5 6", "3...4 5 folded", "7...7 8"])
    #expect(spelled(design?.columnGroups) == ["1...2 3 folded"])
    let leading = try grouped(before: #"<sheetPr><outlinePr summaryBelow="0"/></sheetPr>"#).open().design
    #expect(spelled(leading?.rowGroups) == ["2...5 1", "3...4 2 folded", "7...7 6"])
  }

  @Test func foldedRowsAreReadAndFoldedColumnsCanBeRevealed() throws {
    let table = try grouped().open { ($0.headerRows, $0.revealedColumns) = (0, [1...1]) }
    #expect(try table.lines().map { $0.prefix(1) } == ["1", "2", "3", "4", "5", "6", "7"])
    #expect(table.design?.hiddenColumns == [ColumnID(2)])
  }

  @Test func panesCountFromTheCornerOfTheView() throws {
    let view = #"<sheetViews><sheetView topLeftCell="C5"><pane ySplit="1" state="frozen"/></sheetView></sheetViews>"#
    let design = try Book(["a"], before: view).open().design
    #expect(design?.frozenRows == 5 && design?.frozenColumns == 0)
  }
}
