import SheetBase
import SheetColumns
import SheetPlatform

/// Gathers blocks into groups of rows, which any thread may encode, and emits those in order.
final class RowGroups<File: ColumnFile>: Sendable {
  private struct Gathering {
    var blocks: [[ColumnArray]] = []
    var rowCount: Int = 0
    var byteCount: Int = 0
    var waiting: [(turn: Int, blocks: [[ColumnArray]])] = []
    var nextTurn: Int = 0

    mutating func close() {
      guard rowCount > 0 else { return }
      waiting.append((nextTurn, blocks))
      (blocks, rowCount, byteCount, nextTurn) = ([], 0, 0, nextTurn + 1)
    }
  }

  private struct Output {
    var size: Int
    var written: [(offset: Int, summary: File.Summary)] = []
    var early: [Int: (bytes: Buffer<UInt8>, summary: File.Summary)] = [:]
  }

  private static var mostRows: Int { 1 << 17 }
  private static var mostBytes: Int { 12 << 20 }

  private let file: File
  private let fields: [ColumnField]
  private let emit: @Sendable (Bytes) throws -> Void
  private let gathering: Locked<Gathering> = Locked(Gathering())
  private let output: Locked<Output>

  init(_ file: File, fields: [ColumnField], emit: @escaping @Sendable (Bytes) throws -> Void) throws {
    self.file = file
    self.fields = fields
    self.emit = emit
    let opening = file.opening
    output = Locked(Output(size: opening.count))
    try opening.withUnsafeBufferPointer(emit)
  }

  /// Blocks come in order.
  func add(_ arrays: [ColumnArray]) {
    gathering.with { gathering in
      gathering.blocks.append(arrays)
      gathering.rowCount += arrays[0].count
      gathering.byteCount += arrays.reduce(0) { $0 + $1.byteCount }
      if gathering.rowCount >= Self.mostRows || gathering.byteCount >= Self.mostBytes { gathering.close() }
    }
  }

  /// Encodes the groups that are full, on this thread.
  func encodeWaiting() throws {
    while var group = gathering.with({ $0.waiting.isEmpty ? nil : $0.waiting.removeFirst() }) {
      let arrays = fields.map(ColumnArray.init)
      group.blocks.reverse()
      while let block = group.blocks.popLast() {
        for (array, part) in zip(arrays, block) { array.append(contentsOf: part) }
      }
      let bytes = Buffer<UInt8>()
      let summary = try file.encode(arrays, into: bytes)
      try output.with { output in
        output.early[group.turn] = (bytes, summary)
        while let next = output.early.removeValue(forKey: output.written.count) {
          try withExtendedLifetime(next.bytes) { try emit(next.bytes.contents) }
          output.written.append((output.size, next.summary))
          output.size += next.bytes.count
        }
      }
    }
  }

  func finish() throws {
    gathering.with { $0.close() }
    try encodeWaiting()
    try file.closing(output.with { $0.written }).withUnsafeBufferPointer(emit)
  }
}
