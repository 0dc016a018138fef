import SheetFormats
import SheetIO
import SheetTable
import SheetWork

/// A sheet of any format, read to its end as its whole grid from A1.
struct OpenedSheet {
  let table: any Table
  let entries: [TableEntry]

  init(_ bytes: some Sequence<UInt8>, sheet: String? = nil, isRaw: Bool = true) throws {
    var options = ReadingOptions()
    options.sheet = sheet
    options.isRaw = isRaw
    if isRaw { options.headerRows = 0 }
    let opened = try OpenedTable(Input(source: MemorySource(Array(bytes))), options: options, WorkHandle())
    try opened.table.finish(WorkHandle())
    table = opened.table
    entries = opened.entries
  }

  var design: SheetDesign { table.design ?? SheetDesign() }
  var merges: [String] { design.merges.map(\.description) }
  var links: [String] { design.links.map { "\($0.range) \($0.target)" } }
  var notes: [String] { design.notes.map { "\($0) \($1)" }.sorted() }

  /// Each row with bars between its cells, and without those at its end that are empty.
  var rows: [String] {
    (0..<table.extent.rows).compactMap { table.row(at: $0) }.map { row in
      row.cells.reversed().drop(while: \.isEmpty).reversed().joined(separator: "|")
    }
  }

  subscript(address: String) -> CellDetail {
    let cell = Address(address)!
    return table.row(at: cell.number - 1)?.details[cell.column.index] ?? CellDetail()
  }

  /// Why the bytes cannot be read to their end; empty if they can.
  static func refusal(of bytes: some Sequence<UInt8>, sheet: String? = nil) -> String {
    messageThrown { try OpenedSheet(bytes, sheet: sheet) }
  }
}
