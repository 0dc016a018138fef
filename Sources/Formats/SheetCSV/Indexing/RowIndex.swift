import SheetBase
import SheetPlatform
import SheetTable

/// A checkpoint about every block, built by whichever threads call `advance`.
///
/// Each takes the next chunk of the source and counts its records from a guessed start. The results are then
/// joined in order, and whatever a wrong guess left uncovered is read again from the true start.
final class RowIndex: Sendable {
  struct Checkpoint: Sendable {
    var offset: Int
    /// The number of the record that starts here.
    var number: Int
    /// The index of the first row from here on.
    var row: Int
  }

  struct Summary: Sendable {
    var end: Checkpoint
    var trailingBlanks: Int = 0
    var nonRecords: Int = 0
    /// The rows of the first runs that held an empty line.
    var rowsNearGaps: [Range<Int>] = []
    /// The number of the first record with a quote that never closes.
    var unclosedNumber: Int?
    /// The size of the source when all its whole records were last indexed.
    var exhaustedAt: Int?
    var isDone: Bool = false
    var failure: Failure?
  }

  private struct Chunk {
    let range: Range<Int>
    /// Nil until they are counted.
    var runs: [RecordReader.Run]?
  }

  private struct State {
    var checkpoints: [Checkpoint]
    var summary: Summary
    var nextChunk: Int
    /// Those handed out and not yet joined, in order.
    var chunks: [Chunk] = []
    var spareScratch: [RecordReader.Scratch] = []
  }

  private static let blocksPerChunk: Int = 4
  private static let mostUnjoinedChunks: Int = 64
  /// To run further ahead of a thread that has lost its core would only push out blocks, which are then parsed twice.
  private static let mostPreparedChunks: Int = min(mostUnjoinedChunks, PreparedBlocks.mostReady / blocksPerChunk)
  private static let mostGapRuns: Int = 200
  /// A buffer that a long row has made larger is let go.
  private static let largestSpareBuffer: Int = 4 << 20

  private let reader: RecordReader
  private let skipsBlanks: Bool
  private let state: Locked<State>
  /// Held while joining, which may read the source and so must not hold up readers of `state`.
  private let joining: Gate = Gate(0)

  init(reader: RecordReader, start: Checkpoint, skipsBlanks: Bool) {
    self.reader = reader
    self.skipsBlanks = skipsBlanks
    state = Locked(State(checkpoints: [start], summary: Summary(end: start), nextChunk: start.offset))
  }

  var summary: Summary { state.with { $0.summary } }

  /// The checkpoints either side of the block in which `isPast` first holds for the later one.
  func block(where isPast: (Checkpoint) -> Bool) -> (start: Checkpoint, end: Checkpoint) {
    state.with { state in
      let next = (1..<state.checkpoints.count).firstIndex { isPast(state.checkpoints[$0]) }
      return (state.checkpoints[next - 1], state.checkpoints[ifPresent: next] ?? state.summary.end)
    }
  }

  /// False if there was nothing to do until more input comes or another thread finishes.
  func advance(for request: ScanRequest?) -> Bool {
    let status = reader.source.status
    let mostUnjoined = request == nil ? Self.mostUnjoinedChunks : Self.mostPreparedChunks
    let (scratch, chunk) = state.with { state in
      let scratch = state.spareScratch.popLast() ?? RecordReader.Scratch()
      return (scratch, claim(&state, size: status.size, mostUnjoined: mostUnjoined))
    }
    if let chunk {
      let runs = reader.speculate(chunk, scratch, for: request)
      state.with { state in
        if let index = state.chunks.firstIndex(where: { $0.range == chunk }) { state.chunks[index].runs = runs }
      }
    }
    let hasJoined = joining.with { _ in
      do {
        return try joinChunks(scratch) || (chunk == nil && readTail(scratch))
      } catch {
        state.with { state in
          state.summary.isDone = true
          state.summary.failure = Failure(error)
          state.chunks = []
        }
        return true
      }
    }
    if scratch.bytes.capacity < Self.largestSpareBuffer { state.with { $0.spareScratch.append(scratch) } }
    return hasJoined || chunk != nil
  }

  private func claim(_ state: inout State, size: Int, mostUnjoined: Int) -> Range<Int>? {
    let start = max(state.nextChunk, state.summary.end.offset)
    let chunk = start..<start + reader.blockSize * Self.blocksPerChunk
    let hasArrived = chunk.upperBound + reader.slack <= size
    guard !state.summary.isDone, hasArrived, state.chunks.count < mostUnjoined else { return nil }
    state.nextChunk = chunk.upperBound
    state.chunks.append(Chunk(range: chunk))
    return chunk
  }

  private func joinChunks(_ scratch: RecordReader.Scratch) throws -> Bool {
    var hasJoined = false
    while let chunk = state.with({ $0.chunks.first }), let runs = chunk.runs {
      for run in runs {
        let isTrueStart = try read(upTo: run.start, scratch) == run.start
        if isTrueStart { append(run) }
      }
      let fallsShort = runs.isEmpty || summary.end.offset + reader.blockSize < chunk.range.upperBound
      if fallsShort { try read(upTo: chunk.range.upperBound, scratch) }
      state.with { _ = $0.chunks.removeFirst() }
      hasJoined = true
    }
    return hasJoined
  }

  /// Returns the offset reached: past `goal` if no record starts there, and short of it if input is lacking.
  @discardableResult private func read(upTo goal: Int, _ scratch: RecordReader.Scratch) throws -> Int {
    while true {
      let end = summary.end
      guard end.offset < goal else { return end.offset }
      let status = reader.source.status
      guard let run = try reader.run(from: end.offset, number: end.number, goal: goal, status: status, scratch) else {
        return end.offset
      }
      append(run)
    }
  }

  private func readTail(_ scratch: RecordReader.Scratch) throws -> Bool {
    let status = reader.source.status
    let (summary, isBusy) = state.with { ($0.summary, !$0.chunks.isEmpty) }
    let hasMoreBytes = summary.exhaustedAt != status.size || status.phase == .done
    guard !summary.isDone, !isBusy, hasMoreBytes else { return false }
    let end = summary.end
    if end.offset < status.size,
      let run = try reader.run(from: end.offset, number: end.number, goal: .max, status: status, scratch)
    {
      append(run)
      guard run.end == status.size else { return true }
    }
    state.with { state in
      state.summary.exhaustedAt = status.size
      state.summary.isDone = status.phase == .done
      state.summary.failure = status.failure
    }
    return true
  }

  private func append(_ run: RecordReader.Run) {
    state.with { state in
      var summary = state.summary
      let start = summary.end
      let tally = run.tally
      // A slow pipe's many small runs share a checkpoint.
      let lastOffset = state.checkpoints[state.checkpoints.count - 1].offset
      let outgrowsBlock = run.end - lastOffset > reader.blockSize * 3 / 2
      if outgrowsBlock, start.offset > lastOffset { state.checkpoints.append(start) }
      let rows = tally.records - tally.nonRecords - (skipsBlanks ? tally.blanks : 0)
      summary.nonRecords += tally.nonRecords
      if tally.blanks > 0, summary.rowsNearGaps.count < Self.mostGapRuns {
        summary.rowsNearGaps.append(start.row..<start.row + rows + 1)
      }
      summary.end = Checkpoint(offset: run.end, number: start.number + tally.records, row: start.row + rows)
      let isAllBlank = tally.blanks == tally.records
      summary.trailingBlanks = tally.trailingBlanks + (isAllBlank ? summary.trailingBlanks : 0)
      summary.unclosedNumber = summary.unclosedNumber ?? tally.unclosedRecord.map { start.number + $0 }
      state.summary = summary
    }
  }
}
