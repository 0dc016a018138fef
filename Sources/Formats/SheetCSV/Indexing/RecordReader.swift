import SheetBase
import SheetIO
import SheetPlatform
import SheetTable

/// Reads runs of whole records from a source, from a known record start or from a guessed one.
struct RecordReader: Sendable {
  struct Run: Sendable {
    var start: Int
    var tally: BlockSplitter.Tally

    var end: Int { start + tally.consumed }
  }

  /// One thread's buffers.
  final class Scratch: @unchecked Sendable {
    let bytes: Buffer<UInt8> = Buffer()
    let block: Block = Block()
  }

  private static let leastRetryLength: Int = 64
  private static let leastQuoteSearchStep: Int = 256
  private static let lineEndSearchStep: Int = 256 << 10
  /// Before a buffer grows past this for one record, it is worth making sure that the record ends at all.
  private static let suspectLength: Int = 1 << 20

  let source: any ByteSource
  var splitter: BlockSplitter
  /// The usual length of a run, and so the distance between the index's checkpoints.
  let blockSize: Int

  /// How much is read at a time in search of a line's start.
  var slack: Int { max(2, blockSize / 32) }

  /// The next run from `start`, which is the start of record `number`; nil until more of the source has come.
  /// It ends by `goal` where a record does.
  func run(from start: Int, number: Int, goal: Int, status: SourceStatus, _ scratch: Scratch) throws -> Run? {
    var length = min(blockSize, goal - start)
    while true {
      let end = min(status.size, start + length)
      let isEnd = try read(start..<end, status: status, into: scratch.bytes)
      var isWaiting = false
      var tally = try splitter.tally(scratch.bytes.contents, isEnd: isEnd, scratch: scratch.block) { index in
        let fate = try fate(ofQuoteAt: start + index, status: status)
        if case .open = fate { isWaiting = true }
        if case .encloses(_, let after) = fate { length = max(length, after - start) }
        return fate
      }
      tally.consumed = min(tally.consumed, end - start)
      if tally.records > 0 { return Run(start: start, tally: tally) }
      if tally.isTooWide { throw Limit.tooManyColumns(row: number) }
      if end - start > Limit.rowBytes { throw Limit.rowTooLong(row: number) }
      if length >= Self.suspectLength, try !hasLineEnd(in: (end - 1)..<(start + Limit.rowBytes + 1), status) {
        throw Limit.rowTooLong(row: number)
      }
      if isWaiting || end == status.size { return nil }
      let longestWithCRLF = Limit.rowBytes + 2
      length = min(max(length * 2, Self.leastRetryLength), longestWithCRLF)
    }
  }

  /// Runs for the records that start in `chunk`, on the guess that its first line end is not inside quotes.
  /// Parsing from a record's start always gives the same result, so they hold from any true start on.
  func speculate(_ chunk: Range<Int>, _ scratch: Scratch, for request: ScanRequest?) -> [Run] {
    guard var start = lineStart(from: chunk.lowerBound, within: chunk.count, scratch.bytes) else { return [] }
    let last = lineStart(from: chunk.upperBound, within: chunk.count, scratch.bytes) ?? chunk.upperBound
    var runs: [Run] = []
    while start < last {
      let isLastRun = last - start < blockSize + blockSize / 4
      let end = isLastRun ? last : start + blockSize
      guard (try? source.read(start..<end, into: scratch.bytes)) != nil else { break }
      let tally = tally(at: start, scratch, for: request)
      guard tally.records > 0 else { break }
      runs.append(Run(start: start, tally: tally))
      start += tally.consumed
    }
    return runs
  }

  /// Counts the whole records that `scratch` has read from `start`, and does for `request` what its load would do.
  private func tally(at start: Int, _ scratch: Scratch, for request: ScanRequest?) -> BlockSplitter.Tally {
    func stretch(of tally: BlockSplitter.Tally) -> PreparedBlocks.Stretch {
      PreparedBlocks.Stretch(of: source, offsets: start..<start + tally.consumed)
    }
    var found: BlockSplitter.Tally?
    let isRejected = splitter.rejects(scratch.bytes.contents, for: request)
    if !isRejected {
      request?.prepared.prepare { block in
        block.bytes.exchange(with: scratch.bytes)
        found = splitter.tallyAndSplit(block, columns: request?.columns)
        // Picked cells are copies, so this thread goes on reading into the buffer that its cache holds.
        if found == nil || block.hasVectors { block.bytes.exchange(with: scratch.bytes) }
        return found.map(stretch)
      }
    }
    let tally = found ?? splitter.tally(scratch.bytes.contents, isEnd: false, scratch: scratch.block)
    if isRejected { request?.prepared.reject(stretch(of: tally)) }
    return tally
  }

  /// Where the first line starts at or after `offset`; nil where none does within `reach`.
  private func lineStart(from offset: Int, within reach: Int, _ buffer: Buffer<UInt8>) -> Int? {
    guard offset > 0 else { return 0 }
    for start in stride(from: offset - 1, to: offset + reach, by: slack) {
      guard (try? source.read(start..<start + slack + 1, into: buffer)) != nil else { return nil }
      let bytes = buffer.contents
      guard let end = bytes.dropLast().firstIndex(where: { $0.isLineEnd }) else { continue }
      let isCRLF = bytes[end] == .carriageReturn && bytes[end + 1] == .lineFeed
      return start + end + (isCRLF ? 2 : 1)
    }
    return nil
  }

  /// Returns whether the bytes reach the very end, in which case they end in LF.
  private func read(_ range: Range<Int>, status: SourceStatus, into buffer: Buffer<UInt8>) throws -> Bool {
    try source.read(range, into: buffer)
    guard buffer.count == range.count else { throw Failure("the file shrank while it was being read") }
    let isEnd = status.phase == .done && range.upperBound == status.size
    if isEnd { buffer.endLine() }
    return isEnd
  }

  /// Follows a quote through the source in small pieces, so that a stray one costs no memory.
  private func fate(ofQuoteAt offset: Int, status: SourceStatus) throws -> PlainParser.QuoteFate {
    let buffer = Buffer<UInt8>()
    var start = offset + 1
    while true {
      let end = min(status.size, start + max(blockSize, Self.leastQuoteSearchStep))
      let isEnd = try read(start..<end, status: status, into: buffer)
      let limit = offset + splitter.parser.quoteReach - start
      let fate = splitter.parser.fate(in: buffer.contents, from: 0, limit: limit)
      switch fate {
      case .open where isEnd: return .unclosed
      case .open(let resume) where end < status.size: start += resume
      case .encloses(let closing, let after): return .encloses(closing: start + closing, end: start + after)
      default: return fate
      }
    }
  }

  /// True too where the source ends, or has not come, that far.
  private func hasLineEnd(in range: Range<Int>, _ status: SourceStatus) throws -> Bool {
    guard range.upperBound <= status.size else { return true }
    let buffer = Buffer<UInt8>()
    return try stride(from: range.lowerBound, to: range.upperBound, by: Self.lineEndSearchStep).contains { start in
      try source.read(start..<min(range.upperBound, start + Self.lineEndSearchStep), into: buffer)
      return buffer.contents.position(of: .lineFeed) != nil || buffer.contents.position(of: .carriageReturn) != nil
    }
  }
}
