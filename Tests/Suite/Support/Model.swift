import SheetLayout
import SheetTable

/// A workbook as a script writes it, with no results.
struct Model {
  /// Each sheet's cells by their addresses. One that starts with `=` is a formula, and one in braces an array that spills.
  var sheets: [(name: String, cells: [String: String])]
  /// What goes into the workbook's part after its sheets.
  var more: String = ""

  init(_ cells: [String: String]) { sheets = [("Data", cells)] }
  init(sheets: KeyValuePairs<String, [String: String]>) { self.sheets = sheets.map { ($0.key, $0.value) } }

  func naming(_ names: [String: String]) -> Model {
    var model = self
    model.more +=
      "<definedNames>" + names.map { #"<definedName name="\#($0)">\#($1)</definedName>"# }.joined() + "</definedNames>"
    return model
  }

  var book: Book {
    var book = Book(rows: "")
    let list = sheets.enumerated().map { #"<sheet name="\#($1.name)" r:id="id\#($0)"/>"# }
    book.parts["xl/workbook.xml"] = #"<workbook xmlns:r="r"><sheets>\#(list.joined())</sheets>\#(more)</workbook>"#
    book.parts["xl/_rels/workbook.xml.rels"] = Book.links(
      sheets.indices.map { ("worksheet", "worksheets/sheet\($0 + 1).xml") })
    for (index, sheet) in sheets.enumerated() {
      let cells = sheet.cells.map { (address: Address($0.key)!, text: $0.value) }
      let rows = Dictionary(grouping: cells, by: \.address.number).sorted { $0.key < $1.key }.map { number, cells in
        #"<row r="\#(number)">"# + cells.sorted { $0.address.column < $1.address.column }.map(Self.element).joined()
          + "</row>"
      }
      book.parts["xl/worksheets/sheet\(index + 1).xml"] =
        "<worksheet><sheetData>\(rows.joined())</sheetData></worksheet>"
    }
    return book
  }

  func run(_ flags: String...) -> Outcome { TestSupport.run(book.bytes, flags + ["--to", "csv"]) }

  /// All that its first sheet shows.
  func lines(_ flags: String...) -> [String] { TestSupport.run(book.bytes, flags + ["--raw", "--to", "csv"]).lines }

  func session(_ flags: String = "", width: Int = 100) throws -> Session {
    let folder = Scratch()
    return try Session(files: [folder.write(book.bytes, to: "m.xlsx")], flags, size: .init(x: width, y: 20), in: folder)
  }

  private static func element(_ cell: (address: Address, text: String)) -> String {
    let text = cell.text.replacing("&", with: "&amp;").replacing("<", with: "&lt;")
    let start = #"<c r="\#(cell.address)""#
    if text.hasPrefix("{=") { return start + #" cm="1"><f t="array">\#(text.dropFirst(2).dropLast())</f></c>"# }
    if text.hasPrefix("=") { return start + "><f>\(text.dropFirst())</f></c>" }
    return Double(text) == nil ? start + #" t="inlineStr"><is><t>\#(text)</t></is></c>"# : start + "><v>\(text)</v></c>"
  }
}

/// Sales of two years from three inputs on another sheet.
let plan = Model(sheets: [
  "Plan": [
    "A1": "item", "B1": "2025", "C1": "2026", "A2": "Units", "B2": "=Rates!B1", "C2": "=B2*(1+Growth)",
    "A3": "Revenue", "B3": "=B2*Rates!$B$3", "C3": "=C2*Rates!$B$3", "A4": "Rent", "B4": "70", "C4": "75",
  ],
  "Rates": ["A1": "Start", "B1": "100", "A2": "Growth", "B2": "0.1", "A3": "Price", "B3": "3"],
]).naming(["Growth": "Rates!$B$2"])
