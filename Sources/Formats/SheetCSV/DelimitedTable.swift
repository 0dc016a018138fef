import SheetBase
import SheetIO
import SheetPlatform
import SheetTable

/// A table of delimited UTF-8, read where it lies through a sparse index.
final class DelimitedTable: Table {
  enum Blanks { case skipped, keptBetweenValues, kept }

  /// What a table needs to know of the text above its first row.
  struct Start {
    let checkpoint: RowIndex.Checkpoint
    let blanksAbove: Int
  }

  private struct Published {
    var extent: Extent
    var exhaustedAt: Int?
  }

  private let grownSchema: Locked<Schema>
  private let rows: IndexedRows
  private let ragged: RaggedRows?
  private let cache: ColumnCache? = ColumnCache.isWanted.current ? ColumnCache() : nil
  private let blanks: Blanks
  private let start: Start
  private let signal: ProgressSignal
  private let published: Locked<Published>
  /// Held while publishing, which may read the source.
  private let end: Locked<TableEnd>

  init(
    schema: Schema, reader: RecordReader, foreign: ForeignBytes, start: Start, blanks: Blanks, end: TableEnd,
    signal: ProgressSignal
  ) {
    self.signal = signal
    self.blanks = blanks
    ragged = RaggedRows(of: schema.report)
    self.start = start
    self.end = Locked(end)
    grownSchema = Locked(schema)
    rows = IndexedRows(reader: reader, foreign: foreign, start: start.checkpoint, skipsBlanks: blanks == .skipped)
    published = Locked(Published(extent: Extent(rows: 0, columns: schema.columns.count, phase: .reading)))
  }

  var schema: Schema { grownSchema.current }

  var extent: Extent {
    let latest = published.current
    var extent = latest.extent
    let status = rows.reader.source.status
    let hasAllSoFar = status.phase == .caughtUp && latest.exhaustedAt == status.size
    if extent.phase == .reading, hasAllSoFar { extent.phase = .caughtUp }
    extent.notices += status.notices
    if let notice = ragged?.notice(before: (extent.footer.first ?? extent.notes.first)?.number ?? .max) {
      extent.notices.append(notice)
    }
    if let notice = rows.foreign.notice {
      extent.notices.append(notice)
      extent.lateEncoding = rows.foreign.encoding
    }
    return extent
  }

  /// Where the next table of the text starts, once this one has been read.
  func nextPlace() throws -> TextPlace? {
    guard let number = extent.nextTableNumber else { return nil }
    if let offset = end.with({ $0.remainder?.current.nextOffset }) { return TextPlace(offset: offset, number: 1) }
    return TextPlace(offset: try rows.offset(ofNumber: number), number: number)
  }

  func advance(for request: ScanRequest?) -> Bool {
    guard !isDone, rows.index.advance(for: request) else { return false }
    end.with { publish(&$0) }
    signal.send()
    return true
  }

  func span(from start: Int) -> Range<Int> {
    let tableEnd = published.with { $0.extent.phase == .done ? $0.extent.rows : .max }
    return start..<rows.index.block { $0.row > start }.end.row.clamped(start, max(start, tableEnd))
  }

  func load(_ range: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    if let cache, let columns = request?.columns {
      if range.lowerBound == 0, (rows.reader.source as? FileSource)?.wasRewritten == true { cache.removeAll() }
      if cache.fill(block, with: range, of: columns) { return true }
    }
    guard try rows.load(range, into: block, for: request) else { return false }
    if let columns = request?.columns { cache?.note(columns, in: block) }
    let known = published.with { $0.extent.columns }
    let widest = block.widestRecord
    ragged?.note(in: block, widest: widest)
    guard widest > known else { return true }
    for row in 0..<block.count where block.width(row) > known { noteWidth(of: block.row(row)) }
    return true
  }

  func row(at index: Int) -> Row? {
    guard let row = rows.row(at: index) else { return nil }
    let addsColumns = published.with { row.count > $0.extent.columns && index < $0.extent.settledRows }
    if addsColumns { noteWidth(of: row) }
    return row
  }

  func index(ofNumber number: Int) -> Int { min(rows.firstRow(fromNumber: number), extent.rows) }

  private var isDone: Bool { published.with { $0.extent.phase == .done } }

  /// A row with filled cells past the last column adds columns.
  private func noteWidth(of row: Row) {
    guard let lastFilled = (0..<row.count).last(where: { !row[$0].isEmpty }) else { return }
    // The schema first, so that whoever has seen the extent finds its columns there.
    grownSchema.with { $0.grow(toWidth: lastFilled + 1) }
    published.with { $0.extent.columns = max($0.extent.columns, lastFilled + 1) }
  }

  private func publish(_ end: inout TableEnd) {
    guard !isDone else { return }
    let summary = rows.index.summary
    let status = rows.reader.source.status
    let count = summary.end.row - (blanks == .keptBetweenValues ? summary.trailingBlanks : 0)
    var extent = Extent(rows: count, columns: 0, phase: .reading)
    extent.progress = status.progress.map { $0 * Double(summary.end.offset) / Double(max(1, status.size)) }
    end.settle(&extent, of: rows, summary: summary, isExhausted: summary.exhaustedAt == status.size)
    extent.notes = extent.notes.map(rejoined)
    // What the index has met beyond the table's end is not about this table.
    if extent.nextTableNumber == nil || end.remainder != nil {
      extent.failure = summary.failure
      extent.notices.insert(contentsOf: notices(of: summary, rowCount: count), at: 0)
    }
    published.with { published in
      extent.columns = published.extent.columns
      published = Published(extent: extent, exhaustedAt: summary.exhaustedAt)
    }
  }

  /// The commas of a note are part of its text.
  private func rejoined(_ note: Row) -> Row {
    let cells = note.cells
    guard let first = cells.firstIndex(where: { !$0.isEmpty }), let last = cells.lastIndex(where: { !$0.isEmpty })
    else { return note }
    let delimiter = schema.origin.delimiter
    let separator = delimiter == "," || delimiter == ";" ? delimiter : nil
    return Row(number: note.number, cells: [cells[first...last].joined(separator: separator ?? " ")])
  }

  private func notices(of summary: RowIndex.Summary, rowCount: Int) -> [Notice] {
    var notices: [Notice] = []
    let records = summary.end.number - start.checkpoint.number
    let skipped = start.blanksAbove + records - summary.nonRecords - rowCount
    if skipped > 0 { notices.append(Notice.routine("\(skipped.counted("empty row")) skipped")) }
    if summary.nonRecords > 0 {
      notices.append(
        Notice.routine("\(summary.nonRecords.counted("line")) of comment or dashes skipped", remedy: "--raw keeps them")
      )
    }
    if let number = summary.unclosedNumber {
      notices.append(Notice("row \(number): a quote never closes, so it is read as an ordinary character"))
    }
    return notices
  }
}
