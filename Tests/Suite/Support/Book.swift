import SheetIO
import SheetTable
import SheetWork
import SheetXLS

@testable import FuzzTargets
@testable import SheetXLSX

/// A workbook built in memory, with one sheet unless a test changes its parts.
struct Book {
  static let sheetPath: String = "xl/worksheets/sheet1.xml"

  var parts: [String: String]
  var zip: ZipWriter = ZipWriter()

  /// Styles: 1 bold, 2 money, 3 date, 4 italic, centred and wrapped, 5 text in angle brackets.
  init(rows: String, before: String = "", after: String = "", strings: [String] = []) {
    parts = [
      "_rels/.rels": Self.links([("officeDocument", "xl/workbook.xml")]),
      "xl/workbook.xml":
        #"<workbook xmlns:r="r"><sheets><sheet name="Data" sheetId="1" r:id="id0"/></sheets></workbook>"#,
      "xl/_rels/workbook.xml.rels": Self.links([
        ("worksheet", "worksheets/sheet1.xml"), ("styles", "styles.xml"), ("sharedStrings", "sharedStrings.xml"),
      ]),
      "xl/sharedStrings.xml": "<sst>" + strings.map { "<si>\($0)</si>" }.joined() + "</sst>",
      "xl/styles.xml": """
      <styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.00 [$€-407]"/>
      <numFmt numFmtId="165" formatCode="&lt;@&gt;"/></numFmts>
      <fonts><font><b val="0"/></font><font><b/></font><font><i/></font></fonts>
      <cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
      <cellXfs><xf/><xf fontId="1"/><xf numFmtId="164"/><xf numFmtId="15"/>
      <xf fontId="2"><alignment horizontal="center" wrapText="1"/></xf><xf numFmtId="165"/></cellXfs></styleSheet>
      """,
      Self.sheetPath: "<worksheet>\(before)<sheetData>\(rows)</sheetData>\(after)</worksheet>",
    ]
  }

  /// Each line is a row, with commas between its cells. A leading `*` makes it bold, and a `~` hides it.
  /// A cell such as `4=A2*2` has a formula behind its value.
  init(_ lines: [String], before: String = "", after: String = "") {
    let rows = lines.enumerated().map { index, line in
      let style = line.first == "*" ? 1 : 0
      let cells = line.drop { "*~".contains($0) }.split(separator: ",", omittingEmptySubsequences: false).map { text in
        if let sign = text.firstIndex(of: "="), Double(text[..<sign]) != nil {
          return #"<c s="\#(style)"><f>\#(text[sign...].dropFirst())</f><v>\#(text[..<sign])</v></c>"#
        }
        return Double(text) == nil
          ? #"<c s="\#(style)" t="inlineStr"><is><t>\#(text)</t></is></c>"# : #"<c s="\#(style)"><v>\#(text)</v></c>"#
      }
      return #"<row r="\#(index + 1)" hidden="\#(line.first == "~")">\#(cells.joined())</row>"#
    }
    self.init(rows: rows.joined(), before: before, after: after)
  }

  static func links(_ links: [(kind: String, target: String)]) -> String {
    let all = links.enumerated().map {
      #"<Relationship Id="id\#($0)" Type="urn:x/\#($1.kind)" Target="\#($1.target)"/>"#
    }
    return "<Relationships>\(all.joined())</Relationships>"
  }

  static func frozen(rows: Int, columns: Int = 0, state: String = "frozen") -> String {
    #"<sheetViews><sheetView><pane xSplit="\#(columns)" ySplit="\#(rows)" state="\#(state)"/></sheetView></sheetViews>"#
  }

  static func merges(_ ranges: String...) -> String {
    "<mergeCells>" + ranges.map { #"<mergeCell ref="\#($0)"/>"# }.joined() + "</mergeCells>"
  }

  var bytes: [UInt8] { zip.archive(parts.mapValues { Array($0.utf8) }) }

  /// Returns once the whole sheet is read, or damage has stopped the reading.
  func open(pieceSize: Int = 64 << 10, _ change: (inout ReadingOptions) -> Void = { _ in }) throws -> any Table {
    var options = ReadingOptions()
    change(&options)
    let table = try openWorkbook(bytes, options: options, pieceSize: pieceSize)
    try table.wait(forRows: .max, WorkHandle())
    return table
  }
}

func openWorkbook(_ bytes: [UInt8], options: ReadingOptions = ReadingOptions(), pieceSize: Int = 256 << 10) throws
  -> any Table
{
  var workbook = try Workbook(
    MemorySource(bytes), options: options, work: WorkHandle(), binaryParts: BinaryParts.translation)
  workbook.pieceSize = pieceSize
  return try workbook.openTable(at: workbook.index(ofTable: options.sheet), WorkHandle())
}

/// Why the bytes cannot be opened or read to their end; empty if they can.
func refusal(of bytes: [UInt8], sheet: String? = nil) -> String {
  var options = ReadingOptions()
  options.sheet = sheet
  return messageThrown { try openWorkbook(bytes, options: options).finish(WorkHandle()) }
}

extension Table {
  /// Each data row as its number and its cells, read through blocks.
  func lines() throws -> [String] {
    let block = Block()
    var lines: [String] = []
    while lines.count < extent.rows {
      _ = try load(span(from: lines.count), into: block, for: nil)
      lines += block.lines
    }
    return lines
  }

  var names: [String] { schema.columns.map(\.name) }
}

extension Block {
  var lines: [String] { (0..<count).map { "\(number($0)): " + row($0).cells.joined(separator: ",") } }
}
