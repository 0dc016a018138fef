import SheetBase
import SheetPlatform

/// Runs of bytes that are put aside: the first in memory, and the rest in a temporary file. Any thread may use it.
package final class SpillStore: Sendable {
  package enum Chunk: Sendable {
    case held(Buffer<UInt8>)
    case written(Range<Int>)

    package var count: Int {
      switch self {
      case .held(let bytes): bytes.count
      case .written(let offsets): offsets.count
      }
    }
  }

  /// A good size for a chunk that is read whole.
  package static var chunkSize: Int { min(256 << 10, MemoryPool.share / 8) }

  private let budget: MemoryBudget = MemoryBudget()
  private let file: Locked<(descriptor: Descriptor?, size: Int, failure: Failure?)> = Locked((nil, 0, nil))

  package init() {}

  package func keep(_ bytes: Bytes) throws -> Chunk {
    let hasRoom = MemoryPool.hasRoom(for: bytes.count)
    if hasRoom, budget.bytes < MemoryPool.share { return try hold(bytes) }
    do {
      return try write(bytes)
    } catch {
      // A full disk does no harm while there is memory.
      file.with { $0.failure = Failure(error) }
      guard hasRoom else { throw error }
      return try hold(bytes)
    }
  }

  /// The result is not to be changed.
  package func read(_ chunk: Chunk) throws -> Buffer<UInt8> {
    if case .held(let bytes) = chunk { return bytes }
    let bytes = Buffer<UInt8>(capacity: chunk.count)
    try read(0..<chunk.count, of: chunk, appendingTo: bytes)
    return bytes
  }

  package func read(_ part: Range<Int>, of chunk: Chunk, appendingTo target: Buffer<UInt8>) throws {
    switch chunk {
    case .held(let bytes):
      target.append(bytes.contents.part(part.lowerBound, part.upperBound))
    case .written(let offsets):
      let start = target.count
      let space = target.resize(to: start + part.count) + start
      let count = try file.with { $0.descriptor }?.read(
        at: offsets.lowerBound + part.lowerBound, count: part.count, into: space)
      guard count == part.count else { throw Failure.ofTemporaryFile(Failure("it has been cut short")) }
    }
  }

  private func hold(_ bytes: Bytes) throws -> Chunk {
    try budget.take(bytes.count)
    let copy = Buffer<UInt8>(capacity: bytes.count)
    copy.append(bytes)
    return .held(copy)
  }

  private func write(_ bytes: Bytes) throws -> Chunk {
    try file.with { file in
      if let failure = file.failure { throw failure }
      let descriptor = try file.descriptor ?? Descriptor.temporary()
      file.descriptor = descriptor
      do {
        try descriptor.write(bytes)
      } catch {
        file.failure = .ofTemporaryFile(error)
        throw Failure.ofTemporaryFile(error)
      }
      file.size += bytes.count
      return .written(file.size - bytes.count..<file.size)
    }
  }
}
