import SheetBase
import SheetPlatform
import SheetWork

/// Records in no order, of any number, that are to be dealt into ranges of their keys. This is the one way in which
/// anything is sorted or grouped in order beyond memory.
package final class RecordPile: Sendable {
  /// One thread's.
  package final class Writer {
    private let pile: RecordPile
    private let bytes: Buffer<UInt8> = Buffer()
    private let chunkSize: Int = SpillStore.chunkSize
    private let sampleSpacing: Int = Partitions.goodSize / RecordPile.samplesPerPart
    private var untilSample: Int = 0
    private var samples: [[UInt8]] = []

    package init(_ pile: RecordPile) { self.pile = pile }

    @inline(__always) package func add(key: (Buffer<UInt8>) -> Void, payload: (Buffer<UInt8>) -> Void) throws {
      let start = bytes.count
      bytes.appendRecord(key: { key(bytes) }, payload: { payload(bytes) })
      untilSample &-= bytes.count &- start
      if untilSample < 0 { sample(at: start) }
      if bytes.count >= chunkSize { try finish() }
    }

    /// Hands over what it has.
    package func finish() throws {
      guard bytes.count > 0 else { return }
      let chunk = try pile.store.keep(bytes.contents)
      pile.contents.with { contents in
        contents.chunks.append(chunk)
        contents.samples += samples
      }
      bytes.count = 0
      samples = []
    }

    private func sample(at start: Int) {
      samples.append(Array(KeyedRecord(startOf: bytes.contents.part(from: start)).key.prefix(RecordPile.longestSample)))
      untilSample = sampleSpacing
    }
  }

  private static let samplesPerPart: Int = 16
  private static let longestSample: Int = 512

  private let store: SpillStore = SpillStore()
  private let contents: Locked<(chunks: [SpillStore.Chunk], samples: [[UInt8]])> = Locked(([], []))

  package init() {}

  /// The keys of each part are below those of the next. They are left out where only the part matters.
  package func ranges(keepingKeys: Bool, _ work: WorkHandle) throws -> Partitions {
    let (chunks, samples) = contents.current
    let splitters = Splitters(among: samples, parts: Partitions.count(forBytes: chunks.reduce(0) { $0 + $1.count }))
    let partitions = Partitions(count: splitters.count + 1)
    let next = Locked(0)
    try Threads.onEachCore(work, most: chunks.count) { team in
      let writer = Partitions.Writer(partitions)
      while case let index = next.increment(), index < chunks.count {
        try team.check()
        team.report(Double(index) / Double(chunks.count))
        try store.read(chunks[index]).forEachRecord { record in
          try writer.add(to: splitters.part(of: record.key)) {
            bytes in
            bytes.appendRecord(
              key: { bytes.append(inBuffer: keepingKeys ? record.key : .none) },
              payload: { bytes.append(inBuffer: record.payload) })
          }
        }
      }
      try writer.finish()
    }
    return partitions
  }
}

/// The least key of each part but the first.
private final class Splitters: Sendable {
  private let keys: [[UInt8]]
  /// What all of them start with.
  private let prefix: Buffer<UInt8> = Buffer()
  /// The eight bytes of each that follow, by which most keys are placed.
  private let words: Buffer<UInt64> = Buffer()

  init(among samples: [[UInt8]], parts: Int) {
    let sorted = samples.sorted { $0.lexicographicallyPrecedes($1) }
    keys = (1..<parts).map { sorted[$0 * sorted.count / parts] }.withoutRepeats()
    for (byte, _) in zip(keys.first ?? [], keys.last ?? []).prefix(while: { $0 == $1 }) { prefix.append(byte) }
    for key in keys { words.append(key.withUnsafeBufferPointer(word)) }
  }

  var count: Int { words.count }

  @inline(__always) func part(of key: Bytes) -> Int {
    let start = key.part(0, min(key.count, prefix.count))
    guard start.equalsInBuffer(prefix.contents), count > 0 else {
      return start.compare(prefix.contents) > 0 ? count : 0
    }
    let words = words.base
    let word = word(of: key)
    var (low, length) = (0, count)
    // As a sum, since a branch could not be predicted.
    while length > 1 {
      let half = length &>> 1
      low &+= half & (0 &- (words[low &+ half &- 1] < word ? 1 : 0))
      length &-= half
    }
    low &+= words[low] < word ? 1 : 0
    guard low < count, words[low] == word else { return low }
    return (low..<count).firstIndex { index in keys[index].withUnsafeBufferPointer { $0.compare(key) > 0 } }
  }

  @inline(__always) private func word(of key: Bytes) -> UInt64 { key.part(from: prefix.count).packed.byteSwapped }
}
