import SheetPlatform

/// Finds *entries*, which are numbers of up to 34 bits, by their hashes. Its owner keeps what they stand for.
///
/// It is the one hash table of loops over a file: open, with linear probing. One thread at a time may add to it.
@usableFromInline package final class HashTable {
  /// What a search needs, as plain values that a loop can keep in registers. Adding an entry outdates it.
  @usableFromInline package struct Finder {
    @usableFromInline let slots: UnsafePointer<UInt64>
    @usableFromInline let shift: UInt64

    @inlinable init(slots: UnsafePointer<UInt64>, shift: UInt64) {
      self.slots = slots
      self.shift = shift
    }

    /// The entry that has this hash and for which `isSame` holds, and its slot; or else the slot where it belongs.
    @inlinable @inline(__always) package func find(_ hash: UInt64, isSame: (_ entry: Int) -> Bool) -> Found {
      var index = firstSlot(for: hash)
      while true {
        let slot = slots[index]
        guard _fastPath(slot != 0) else { return (nil, index) }
        if _fastPath(HashTable.agree(slot, hash) && isSame(HashTable.entry(in: slot))) {
          return (HashTable.entry(in: slot), index)
        }
        index = (index &+ 1) & Int(truncatingIfNeeded: UInt64.max &>> shift)
      }
    }

    /// Asks the cache ahead for what a search will need. In a full table, one often runs on into the next line.
    @inlinable @inline(__always) package func prefetch(_ hash: UInt64) {
      let slotsPerCacheLine = 8
      Memory.prefetch(slots + firstSlot(for: hash))
      Memory.prefetch(slots + firstSlot(for: hash) + slotsPerCacheLine - 1)
    }

    /// The entry that a search will most likely find, or 0. It serves to ask the cache for that in turn.
    @inlinable @inline(__always) package func likelyEntry(for hash: UInt64) -> Int {
      let slot = slots[firstSlot(for: hash)]
      return HashTable.agree(slot, hash) && slot != 0 ? HashTable.entry(in: slot) : 0
    }

    /// Only the bits that a slot keeps count, so that the table can grow without asking for a hash again.
    @inlinable @inline(__always) func firstSlot(for hash: UInt64) -> Int {
      Int(truncatingIfNeeded: (hash & ~HashTable.entryMask) &>> shift)
    }
  }

  @usableFromInline package typealias Found = (entry: Int?, slot: Int)

  @inlinable static var entryMask: UInt64 { (1 << 34) - 1 }
  private static var mostCachedSlots: Int { 1 << 13 }
  private static var mostPercentFull: Int { 80 }

  @usableFromInline package private(set) var count: Int = 0
  /// The top bits of a hash over its entry plus one; 0 where free.
  @usableFromInline let slots: Buffer<UInt64>
  /// Leaves as many of a hash's top bits as index `slots`.
  @usableFromInline private(set) var shift: UInt64

  /// Sized for `expected` entries. A small table may still grow sooner.
  package init(expecting expected: Int = 0) {
    let leastSlotBits = 4
    let slotBits = max(leastSlotBits, Int.bitWidth - (expected * 100 / Self.mostPercentFull).leadingZeroBitCount)
    slots = Buffer(repeating: 0, count: 1 << slotBits)
    shift = UInt64(UInt64.bitWidth - slotBits)
  }

  /// For an index that every row is looked up in: with room enough, a few keys seldom collide.
  package static func roomy() -> HashTable { HashTable(expecting: 800) }

  package var byteCount: Int { slots.count * MemoryLayout<UInt64>.stride }
  /// Whether it is so small that asking the cache ahead would gain nothing.
  package var fitsCache: Bool { slots.count <= Self.mostCachedSlots }

  @inlinable @inline(__always) package var finder: Finder { Finder(slots: slots.base, shift: shift) }

  /// Puts `entry` in the free slot that `find` has just given for `hash`.
  @usableFromInline package func insert(_ entry: Int, hash: UInt64, at slot: Int) {
    slots[slot] = (hash & ~Self.entryMask) | UInt64(truncatingIfNeeded: entry &+ 1)
    count &+= 1
    if count &* 100 > slots.count &* percentFull { grow() }
  }

  /// Puts `entry` where `find` has just looked for `hash`, in the place of any that it has found.
  @inlinable @inline(__always) package func put(_ entry: Int, hash: UInt64, at found: Found) {
    guard found.entry != nil else { return insert(entry, hash: hash, at: found.slot) }
    slots[found.slot] = (hash & ~Self.entryMask) | UInt64(truncatingIfNeeded: entry &+ 1)
  }

  @inlinable @inline(__always) static func agree(_ slot: UInt64, _ hash: UInt64) -> Bool {
    (slot ^ hash) & ~entryMask == 0
  }

  @inlinable @inline(__always) static func entry(in slot: UInt64) -> Int {
    Int(truncatingIfNeeded: slot & entryMask) &- 1
  }

  /// While the table is small it is kept sparse, since there a collision costs more than the room does.
  @inline(__always) private var percentFull: Int {
    if slots.count < 1024 { return 5 }
    return slots.count < 4096 ? 20 : Self.mostPercentFull
  }

  @inline(never) private func grow() {
    let old = Buffer<UInt64>(repeating: 0, count: slots.count * 2)
    slots.exchange(with: old)
    shift -= 1
    let finder = finder
    for slot in old.contents where slot != 0 { slots[finder.find(slot) { _ in false }.slot] = slot }
    withExtendedLifetime(old) {}
  }
}
