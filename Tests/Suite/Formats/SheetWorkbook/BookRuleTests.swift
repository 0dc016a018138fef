import SheetBase
import SheetTable
import Testing

@testable import TestSupport

@Suite struct BookRuleTests {
  private static let column: [String] = ["h", "1", "5", "~9", "5", "Apple pie", "10"]

  /// Change 0 is a red fill, and change 1 a blue fill and bold.
  private func table(_ lines: [String], after: String, names: String = "") throws -> any Table {
    var book = Book(lines, after: after)
    book.parts["xl/styles.xml"] = """
      <styleSheet><dxfs><dxf><fill><patternFill><bgColor rgb="FFFF0000"/></patternFill></fill></dxf>
      <dxf><font><b/></font><fill><patternFill><bgColor rgb="FF0000FF"/></patternFill></fill></dxf></dxfs></styleSheet>
      """
    book.parts["xl/workbook.xml"]?.replace("</sheets>", with: "</sheets><definedNames>\(names)</definedNames>")
    return try book.open { ($0.headerRows, $0.footerRows) = (1, 0) }
  }

  private func rules(_ rules: String, over range: String = "A2:A7") -> String {
    #"<conditionalFormatting sqref="\#(range)">\#(rules)</conditionalFormatting>"#
  }

  private func rule(_ attributes: String, _ formulas: [String] = []) -> String {
    let escaped = formulas.map { $0.replacing("&", with: "&amp;").replacing("<", with: "&lt;") }
    return "<cfRule \(attributes)>" + escaped.map { "<formula>\($0)</formula>" }.joined() + "</cfRule>"
  }

  private func picture(_ table: any Table) -> String {
    let rows = (0..<table.extent.rows).map { index in
      (0..<table.extent.columns).map { table.row(at: index)?.details[$0]?.fill == nil ? "." : "#" }.joined()
    }
    return rows.joined(separator: table.extent.columns > 1 ? " " : "")
  }

  @Test(
    arguments: [
      (#"type="cellIs" operator="greaterThan""#, ["5"], "...##"),
      (#"type="cellIs" operator="between""#, ["5", "1"], "###.."),
      (#"type="cellIs" operator="equal""#, [#""APPLE PIE""#], "...#."),
      (#"type="containsText" text="P?E""#, [], "...#."),
      (#"type="endsWith" text="0""#, [], "....#"), (#"type="notContainsBlanks""#, [], "#####"),
      (#"type="top10" rank="2""#, [], "....#"), (#"type="top10" rank="40" percent="1" bottom="1""#, [], "###.."),
      (#"type="aboveAverage""#, [], "....#"), (#"type="aboveAverage" aboveAverage="0" stdDev="1""#, [], "#...."),
      (#"type="duplicateValues""#, [], ".##.."), (#"type="uniqueValues""#, [], "#..##"),
      (#"type="expression""#, ["A1=9"], "..#.."), (#"type="expression""#, ["COUNTIF($A:$A,A2)>1"], ".##.."),
    ] as [(String, [String], String)])
  func marksTheCellsThatItHoldsFor(attributes: String, formulas: [String], marks: String) throws {
    #expect(try picture(table(Self.column, after: rules(rule(attributes + #" dxfId="0""#, formulas)))) == marks)
  }

  @Test(arguments: [
    "1+2*3=7", "-2-3=-5", "50%=0.5", "0.1+0.2=0.3", #""a"&1="A1""#, #""a">9"#, "Z9=0", #"Z9="""#, "ISERROR(1/0)",
    "MOD(-1,7)=6", "ROUND(2.5,0)=3", "WEEKDAY(45000,2)=3", "DATE(2022,15,15)=45000", "EDATE(44957,1)=44985",
    "TODAY()>45000", "MEDIAN(1,9,4)=4", "SUM(A2:A7)=30", "ROW()+COLUMN(C1)=5", "IF(FALSE,0,'Data'!A2)",
    #"SEARCH("p*e",A6)=2"#, #"ISERROR(FIND("a",A6))"#, #"LEN(TRIM(" a  b "))=3"#, #"COUNTIF(A2:A7,">=9")=2"#,
  ])
  func worksOutFormulas(_ formula: String) throws {
    func marks(_ formula: String) throws -> String {
      try picture(table(Self.column, after: rules(rule(#"type="expression" dxfId="0""#, [formula]), over: "A2")))
    }
    #expect(try marks(formula) == "#....")
    #expect(try marks("NOT(\(formula))") == ".....")
  }

  @Test func drawsAGanttChartFromItsHeaderAndItsNames() throws {
    let bars = rules(rule(#"type="expression" dxfId="0""#, ["AND(C$1>=start,C$1<=$B2)"]), over: "C2:F3")
    let names = #"<definedName name="Start">Data!$A1</definedName>"#
    #expect(try picture(table(["from,to,1,2,3,4", "1,2", "2,4"], after: bars, names: names)) == "..##.. ...###")
  }

  @Test(arguments: [false, true]) func theFirstRuleWinsAndMayStopTheRest(stops: Bool) throws {
    let second = rule(#"type="expression" priority="2" dxfId="1""#, ["1"])
    let first = rule(#"type="expression" priority="1" dxfId="0" stopIfTrue="\#(stops)""#, ["1"])
    let look = try table(Self.column, after: rules(second + first)).row(at: 0)?.details[0]
    #expect(look?.fill == RGB(0xFF0000) && look?.isBold == !stops)
  }

  @Test func aScaleBlendsBetweenItsStops() throws {
    let stops = #"<cfvo type="min"/><cfvo type="percentile" val="50"/><cfvo type="num" val="6"/>"#
    let colours = ["000000", "C80000", "FFFFFF"].map { #"<color rgb="FF\#($0)"/>"# }.joined()
    let scale = rules(#"<cfRule type="colorScale"><colorScale>\#(stops)\#(colours)</colorScale></cfRule>"#)
    let table = try table(["h", "0", "1", "4", "5", "90"], after: scale)
    let fills = (0..<5).map { table.row(at: $0)?.details[0]?.fill?.description }
    #expect(fills == ["#000000", "#320000", "#C80000", "#E48080", "#FFFFFF"])
  }

  @Test func readsRulesOfTheExtension() throws {
    let rule = """
      <extLst><x:conditionalFormatting><x:cfRule type="expression"><m:f>A2=5</m:f><x:dxf><fill><patternFill>
      <bgColor theme="5"/></patternFill></fill></x:dxf></x:cfRule><m:sqref>A2:A3</m:sqref></x:conditionalFormatting></extLst>
      """
    #expect(try picture(table(Self.column, after: rule)) == ".#...")
  }

  @Test func countsTheRulesThatItCannotShow() throws {
    let formulas = ["Other!A1=0", "FOO(A1)", "gone", "1+", String(repeating: "(", count: 5000)]
    let all = formulas.map { rule(#"type="expression" dxfId="0""#, [$0]) }.joined() + rule(#"type="dataBar""#)
    let table = try table(Self.column, after: rules(all))
    #expect(picture(table) == ".....")
    #expect(table.facts == [Fact("not shown", "conditional formats", "6")])
  }
}
