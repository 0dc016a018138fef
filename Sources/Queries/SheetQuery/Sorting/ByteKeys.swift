import SheetBase
import SheetPlatform
import SheetWork

/// Sort keys of any length, one for each index, that order as bytes do. None is a prefix of another.
final class ByteKeys: Sendable {
  /// Collects the keys of consecutive indexes, on one thread.
  final class Batch {
    let bytes: Buffer<UInt8> = Buffer()
    private var starts: [Int] = []

    /// Makes one key from what `fill` appends to `bytes`. It returns the length of the part that names a group.
    @inline(__always) func add(_ fill: () -> Int) {
      let start = bytes.count
      bytes.append(0, times: 8)
      let groupLength = fill()
      let lengths = (UInt32(truncatingIfNeeded: bytes.count &- start &- 8), UInt32(truncatingIfNeeded: groupLength))
      UnsafeMutableRawPointer(bytes.base + start).storeBytes(of: lengths, as: (UInt32, UInt32).self)
      starts.append(start)
    }

    /// The keys so far, in no more memory than they need. It leaves the batch empty.
    func take() -> Packed {
      let packed = Packed(bytes: Buffer(capacity: bytes.count), starts: starts)
      packed.bytes.append(bytes.contents)
      (bytes.count, starts) = (0, [])
      starts.reserveCapacity(packed.count)
      return packed
    }
  }

  struct Packed {
    fileprivate let bytes: Buffer<UInt8>
    fileprivate let starts: [Int]

    var count: Int { starts.count }
  }

  /// Each points at two lengths and then the key.
  private let places: Buffer<UnsafeRawPointer?> = Buffer()
  private let stores: Locked<[Buffer<UInt8>]> = Locked([])
  private let budget: MemoryBudget

  init(budget: MemoryBudget) { self.budget = budget }

  var count: Int { places.count }

  /// Takes the keys of the next indexes. One thread at a time.
  func append(_ packed: Packed) throws {
    try budget.take(packed.bytes.count + packed.count * 8)
    for start in packed.starts { places.append(UnsafeRawPointer(packed.bytes.base + start)) }
    stores.with { $0.append(packed.bytes) }
  }

  func group(_ index: Int) -> Bytes { key(index, lengthAt: 4) }

  /// The indexes in order: by eight bytes of their keys, and where those tie, by the next eight.
  func order(_ work: WorkHandle) throws -> Buffer<UInt32> {
    let shared = sharedLength()
    let words = Buffer<UInt64>(capacity: places.count)
    for index in 0..<places.count { words.append(word(index, at: shared)) }
    return try RadixSort.order(of: words, work) { [self] entries, scratch in
      var pending = [(entries, shared + 8)]
      while let (part, depth) = pending.popLast() {
        if part.count > 4096 { try work.check() }
        var start = 0
        while start < part.count {
          var end = start + 1
          while end < part.count, part[end].key == part[start].key { end += 1 }
          defer { start = end }
          guard end - start > 1, key(Int(part[start].id)).count > depth else { continue }
          let run = RadixSort.Entries(rebasing: part[start..<end])
          for place in run.indices {
            if place &+ 8 < run.count { Memory.prefetch(places[Int(run[place &+ 8].id)]) }
            run[place] = RadixSort.Entry(key: word(Int(run[place].id), at: depth), id: run[place].id)
          }
          RadixSort.sort(run, scratch)
          pending.append((run, depth + 8))
        }
      }
    }
  }

  @inline(__always) private func key(_ index: Int, lengthAt offset: Int = 0) -> Bytes {
    guard let place = places[index] else { return .none }
    let length = place.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
    return Bytes(start: (place + 8).assumingMemoryBound(to: UInt8.self), count: Int(length))
  }

  @inline(__always) private func word(_ index: Int, at depth: Int) -> UInt64 {
    let key = key(index)
    return key.part(from: min(depth, key.count)).packed.byteSwapped
  }

  /// The length of the start that all keys share, which would leave the first pass nothing to tell apart.
  private func sharedLength() -> Int {
    guard places.count > 0 else { return 0 }
    let first = key(0)
    var length = first.count
    for index in 1..<max(1, places.count) where length > 0 {
      let other = key(index)
      length = (0..<min(length, other.count)).first { other[$0] != first[$0] } ?? min(length, other.count)
    }
    return length
  }
}
