import SheetBase
import SheetIO
import SheetPlatform
import SheetTable

/// A checkpoint about every block, built by whichever threads call `advance`.
///
/// Each takes the next chunk of the source and walks it from a guessed boundary. The runs are then joined in order, and
/// whatever a wrong guess left uncovered is read again. Keys are added only in joining, and so in the file's order.
final class RecordIndex: Sendable {
  /// The records from one checkpoint to the next.
  struct Segment: Sendable {
    var offsets: Range<Int>
    var rows: Range<Int>
    var isVerbatim: Bool = true
  }

  struct Summary: Sendable {
    var offset: Int
    var rows: Int = 0
    var strayLines: Int = 0
    var rowsWithRepeatedKey: Int = 0
    var hasForeignBytes: Bool = false
    /// The size of the source when all its whole records were last indexed.
    var exhaustedAt: Int?
    var isDone: Bool = false
    var failure: Failure?
  }

  private struct Chunk {
    let range: Range<Int>
    var isWalked: Bool = false
    var run: Run?
  }

  private struct State {
    var segments: [Segment] = []
    var summary: Summary
    var nextChunk: Int = 0
    /// Those handed out and not yet joined, in order.
    var chunks: [Chunk] = []
  }

  private static let mostUnjoinedChunks: Int = 64

  private let source: any ByteSource
  private let columns: GrowingColumns
  private let blockSize: Int
  private let state: Locked<State>
  /// Held while joining, which may read the source and so must not hold up readers of `state`.
  private let joining: Gate = Gate(0)

  init(_ source: any ByteSource, start: Int, columns: GrowingColumns, blockSize: Int) {
    self.source = source
    self.columns = columns
    self.blockSize = blockSize
    state = Locked(State(summary: Summary(offset: start)))
  }

  var summary: Summary { state.with { $0.summary } }

  func segment(ofRow row: Int) -> Segment? {
    state.with { state in
      state.segments[ifPresent: state.segments.indices.firstIndex { state.segments[$0].rows.upperBound > row }]
    }
  }

  /// False if there was nothing to do until more input comes or another thread finishes.
  func advance(with reader: RunReader, for request: ScanRequest?) -> Bool {
    let status = source.status
    let chunk = state.with { claim(&$0, size: status.size) }
    if let chunk {
      // What keeps a guess from being read is met again in joining.
      let run = try? reader.guessRun(in: chunk, status: status, for: request)
      state.with { state in
        guard let index = state.chunks.firstIndex(where: { $0.range == chunk }) else { return }
        state.chunks[index] = Chunk(range: chunk, isWalked: true, run: run)
      }
    }
    let hasJoined = joining.with { _ in
      do {
        return try joinChunks(reader) || (chunk == nil && readTail(reader))
      } catch {
        finish(failure: Failure(error))
        return true
      }
    }
    return hasJoined || chunk != nil
  }

  /// Runs end at the same places whoever reads them, so the columns do not depend on how threads are scheduled.
  private func endOfChunk(at offset: Int) -> Int { (offset / blockSize + 1) * blockSize }

  private func claim(_ state: inout State, size: Int) -> Range<Int>? {
    let start = max(state.nextChunk, state.summary.offset)
    let chunk = start..<endOfChunk(at: start)
    let hasArrived = chunk.upperBound + RunReader.slack <= size
    let hasBegun = state.summary.rows > 0
    guard hasBegun, !state.summary.isDone, hasArrived, state.chunks.count < Self.mostUnjoinedChunks else { return nil }
    state.nextChunk = chunk.upperBound
    state.chunks.append(Chunk(range: chunk))
    return chunk
  }

  private func joinChunks(_ reader: RunReader) throws -> Bool {
    var hasJoined = false
    while let chunk = state.with({ $0.chunks.first }), chunk.isWalked {
      var goesOn = true
      while goesOn, summary.offset < chunk.range.upperBound {
        if let run = chunk.run, run.range.lowerBound == summary.offset {
          try append(run, reader)
        } else {
          goesOn = try readRun(reader, status: source.status)
        }
      }
      state.with { $0.chunks = Array($0.chunks.dropFirst()) }
      hasJoined = true
    }
    return hasJoined
  }

  private func readTail(_ reader: RunReader) throws -> Bool {
    let status = source.status
    let (summary, isBusy) = state.with { ($0.summary, !$0.chunks.isEmpty) }
    let hasMoreBytes = summary.exhaustedAt != status.size || status.phase == .done
    guard !summary.isDone, !isBusy, hasMoreBytes else { return false }
    try readRun(reader, status: status)
    return true
  }

  /// Returns whether another run may follow at once.
  @discardableResult private func readRun(_ reader: RunReader, status: SourceStatus) throws -> Bool {
    let start = summary.offset
    reader.adopt(columns.tree)
    let run = try reader.run(from: start, goal: endOfChunk(at: start), status: status)
    let isTooLong = start + reader.bytes.count - run.range.upperBound > Limit.rowBytes
    try append(run, reader)
    switch run.stop {
    case .goal: return true
    case .closed: finish(failure: status.failure)
    case .fault(let fault): throw try fault.failure(in: source)
    case .starved where isTooLong: throw Limit.rowTooLong(row: summary.rows + 1)
    case .starved: state.with { $0.summary.exhaustedAt = status.size }
    }
    return false
  }

  private func finish(failure: Failure?) {
    state.with { state in
      state.summary.isDone = true
      state.summary.failure = failure
      state.chunks = []
    }
  }

  private func append(_ run: Run, _ reader: RunReader) throws {
    let firstRow = summary.rows
    if run.tally.hasNewKeys { try columns.takeKeys(of: run, number: firstRow + 1, reader) }
    let rows = firstRow..<firstRow + run.tally.rows
    // Before its keys were known, the walk could not tell which values are cells.
    let isVerbatim = run.isVerbatim && !run.tally.hasNewKeys
    state.with { state in
      // A slow pipe's many small runs share a checkpoint.
      if let last = state.segments.last, run.range.upperBound - last.offsets.lowerBound <= blockSize {
        state.segments[state.segments.count - 1] = Segment(
          offsets: last.offsets.lowerBound..<run.range.upperBound, rows: last.rows.lowerBound..<rows.upperBound,
          isVerbatim: last.isVerbatim && isVerbatim)
      } else if !rows.isEmpty {
        state.segments.append(Segment(offsets: run.range, rows: rows, isVerbatim: isVerbatim))
      }
      state.summary.offset = run.range.upperBound
      state.summary.rows = rows.upperBound
      state.summary.strayLines += run.tally.strayLines
      state.summary.rowsWithRepeatedKey += run.tally.rowsWithRepeatedKey
      if !run.isUTF8 { state.summary.hasForeignBytes = true }
    }
  }
}
