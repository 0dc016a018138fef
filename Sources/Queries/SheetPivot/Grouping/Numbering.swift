import SheetBase

/// Gives values the numbers 0, 1, 2 and so on, by their hashes. Its owner keeps the values themselves.
final class Numbering {
  /// What a search needs, as plain values that a loop can keep in registers. Adding a value outdates it.
  struct Finder {
    fileprivate let slots: UnsafePointer<UInt32>
    fileprivate let shift: UInt64

    /// The number of the value that has this hash and for which `isSame` holds.
    @inline(__always) func find(_ hash: UInt64, isSame: (_ number: Int) -> Bool) -> UInt32? {
      var index = Int(truncatingIfNeeded: hash &>> shift)
      while true {
        let slot = slots[index]
        guard _fastPath(slot != 0) else { return nil }
        if _fastPath(isSame(Int(slot &- 1))) { return slot &- 1 }
        index = (index &+ 1) & Int(truncatingIfNeeded: UInt64.max &>> shift)
      }
    }
  }

  private static var firstSlotBits: Int { 10 }
  /// Up to this size it is kept sparse, since there a collision costs more than the room does.
  private static var mostSparseSlots: Int { 1 << 13 }

  private(set) var count: Int = 0
  /// A value's number plus one; 0 where free.
  private let slots: Buffer<UInt32> = Buffer(repeating: 0, count: 1 << Numbering.firstSlotBits)
  /// Leaves as many of a hash's top bits as index `slots`.
  private var shift: UInt64 = UInt64(UInt64.bitWidth - Numbering.firstSlotBits)

  var byteCount: Int { slots.count * MemoryLayout<UInt32>.stride }

  @inline(__always) var finder: Finder { Finder(slots: slots.base, shift: shift) }

  /// Numbers a value that `find` has missed. `hashOf` gives the hash of any numbered value, the new one too.
  func add(hashOf: (_ number: Int) -> UInt64) -> UInt32 {
    count += 1
    let slotsPerValue = slots.count < Self.mostSparseSlots ? 16 : 2
    var unplaced = count - 1..<count
    if count * slotsPerValue > slots.count {
      slots.exchange(with: Buffer(repeating: 0, count: slots.count * 2))
      shift -= 1
      unplaced = 0..<count
    }
    for number in unplaced {
      var index = Int(truncatingIfNeeded: hashOf(number) &>> shift)
      while slots[index] != 0 { index = (index &+ 1) & (slots.count &- 1) }
      slots[index] = UInt32(truncatingIfNeeded: number &+ 1)
    }
    return UInt32(truncatingIfNeeded: count &- 1)
  }
}
