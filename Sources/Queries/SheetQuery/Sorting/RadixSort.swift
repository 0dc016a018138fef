import SheetBase
import SheetPlatform
import SheetWork

/// A stable sort of 64-bit keys, highest differing bits first.
package enum RadixSort {
  /// Twelve bytes: a whole `UInt64` would pad it to sixteen.
  package struct Entry: BitwiseCopyable {
    // The low half comes first, so that the key is read with one load.
    private var low: UInt32
    private var high: UInt32
    package var id: UInt32

    package init(key: UInt64, id: UInt32) {
      high = UInt32(truncatingIfNeeded: key >> 32)
      low = UInt32(truncatingIfNeeded: key)
      self.id = id
    }

    package var key: UInt64 { UInt64(high) << 32 | UInt64(low) }
  }

  package typealias Entries = UnsafeMutableBufferPointer<Entry>

  /// One thread's working space.
  package final class Scratch {
    fileprivate let entries: Buffer<Entry> = Buffer()
    fileprivate let counts: Buffer<UInt32> = Buffer()

    package init() {}
  }

  /// So few entries are sorted sooner by insertion.
  private static var insertionLimit: Int { 32 }
  private static var mostBitsPerPass: Int { 14 }

  /// The indexes of `keys` in order, sorted on all cores. `refine` may reorder equal keys in each sorted part.
  package static func order(
    of keys: Buffer<UInt64>, _ work: WorkHandle, refine: (@Sendable (Entries, Scratch) throws -> Void)? = nil
  ) throws -> Buffer<UInt32> {
    let partition = try KeyPartition(keys, work)
    let order = partition.indexes
    let next = Locked(0)
    try Threads.onEachCore(work, most: partition.bucketCount) { team in
      let scratch = Scratch()
      let space = Buffer<Entry>()
      while true {
        let bucket = next.increment()
        guard bucket < partition.bucketCount else { break }
        try team.check()
        let part = partition.entries(in: bucket, space: space)
        sort(part, scratch)
        try refine?(part, scratch)
        let target = order.base + partition.bounds[bucket]
        for offset in part.indices { target[offset] = part[offset].id }
      }
      withExtendedLifetime(space) {}
    }
    return order
  }

  package static func sort(_ entries: Entries, _ scratch: Scratch) {
    guard entries.count > insertionLimit else { return insertionSort(entries) }
    var least = UInt64.max
    var most = UInt64.min
    for entry in entries {
      least = min(least, entry.key)
      most = max(most, entry.key)
    }
    guard least != most else { return }
    let bucketBits = min(mostBitsPerPass, Int.bitWidth - entries.count.leadingZeroBitCount)
    let spreadBits = UInt64.bitWidth - (most - least).leadingZeroBitCount
    let shift = UInt64(max(0, spreadBits - bucketBits))
    let buckets = Int((most - least) >> shift) + 1
    let largeBuckets = deal(entries, into: buckets, least: least, shift: shift, scratch)
    guard shift > 0 else { return }
    for range in largeBuckets { sort(Entries(rebasing: entries[range]), scratch) }
    // The small buckets are in order among themselves, so one pass finishes them all.
    insertionSort(entries)
  }

  /// One counting sort, by `(key - least) >> shift`. Returns the buckets that are too large to sort by insertion.
  @inline(__always) private static func deal(
    _ entries: Entries, into buckets: Int, least: UInt64, shift: UInt64, _ scratch: Scratch
  ) -> [Range<Int>] {
    scratch.counts.count = 0
    scratch.counts.append(0, times: buckets)
    scratch.entries.count = 0
    scratch.entries.append(UnsafeBufferPointer(entries))
    let counts = scratch.counts.base
    let copy = scratch.entries.contents
    for entry in copy { counts[Int(truncatingIfNeeded: (entry.key &- least) &>> shift)] &+= 1 }
    // Each count gives way to the index at which its bucket's next entry goes.
    var large: [Range<Int>] = []
    var start: UInt32 = 0
    for bucket in 0..<buckets {
      let count = counts[bucket]
      if count > insertionLimit { large.append(Int(start)..<Int(start &+ count)) }
      counts[bucket] = start
      start &+= count
    }
    for entry in copy {
      let bucket = Int(truncatingIfNeeded: (entry.key &- least) &>> shift)
      entries[Int(counts[bucket])] = entry
      counts[bucket] &+= 1
    }
    return large
  }

  private static func insertionSort(_ entries: Entries) {
    for index in entries.indices.dropFirst() where entries[index &- 1].key > entries[index].key {
      let entry = entries[index]
      var hole = index
      repeat {
        entries[hole] = entries[hole &- 1]
        hole &-= 1
      } while hole > 0 && entries[hole &- 1].key > entry.key
      entries[hole] = entry
    }
  }

}
