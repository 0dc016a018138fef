import SheetBase
import SheetPlatform

/// Keeps the texts that are made for one block, where they do not move.
final class TextArena {
  private static var chunkBytes: Int { 64 << 10 }
  private static var mostBytes: Int { 512 << 20 }

  private var chunks: [Buffer<UInt8>] = []
  private var heldBytes: Int = 0
  private let draft: Buffer<UInt8> = Buffer()

  /// Forgets the texts made so far.
  func reset() {
    chunks.removeLast(max(0, chunks.count - 1))
    chunks.first?.count = 0
    heldBytes = 0
  }

  /// What `write` appends to an empty buffer.
  @inline(__always) func text(_ write: (Buffer<UInt8>) throws -> Void) throws -> Bytes {
    draft.count = 0
    try write(draft)
    return try keep(draft.contents)
  }

  func keep(_ text: Bytes) throws -> Bytes {
    try Self.checkLength(text.count)
    heldBytes += text.count
    guard heldBytes <= Self.mostBytes else {
      throw Failure("the texts computed for some rows are over the limit of 512 MiB")
    }
    let chunk = chunk(withRoomFor: text.count)
    chunk.append(text)
    return chunk.contents.part(from: chunk.count - text.count)
  }

  static func checkLength(_ count: Int) throws {
    if count > Limit.rowBytes { throw Failure("a computed text is over the limit of 64 MiB") }
  }

  private func chunk(withRoomFor count: Int) -> Buffer<UInt8> {
    if let last = chunks.last, last.capacity - last.count >= count { return last }
    let chunk = Buffer<UInt8>(capacity: max(count, Self.chunkBytes))
    chunks.append(chunk)
    return chunk
  }
}
