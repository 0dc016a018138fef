import SheetBase
import SheetTable
import SheetWork
import Testing

@testable import FuzzTargets
@testable import SheetODS
@testable import TestSupport

@Suite struct ODSTests {
  private static let mediaType: String = "application/vnd.oasis.opendocument.spreadsheet"

  private func body(_ tables: String, styles: String = "") -> String {
    "<automatic-styles>\(styles)</automatic-styles><body><spreadsheet>\(tables)</spreadsheet></body>"
  }

  private func file(_ body: String, more: [String: String] = [:], zip: ZipWriter = ZipWriter()) -> [UInt8] {
    let parts = ["mimetype": Self.mediaType, "content.xml": "<document>\(body)</document>"].merging(more) { $1 }
    return zip.archive(parts.mapValues { Array($0.utf8) })
  }

  private func sheet(_ inner: String, _ attributes: String = #"table:name="S""#) -> String {
    "<table:table \(attributes)>\(inner)</table:table>"
  }

  private func row(_ cells: String, _ attributes: String = "") -> String {
    "<table:table-row \(attributes)>\(cells)</table:table-row>"
  }

  private func number(_ value: Double, _ attributes: String = "") -> String {
    #"<table-cell value-type="float" value="\#(value)" \#(attributes)/>"#
  }

  private func text(_ text: String, _ attributes: String = "") -> String {
    "<table-cell \(attributes)><p>\(text)</p></table-cell>"
  }

  private func table(_ inner: String, styles: String = "") throws -> any Table {
    let table = try open(file(body(sheet(row(text("a") + text("b")) + inner), styles: styles))).table
    try table.finish(WorkHandle())
    return table
  }

  private func raw(_ bytes: [UInt8], _ flags: String...) -> Outcome { run(bytes, ["--raw", "--to=csv"] + flags) }

  @Test func readsEachKindOfValue() {
    let cells = """
      <table-cell value-type="percentage" value="0.125"/><table-cell value-type="date" date-value="2024-02-29"/>
      <table-cell value-type="time" time-value="-PT36H05M"/><table-cell value-type="boolean" boolean-value="false"/>
      <table-cell o:value-type="string" o:string-value="" c:value-type="error"><p>#N/A</p></table-cell>
      <table-cell><p>a<s c="2"/><span>b</span></p><frame><p>shape</p></frame><p>c</p></table-cell>
      """
    #expect(raw(file(body(sheet(row(cells))))).output == "12.50%,2024-02-29,-36:05:00,FALSE,#N/A,\"a  b\nc\"\n")
  }

  @Test(arguments: [
    (
      #"<number-style name="n"><number decimal-places="2" grouping="true"/><text> %</text></number-style>"#,
      "45,000.00 %"
    ),
    (#"<number-style name="n"><number decimal-places="0" display-factor="1000"/></number-style>"#, "45"),
    (#"<number-style name="n"><scientific-number decimal-places="1"/></number-style>"#, "4.5E+04"),
    (#"<percentage-style name="n"><number decimal-places="0"/><text>%</text></percentage-style>"#, "4500000%"),
    (
      #"<number-style name="n"><number decimal-places="0"><embedded-text position="2">-</embedded-text></number></number-style>"#,
      "450-00"
    ),
    (
      #"<date-style name="n" language="de"><day/><text>. </text><month textual="true" style="long"/></date-style>"#,
      "15. März"
    ),
    (
      #"<date-style name="n"><day calendar="hijri"/><text>/</text><year calendar="hijri" style="long"/></date-style>"#,
      "23/1444"
    ),
    (
      #"<number-style name="p"><text>up</text></number-style><number-style name="n"><text>down</text>"#
        + #"<map condition="value()&gt;=0" apply-style-name="p"/></number-style>"#, "up"
    ),
  ])
  func spellsNumberStyles(style: String, shown: String) throws {
    let styles = style + #"<style name="c" family="table-cell" data-style-name="n"/>"#
    #expect(try table(row(text("x") + number(45000, #"style-name="c""#)), styles: styles).row(at: 0)?[1] == shown)
  }

  @Test func aDateKeepsAFormatThatHasASectionForText() throws {
    let styles = """
      <date-style name="d"><day style="long"/><text>/</text><month style="long"/><text>/</text><year style="long"/></date-style>
      <text-style name="n"><text-content/><map condition="value()&lt;=1.7976931348623157E+308" apply-style-name="d"/></text-style>
      <style name="c" family="table-cell" data-style-name="n"/>
      """
    let date = #"<table-cell value-type="date" date-value="2025-03-01" style-name="c"/>"#
    #expect(try table(row(text("x") + date), styles: styles).row(at: 0)?[1] == "01/03/2025")
  }

  @Test func showsTheFilesOwnTextWhereNoCodeCanSpellTheStyle() throws {
    let styles = """
      <currency-style name="n"><currency-symbol/><number decimal-places="2"/></currency-style>
      <style name="c" family="table-cell" data-style-name="n"/>
      """
    let money = text("£1.50", #"value-type="currency" value="1.5" style-name="c""#)
    let row = try #require(
      table(row(money + text("TRUE", #"value-type="float" value="1""#)), styles: styles).row(at: 0))
    #expect(row.cells == ["£1.50", "TRUE"] && row.value(0) == "1.5" && row.value(1) == "1")
  }

  @Test func repeatsCostNothing() throws {
    let wide = number(7, #"number-columns-repeated="16000""#)
    let padding = row(
      #"<table-cell style-name="x" number-columns-repeated="16384"/>"#, #"number-rows-repeated="99999999999""#)
    let table = try table(row(wide, #"number-rows-repeated="1000000""#) + padding)
    #expect(table.extent.rows == 1_000_000 && table.extent.columns == 16000)
    #expect(table.row(at: 999_999)?.number == 1_000_001 && table.row(at: 500_000)?[15999] == "7")
    #expect(table.span(from: 0).count < 100)
  }

  @Test func readsTheDesign() throws {
    let styles = #"<style name="w" family="table-column"><p column-width="110pt"/></style>"#
    let columns =
      #"<table-column style-name="w"/><table-column-group><table-column visibility="collapse"/></table-column-group>"#
    let place = "#S.B2"
    let note = "<annotation><creator>Al</creator><date>2024</date><p>why</p></annotation>"
    let merged =
      #"<table-cell number-rows-spanned="2" number-columns-spanned="2">\#(note)<p><a href="\#(place)">x</a></p></table-cell>"#
    let group = "<table-row-group>" + row(text("y"), #"visibility="collapse""#) + "</table-row-group>"
    let items = [
      "VerticalSplitMode": 2, "VerticalSplitPosition": 1, "HorizontalSplitMode": 1, "HorizontalSplitPosition": 90,
    ]
    .map { #"<config-item name="\#($0)">\#($1)</config-item>"# }
    let settings = #"<map name="Tables"><entry name="S">\#(items.joined())</entry></map>"#
    let table = try open(
      file(body(sheet(columns + row(merged) + group), styles: styles), more: ["settings.xml": settings])
    ).table
    let design = try #require(table.design)
    #expect(design.merges.map(\.description) == ["A1:B2"] && design.frozenRows == 1 && design.frozenColumns == 0)
    #expect(design.widths == [ColumnID(0): 20] && design.hiddenColumns == [ColumnID(1)])
    #expect(Array(design.notes.values) == ["Al: why"] && design.links.map(\.target) == ["#S!B2"])
    #expect(design.rowGroups == [SheetDesign.Group(members: 2...2, summary: 3, isCollapsed: true)])
    #expect(design.columnGroups.map(\.members) == [1...1])
  }

  @Test func looksAreInheritedAndRulesApplied() throws {
    let styles = """
      <style name="p" family="table-cell"><table-cell-properties background-color="#00ff00" border="2pt solid"/></style>
      <style name="c" family="table-cell" parent-style-name="p"><text-properties font-weight="bold"/></style>
      <style name="r_20_1" display-name="r 1" family="table-cell"><text-properties color="#ff0000"/></style>
      """
    let rule = #"<condition value="between(1,[.$A$2])" apply-style-name="r 1"/>"#
    let rules = #"<conditional-format target-range-address="S.A2:S.B2">\#(rule)</conditional-format>"#
    let formula = #"formula="of:=COM.MICROSOFT.IFS([.A1:.B1];&quot;[;]&quot;;[$'a.b'.$C$1])""#
    let columns = #"<table-column number-columns-repeated="2" default-cell-style-name="c"/>"#
    let details = try #require(table(columns + row(number(3, formula)) + rules, styles: styles).row(at: 0)?.details)
    #expect(details[0]?.isBold == true && details[0]?.borders.top == .thick && details[0]?.colour == RGB(0xFF0000))
    #expect(details[0]?.formula == #"IFS(A1:B1,"[;]",'a.b'!$C$1)"#)
    #expect(details[1]?.fill == RGB(0x00FF00) && details[1]?.colour == nil)
  }

  @Test func findsEachSheetAmongManyRows() throws {
    let filler = String(repeating: row(text(String(repeating: "x", count: 500))), count: 1200)
    let inner = row("<table-cell><frame>\(sheet(row(text("inner"))))</frame></table-cell>")
    let first = sheet(filler + inner + "<!-- \(sheet(filler)) -->", #"table:name="One" table:style-name="h""#)
    let hidden = #"<style name="h" family="table"><table-properties display="false"/></style>"#
    let bytes = file(body(first + sheet(row(text("second")), #"table:name="Two""#), styles: hidden))
    #expect(try open(bytes).entries == [TableEntry(name: "One", isHidden: true), TableEntry(name: "Two")])
    #expect(raw(bytes).output == "second\n")
    #expect(raw(bytes, "--sheet=One").output.utf8.count == 1200 * 501)
  }

  @Test func readsAFlatDocument() {
    let root = #"<?xml version="1.0"?><office:document office:mimetype="\#(Self.mediaType)">"#
    #expect(raw(Array((root + body(sheet(row(number(2)))) + "</office:document>").utf8)).output == "2\n")
  }

  @Test func saysWhyItCannotBeRead() {
    let sound = body(sheet(row(number(1))))
    let locked = ["META-INF/manifest.xml": "<m><manifest:encryption-data/></m>"]
    #expect(raw(file(sound, more: locked)).errors.contains("password-protected"))
    #expect(raw(file(sound, zip: ZipWriter(statedChecksums: ["content.xml": 1]))).errors.contains("fails its checksum"))
    #expect(raw(file(sound).dropLast(30)).errors.contains("the workbook is damaged"))
    #expect(raw(file(body(""))).errors.contains("it has no sheets"))
    let tooWide = row(number(1, #"number-columns-repeated="100001""#))
    #expect(raw(file(body(sheet(tooWide)))).errors.contains("100,000 columns"))
    let tooLong = row(number(1), #"number-rows-repeated="99999999999999""#)
    #expect(raw(file(body(sheet(tooLong)))).errors.contains("16,777,216 rows"))
  }

  @Test func filtersAndSortsRepeatedRows() {
    let rows = row(text("n")) + row(number(2), #"number-rows-repeated="3""#) + row(number(9)) + row(number(1))
    let flags = ["--where=n > 1", "--sort=n:desc", "--footer-rows=0", "--to=csv"]
    #expect(run(file(body(sheet(rows))), flags).output == "n\n9\n2\n2\n2\n")
  }
}

@Test(arguments: [
  ("of:=SUM([$Jan.A1:$Dec.B2])", "SUM(Jan:Dec!A1:B2)"),
  ("of:=SUM([$'Week 1'.A1:$Last.A1])", "SUM('Week 1:Last'!A1:A1)"),
]) func aRangeOverSheetsIsSpelledAsPeopleTypeIt(stated: String, typed: String) {
  #expect(OpenFormula.translated(stated) == typed)
}
