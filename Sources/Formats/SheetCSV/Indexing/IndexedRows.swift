import SheetBase
import SheetPlatform
import SheetTable

/// Reads the rows that an index has found, whether or not they turn out to be the table's.
final class IndexedRows: Sendable {
  private static let mostRecentBlocks: Int = 4
  private static let largestRecentBlock: Int = 1 << 20

  let reader: RecordReader
  let index: RowIndex
  let foreign: ForeignBytes
  private let skipsBlanks: Bool
  /// The blocks that the screen has read lately, newest last.
  private let recent: Locked<[Block]> = Locked([])

  init(reader: RecordReader, foreign: ForeignBytes, start: RowIndex.Checkpoint, skipsBlanks: Bool) {
    self.reader = reader
    self.foreign = foreign
    self.skipsBlanks = skipsBlanks
    index = RowIndex(reader: reader, start: start, skipsBlanks: skipsBlanks)
  }

  /// As `Table.load`.
  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let (start, end) = index.block { $0.row > rows.lowerBound }
    block.reset()
    guard try fill(block, from: start.offset..<end.offset, for: request) else { return false }
    if block.count != end.row - start.row {
      block.dropRows { reader.splitter.isNonRecord($0, of: block) || (skipsBlanks && block.isBlank($0)) }
    }
    guard block.count == end.row - start.row else { throw Failure.inputChanged }
    block.firstRow = start.row
    block.firstNumber = start.number
    block.narrow(to: rows)
    return true
  }

  func row(at row: Int) -> Row? {
    guard row >= 0 else { return nil }
    return recent.with { recent in
      if let block = recent.last(where: { $0.rows.contains(row) }) { return block.row(row - block.firstRow) }
      let (start, end) = index.block { $0.row > row }
      guard row < end.row else { return nil }
      recent.removeAll { $0.bytes.capacity > Self.largestRecentBlock }
      let block = recent.count < Self.mostRecentBlocks ? Block() : recent.removeFirst()
      guard (try? load(start.row..<end.row, into: block, for: nil)) != nil else { return nil }
      recent.append(block)
      return block.row(row - block.firstRow)
    }
  }

  /// The index of the first row whose number is at least `number`.
  func firstRow(fromNumber number: Int) -> Int {
    let (start, end) = index.block { $0.number > number }
    let hasNoGaps = end.number - start.number == end.row - start.row
    guard !hasNoGaps else { return (start.row + number - start.number).clamped(0, end.row) }
    return (start.row..<end.row).firstIndex { row(at: $0)?.number ?? .max >= number }
  }

  /// Where a record that has been indexed starts.
  func offset(ofNumber number: Int) throws -> Int {
    let (start, end) = index.block { $0.number > number }
    let bytes = Buffer<UInt8>()
    try reader.source.read(start.offset..<end.offset, into: bytes)
    bytes.endLine()
    let before = reader.splitter.parser.parse(bytes.contents, isEnd: true, into: Block(), most: number - start.number)
    return withExtendedLifetime(bytes) { start.offset + before.consumed }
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
}
