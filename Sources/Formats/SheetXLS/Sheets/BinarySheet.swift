import SheetBase
import SheetPlatform
import SheetTable
import SheetWork
import SheetWorkbook

/// One sheet of an .xls workbook. A first pass finds its layout and its cells, which are then read by rows.
final class BinarySheet: SheetStream {
  private static let recordsPerRead: Int = 4096

  private let stream: [UInt8]
  private let title: String
  private let layout: SheetOutline
  private let statedRows: [Int: SheetRow]
  private let entries: [CellIndex.Entry]
  private let cells: CellReader
  private let rowCount: Int
  /// What ended the first pass early. It is thrown after the rows that came before it.
  private let damage: Failure?
  private var nextRow: Int = 0
  private var nextEntry: Int = 0

  init(at sheet: Int, title: String, in stream: [UInt8], globals: Globals, work: WorkHandle) throws {
    let decoder = try TextDecoder(encoding: globals.codePage?.name)
    let formulas = FormulaDecoder.Context(
      version: globals.version, names: globals.names, sheet: sheet, decoder: decoder)
    var rules = RuleReader(formulas: formulas, palette: globals.styles.sheet.palette)
    var index = CellIndex()
    var layout = LayoutReader(styles: globals.styles)
    var notes = NoteReader(version: globals.version, decoder: decoder)
    damage = try stream.withUnsafeBufferPointer { bytes in
      guard let records = Substream(at: globals.sheets[sheet].offset, in: bytes) else {
        throw Refusal.damaged("\(title) is missing from it")
      }
      return try records.forEachRecord(of: title, work) { record in
        guard try !index.add(record) else { return }
        // A bad note, link or rule need not keep the cells from being shown.
        try? layout.read(record)
        try? notes.read(record)
        try? rules.read(record)
      }
    }
    index.sortByRow()

    var outline = layout.outline
    try notes.addNotes(to: &outline)
    for format in rules.formats { outline.add(format) }
    outline.awaitsCalculation = !index.hasResults && globals.version == .biff8
    outline.headerNumbers = [globals.names.filterNumbers[sheet]].compactMap(\.self)
    outline.notices = globals.codePage?.notices ?? []
    self.layout = outline
    self.stream = stream
    self.title = title
    statedRows = layout.rows
    entries = index.entries
    rowCount = max(layout.rows.keys.max() ?? 0, Int(entries.last?.row ?? 0)) + 1
    cells = CellReader(globals: globals, formulas: formulas, masters: index.masters)
  }

  var outline: SheetOutline {
    var outline = layout
    outline.notices += cells.formulas.decoder.notices
    return outline
  }

  var progress: Double { Double(nextEntry) / Double(max(1, entries.count)) }

  func read(into rows: RowPacker) throws -> Bool {
    try stream.withUnsafeBufferPointer { bytes in
      for _ in 0..<Self.recordsPerRead where nextRow < rowCount {
        if let entry = entries[ifPresent: nextEntry], entry.row == nextRow {
          try readCells(at: Int(entry.offset), in: bytes, into: rows)
          nextEntry += 1
        } else {
          try rows.endRow(statedRows[nextRow] ?? SheetRow(number: nextRow + 1))
          nextRow += 1
        }
      }
    }
    guard nextRow == rowCount else { return true }
    if let damage { throw damage }
    return false
  }

  private func readCells(at offset: Int, in bytes: Bytes, into rows: RowPacker) throws {
    guard let record = Record(at: offset, in: bytes) else { return }
    do {
      try cells.read(record, in: bytes, into: rows)
    } catch is Fields.Malformed {
      throw Substream.damage(at: record, of: title)
    } catch let missing as StringTable.Missing {
      throw Refusal.damaged("the text of \(missing.place.address) in \(title) is missing from it")
    }
  }
}
