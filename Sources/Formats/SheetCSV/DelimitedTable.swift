import SheetBase
import SheetGuess
import SheetPlatform
import SheetTable

/// A table of delimited UTF-8, read where it lies through a sparse index.
final class DelimitedTable: Table {
  /// What is done with blank rows and the last rows.
  struct Tidying: Sendable {
    enum Blanks { case skipped, keptBetweenValues, kept }

    var blanks: Blanks
    /// Nil to take a last row that says "Total".
    var footerRows: Int?
    /// Whether a last line that is no row, such as the end of a code fence, is left out.
    var dropsTrailer: Bool
    /// The blank rows above the data.
    var blanksAbove: Int
  }

  private let grownSchema: Locked<Schema>
  private let reader: RecordReader
  private let index: RowIndex
  private let foreign: ForeignBytes
  private let tidying: Tidying
  private let signal: ProgressSignal
  private let start: RowIndex.Checkpoint
  private let published: Locked<(extent: Extent, exhaustedAt: Int?)>
  private let publishing: Gate = Gate(0)
  /// The blocks that the screen has read lately, newest last.
  private let recent: Locked<[Block]> = Locked([])

  init(
    schema: Schema, reader: RecordReader, foreign: ForeignBytes, start: RowIndex.Checkpoint, tidying: Tidying,
    signal: ProgressSignal
  ) {
    self.signal = signal
    grownSchema = Locked(schema)
    self.reader = reader
    self.foreign = foreign
    self.tidying = tidying
    self.start = start
    index = RowIndex(reader: reader, start: start, skipsBlanks: tidying.blanks == .skipped)
    published = Locked((Extent(rows: 0, columns: schema.columns.count, phase: .reading), nil))
  }

  var schema: Schema { grownSchema.current }

  var extent: Extent {
    var (extent, exhaustedAt) = published.current
    let status = reader.source.status
    if extent.phase == .reading, status.phase == .caughtUp, exhaustedAt == status.size { extent.phase = .caughtUp }
    extent.notices += status.notices
    if let notice = foreign.notice {
      extent.notices.append(notice)
      extent.lateEncoding = foreign.encoding
    }
    return extent
  }

  func advance(for request: ScanRequest?) -> Bool {
    guard index.advance(for: request) else { return false }
    publishing.with { _ in publish() }
    signal.send()
    return true
  }

  func span(from start: Int) -> Range<Int> { start..<index.block { $0.row > start }.end.row }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let (start, end) = index.block { $0.row > rows.lowerBound }
    block.reset()
    let offsets = start.offset..<end.offset
    guard try fill(block, from: offsets, for: request) else { return false }
    if block.count != end.row - start.row, tidying.blanks == .skipped { block.dropBlankRows() }
    guard block.count == end.row - start.row else { throw Failure.inputChanged }
    (block.firstRow, block.firstNumber) = (start.row, start.number)
    block.narrow(to: rows)
    noteWidth(of: block)
    return true
  }

  func row(at index: Int) -> Row? {
    guard index >= 0 else { return nil }
    return recent.with { recent in
      if let block = recent.last(where: { $0.rows.contains(index) }) { return block.row(index - block.firstRow) }
      let (start, end) = self.index.block { $0.row > index }
      guard index < end.row else { return nil }
      recent.removeAll { $0.bytes.capacity > 1 << 20 }
      let block = recent.count < 4 ? Block() : recent.removeFirst()
      guard (try? load(start.row..<end.row, into: block, for: nil)) == true else { return nil }
      recent.append(block)
      return block.row(index - block.firstRow)
    }
  }

  func index(ofNumber number: Int) -> Int {
    let (start, end) = index.block { $0.number > number }
    let found =
      end.number - start.number == end.row - start.row
      ? start.row + number - start.number : (start.row..<end.row).firstIndex { row(at: $0)?.number ?? .max >= number }
    return found.clamped(0, extent.rows)
  }

  /// False where the bytes fail the prefilter.
  private func fill(_ block: Block, from offsets: Range<Int>, for request: ScanRequest?) throws -> Bool {
    switch request?.prepared.take(PreparedBlocks.Stretch(of: reader.source, offsets: offsets), into: block) {
    case .taken: return true
    case .rejected: return false
    case .notPrepared, nil: break
    }
    try reader.source.read(offsets, into: block.bytes)
    let isWhole = block.bytes.count == offsets.count
    if isWhole, reader.splitter.rejects(block.bytes.contents, for: request) { return false }
    if reader.splitter.pick(request?.columns, from: block) { return true }
    try foreign.mend(block.bytes)
    reader.splitter.split(block)
    return true
  }

  /// A row with filled cells past the last column adds columns.
  private func noteWidth(of block: Block) {
    let known = grownSchema.with { $0.columns.count }
    guard block.widestRecord > known else { return }
    var width = known
    for row in 0..<block.count where block.width(row) > width {
      let lastFilled = (width..<block.width(row)).last { !block.cell(row, $0).isEmpty }
      if let lastFilled { width = lastFilled + 1 }
    }
    // The schema first, so that whoever has seen the extent finds its columns there.
    grownSchema.with { $0.grow(toWidth: width) }
    published.with { $0.extent.columns = max($0.extent.columns, width) }
  }

  /// The end of a code fence, psql's count of rows, or the Ctrl-Z that ends a DOS file.
  private func isTrailer(_ row: Row) -> Bool {
    guard row.count == 1, !schema.traits.isProse else { return false }
    return ["```", "\u{1A}"].contains(row[0].trimmed)
      || (schema.origin.delimiter == "|" && BoxedFormat.isTrailer(row[0]))
  }

  private func publish() {
    let (summary, status) = (index.summary, reader.source.status)
    var rows = summary.end.row - (tidying.blanks == .keptBetweenValues ? summary.trailingBlanks : 0)
    let skipped = tidying.blanksAbove + summary.end.number - start.number - rows
    var extent = Extent(rows: rows, columns: 0, phase: summary.isDone ? .done : .reading)
    extent.failure = summary.failure
    extent.progress = status.progress.map { $0 * Double(summary.end.offset) / Double(max(1, status.size)) }
    if skipped > 0 { extent.notices.append(Notice("\(skipped.counted("empty row")) skipped")) }
    if let number = summary.unclosedNumber {
      extent.notices.append(Notice("row \(number): a quote never closes, so it is read as an ordinary character"))
    }
    if summary.isDone || summary.exhaustedAt == status.size {
      if tidying.dropsTrailer, row(at: rows - 1).map(isTrailer) == true { rows -= 1 }
      let isTotal = tidying.footerRows == nil && rows > 1 && row(at: rows - 1).map(Shape.isTotal) == true
      extent.settledRows = max(0, rows - (tidying.footerRows ?? (isTotal ? 1 : 0)))
      if summary.isDone {
        extent.rows = extent.settledRows
        extent.footer = (extent.rows..<rows).compactMap(row)
        if tidying.footerRows == nil, let notice = Shape.totalNotice(rows: rows, row) { extent.notices.append(notice) }
      }
    } else {
      extent.settledRows = max(0, rows - (tidying.footerRows ?? 1) - (tidying.dropsTrailer ? 1 : 0))
    }
    published.with { published in
      extent.columns = published.extent.columns
      published = (extent, summary.exhaustedAt)
    }
  }
}
