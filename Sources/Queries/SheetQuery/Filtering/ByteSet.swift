import SheetBase

/// A fixed set of byte strings, in an open hash table.
final class ByteSet {
  private struct Slot {
    let hash: UInt64
    let start: Int
    let end: Int
  }

  private let bytes: Buffer<UInt8> = Buffer()
  /// A power of two of them, of which most are free, so that a miss is found out at once.
  private var slots: [Slot?]

  init(_ members: [[UInt8]]) {
    let slotsPerMember = 4
    var size = 1
    while size < slotsPerMember * members.count { size *= 2 }
    slots = Array(repeating: nil, count: size)
    for member in members {
      let start = bytes.count
      member.withUnsafeBufferPointer { bytes.append($0) }
      let text = bytes.contents.part(from: start)
      slots[place(of: text)] = Slot(hash: text.hash(), start: start, end: bytes.count)
    }
  }

  /// `text` lies in a `Buffer`.
  @inline(__always) func contains(_ text: Bytes) -> Bool { slots[place(of: text)] != nil }

  /// Where it is, or would be.
  @inline(__always) private func place(of text: Bytes) -> Int {
    let hash = text.hash()
    let mask = slots.count &- 1
    var index = Int(truncatingIfNeeded: hash) & mask
    while let slot = slots[index] {
      if slot.hash == hash, bytes.contents.part(slot.start, slot.end).equals(text) { break }
      index = (index &+ 1) & mask
    }
    return index
  }
}
