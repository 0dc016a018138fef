import SheetBase
import SheetIO

/// Bytes that are cut into numbered pieces of one size.
struct Sectors {
  let source: any ByteSource
  let size: Int
  /// The offset of sector 0.
  let start: Int

  /// The last may be a part of one.
  var count: Int { needed(for: max(0, source.status.size - start)) }

  func needed(for bytes: Int) -> Int { (bytes + size - 1) / size }

  /// What the sectors hold, as far as the source goes.
  func read(_ chain: [Int], limit: Int = .max) throws -> [UInt8] {
    let capacity = min(limit, min(chain.count, count) * size)
    return try [UInt8](unsafeUninitializedCapacity: capacity) { target, filled in
      guard let base = target.baseAddress else { return }
      var index = 0
      while filled < capacity, chain[index] >= 0 {
        // Neighbours are read in one call.
        var run = 1
        while chain[ifPresent: index + run] == chain[index] + run { run += 1 }
        let wanted = min(run * size, capacity - filled)
        let got = try source.read(at: start + chain[index] * size, count: wanted, into: base + filled)
        filled += got
        guard got == wanted else { return }
        index += run
      }
    }
  }
}
