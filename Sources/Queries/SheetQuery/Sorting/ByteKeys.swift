import SheetBase
import SheetPlatform
import SheetWork

/// Sort keys of any length, one for each index, that order as bytes do. None is a prefix of another.
package final class ByteKeys: Sendable {
  /// Stored before each key.
  private struct Header: BitwiseCopyable {
    @inline(__always) static var size: Int { MemoryLayout<Header>.size }

    let keyLength: UInt32
    let groupLength: UInt32
  }

  /// Collects the keys of consecutive indexes, on one thread.
  final class Batch {
    let bytes: Buffer<UInt8> = Buffer()
    private var starts: [Int] = []

    /// Makes one key from what `fill` appends to `bytes`. It returns the length of the part that names a group.
    @inline(__always) func add(_ fill: () -> Int) {
      let start = bytes.count
      bytes.append(bitsOf: Header(keyLength: 0, groupLength: 0))
      let groupLength = fill()
      let header = Header(
        keyLength: UInt32(truncatingIfNeeded: bytes.count &- start &- Header.size),
        groupLength: UInt32(truncatingIfNeeded: groupLength))
      UnsafeMutableRawPointer(bytes.base + start).storeBytes(of: header, as: Header.self)
      starts.append(start)
    }

    /// The keys so far, in no more memory than they need. It leaves the batch empty.
    func take() -> Packed {
      let packed = Packed(bytes: Buffer(capacity: bytes.count), starts: starts)
      packed.bytes.append(bytes.contents)
      bytes.count = 0
      starts = []
      starts.reserveCapacity(packed.count)
      return packed
    }
  }

  struct Packed {
    fileprivate let bytes: Buffer<UInt8>
    fileprivate let starts: [Int]

    var count: Int { starts.count }

    func forEachKey(_ body: (_ key: Bytes, _ groupLength: UInt32) throws -> Void) rethrows {
      for start in starts {
        let header = UnsafeRawPointer(bytes.base + start).loadUnaligned(as: Header.self)
        try body(
          bytes.contents.part(start + Header.size, start + Header.size + Int(header.keyLength)), header.groupLength)
      }
      withExtendedLifetime(bytes) {}
    }
  }

  private static var wordSize: Int { MemoryLayout<UInt64>.size }
  private static var prefetchDistance: Int { 8 }
  /// Shorter runs are sorted too soon to be worth a check for cancellation.
  private static var longRun: Int { 4096 }

  /// Each points at a header and then the key.
  private let records: Buffer<UnsafeRawPointer?> = Buffer()
  private let stores: Locked<[Buffer<UInt8>]> = Locked([])
  private let budget: MemoryBudget

  init(budget: MemoryBudget) { self.budget = budget }

  /// The keys that `write` appends for each index below `count`.
  package convenience init(
    count: Int, budget: MemoryBudget, _ work: WorkHandle, write: (_ index: Int, KeyWriter, Buffer<UInt8>) -> Void
  ) throws {
    self.init(budget: budget)
    let keysPerBatch = 4096
    let batch = Batch()
    let writer = KeyWriter()
    for start in stride(from: 0, to: count, by: keysPerBatch) {
      try work.check()
      for index in start..<min(start + keysPerBatch, count) {
        batch.add {
          write(index, writer, batch.bytes)
          return 0
        }
      }
      try append(batch.take())
    }
  }

  var count: Int { records.count }

  /// Takes the keys of the next indexes. One thread at a time.
  func append(_ packed: Packed) throws {
    try budget.take(packed.bytes.count + packed.count * MemoryLayout<UnsafeRawPointer>.stride)
    for start in packed.starts { records.append(UnsafeRawPointer(packed.bytes.base + start)) }
    stores.with { $0.append(packed.bytes) }
  }

  /// The start of a key, which names its group.
  func group(_ index: Int) -> Bytes { bytes(index) { $0.groupLength } }

  /// The indexes in order: by eight bytes of their keys, and where those tie, by the next eight.
  package func order(_ work: WorkHandle) throws -> Buffer<UInt32> {
    let shared = sharedLength()
    let words = Buffer<UInt64>(capacity: records.count)
    for index in 0..<records.count { words.append(word(index, at: shared)) }
    return try RadixSort.order(of: words, work) { [self] entries, scratch in
      try breakTies(in: entries, from: shared + Self.wordSize, scratch, work)
    }
  }

  /// `entries` are in order by the bytes of their keys before `firstDepth`.
  private func breakTies(
    in entries: RadixSort.Entries, from firstDepth: Int, _ scratch: RadixSort.Scratch, _ work: WorkHandle
  ) throws {
    var pending = [(part: entries, depth: firstDepth)]
    while let (part, depth) = pending.popLast() {
      if part.count > Self.longRun { try work.check() }
      var start = 0
      while start < part.count {
        var end = start + 1
        while end < part.count, part[end].key == part[start].key { end += 1 }
        defer { start = end }
        guard end - start > 1, key(Int(part[start].id)).count > depth else { continue }
        let ties = RadixSort.Entries(rebasing: part[start..<end])
        loadWords(at: depth, into: ties)
        RadixSort.sort(ties, scratch)
        pending.append((part: ties, depth: depth + Self.wordSize))
      }
    }
  }

  @inline(__always) private func loadWords(at depth: Int, into entries: RadixSort.Entries) {
    for index in entries.indices {
      let ahead = index &+ Self.prefetchDistance
      if ahead < entries.count { Memory.prefetch(records[Int(entries[ahead].id)]) }
      let id = entries[index].id
      entries[index] = RadixSort.Entry(key: word(Int(id), at: depth), id: id)
    }
  }

  @inline(__always) package func key(_ index: Int) -> Bytes { bytes(index) { $0.keyLength } }

  @inline(__always) private func bytes(_ index: Int, length: (Header) -> UInt32) -> Bytes {
    guard let record = records[index] else { return .none }
    let header = record.loadUnaligned(as: Header.self)
    return Bytes(start: (record + Header.size).assumingMemoryBound(to: UInt8.self), count: Int(length(header)))
  }

  @inline(__always) private func word(_ index: Int, at depth: Int) -> UInt64 {
    let key = key(index)
    return key.part(from: min(depth, key.count)).packed.byteSwapped
  }

  /// The length of the start that all keys share, which would leave the first pass nothing to tell apart.
  private func sharedLength() -> Int {
    guard records.count > 0 else { return 0 }
    let first = key(0)
    var length = first.count
    for index in 1..<records.count where length > 0 {
      let other = key(index)
      let limit = min(length, other.count)
      length = limit
      if !other.part(0, limit).equalsInBuffer(first.part(0, limit)) {
        length = (0..<limit).first { other[$0] != first[$0] } ?? limit
      }
    }
    return length
  }
}
