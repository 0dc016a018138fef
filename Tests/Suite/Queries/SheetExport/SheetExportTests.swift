import SheetBase
import SheetCommand
import SheetExport
import SheetFormats
import SheetIO
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork
import Testing

@testable import FuzzTargets
@testable import TestSupport

private func export(_ text: String, as format: ExportFormat, _ change: (inout ExportLayout) -> Void = { _ in }) throws
  -> [UInt8]
{
  var layout = ExportLayout(frozenRows: 0)
  change(&layout)
  var export = Export(Relation(try open(Array(text.utf8)).table), as: format)
  export.guardsFormulas = true
  export.layout = { [layout] _, _ in layout }
  return try exported(export)
}

/// The layout of the workbook that the whole program prints.
private func printed(_ text: String, _ flags: String) throws -> SheetDesign {
  let folder = Scratch()
  let output = Locked<[UInt8]>([])
  let streams = Streams(output: { bytes in output.with { $0 += bytes } }, error: { _ in })
  #expect(Program(streams: streams).run([folder.write(text), "--to=xlsx"] + words(flags)) == .done)
  return try sheet(output.current).design
}

/// Every row of a workbook, the header's too.
private func sheet(_ bytes: [UInt8]) throws -> (rows: [Row], design: SheetDesign) {
  var options = ReadingOptions()
  options.isRaw = true
  options.headerRows = 0
  let table = try OpenedTable(Input(source: MemorySource(bytes)), options: options, WorkHandle()).table
  let count = try table.finish(WorkHandle()).rows
  return ((0..<count).compactMap(table.row(at:)), try #require(table.design))
}

private func merge(_ rows: Range<Int>, _ columns: Range<Int>) -> ExportLayout.Merge {
  ExportLayout.Merge(rows: rows, columns: columns)
}

private let grid = "a,b,c\nx,1,2\ny,3,4\nz,5,6\n"

@Suite struct SheetExportTests {
  @Test(arguments: [
    ("1.50", "1.50", "1.5"), ("\"-1,234.5\"", "-1,234.5", "-1234.5"), ("4.5%", "4.5%", "0.045"), ("$3", "$3", "3"),
    ("123456789012345", "123456789012345", "123456789012345"), ("1e3", "1000", "1000"),
    ("12/31/2025", "2025-12-31", "2025-12-31"), ("14:05", "14:05:00", "14:05:00"),
  ])
  func valuesAreTypedAndLookAsTheyDid(cell: String, shown: String, stored: String) throws {
    let row = try sheet(export("k,v\nx,\(cell)\ny,\(cell)\n", as: .xlsx)).rows[1]
    #expect(row[1] == shown && row.value(1) == stored && row.details[1]?.alignment == .right)
  }

  @Test(arguments: [
    "007", "1234567890123456", "0.1234567890123456", "1e999", "=1+1", "1899-01-01", "2025-03-01 10:00+02:00",
    "<b>&amp;", "a\u{1}\u{FFFF}b", "_x0041_", "_x0041\u{1}", "a\r\nb ",
  ])
  func whatASpreadsheetWouldChangeStaysText(cell: String) throws {
    let row = try sheet(export("k,v\nx,\"\(cell)\"\ny,\"\(cell)\"\n", as: .xlsx)).rows[1]
    #expect(row.value(1) == cell && row.details[1]?.alignment != .right && row.details[1]?.formula == nil)
  }

  @Test func aWorkbookKeepsTheLayout() throws {
    let (rows, design) = try sheet(
      export(grid, as: .xlsx) {
        $0.merges = [merge(2..<9, 1..<3), merge(1..<3, 0..<1), merge(3..<4, 0..<2), merge(1..<2, 2..<7)]
        $0.frozenRows = 1
        $0.frozenColumns = 2
        $0.widths = [0: 30]
      })
    #expect(design.merges.map(\.description) == ["A2:A3", "B3:C4"])
    #expect(design.frozenRows == 1 && design.frozenColumns == 2 && (30...32).contains(design.widths[ColumnID(0)]!))
    #expect(rows.map { $0.details[0]?.isBold ?? false } == [true, false, false, false])
  }

  @Test func aFilteredViewOfObjectsHasItsGroupsMerged() throws {
    let json = "{\"k\":1,\"o\":{\"a\":true,\"b\":0.30000000000000004}}\n{\"k\":2,\"o\":{\"a\":null,\"b\":1}}\n"
    let rows = try open(Array(json.utf8)).table.applying(["--where", "k = 1"])
    let written = try sheet(exported(Export(rows, as: .xlsx, columns: [1, 2, 0].map(ColumnID.init))))
    #expect(written.design.merges.map(\.description) == ["A1:B1"] && written.rows.count == 3)
    #expect(
      written.rows[0][0] == "o" && written.rows[2][0] == "TRUE" && written.rows[2].details[1]?.alignment == .right)
  }

  @Test func aWorkbookKeepsItsOwnFills() throws {
    let cells = #"<c t="inlineStr" s="1"><is><t>a</t></is></c><c s="1"><v>2</v></c>"#
    let styles = """
      <styleSheet><fonts><font/><font><i/><color rgb="FF112233"/></font></fonts><fills><fill/><fill><patternFill \
      patternType="solid"><fgColor rgb="FFFFCC00"/></patternFill></fill></fills>\
      <cellXfs><xf/><xf fontId="1" fillId="1"/></cellXfs></styleSheet>
      """
    let parts =
      "<worksheet><sheetData><row>\(cells)</row><row>\(cells)</row></sheetData></worksheet>\0\(styles)\0<sst/>"
    let rows = Relation(try open(StoredZip.workbook(from: Array(parts.utf8))).table)
    let detail = try #require(sheet(exported(Export(rows, as: .xlsx))).rows.last?.details[1])
    #expect(detail.fill == RGB(0xFFCC00) && detail.colour == RGB(0x112233) && detail.isItalic)
    let page = String(decoding: try exported(Export(rows, as: .html)), as: UTF8.self)
    #expect(page.contains("background-color:#FFCC00;color:#112233"))
  }

  @Test func aViewTooLargeIsRefusedBeforeAnyOutput() {
    let long = "k,v\n1,a\n2," + String(repeating: "😀", count: 16_384) + "\n"
    let wide = String(repeating: "1,", count: 16_384) + "1\n"
    for (text, cause) in [
      (long, "B3 has more"), (wide, "16,384 columns"),
      (String(repeating: "1\n", count: (1 << 20) + 1), "1,048,576 rows"),
    ] {
      let outcome = run(text, "--to xlsx")
      #expect(outcome.status == 2 && outcome.output.isEmpty && outcome.errors.contains(cause))
    }
  }

  @Test func anEmptyViewIsASoundWorkbook() throws { #expect(try sheet(export("", as: .xlsx)).rows.isEmpty) }

  @Test func aPageHasSpansAndStickyPanes() throws {
    let bytes = try export(grid, as: .html) {
      $0.merges = [merge(0..<2, 0..<1), merge(2..<4, 1..<3)]
      $0.frozenRows = 1
      $0.frozenColumns = 1
    }
    let page = String(decoding: bytes, as: UTF8.self)
    #expect(page.contains("thead{position:sticky") && page.contains(".f0{position:sticky;left:0px"))
    #expect(page.contains("<tbody>\n<tr><td class=\"f0\">x</td><td class=\"n\">1</td>"))
    #expect(page.contains("<td rowspan=\"2\" colspan=\"2\"") && page.contains("<tr><td class=\"f0\">z</td></tr>"))
  }

  @Test func noTextBecomesMarkup() throws {
    let bytes = try export("k,<i>\n1,\"<script>&lt;\u{7}\nx\"\n", as: .html) { $0.title = "</title><b>" }
    let page = String(decoding: bytes, as: UTF8.self)
    #expect(page.contains("&lt;script&gt;&amp;lt;␇<br>x") && !page.contains("<i>") && !page.contains("<b>"))
  }

  @Test(arguments: [
    ("--merge B2:C3", ["B2:C3"]), ("--merge-repeats k", ["A2:A3"]), ("--merge-repeats k --sort k", ["A2:A4"]),
    ("--merge-blocks v,w", ["B2:C3"]), ("--merge-repeats k --group-by v --columns w,k", ["B3:B4"]),
    ("--merge A2:A5 --where v!=q", ["A2:A4"]), ("--pivot k,v", ["A2:A3"]),
  ])
  func printingKeepsTheViewsMerges(flags: String, merges: [String]) throws {
    let design = try printed("k,v,w\na,p,p\na,p,p\nb,q,1\na,r,2\n", "--header-rows 1 " + flags)
    #expect(design.merges.map(\.description) == merges && design.frozenRows == 1)
  }

  @Test(arguments: [
    ("--sort n:desc", ["k,l,n", "Rent,,3", "Rent,,2", "Rent,,1"]), ("--where n>1", ["k,l,n", "Rent,,2", "Rent,,3"]),
    ("--columns l,n", ["l,n", "Rent,1", ",2", ",3"]), ("--where n=2 --columns n,l", ["n,l", "2,Rent"]),
  ])
  func aMergesLabelIsInItsFirstCell(flags: String, lines: [String]) throws {
    let folder = Scratch()
    let path = folder.write(Book(["k,l,n", "Rent,,1", ",,2", ",,3"], after: Book.merges("A2:B4")).bytes)
    let arguments = [path, "--header-rows=1", "--footer-rows=0"] + words(flags)
    #expect(sheetview(arguments + ["--to=html"]).output.contains(">Rent<"))
    #expect(sheetview(arguments + ["--dump-screen", "--keys", ":write \(folder.path)/out.xlsx<Enter>"]).status == 0)
    let rows = try sheet(contents(of: folder.path + "/out.xlsx")).rows
    #expect(rows.map { $0.cells.joined(separator: ",") } == lines)
  }

  @Test func aRunLongerThanAFrameFollowsIsOneMerge() throws {
    let design = try printed(
      "k,v\n" + String(repeating: "a,1\n", count: 7000), "--merge-repeats k --freeze-columns 1 --width k=20")
    #expect(design.merges.map(\.description) == ["A2:A7001"] && design.frozenColumns == 1)
    #expect((20...22).contains(design.widths[ColumnID(0)]!))
  }

  @Test func writeSavesASelectionWithItsMerges() throws {
    let folder = Scratch()
    let path = folder.write(grid)
    let keys = "vjl:write \(folder.path)/out.xlsx<Enter>"
    #expect(sheetview([path, "--merge=B3:C3", "--goto=B3", "--dump-screen", "--keys", keys]).status == 0)
    let (rows, design) = try sheet(contents(of: folder.path + "/out.xlsx"))
    #expect(
      rows.map(\.cells) == [["b", "c"], ["3", "4"], ["5", "6"]] && design.merges.map(\.description) == ["A2:B2"])
    #expect(
      sheetview([path, "--count", "--keys", ":write \(folder.path)/o.xls<Enter>"]).errors.contains("cannot be written"))
  }

  @Test func typedIsAFlag() { #expect(run(grid, "--typed --to jsonl").lines[0] == #"{"a":"x","b":1,"c":2}"#) }

  @Test func aNameSaysWhichFormat() throws {
    let names = ["a.XLSX", "a.htm", "a.md", "a.dat", "a.db/out", "xls"]
    #expect(try names.map(ExportFormat.init(writing:)) == [.xlsx, .html, .markdown, .csv, .csv, .csv])
    for name in ["a.xls", "a.ods", "a.orc", "a.sqlite", "a.csv.gz"] {
      #expect(messageThrown { try ExportFormat(writing: name) }.contains("cannot be written"))
    }
  }
}
