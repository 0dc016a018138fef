import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

extension Relation {
  /// Turns each row into bytes on all cores, and emits them in the relation's order.
  package func render<State>(
    columns: [ColumnID]?, _ work: WorkHandle, state: @Sendable () -> State,
    encode: @Sendable (inout State, Block, _ row: Int, Buffer<UInt8>) -> Void,
    emit: @Sendable (Bytes) throws -> Void
  ) throws {
    guard let order else {
      let kept = kept
      try Scan(table, columns: columns, only: kept, work).inOrder(state) { state, block in
        let output = Buffer<UInt8>(capacity: kept == nil ? block.bytes.count + 4096 : 4096)
        block.forEachRow(in: kept) { encode(&state, block, $0, output) }
        return output
      } take: { _, output in
        if let output { try emit(output.contents) }
      }
      return
    }
    // Seeking for each row would read a block for each. Instead, one pass gathers as many as fit in memory.
    let room = min(Machine.memory / 16, 1 << 30)
    var start = 0
    var batchSize = Self.firstBatchSize
    while start < order.count {
      let rows = order.contents[start..<min(order.count, start + batchSize)]
      let wanted = RowSet(rows.lazy.map(Int.init))
      let encoded = try gather(wanted, columns: columns, work, state: state, encode: encode)
      try encoded.emit(rows, work, to: emit)
      start += rows.count
      batchSize = (room / encoded.bytesPerRow).clamped(1, batchSize * Self.mostBatchGrowth)
      work.report(Double(start) / Double(order.count))
    }
  }

  /// Small, since how large a row is has yet to be seen.
  private static var firstBatchSize: Int { 256 }
  private static var mostBatchGrowth: Int { 4096 }

  /// Encodes the rows in `wanted` in one pass over the table.
  func gather<State>(
    _ wanted: RowSet, columns: [ColumnID]?, _ work: WorkHandle, state: @Sendable () -> State,
    encode: @Sendable (inout State, Block, _ row: Int, Buffer<UInt8>) -> Void
  ) throws -> EncodedRows {
    let spans = Buffer(repeating: EncodedRows.Span(start: nil, count: 0), count: wanted.count)
    let scan = Scan(table, columns: columns, only: wanted, WorkHandle(within: work, reports: false))
    let gatherers = try scan.reduce {
      Gatherer(state: state())
    } visit: { gatherer, block in
      var ends: [Int] = []
      gatherer.scratch.count = 0
      block.forEachRow(in: wanted) { row in
        encode(&gatherer.state, block, row, gatherer.scratch)
        ends.append(gatherer.scratch.count)
      }
      let store = Buffer<UInt8>(capacity: gatherer.scratch.count)
      store.append(gatherer.scratch.contents)
      let firstRank = wanted.rank(block.firstRow)
      var start = 0
      for (index, end) in ends.enumerated() {
        spans[firstRank + index] = EncodedRows.Span(start: store.base + start, count: end - start)
        start = end
      }
      gatherer.stores.append(store)
    }
    return EncodedRows(members: wanted, spans: spans, stores: gatherers.flatMap(\.stores))
  }
}

/// What one thread keeps while it encodes rows.
private struct Gatherer<State> {
  var state: State
  let scratch: Buffer<UInt8> = Buffer()
  var stores: [Buffer<UInt8>] = []
}

/// The bytes of some rows, to be emitted in any order.
struct EncodedRows {
  struct Span: BitwiseCopyable {
    let start: UnsafePointer<UInt8>?
    let count: Int
  }

  private static var bytesPerEmit: Int { 256 << 10 }

  let members: RowSet
  /// By rank in `members`.
  let spans: Buffer<Span>
  /// What the spans point into.
  let stores: [Buffer<UInt8>]

  var bytesPerRow: Int { stores.map(\.count).reduce(0, +) / max(1, members.count) + MemoryLayout<Span>.stride }

  subscript(row: Int) -> Bytes {
    let span = spans[members.rank(row)]
    return Bytes(start: span.start, count: span.count)
  }

  func emit(_ rows: Slice<UnsafeBufferPointer<UInt32>>, _ work: WorkHandle, to emit: (Bytes) throws -> Void) throws {
    let output = Buffer<UInt8>()
    for (index, row) in rows.enumerated() {
      output.append(self[Int(row)])
      guard output.count >= Self.bytesPerEmit || index == rows.count - 1 else { continue }
      try work.check()
      try emit(output.contents)
      output.count = 0
    }
  }
}
