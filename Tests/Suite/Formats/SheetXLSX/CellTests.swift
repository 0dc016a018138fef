import SheetTable
import Testing

import struct SheetFormula.FormulaText
import struct SheetFormula.SharedFormula

@testable import SheetWorkbook
@testable import TestSupport

@Suite struct CellTests {
  private func row(_ cells: String, strings: [String] = [], stored: Bool = false) throws -> Row {
    let table = try Book(rows: "<row>\(cells)</row>", strings: strings).open {
      ($0.headerRows, $0.values) = (0, stored ? .stored : nil)
    }
    return try #require(table.row(at: 0))
  }

  @Test func readsEveryKindOfValue() throws {
    let row = try row(
      """
      <c t="s"><v>0</v></c><c t="inlineStr"><v>9</v><is><r><t>in</t></r><r><t>line</t></r></is></c>
      <c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c><c t="str"><f>A1</f><v>made</v></c><c><v> 1.50 </v></c>
      <c t="d" s="3"><v>2025-03-05T00:00:00Z</v></c><c><v>soon</v></c><c s="2"/>
      """, strings: [#"<r><t>東</t></r><r><t>京</t></r><rPh sb="0"><t>トウキョウ</t></rPh>"#])
    #expect(row.cells == ["東京", "inline", "TRUE", "#N/A", "made", "1.5", "5-Mar-25", "soon"])
    #expect((0..<7).map { row.details[$0]?.alignment } == [nil, nil, .center, .center, nil, .right, .right])
    #expect(row.details[4]?.formula == "A1")
    #expect(row.value(6) == "2025-03-05")
  }

  @Test func decodesEscapes() throws {
    let text = "<t>a_x000A_b _x005F_x0041_ _xD83D__xDE00_ _xD83D_ _x12_ &amp;</t>"
    let row = try row(#"<c t="s"><v>0</v></c><c t="inlineStr"><is>\#(text)</is></c>"#, strings: [text])
    #expect(row.cells == Array(repeating: "a\nb _x0041_ 😀 \u{FFFD} _x12_ &", count: 2))
  }

  @Test func showsFormatsAndKeepsStoredValues() throws {
    let cells = #"<c s="2"><v>1234.567</v></c><c s="3"><v>45721</v></c><c s="5" t="str"><v>tag</v></c>"#
    let shown = try row(cells)
    #expect(shown.cells == ["1,234.57 €", "5-Mar-25", "<tag>"])
    #expect((0..<3).map(shown.value) == ["1234.567", "2025-03-05", "tag"])
    #expect(try row(cells, stored: true).cells == ["1234.567", "2025-03-05", "tag"])
  }

  @Test func carriesStyles() throws {
    let row = try row(#"<c s="1"><v>1</v></c><c s="4"><v>2</v></c><c s="99" t="str"><v>x</v></c>"#)
    #expect(row.details[0]?.isBold == true)
    let second = try #require(row.details[1])
    #expect(second.isItalic && second.wraps && !second.isBold && second.alignment == .center)
    #expect(row.details[2] == nil)
  }

  @Test func placesCellsWithAndWithoutAddresses() throws {
    let rows = """
      <row><c><v>1</v></c><c r="C1"><v>2</v></c><c><v>3</v></c></row>
      <row><c r="c4"><v>6</v></c><c r="A4"><v>4</v></c><c r="A4"><v>5</v></c></row><row><c><v>7</v></c></row>
      <row r="2"><c><v>8</v></c></row>
      """
    let table = try Book(rows: rows, before: #"<dimension ref="A1"/>"#).open { ($0.skip, $0.headerRows) = (0, 0) }
    #expect(try table.lines() == ["1: 1,,2,3", "4: 5,,6", "5: 7", "6: 8"])
    #expect(
      table.extent.notices.texts == ["2 empty rows skipped", "1 row out of order in the file, and numbered anew"])
  }

  @Test func sharedFormulasMoveWithTheirCell() throws {
    let rows = """
      <row><c r="B1"><f t="shared" si="0" ref="B1:C2">A1*$A$1</f><v>1</v></c></row>
      <row><c r="C2"><f t="shared" si="0"/><v>2</v></c></row>
      """
    let table = try Book(rows: rows).open { ($0.skip, $0.headerRows) = (0, 0) }
    #expect(table.row(at: 1)?.details[2]?.formula == "B2*$A$1")
  }

  @Test(arguments: [
    ("SUM($B2:B$9)+Z1", "SUM($B4:C$9)+AA3"), ("LOG10(A1)&\"A1\"", "LOG10(B3)&\"A1\""),
    ("'Q1 B2'!A1+Q1!A1", "'Q1 B2'!B3+Q1!B3"), ("SUM(A:A,2:$3)*2", "SUM(B:B,4:$3)*2"),
    ("Stock[B2]+RATE2025X+1.5E3", "Stock[B2]+RATE2025X+1.5E3"),
  ])
  func shiftsOnlyReferences(formula: String, shifted: String) {
    #expect(
      SharedFormula(FormulaText(Array(formula.utf8)), in: Address(number: 1, column: ColumnID(0))).text(
        in: Address(number: 3, column: ColumnID(1))) == shifted)
  }

  @Test func saysWhatTheFileLacks() throws {
    let rows = #"<row><c><v>1</v></c><c t="s"><v>7</v></c></row>"#
    let table = try Book(rows: rows).open { $0.headerRows = 0 }
    #expect(table.row(at: 0)?.cells == ["1"])
    #expect(table.extent.failure?.description.contains("lacks the text of 1 cell") == true)
  }
}
