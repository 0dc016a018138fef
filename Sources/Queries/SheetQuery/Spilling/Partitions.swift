import SheetBase
import SheetPlatform
import SheetWork

/// Records dealt into parts, each of which is then small enough to be worked on in memory.
package final class Partitions: Sendable {
  private struct Part {
    var chunks: [SpillStore.Chunk] = []
    var recordCount: Int = 0
  }

  /// One thread's. Its records keep their order within a part.
  final class Writer: @unchecked Sendable {
    private let partitions: Partitions
    private let buffers: [Buffer<UInt8>]
    /// The same, which a loop can reach without counting references.
    private let handles: Buffer<Unmanaged<Buffer<UInt8>>> = Buffer()
    private let counts: Buffer<Int>
    private let chunkSize: Int

    init(_ partitions: Partitions) {
      self.partitions = partitions
      buffers = (0..<partitions.count).map { _ in Buffer() }
      counts = Buffer(repeating: 0, count: partitions.count)
      chunkSize = (MemoryPool.share / (2 * Machine.cores * partitions.count)).clamped(Partitions.leastChunk, 64 << 10)
      for buffer in buffers { handles.append(.passUnretained(buffer)) }
    }

    /// `append` appends one record.
    @inline(__always) func add(to part: Int, _ append: (Buffer<UInt8>) -> Void) throws {
      let size = handles[part]._withUnsafeGuaranteedRef { buffer in
        append(buffer)
        // There are too many parts for the processor to foresee where each goes on.
        Memory.prefetch(buffer.base + buffer.count + Partitions.cacheLine)
        return buffer.count
      }
      counts[part] &+= 1
      if size >= chunkSize { try flush(part) }
    }

    func finish() throws {
      for part in buffers.indices where counts[part] > 0 { try flush(part) }
    }

    private func flush(_ part: Int) throws {
      let chunk = try partitions.store.keep(buffers[part].contents)
      partitions.parts.with { parts in
        parts[part].chunks.append(chunk)
        parts[part].recordCount += counts[part]
      }
      buffers[part].count = 0
      counts[part] = 0
    }
  }

  @inline(__always) private static var cacheLine: Int { 64 }
  private static let leastChunk: Int = 4 << 10

  /// In bytes. Such a part is worked on within the processor's cache.
  static var goodSize: Int { (MemoryPool.share / 16).clamped(64 << 10, 1 << 20) }

  /// Each thread needs a buffer for each part, so past some number the parts grow instead.
  static func count(forBytes bytes: Int) -> Int {
    let most = (MemoryPool.share / (Machine.cores * leastChunk)).clamped(128, 2048)
    return (bytes / goodSize + 1).clamped(1, most)
  }

  package let count: Int
  private let store: SpillStore = SpillStore()
  private let parts: Locked<[Part]>

  init(count: Int) {
    self.count = count
    parts = Locked(Array(repeating: Part(), count: count))
  }

  /// How many records come before each part, and then how many there are.
  var starts: [Int] { parts.current.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.recordCount) } }

  /// For a hash of a record's key. It leaves the top bits, by which hash tables go, to vary within a part.
  @inline(__always) package static func part(forHash hash: UInt64, among count: Int) -> Int {
    Int((UInt64(hash.second) &* UInt64(count)).first)
  }

  @inline(__always) func part(forHash hash: UInt64) -> Int { Self.part(forHash: hash, among: count) }

  package func forEachChunk(in part: Int, _ body: (Buffer<UInt8>) throws -> Void) throws {
    for chunk in parts.with({ $0[part].chunks }) { try body(store.read(chunk)) }
  }

  func read(_ part: Int) throws -> Buffer<UInt8> {
    let chunks = parts.with { $0[part].chunks }
    let bytes = Buffer<UInt8>(capacity: chunks.reduce(0) { $0 + $1.count })
    for chunk in chunks { try store.read(0..<chunk.count, of: chunk, appendingTo: bytes) }
    return bytes
  }

  /// Runs `body` for each part, on all cores, and returns the results in order.
  @discardableResult package func map<Result>(_ work: WorkHandle, _ body: @Sendable (_ part: Int) throws -> Result)
    throws -> [Result]
  {
    let results = Locked([Result?](repeating: nil, count: count))
    try Threads.forEach(count, work) { part in
      let result = try body(part)
      results.with { $0[part] = result }
      work.report(Double(part) / Double(count))
    }
    return results.current.compactMap(\.self)
  }
}
