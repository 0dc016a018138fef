import SheetBase

/// The least key of each part but the first, chosen so that the parts are of a good size.
final class Splitters: Sendable {
  /// One thread's keys, taken at even distances among the bytes of their records.
  struct Sample {
    private static var keysPerPart: Int { 16 }
    private static var longestKey: Int { 512 }

    fileprivate var keys: [[UInt8]] = []
    fileprivate var byteCount: Int = 0
    private var nextOffset: Int = 0
    private let spacing: Int = Partitions.goodSize / keysPerPart

    /// Goes past a record of `size` bytes. Its `key` is seldom asked for.
    @inline(__always) mutating func pass(size: Int, key: () -> Bytes) {
      byteCount &+= size
      guard byteCount > nextOffset else { return }
      keys.append(Array(key().prefix(Self.longestKey)))
      nextOffset = byteCount + spacing
    }
  }

  /// One thread's working space.
  struct Search {
    private let splitters: Splitters
    private let words: Buffer<UInt64> = Buffer()
    private let parts: Buffer<UInt16> = Buffer()

    init(_ splitters: Splitters) { self.splitters = splitters }

    /// The part of each of `keys`, which lie in a `Buffer`. They live until the next call.
    func parts(of keys: UnsafeBufferPointer<Bytes>) -> UnsafeBufferPointer<UInt16> {
      let (words, found) = (words.resize(to: keys.count), parts.resize(to: keys.count))
      let (prefix, least) = (splitters.prefix.contents, splitters.words.base)
      for index in keys.indices { words[index] = Splitters.word(of: keys[index], after: prefix) }
      KeyPartition.chooseBuckets(
        for: keys.indices, of: words, splitters: least, levels: splitters.words.count.trailingZeroBitCount, into: found)
      for index in keys.indices where _slowPath(least[Int(found[index])] == words[index]) {
        found[index] = UInt16(splitters.part(of: keys[index], atMost: Int(found[index])))
      }
      return parts.contents
    }
  }

  private let keys: [[UInt8]]
  /// What all of them start with.
  private let prefix: Buffer<UInt8> = Buffer()
  /// For each part, the eight bytes that follow in its least key. The highest word fills them up to a power of two.
  private let words: Buffer<UInt64> = Buffer(repeating: 0, count: 1)

  init(_ samples: [Sample]) {
    let sorted = samples.flatMap(\.keys).sorted { $0.lexicographicallyPrecedes($1) }
    let parts = Partitions.count(forBytes: samples.reduce(0) { $0 + $1.byteCount })
    keys = (1..<parts).map { sorted[$0 * sorted.count / parts] }.withoutRepeats()
    for (byte, _) in zip(keys.first ?? [], keys.last ?? []).prefix(while: { $0 == $1 }) { prefix.append(byte) }
    for key in keys { words.append(key.withUnsafeBufferPointer { $0.part(from: prefix.count).packed.byteSwapped }) }
    while words.count.nonzeroBitCount > 1 { words.append(.max) }
  }

  var partCount: Int { keys.count + 1 }

  /// For a key whose word is that of a splitter, so that it does not tell.
  private func part(of key: Bytes, atMost highest: Int) -> Int {
    (0..<min(highest, keys.count)).firstIndex { index in keys[index].withUnsafeBufferPointer { $0.compare(key) > 0 } }
  }

  /// A key that does not start with `prefix` lies below or above all that do.
  @inline(__always) private static func word(of key: Bytes, after prefix: Bytes) -> UInt64 {
    let start = key.part(0, min(key.count, prefix.count))
    guard _fastPath(start.equalsInBuffer(prefix)) else { return start.compare(prefix) > 0 ? .max : 0 }
    return key.part(from: prefix.count).packed.byteSwapped
  }
}
