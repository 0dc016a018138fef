import SheetBase
import SheetPlatform
import SheetWork

/// The indexes of keys, dealt into buckets that fit the cache, between splitters from a sample, so that skew does no harm.
struct KeyPartition: Sendable {
  /// A bucket is to hold about two to this power of keys.
  private static var bucketSizeBits: Int { 14 }
  /// Of the binary search among the splitters.
  private static var mostLevels: Int { 10 }
  private static var samplesPerBucket: Int { 8 }
  private static var batchSize: Int { 256 }
  /// In keys.
  private static var prefetchDistance: Int { 48 }

  /// The index at which each bucket starts, and then the count.
  let bounds: [Int]
  /// Those of the keys, by bucket.
  let indexes: Buffer<UInt32>
  private let keys: Buffer<UInt64>

  init(_ keys: Buffer<UInt64>, _ work: WorkHandle) throws {
    let count = keys.count
    let levels = (Int.bitWidth - (count >> Self.bucketSizeBits).leadingZeroBitCount).clamped(0, Self.mostLevels)
    let buckets = 1 << levels
    let parts = levels == 0 ? 1 : Machine.cores * 4
    let splitters = Self.splitters(for: keys, count: buckets)
    let bucketOfKey = Buffer<UInt16>(capacity: count)
    // For each part and bucket: first how many keys it has, and then the index at which its next one goes.
    let tallies = Buffer<Int>(repeating: 0, count: buckets * parts)
    let indexes = Buffer<UInt32>(capacity: count)
    indexes.count = count
    @Sendable func share(of part: Int) -> Range<Int> { (count * part / parts)..<(count * (part + 1) / parts) }

    try Threads.forEach(parts, work) { part in
      let (chosen, counts) = (bucketOfKey.base, tallies.base + part * buckets)
      Self.chooseBuckets(for: share(of: part), of: keys.base, splitters: splitters.base, levels: levels, into: chosen)
      for index in share(of: part) { counts[Int(chosen[index])] &+= 1 }
    }
    bounds = Self.turnCountsIntoStarts(tallies, buckets: buckets, parts: parts)
    try Threads.forEach(parts, work) { part in
      let next = tallies.base + part * buckets
      let chosen = bucketOfKey.base
      let target = indexes.base
      for index in share(of: part) {
        let bucket = Int(chosen[index])
        target[next[bucket]] = UInt32(truncatingIfNeeded: index)
        next[bucket] &+= 1
      }
    }
    self.indexes = indexes
    self.keys = keys
  }

  var bucketCount: Int { bounds.count - 1 }

  /// Fetching the keys again costs less than the memory for a second copy of them all. They lie in `space`.
  func entries(in bucket: Int, space: Buffer<RadixSort.Entry>) -> RadixSort.Entries {
    let count = bounds[bucket + 1] - bounds[bucket]
    let ids = indexes.base + bounds[bucket]
    let keys = keys.base
    let target = space.resize(to: count)
    for offset in 0..<count {
      Memory.prefetch(keys + Int(ids[min(offset &+ Self.prefetchDistance, count &- 1)]))
      target[offset] = RadixSort.Entry(key: keys[Int(ids[offset])], id: ids[offset])
    }
    return RadixSort.Entries(start: target, count: count)
  }

  /// Each key's bucket is the last whose least key, in `splitters`, is not above it. There are two to the `levels`.
  ///
  /// It is a binary search, a level at a time over many keys, since one key's steps each wait for the last.
  @inline(__always) static func chooseBuckets(
    for indexes: Range<Int>, of keys: UnsafePointer<UInt64>, splitters: UnsafePointer<UInt64>, levels: Int,
    into chosen: UnsafeMutablePointer<UInt16>
  ) {
    for start in stride(from: indexes.lowerBound, to: indexes.upperBound, by: batchSize) {
      let batch = start..<min(start + batchSize, indexes.upperBound)
      for index in batch { chosen[index] = 0 }
      for level in (0..<levels).reversed() {
        for index in batch {
          // As a sum, not a choice of two steps, which would be compiled to a branch that cannot be predicted.
          let twice = Int(chosen[index]) &* 2
          let isInUpperHalf = keys[index] >= splitters[(twice &+ 1) &<< level]
          chosen[index] = UInt16(truncatingIfNeeded: twice &+ (isInUpperHalf ? 1 : 0))
        }
      }
    }
  }

  /// Within a bucket the parts follow in order, which keeps the sort stable. Returns the bounds of the buckets.
  private static func turnCountsIntoStarts(_ tallies: Buffer<Int>, buckets: Int, parts: Int) -> [Int] {
    var bounds = [0]
    var start = 0
    for bucket in 0..<buckets {
      for part in 0..<parts {
        let count = tallies[part * buckets + bucket]
        tallies[part * buckets + bucket] = start
        start += count
      }
      bounds.append(start)
    }
    return bounds
  }

  /// The least key of each bucket. A key that fills several buckets' worth gets one to itself.
  private static func splitters(for keys: Buffer<UInt64>, count: Int) -> Buffer<UInt64> {
    let splitters = Buffer<UInt64>(repeating: 0, count: count)
    guard count > 1 else { return splitters }
    let sample = (0..<count * samplesPerBucket).map { keys[$0.scattered % keys.count] }.sorted()
    for bucket in 1..<count {
      let key = sample[bucket * samplesPerBucket]
      let isRepeated = bucket > 1 && key == sample[(bucket - 1) * samplesPerBucket]
      splitters[bucket] = isRepeated && key < .max ? key + 1 : key
    }
    return splitters
  }
}

extension Int {
  /// A multiplicative hash, so that a sample does not fall in step with a pattern in the keys.
  var scattered: Int { Int(UInt(bitPattern: self &* 0x1E37_79B9_7F4A_7C15) >> 16) }
}
