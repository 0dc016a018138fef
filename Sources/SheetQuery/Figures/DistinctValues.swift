import CLinux
import SheetCore
import SheetText

/// Counts how often each value occurs, in an open hash table over one run of bytes. One thread at a time.
final class DistinctValues: @unchecked Sendable {
  /// Where a value's record starts in `records`.
  typealias Handle = Int

  private(set) var count: Int = 0
  /// Thirty bits of hash over a handle in units of four bytes; 0 where free.
  private var slots: Buffer<UInt64> = Buffer(repeating: 0, count: 16)
  private var shift: UInt64 = 60
  /// For each value, a word with its count over its length, and then its bytes. Handle 0 is never used.
  private let records: Buffer<UInt8> = Buffer(repeating: 0, count: 4)
  private var charged: Int = 0

  private static var lengthBits: UInt64 { 28 }
  private static var handleMask: UInt64 { 1 << 34 - 1 }

  /// Counts one column of a block. With `usesValues`, a workbook's stored values stand for what it shows.
  func add(_ block: Block, column: Int, usesValues: Bool, kept: RowSet?, folder: Folder, hashes: Buffer<UInt64>) {
    guard slots.count > 1 << 14 else {
      return block.forEachRow(in: kept) { row in
        let text = folder.canonical(usesValues ? block.value(row, column) : block.cell(row, column))
        add(text, hash: text.hash(), times: 1)
      }
    }
    // A table that has outgrown the cache is asked for all its slots first, so that the misses overlap.
    hashes.count = 0
    block.forEachRow(in: kept) { row in
      let hash = folder.canonical(usesValues ? block.value(row, column) : block.cell(row, column)).hash()
      linux_prefetch(slots.base + Int(truncatingIfNeeded: hash &>> shift))
      hashes.append(hash)
    }
    var place = 0
    block.forEachRow(in: kept) { row in
      add(
        folder.canonical(usesValues ? block.value(row, column) : block.cell(row, column)), hash: hashes[place], times: 1
      )
      place &+= 1
    }
  }

  func add(_ other: DistinctValues) { other.forEach { _, text, times in add(text, hash: text.hash(), times: times) } }

  /// Tells `budget` of what has been taken since the last time, and of what sorting these values will take.
  func charge(_ budget: MemoryBudget) throws {
    let size = records.count + slots.count * 12 + count * 32
    guard size > charged + 1 << 12 else { return }
    try budget.take(size - charged)
    charged = size
  }

  @inline(__always) subscript(handle: Handle) -> (text: Bytes, times: Int) {
    let word = UnsafeRawPointer(records.base + handle).loadUnaligned(as: UInt64.self)
    return (
      Bytes(start: records.base + handle + 8, count: Int(word & (1 << Self.lengthBits - 1))),
      Int(word >> Self.lengthBits)
    )
  }

  @inline(__always) func forEach(_ body: (Handle, Bytes, _ times: Int) throws -> Void) rethrows {
    var handle = 4
    while handle < records.count {
      let (text, times) = self[handle]
      try body(handle, text, times)
      handle += (text.count + 11) & ~3
    }
  }

  @inline(__always) private func add(_ text: Bytes, hash: UInt64, times: Int) {
    var index = Int(truncatingIfNeeded: hash &>> shift)
    while case let slot = slots[index], slot != 0 {
      if (slot ^ hash) & ~Self.handleMask == 0, case let handle = Int(slot & Self.handleMask) &* 4,
        isSame(self[handle].text, text)
      {
        let word = UnsafeMutableRawPointer(records.base + handle)
        return word.storeBytes(
          of: word.loadUnaligned(as: UInt64.self) &+ UInt64(times) &<< Self.lengthBits, as: UInt64.self)
      }
      index = (index &+ 1) & (slots.count &- 1)
    }
    let (handle, size) = (records.count, (text.count &+ 11) & ~3)
    records.reserve(handle &+ size)
    UnsafeMutableRawPointer(records.base + handle).storeBytes(
      of: UInt64(times) &<< Self.lengthBits | UInt64(text.count), as: UInt64.self)
    records.count = handle &+ 8
    records.append(text)
    records.count = handle &+ size
    slots[index] = hash & ~Self.handleMask | UInt64(handle &>> 2)
    count &+= 1
    if count &* 5 > slots.count &* (slots.count < 1 << 12 ? 1 : 4) { grow() }
  }

  @inline(__always) private func isSame(_ left: Bytes, _ right: Bytes) -> Bool {
    left.count == right.count && (left.count <= 8 ? left.packed == right.packed : left.equals(right))
  }

  @inline(never) private func grow() {
    let old = slots
    slots = Buffer(repeating: 0, count: old.count * 2)
    shift -= 1
    for slot in old.contents where slot != 0 {
      let hash = shift >= 34 ? slot : self[Int(slot & Self.handleMask) * 4].text.hash()
      var index = Int(hash >> shift)
      while slots[index] != 0 { index = (index &+ 1) & (slots.count &- 1) }
      slots[index] = slot
    }
    withExtendedLifetime(old) {}
  }
}

extension DistinctValues {
  /// What the values say of their column's type.
  var evidence: TypeEvidence {
    var evidence = TypeEvidence()
    forEach { _, text, times in evidence.add(text, times: times) }
    return evidence
  }
}
