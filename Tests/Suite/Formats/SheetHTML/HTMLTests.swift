import SheetBase
import SheetTable
import Testing

@testable import TestSupport

@Suite struct HTMLTests {
  private func sheet(_ html: String, named name: String? = nil) throws -> OpenedSheet {
    try OpenedSheet(html.utf8, sheet: name)
  }

  private func table(_ rows: Int, _ attributes: String = "") -> String {
    "<table \(attributes)><tr><th>id<th>n" + (0..<rows).map { "<tr><td>k\($0)<td>\($0)" }.joined() + "</table>"
  }

  @Test(arguments: [
    "", "\u{FEFF}\n\n", "<!DOCTYPE html>\n<html><body>", "<?xml version='1.0'?><html>",
    "<b>Sales</b>, in May&nbsp;<br>",
    "<meta charset=utf-8><script>a = '<b>',1</script>", "<html><!--" + String(repeating: "x", count: 70_000) + "-->",
  ])
  func isToldByItsContent(start: String) { #expect(csv(start + table(1)) == ["id,n", "k0,0"]) }

  @Test(arguments: [
    "<b>name</b>,<i>qty</i>\n<table><tr><td>x</table>,2\n", "<TICKER>,<DATE>\nA,1\n", "<html>,count\n<table>,4\n",
    "<table><tr><td>x</td></tr></table>;1\n<p>y</p>;2\n", "<p>a</p>\tb\n<table></table>\tc\n",
    "id,body\n1,<table><tr><td>x</table>\n", "<html>\n<p>no table</p>\n", "<report><table>x</table></report>\n",
  ])
  func textWithMarkupStaysText(text: String) { #expect(!run(text, "--dump-source").output.contains(#""html""#)) }

  @Test func theFlagOverrulesTheGuess() {
    #expect(csv("Report " + table(1), "--format html") == ["id,n", "k0,0"])
    #expect(csv(table(1), "--format csv --raw") == [table(1)])
    #expect(run("<p>none", "--format html --to csv").errors.contains("has no table"))
  }

  @Test func findsTheEncoding() throws {
    let cell = Array("<table><tr><td>".utf8)
    #expect(try OpenedSheet(Array("<meta charset='windows-1251'>".utf8) + cell + [0xC4, 0xE0]).rows == ["Да"])
    #expect(try OpenedSheet(Array("<meta content='text/html; charset=ISO-8859-1'>".utf8) + cell + [0x80]).rows == ["€"])
    #expect(try OpenedSheet(cell + "caf".utf8 + [0xE9] + " au lait</table>".utf8).rows == ["café au lait"])
    #expect(try OpenedSheet([0xFF, 0xFE] + cell.flatMap { [$0, 0] } + [0x16, 0x04]).rows == ["Ж"])
  }

  @Test func laysTextOutAsABrowserDoes() throws {
    let cells = [
      " a \n <b>b</b>c ", "a <br> b<br>", "<p>a</p><div>b</div>", "<pre>a  b\nc</pre>", "&nbsp;",
      "&lt;&eacute;&#x41; < 1",
      "a<span hidden>x</span><script>y</script><!-- z -->", "<img alt=yes src=x>",
    ]
    let rows = try sheet("<table>" + cells.map { "<tr><td>\($0)" }.joined()).rows
    #expect(rows == ["a bc", "a\nb", "a\nb", "a  b\nc", "", "<éA < 1", "a", "yes"])
  }

  @Test func spansAreMerges() throws {
    let opened = try sheet(
      "<table><tr><td>a<td rowspan=9>b<td colspan='2;'>c<tr><td colspan=2>d<td rowspan=0>e<tr><td>f<td>g<tbody><tr><td>h<td>i"
    )
    #expect(opened.rows == ["a|b|c", "d||e", "f|||g", "h|i"])
    #expect(opened.merges == ["B1:B3", "C1:D1", "C2:C3"])
  }

  @Test func theHeadComesFirstAndNamesTheColumns() {
    let years = "<table><tbody><tr><td>5<td>6<tr><td>7<td>1</tbody><thead><tr><td>1<td>2</thead></table>"
    #expect(csv(years, "--sort 2") == ["1,2", "7,1", "5,6"])
    let groups = "<table><tr><th rowspan=2>city<th colspan=2>sales<tr><th>May<th>June<tr><td>Oslo<td>1<td>2</table>"
    #expect(run(groups, "--to jsonl").output.contains("sales June"))
  }

  @Test func aHeadOfSeveralRowsIsAllHeader() {
    let html =
      "<table><thead><tr><td colspan=2>Staff<tr><td>name<td>city<tr><td>x<td>y</thead><tr><td>Ann<td>Oslo</table>"
    #expect(run(html, "--to jsonl").lines == [#"{"name x":"Ann","city y":"Oslo"}"#])
  }

  @Test func numbersStandAtTheRight() throws {
    let opened = try sheet(#"<table><tr><td>1,200.50<td>a1<td align=left>5<td style='mso-number-format:\@'>5</table>"#)
    #expect(["A1", "B1", "C1", "D1"].map { opened[$0].alignment } == [.right, nil, .left, nil])
  }

  @Test func theFootStaysUnderASort() {
    let html = "<table><tr><th>k<th>n<tfoot><tr><td>All<td>0<tbody><tr><td>a<td>7<tr><td>b<td>3</table>"
    #expect(csv(html, "--sort n") == ["k,n", "b,3", "a,7", "All,0"])
  }

  @Test func eachTableIsATab() throws {
    let captioned = "<table><caption>Stock  list</caption><tr><td>a</table>"
    let html =
      "<h2>Sales</h2>" + table(2) + captioned + captioned + table(1, "id=x hidden") + table(1) + "<table></table>"
    let opened = try sheet(html)
    #expect(opened.entries.map(\.name) == ["Sales", "Stock list", "Stock list (2)", "x", "Table 5"])
    #expect(opened.entries.map(\.isHidden) == [false, false, false, true, false])
    #expect(run(html, "--to csv").errors.contains("5 tables, and this is 'Sales'"))
    #expect(csv(table(1) + table(30)).count == 31)
  }

  @Test func layoutIsNotData() throws {
    let wrapped = try sheet("<table><tr><td>Menu<td>\(table(2))<tr><td>Small print</table>")
    #expect(wrapped.entries.count == 1 && wrapped.rows == ["id|n", "k0|0", "k1|1"])
    let detailed = try sheet("<table><tr><td>a<td>b<tr><td>c<td>d<td><table><tr><td>x<td>y<tr><td>z</table></table>")
    #expect(detailed.entries.count == 1 && detailed.rows == ["a|b", "c|d|x y\nz"])
  }

  @Test func hiddenPartsAreLeftOut() {
    let column = "<style>.h{display:none}</style><table><tr><th>a<th class=h>b<th>c<tr hidden><td>0<td>0<td>0"
    let html = column + "<tr><td>1<td class=h>2<td>3</table>"
    #expect(csv(html) == ["a,c", "1,3"] && csv(html, "--raw") == ["a,b,c", "0,0,0", "1,2,3"])
    #expect(csv("<table><tr><th>a<th>b<tr><td hidden>x<td>1<td>2</table>") == ["a,b", "1,2"])
  }

  @Test func looksCascade() throws {
    let opened = try sheet(
      """
      <style><!-- /* td {color: blue} */ #t tr.odd > td {color: #0f0} td.n, p {text-align: right; color: red}
      td:hover {font-weight: bold} @media print {td {display: none}} --></style>
      <table id=t><tr class=odd bgcolor=silver><td class=n>a<td class=n style="COLOR: rgb(1, 2, 3) !important">b
      <tr><td align=center><b><font color=navy>c</font></b><td><b>d</b> <s>e</s><td style="background:#123456"><td>f
      """)
    #expect(
      opened["A1"].colour == RGB(0x00FF00) && opened["A1"].fill == RGB(0xC0C0C0) && opened["A1"].alignment == .right)
    #expect(opened["B1"].colour == RGB(0x010203))
    #expect(opened["A2"].isBold && opened["A2"].colour == RGB(0x000080) && opened["A2"].alignment == .center)
    #expect(opened["B2"] == CellDetail() && opened["C2"].fill == RGB(0x123456))
  }

  @Test func keepsLinksNotesAndWidths() throws {
    let opened = try sheet(
      "<table><col width=75><tr><td title=why><a href='?a&amp;b'>x</a><td><a href=javascript:f()>y")
    #expect(opened.links == ["A1 ?a&b"] && opened.notes == ["A1 why"] && opened.design.widths == [ColumnID(0): 10])
  }

  @Test func readsWhatSpreadsheetsAdd() throws {
    let opened = try sheet(
      ##"""
      <html><!--[if gte mso 9]><xml><x:ExcelWorksheet><x:Name>R&amp;D</x:Name><x:FreezePanes/>
      <x:SplitHorizontal>1</x:SplitHorizontal></x:ExcelWorksheet></xml><![endif]-->
      <style>.d {mso-number-format:"Short Date"} .m {mso-number-format:"\0022$\0022\#\,\#\#0\.00\;0"}</style>
      <table><tr><td x:num="1234.567" x:fmla="=B1*2">1.234,57<td class=d x:num=45717>3/1/25<td class=m>1500
      <td style='mso-number-format:\@'>007<td sdval="0.5" sdnum="1033;0;0%">50%</table>
      """##)
    #expect(opened.entries.map(\.name) == ["R&D"] && opened.design.frozenRows == 1)
    #expect(opened.rows == ["1.234,57|3/1/25|$1,500.00|007|50%"] && opened["A1"].formula == "B1*2")
    #expect(
      ["A1", "B1", "C1", "D1", "E1"].map { opened[$0].stored } == ["1234.567", "2025-03-01", "1500", nil, "0.5"])
  }

  @Test func saysWhenItMayBeCutShort() {
    #expect(run("<table><tr><td>a<tr><td>b", "--to csv").errors.contains("may be cut short"))
    #expect(run(table(2), "--to csv").errors == "")
  }

  @Test(arguments: [
    ("<div>", 600, "512 levels"), ("<li><dd>", 600, "512 levels"), ("<td colspan=1000>", 101, "100,000 columns"),
  ])
  func holdsTheLimits(piece: String, count: Int, limit: String) {
    #expect(OpenedSheet.refusal(of: ("<table><td>x" + String(repeating: piece, count: count)).utf8).contains(limit))
  }

  @Test func tagsThatAreLeftOpenAreNoDepth() throws {
    #expect(try sheet("<table>" + String(repeating: "<tr><td><font><p>x", count: 600)).rows.count == 600)
  }

  @Test func aSmallPageCannotTakeMuchMemory() {
    let open = (0..<400).map { "<b id=\($0)>" }.joined()
    let html = "<table><td><p>" + open + String(repeating: "<p>x", count: 2000)
    #expect(OpenedSheet.refusal(of: html.utf8).contains("MiB for its tree"))
  }

  @Test(arguments: [
    "<b><nobr><r><d><r><ol></b><nobr>", "<svg><select><foreignobject><select><select><select>", "<template>\0",
    "<math><td><mo><select></table>", "<svg><title><![CDATA[x]]><tr>", "&#3000000000;&#4294967295;",
  ])
  func survivesWhatGumboDoesNot(markup: String) {
    #expect(OpenedSheet.refusal(of: ("<table><td>x" + markup).utf8) == "")
  }
}

@Test func anEmptyCellOfAPageIsEmptyToAFormula() {
  let page = #"<table><tr><th>a<th>b<th>c<tr><td>1<td><td x:fmla="=COUNTA(A2:B2)"><tr><td>1<td>2<td>3</table>"#
  #expect(csv(page, "--format html --recalculate")[1] == "1,,1")
}
