import SheetFormats
import SheetFormula
import SheetIO
import SheetTable

/// Takes each line of its input as a formula with no stored result. They may read some values, and each other.
enum FormulaFuzzing {
  static func fault(in input: [UInt8]) -> String? {
    let escapes: [UInt8: String] = [UInt8(ascii: "&"): "&amp;", UInt8(ascii: "<"): "&lt;"]
    let text = String(decoding: input.flatMap { escapes[$0].map { Array($0.utf8) } ?? [$0] }, as: UTF8.self)
    let kinds = ["", #" t="array""#]
    let rows = text.split(separator: "\n").prefix(8).enumerated().map { index, line in
      #"<row><c><v>\#(index)</v></c><c cm="1"><f\#(kinds[index % 2])>\#(line)</f></c></row>"#
    }
    let values =
      #"<row><c><v>45000.5</v></c><c t="str"><v>Ab*</v></c><c t="e"><v>#N/A</v></c><c><v>-1e300</v></c></row>"#
    let sheet = "<worksheet><sheetData>\(values)\(rows.joined())</sheetData></worksheet>"
    let source = MemorySource(StoredZip.workbook(from: Array(sheet.utf8)))
    let work = FuzzTarget.work
    guard let opened = try? OpenedTable(Input(source: source), options: ReadingOptions(), work), let book = opened.book,
      let extent = try? opened.table.finish(work), extent.rows * extent.columns < 10_000
    else { return nil }
    _ = try? book.audit(sheets: [0], work)
    try? book.with(work) { whole in
      _ = try Trace(of: whole.area(named: "B2", from: 0), .precedents, in: whole)
      _ = try whole.links(from: Cell(sheet: 0, number: 2, column: 1))
      try whole.apply([(whole.area(named: "A1", from: 0), "3")])
    }
    return nil
  }
}
