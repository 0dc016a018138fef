import SheetBase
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
    // A reader may want no more than the first few, and they show how large a row is.
    let firstCount = min(order.count, 1024)
    var bytesPerRow = 0
    for positions in [0..<firstCount, firstCount..<order.count] where !positions.isEmpty {
      let rows = try DealtRows(
        positions, of: self, columns: columns, bytesPerRow: bytesPerRow, work, state: state, encode: encode)
      for index in 0..<rows.windowCount {
        let window = try rows.window(index)
        try window.emit(work, to: emit)
        bytesPerRow = window.bytesPerRow
        work.report(Double(window.positions.upperBound) / Double(order.count))
      }
    }
  }
}

/// Some rows of a sorted relation as bytes. Seeking for each would read a block for each, so one pass over the table
/// deals them into windows of their positions.
struct DealtRows: Sendable {
  /// It never changes.
  final class Window: @unchecked Sendable {
    private static var bytesPerEmit: Int { 256 << 10 }

    let positions: Range<Int>
    private let bytes: Buffer<UInt8>
    private let rows: Buffer<Bytes>

    fileprivate init(_ bytes: Buffer<UInt8>, positions: Range<Int>) {
      self.bytes = bytes
      self.positions = positions
      let rows = Buffer<Bytes>(repeating: .none, count: positions.count)
      bytes.forEachRecord { rows[Int($0.key.packed) - positions.lowerBound] = $0.payload }
      self.rows = rows
    }

    var bytesPerRow: Int { bytes.count / positions.count }

    subscript(position: Int) -> Bytes { rows[position - positions.lowerBound] }

    func emit(_ work: WorkHandle, to emit: (Bytes) throws -> Void) throws {
      let output = Buffer<UInt8>()
      for position in positions {
        output.append(self[position])
        guard output.count >= Self.bytesPerEmit || position == positions.last else { continue }
        try work.check()
        try emit(output.contents)
        output.count = 0
      }
      withExtendedLifetime(output) {}
    }
  }

  let positions: Range<Int>
  private let windowLength: Int
  private let partitions: Partitions

  /// `bytesPerRow` is an estimate. Each window but the last has a multiple of `grain` rows.
  init<State>(
    _ positions: Range<Int>, of relation: Relation, columns: [ColumnID]?, bytesPerRow: Int, grain: Int = 1,
    _ work: WorkHandle,
    state: @Sendable () -> State, encode: @Sendable (inout State, Block, _ row: Int, Buffer<UInt8>) -> Void
  ) throws {
    let length = (positions.count / Partitions.count(forBytes: positions.count * bytesPerRow) / grain + 1) * grain
    let partitions = Partitions(count: (positions.count + length - 1) / length)
    let wanted = RowSet(positions.lazy.map(relation.rowIndex))
    let positionsByRank = Buffer<UInt32>(repeating: 0, count: wanted.count)
    for position in positions { positionsByRank[wanted.rank(relation.rowIndex(at: position))] = UInt32(position) }
    let dealers = try Scan(relation.table, columns: columns, only: wanted, work).reduce {
      (state: state(), writer: Partitions.Writer(partitions))
    } visit: { dealer, block in
      var rank = wanted.rank(block.firstRow)
      let writer = dealer.writer
      try block.forEachRow(in: wanted) { row in
        let position = positionsByRank[rank]
        rank += 1
        try writer.add(to: (Int(position) - positions.lowerBound) / length) { bytes in
          bytes.appendRecord(
            key: { bytes.append(bitsOf: position) }, payload: { encode(&dealer.state, block, row, bytes) })
        }
      }
    }
    for dealer in dealers { try dealer.writer.finish() }
    self.positions = positions
    self.partitions = partitions
    windowLength = length
  }

  var windowCount: Int { partitions.count }

  func windowIndex(of position: Int) -> Int { (position - positions.lowerBound) / windowLength }

  func window(_ index: Int) throws -> Window {
    let start = positions.lowerBound + index * windowLength
    return Window(try partitions.read(index), positions: start..<min(start + windowLength, positions.upperBound))
  }
}
