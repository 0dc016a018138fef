import SheetBase
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork

/// A table of JSON records, read where they lie through a sparse index.
final class JSONTable: Table {
  private static let mostRecentBlocks: Int = 4
  /// The screen takes so many rows at a time, at most.
  private static let windowRows: Int = 256
  /// A block of records that lack most columns takes at least so many.
  private static let sparseRows: Int = 64
  /// A buffer that a long record has made larger is let go.
  private static let largestKeptBuffer: Int = 4 << 20

  private let source: any ByteSource
  private let framing: Framing
  private let columns: GrowingColumns
  private let index: RecordIndex
  /// The document that its array lies in, whose rest is checked once the array has ended.
  private let outline: Locked<DocumentSurvey>?
  private let signal: ProgressSignal
  private let spareReaders: Locked<[RunReader]> = Locked([])
  /// The blocks that the screen has read lately, newest last.
  private let recent: Locked<[Block]> = Locked([])

  /// `start` is the boundary before its first row.
  init(
    _ source: any ByteSource, framing: Framing, start: Int, columns: GrowingColumns, outline: Locked<DocumentSurvey>?,
    blockSize: Int, signal: ProgressSignal
  ) {
    self.source = source
    self.framing = framing
    self.columns = columns
    self.outline = outline
    self.signal = signal
    index = RecordIndex(source, start: start, columns: columns, blockSize: blockSize)
  }

  var schema: Schema { columns.schema }

  var facts: [Fact] { outline?.with { $0.facts } ?? [] }

  var extent: Extent {
    let summary = index.summary
    let status = source.status
    var extent = Extent(rows: summary.rows, columns: columns.count, phase: summary.isDone ? .done : .reading)
    extent.progress = status.progress.map { $0 * Double(summary.offset) / Double(max(1, status.size)) }
    extent.notices = Self.notices(of: summary) + status.notices
    extent.failure = summary.failure
    var exhaustedAt = summary.exhaustedAt
    if summary.isDone, summary.failure == nil, let outline = withOutline(after: summary, { $0 }) {
      if !outline.isDone { extent.phase = .reading }
      if outline.lists.last?.start ?? 0 > framing.start { extent.nextTableNumber = 1 }
      extent.failure = outline.failure
      extent.notices += outline.notices
      exhaustedAt = outline.exhaustedAt
    }
    if extent.phase == .reading, status.phase == .caughtUp, exhaustedAt == status.size { extent.phase = .caughtUp }
    return extent
  }

  func advance(for request: ScanRequest?) -> Bool {
    let summary = index.summary
    var hasAdvanced = false
    if !summary.isDone {
      hasAdvanced = withReader { index.advance(with: $0, for: request) }
    } else if summary.failure == nil {
      hasAdvanced = withOutline(after: summary) { $0.advance() } ?? false
    }
    if hasAdvanced { signal.send() }
    return hasAdvanced
  }

  /// Indexing finds them.
  func findAllColumns(_ work: WorkHandle) throws { try wait(forRows: .max, work) }

  func span(from start: Int) -> Range<Int> {
    guard let segment = index.segment(ofRow: start) else { return start..<start }
    let isSparse = segment.offsets.count / segment.rows.count < columns.count
    return start..<min(segment.rows.upperBound, start + max(mostRowsInBlock, isSparse ? Self.sparseRows : 1))
  }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    guard let segment = index.segment(ofRow: rows.lowerBound) else { throw Failure.inputChanged }
    block.reset()
    let first = segment.rows.lowerBound
    switch request?.prepared.take(PreparedBlocks.Stretch(of: source, offsets: segment.offsets), into: block) {
    case .rejected:
      return false
    case .taken:
      block.firstRow = first
    case .notPrepared, nil:
      let own = (rows.lowerBound - first)..<(rows.upperBound - first)
      let isLoaded = try withReader {
        try $0.load(own, in: segment.offsets, isVerbatim: segment.isVerbatim, into: block, for: request)
      }
      guard isLoaded else { return false }
      block.firstRow = rows.lowerBound
    }
    block.firstNumber = block.firstRow + 1
    block.narrow(to: rows)
    return true
  }

  func row(at row: Int) -> Row? {
    guard row >= 0 else { return nil }
    return recent.with { recent in
      let width = columns.count
      if let block = recent.last(where: { $0.rows.contains(row) && $0.width(0) == width }) {
        return block.row(row - block.firstRow)
      }
      guard let segment = index.segment(ofRow: row) else { return nil }
      recent.removeAll { $0.bytes.capacity > Self.largestKeptBuffer }
      let block = recent.count < Self.mostRecentBlocks ? Block() : recent.removeFirst()
      let count = min(Self.windowRows, mostRowsInBlock / Self.mostRecentBlocks + 1)
      let start = row - row % count
      guard (try? load((start..<start + count).clamped(to: segment.rows), into: block, for: nil)) != nil else {
        return nil
      }
      recent.append(block)
      return block.row(row - block.firstRow)
    }
  }

  func index(ofNumber number: Int) -> Int { (max(number, 1) - 1).clamped(0, index.summary.rows) }

  private var mostRowsInBlock: Int { max(1, RunReader.mostCells / max(1, columns.count)) }

  /// `summary` is of all the records.
  private func withOutline<Result>(after summary: RecordIndex.Summary, _ body: (inout DocumentSurvey) -> Result)
    -> Result?
  {
    outline?.with { outline in
      outline.leave(framing.start..<summary.offset)
      return body(&outline)
    }
  }

  private func withReader<Result>(_ body: (RunReader) throws -> Result) rethrows -> Result {
    let tree = columns.tree
    let reader = spareReaders.with { $0.popLast() } ?? RunReader(source, framing: framing, tree: tree)
    reader.adopt(tree)
    let result = try body(reader)
    if reader.bytes.capacity < Self.largestKeptBuffer { spareReaders.with { $0.append(reader) } }
    return result
  }

  private static func notices(of summary: RecordIndex.Summary) -> [Notice] {
    var notices: [Notice] = []
    if summary.strayLines > 0 {
      let lines = summary.strayLines.counted("line that is", plural: "lines that are")
      notices.append(Notice("\(lines) not JSON: see the column (line)"))
    }
    if summary.rowsWithRepeatedKey > 0 {
      let rows = summary.rowsWithRepeatedKey.counted("row has", plural: "rows have")
      notices.append(Notice("\(rows) a key twice, and its last value is shown"))
    }
    if summary.hasForeignBytes {
      notices.append(Notice("bytes that are not UTF-8 are shown as \u{FFFD}", remedy: "--encoding changes that"))
    }
    return notices
  }
}
