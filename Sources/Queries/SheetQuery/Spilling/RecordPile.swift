import SheetBase
import SheetPlatform
import SheetWork

/// Records in no order, of any number, that are to be dealt into ranges of their keys once all have come.
final class RecordPile: Sendable {
  /// One thread's.
  final class Writer {
    private let pile: RecordPile
    private let bytes: Buffer<UInt8> = Buffer()
    private let chunkSize: Int = SpillStore.chunkSize
    private var sample: Splitters.Sample = Splitters.Sample()

    init(_ pile: RecordPile) { self.pile = pile }

    @inline(__always) func add(key: (Buffer<UInt8>) -> Void, payload: (Buffer<UInt8>) -> Void) throws {
      let start = bytes.count
      bytes.appendRecord(key: { key(bytes) }, payload: { payload(bytes) })
      sample.pass(size: bytes.count &- start) { KeyedRecord(startOf: bytes.contents.part(from: start)).key }
      if bytes.count >= chunkSize { try flush() }
    }

    /// Call it once, after the last record.
    func finish() throws {
      if bytes.count > 0 { try flush() }
      pile.contents.with { $0.samples.append(sample) }
    }

    private func flush() throws {
      let chunk = try pile.store.keep(bytes.contents)
      pile.contents.with { $0.chunks.append(chunk) }
      bytes.count = 0
    }
  }

  private let store: SpillStore = SpillStore()
  private let contents: Locked<(chunks: [SpillStore.Chunk], samples: [Splitters.Sample])> = Locked(([], []))

  /// The keys of each part are below those of the next. They are left out where only the part matters.
  func ranges(keepingKeys: Bool, _ work: WorkHandle) throws -> Partitions {
    let (chunks, samples) = contents.current
    let splitters = Splitters(samples)
    let partitions = Partitions(count: splitters.partCount)
    let next = Locked(0)
    try Threads.onEachCore(work, most: chunks.count) { team in
      let (writer, search, keys) = (Partitions.Writer(partitions), Splitters.Search(splitters), Buffer<Bytes>())
      while case let index = next.increment(), index < chunks.count {
        try team.check()
        team.report(Double(index) / Double(chunks.count))
        let records = try store.read(chunks[index])
        keys.count = 0
        records.forEachRecord { keys.append($0.key) }
        var parts = search.parts(of: keys.contents).makeIterator()
        try records.forEachRecord { record in
          try writer.add(to: Int(parts.next() ?? 0)) { bytes in
            bytes.appendRecord(
              key: { bytes.append(inBuffer: keepingKeys ? record.key : .none) },
              payload: { bytes.append(inBuffer: record.payload) })
          }
        }
      }
      withExtendedLifetime((search, keys)) {}
      try writer.finish()
    }
    return partitions
  }
}
