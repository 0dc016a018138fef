import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

extension Projection {
  /// Turns each row into bytes on all cores, and emits them in the projection's order.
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
    var (start, batch) = (0, 256)
    let room = min(Machine.memory / 16, 1 << 30)
    while start < order.count {
      let rows = order.contents[start..<min(order.count, start + batch)]
      let wanted = RowSet(rows.lazy.map(Int.init))
      let places = Buffer(repeating: (start: UnsafePointer<UInt8>?.none, count: 0), count: wanted.count)
      let parts = try Scan(table, columns: columns, only: wanted, WorkHandle(within: work, reports: false)).reduce {
        (state(), [Buffer<UInt8>](), Buffer<UInt8>())
      } visit: { own, block in
        var ends: [Int] = []
        own.2.count = 0
        block.forEachRow(in: wanted) { row in
          encode(&own.0, block, row, own.2)
          ends.append(own.2.count)
        }
        let output = Buffer<UInt8>(capacity: own.2.count)
        output.append(own.2.contents)
        let first = wanted.rank(block.firstRow)
        for (place, (from, end)) in zip([0] + ends, ends).enumerated() {
          places[first + place] = (UnsafePointer(output.base + from), end - from)
        }
        own.1.append(output)
      }
      let output = Buffer<UInt8>()
      for (place, row) in rows.enumerated() {
        let found = places[wanted.rank(Int(row))]
        output.append(Bytes(start: found.start, count: found.count))
        guard output.count >= 256 << 10 || place == rows.count - 1 else { continue }
        try work.check()
        try emit(output.contents)
        output.count = 0
      }
      let size = parts.flatMap(\.1).map(\.count).reduce(0, +)
      start += rows.count
      batch = (room / (size / rows.count + 16)).clamped(1, batch * 4096)
      work.report(Double(start) / Double(order.count))
    }
  }
}
