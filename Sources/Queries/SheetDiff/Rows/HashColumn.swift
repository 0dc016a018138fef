import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// One hash for each row of a table: in memory, or else put aside block by block.
final class HashColumn: Sendable {
  /// How many rows' hashes are read at once.
  static var pieceLength: Int { MemoryPool.share / 4 / MemoryLayout<UInt64>.stride }

  let count: Int
  /// Nil where they are put aside.
  let held: Buffer<UInt64>?
  private let store: SpillStore = SpillStore()
  private let chunks: Locked<[(rows: Range<Int>, chunk: SpillStore.Chunk)]> = Locked([])

  init(count: Int, spills: Bool) {
    self.count = count
    held = spills ? nil : Buffer(capacity: count)
    held?.count = count
  }

  /// Any thread may set those of its own rows.
  func set(_ hashes: Buffer<UInt64>, from firstRow: Int) throws {
    if let held { return (held.base + firstRow).update(from: hashes.base, count: hashes.count) }
    let chunk = try store.keep(UnsafeRawBufferPointer(hashes.contents).assumingMemoryBound(to: UInt8.self))
    chunks.with { chunks in
      chunks.insert(
        (firstRow..<firstRow + hashes.count, chunk),
        at: chunks.indices.firstIndex { chunks[$0].rows.lowerBound > firstRow })
    }
  }

  /// Visits those of `rows` in order. Where they are held, that is in one piece.
  func forEachPiece(of rows: Range<Int>, _ body: (_ rows: Range<Int>, UnsafeBufferPointer<UInt64>) throws -> Void)
    throws
  {
    if let held { return try body(rows, UnsafeBufferPointer(rebasing: held.contents[rows])) }
    let (all, size, length) = (chunks.current, MemoryLayout<UInt64>.stride, Self.pieceLength)
    let bytes = Buffer<UInt8>()
    for start in stride(from: rows.lowerBound, to: rows.upperBound, by: length) {
      let piece = start..<min(start + length, rows.upperBound)
      bytes.count = 0
      for (own, chunk) in all[all.indices.firstIndex { all[$0].rows.upperBound > start }...].prefix(while: {
        $0.rows.lowerBound < piece.upperBound
      }) {
        let part = own.clamped(to: piece)
        try store.read(
          (part.lowerBound - own.lowerBound) * size..<(part.upperBound - own.lowerBound) * size, of: chunk,
          appendingTo: bytes)
      }
      guard bytes.count == piece.count * size else { throw Failure.inputChanged }
      try body(piece, UnsafeRawBufferPointer(bytes.contents).assumingMemoryBound(to: UInt64.self))
    }
    withExtendedLifetime(bytes) {}
  }

  func hashes(of rows: Range<Int>) throws -> Buffer<UInt64> {
    if let held, rows.count == count { return held }
    let all = Buffer<UInt64>(capacity: rows.count)
    try forEachPiece(of: rows) { all.append($1) }
    return all
  }
}
