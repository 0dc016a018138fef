import SheetBase
import SheetTable
import Testing

@testable import TestSupport

@Suite struct XML2003Tests {
  private func book(_ rows: String, styles: String = "", after: String = "", more: String = "") -> String {
    """
    <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
    <Styles>\(styles)</Styles><Worksheet ss:Name="Data"><Table>\(rows)</Table>\(after)</Worksheet>\(more)</Workbook>
    """
  }

  private func cell(_ text: String, _ type: String = "String", _ attributes: String = "") -> String {
    "<Cell \(attributes)><Data ss:Type='\(type)'>\(text)</Data></Cell>"
  }

  private func row(_ cells: String...) -> String { "<Row>\(cells.joined())</Row>" }

  @Test func placesCellsByIndexesAndMerges() throws {
    let first = row(
      cell("a", "String", "ss:MergeAcross='1' ss:MergeDown='1'"), cell("b"), cell("c", "String", "ss:Index='5'"))
    let sheet = try OpenedSheet(book(first + "<Row ss:Index='3' ss:Span='1'/>" + row(cell("d"))).utf8)
    #expect(sheet.rows == ["a||b||c", "", "", "", "d"] && sheet.merges == ["A1:B2"])
  }

  @Test func readsEachKindOfValue() throws {
    let formats = ["Percent", "Medium Date", "Short Time"].map {
      "<Style ss:ID='\($0)'><NumberFormat ss:Format='\($0)'/></Style>"
    }
    let cells = row(
      cell("0.125", "Number", "ss:StyleID='Percent'"),
      cell("2025-03-01T00:00:00.000", "DateTime", "ss:StyleID='Medium Date'"),
      cell("1899-12-31T14:05:00.000", "DateTime", "ss:StyleID='Short Time'"),
      cell("2025-03-01T00:00:00.000", "DateTime"),
      cell("1", "Boolean"), cell("#N/A", "Error"), cell("<B>a</B>&#10;<Font>b</Font>"), cell("007"))
    let sheet = try OpenedSheet(book(cells, styles: formats.joined()).utf8)
    #expect(sheet.rows == ["12.50%|1-Mar-25|14:05|2025-03-01|TRUE|#N/A|a\nb|007"])
  }

  @Test func stylesComeFromParentsRowsAndColumns() throws {
    let styles = """
      <Style ss:ID="a"><Font ss:Bold="1" ss:Color="#FF0000"/><Alignment ss:Horizontal="Center" ss:WrapText="1"/></Style>
      <Style ss:ID="b" ss:Parent="a"><Interior ss:Color="#00FF00" ss:Pattern="Solid"/>
      <Borders><Border ss:Position="Top" ss:LineStyle="Continuous" ss:Weight="3"/></Borders></Style>
      """
    let rows = "<Column ss:StyleID='a'/>" + row(cell("x"), cell("y")) + "<Row ss:StyleID='b'>\(cell("z"))</Row>"
    let sheet = try OpenedSheet(book(rows, styles: styles).utf8)
    #expect(sheet["A1"].isBold && sheet["A1"].fill == nil && sheet["B1"] == CellDetail())
    #expect(
      sheet["A2"].colour == RGB(0xFF0000) && sheet["A2"].fill == RGB(0x00FF00) && sheet["A2"].borders.top == .thick)
    #expect(sheet["A2"].alignment == .center && sheet["A2"].wraps && sheet["B2"].fill == RGB(0x00FF00))
  }

  @Test func readsTheLayout() throws {
    let noted =
      "<Cell ss:HRef='#Old!A1'><Data ss:Type='String'>x</Data><Comment ss:Author='Ann'><ss:Data><B>why</B></ss:Data></Comment></Cell>"
    let rows =
      "<Column ss:Width='56.25'/><Column ss:Hidden='1'/>" + row(cell("a"), cell("b")) + row(noted, cell("1", "Number"))
      + "<Row ss:Hidden='1'>\(cell("y"))</Row>"
    let options = "<WorksheetOptions><FreezePanes/><SplitHorizontal>1</SplitHorizontal></WorksheetOptions>"
    let hidden = """
      <Worksheet ss:Name="Old"><Table/><WorksheetOptions><Visible>SheetHidden</Visible>
      <SplitHorizontal>900</SplitHorizontal></WorksheetOptions></Worksheet>
      """
    let xml = book(rows, after: options, more: hidden)
    let sheet = try OpenedSheet(xml.utf8)
    #expect(sheet.entries == [TableEntry(name: "Data"), TableEntry(name: "Old", isHidden: true)])
    #expect(sheet.design.frozenRows == 1 && sheet.design.widths == [ColumnID(0): 10])
    #expect(sheet.notes == ["A2 Ann: why"] && sheet.links == ["A2 #Old!A1"])
    #expect(try OpenedSheet(xml.utf8, sheet: "Old").design.frozenRows == 0)
    #expect(csv(xml) == ["a", "x"])
  }

  @Test(arguments: [
    ("=SUM(R[-1]C:RC[-1])*R1C2", "SUM(C1:B2)*$B$1"), ("=ROUND(RC1,2)&amp;\"RC\"", "ROUND($A2,2)&\"RC\""),
    ("=COUNT(C[1],R1:R[2])", "COUNT(D:D,$1:4)"), ("=Rate+RC2x+[C]R!RC", "Rate+RC2x+[C]R!C2"), ("=R[-5]C", nil),
  ])
  func showsFormulasInA1(stated: String, shown: String?) throws {
    let rows = "<Row/>" + row(cell("1", "Number", "ss:Index='3' ss:Formula='\(stated)'"))
    #expect(try OpenedSheet(book(rows).utf8)["C2"].formula == shown)
  }

  @Test func readsWhatTemplatesWrite() throws {
    let xml = "\n<?xml version='1.0' encoding='windows-1251'?>\n" + book(row(cell("\u{C4}\u{E0}"))) + "<!-- -->Done"
    #expect(try OpenedSheet(xml.unicodeScalars.map { UInt8($0.value) }).rows == ["Да"])
    let wide = ("\u{FEFF}<?xml version='1.0' encoding='UTF-16'?>" + book(row(cell("Ж")))).utf16
    #expect(try OpenedSheet(wide.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }).rows == ["Ж"])
  }

  @Test func namesTheDamageAndKeepsTheSheetsBeforeIt() throws {
    let xml = book(row(cell("a")), more: "<Worksheet ss:Name='Bad'><Table><Row/>\(row(cell("a & b")))")
    #expect(try OpenedSheet(xml.utf8).rows == ["a"] && run(xml, "--to csv").errors.contains("may have more sheets"))
    #expect(OpenedSheet.refusal(of: xml.utf8, sheet: "Bad").contains("row 2 of 'Bad'"))
    #expect(OpenedSheet.refusal(of: ("<!DOCTYPE a [<!ENTITY e 'x'>]>" + book("")).utf8).contains("DOCTYPE"))
    #expect(
      OpenedSheet.refusal(of: book(row(cell("a", "String", "ss:Index='999999'"))).utf8).contains("100,000 columns"))
  }

  @Test func showsTheRowsBeforeTheEndOfACutFile() {
    let outcome = run(String(book(row(cell("a")) + row(cell("b")) + row(cell("c"))).dropLast(45)), "--to csv")
    #expect(outcome.status == 2 && outcome.lines == ["a", "b"])
  }

  @Test func worksWithQueries() {
    let rows = row(cell("k"), cell("n")) + row(cell("a"), cell("10", "Number")) + row(cell("b"), cell("9", "Number"))
    #expect(csv(book(rows), "--sort n") == ["k,n", "b,9", "a,10"])
    #expect(run(book(rows), "--dump-source").output.contains(#""xml""#))
  }
}
