import SheetBase
import SheetPlatform
import SheetWork

/// A stable sort of 64-bit keys, highest differing bits first.
package enum RadixSort {
  /// Twelve bytes: a whole `UInt64` would pad it to sixteen.
  package struct Entry: BitwiseCopyable {
    private var high: UInt32
    private var low: UInt32
    package var id: UInt32

    package init(key: UInt64, id: UInt32) {
      (high, low, self.id) = (UInt32(truncatingIfNeeded: key >> 32), UInt32(truncatingIfNeeded: key), id)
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

  /// The indexes of `keys` in order, sorted on all cores. `refine` may reorder equal keys in each sorted part.
  package static func order(
    of keys: Buffer<UInt64>, _ work: WorkHandle, refine: (@Sendable (Entries, Scratch) throws -> Void)? = nil
  ) throws -> Buffer<UInt32> {
    let (entries, bounds) = try partition(keys, work)
    let order = Buffer<UInt32>(capacity: keys.count)
    order.count = keys.count
    let next = Locked(0)
    try Threads.onEachCore(work, most: bounds.count - 1) { team in
      let scratch = Scratch()
      while case let bucket = next.increment(), bucket + 1 < bounds.count {
        try team.check()
        let part = Entries(start: entries.base + bounds[bucket], count: bounds[bucket + 1] - bounds[bucket])
        sort(part, scratch)
        try refine?(part, scratch)
        for (place, entry) in part.enumerated() { order[bounds[bucket] &+ place] = entry.id }
      }
    }
    return order
  }

  package static func sort(_ entries: Entries, _ scratch: Scratch) {
    guard entries.count > 32 else { return insertionSort(entries) }
    var (least, most) = (UInt64.max, UInt64.min)
    for entry in entries { (least, most) = (min(least, entry.key), max(most, entry.key)) }
    guard least != most else { return }
    let bits = min(14, Int.bitWidth - entries.count.leadingZeroBitCount)
    let shift = UInt64(max(0, 64 - (most - least).leadingZeroBitCount - bits))
    let buckets = Int((most - least) >> shift) + 1
    scratch.counts.count = 0
    scratch.counts.append(0, times: buckets)
    scratch.entries.count = 0
    scratch.entries.append(UnsafeBufferPointer(entries))
    let (counts, copy) = (scratch.counts.base, scratch.entries.contents)
    for entry in copy { counts[Int(truncatingIfNeeded: (entry.key &- least) &>> shift)] &+= 1 }
    var (large, start) = ([Range<Int>](), UInt32(0))
    for bucket in 0..<buckets {
      let count = counts[bucket]
      if count > 32 { large.append(Int(start)..<Int(start &+ count)) }
      counts[bucket] = start
      start &+= count
    }
    for entry in copy {
      let bucket = Int(truncatingIfNeeded: (entry.key &- least) &>> shift)
      entries[Int(counts[bucket])] = entry
      counts[bucket] &+= 1
    }
    guard shift > 0 else { return }
    for range in large { sort(Entries(rebasing: entries[range]), scratch) }
    // The small buckets are in place, so one pass finishes them all.
    insertionSort(entries)
  }

  private static func insertionSort(_ entries: Entries) {
    for index in entries.indices.dropFirst() where entries[index &- 1].key > entries[index].key {
      let entry = entries[index]
      var place = index
      repeat {
        entries[place] = entries[place &- 1]
        place &-= 1
      } while place > 0 && entries[place &- 1].key > entry.key
      entries[place] = entry
    }
  }

  /// Deals the keys into buckets that fit the cache, between splitters from a sample, so that skew does no harm.
  private static func partition(_ keys: Buffer<UInt64>, _ work: WorkHandle) throws -> (Buffer<Entry>, bounds: [Int]) {
    let count = keys.count
    let levels = (Int.bitWidth - (count >> 14).leadingZeroBitCount).clamped(0, 10)
    let (buckets, parts) = (1 << levels, levels == 0 ? 1 : Machine.cores * 4)
    let splitters = splitters(for: keys, count: buckets)
    let chosen = Buffer<UInt16>(capacity: count)
    let places = Buffer<Int>(repeating: 0, count: buckets * parts)
    let entries = Buffer<Entry>(capacity: count)
    let share: @Sendable (Int) -> Range<Int> = { count * $0 / parts..<count * ($0 + 1) / parts }
    try Threads.forEach(parts, work) { part in
      let (counts, source, chosen, splitters) = (places.base + part * buckets, keys.base, chosen.base, splitters.base)
      // A level at a time over many keys, since one key's steps each wait for the last.
      for start in stride(from: share(part).lowerBound, to: share(part).upperBound, by: 256) {
        let batch = start..<min(start + 256, share(part).upperBound)
        for index in batch { chosen[index] = 0 }
        for level in (0..<levels).reversed() {
          for index in batch {
            // As a sum, not a choice of two steps, which would be compiled to a branch that cannot be predicted.
            let twice = Int(chosen[index]) &* 2
            chosen[index] = UInt16(
              truncatingIfNeeded: twice &+ (source[index] >= splitters[(twice &+ 1) &<< level] ? 1 : 0))
          }
        }
        for index in batch { counts[Int(chosen[index])] &+= 1 }
      }
    }
    var bounds = [0]
    for bucket in 0..<buckets {
      var start = bounds[bucket]
      for part in 0..<parts {
        (places[part * buckets + bucket], start) = (start, start + places[part * buckets + bucket])
      }
      bounds.append(start)
    }
    try Threads.forEach(parts, work) { part in
      let (next, source, chosen, target) = (places.base + part * buckets, keys.base, chosen.base, entries.base)
      for index in share(part) {
        target[next[Int(chosen[index])]] = Entry(key: source[index], id: UInt32(truncatingIfNeeded: index))
        next[Int(chosen[index])] &+= 1
      }
    }
    return (entries, bounds)
  }

  /// The least key of each bucket. A key that fills several buckets' worth gets one to itself.
  private static func splitters(for keys: Buffer<UInt64>, count: Int) -> Buffer<UInt64> {
    let splitters = Buffer<UInt64>(repeating: 0, count: count)
    guard count > 1 else { return splitters }
    let sample = (0..<count * 8).map { keys[Int(UInt(bitPattern: $0 &* 0x1E37_79B9_7F4A_7C15) >> 16) % keys.count] }
      .sorted()
    for bucket in 1..<count {
      let key = sample[bucket * 8]
      splitters[bucket] = key == sample[bucket * 8 - 8] && bucket > 1 && key < .max ? key + 1 : key
    }
    return splitters
  }
}
