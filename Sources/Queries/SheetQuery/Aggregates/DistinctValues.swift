import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// Counts how often each value occurs, in an open hash table over one run of bytes. One thread at a time.
final class DistinctValues: @unchecked Sendable {
  /// Where a value's record starts in `records`.
  typealias Handle = Int
  /// One thread's working space.
  struct Scratch {
    fileprivate let cells: Buffer<Bytes> = Buffer()
    fileprivate let keptCells: Buffer<Bytes> = Buffer()
    fileprivate let hashes: Buffer<UInt64> = Buffer()
  }

  /// What a search needs, as plain values that a loop can keep in registers. Adding a value outdates it.
  private struct Finder {
    let slots: UnsafePointer<UInt64>
    let records: UnsafeMutablePointer<UInt8>
    let shift: UInt64

    @inline(__always) func firstIndex(for hash: UInt64) -> Int { Int(truncatingIfNeeded: hash &>> shift) }

    /// Adds to the count of `text`, or else returns the index of the free slot where it belongs.
    @inline(__always) func count(_ text: Bytes, hash: UInt64, times: Int) -> Int? {
      var index = firstIndex(for: hash)
      while slots[index] != 0 {
        let slot = slots[index]
        if (slot ^ hash) & ~handleMask == 0 {
          let record = records + handle(in: slot)
          let header = UnsafeRawPointer(record).loadUnaligned(as: UInt64.self)
          let known = Bytes(start: record + headerSize, count: Int(truncatingIfNeeded: header & lengthMask))
          if _fastPath(text.equalsInBuffer(known)) {
            let increased = header &+ (UInt64(truncatingIfNeeded: times) &<< lengthBits)
            UnsafeMutableRawPointer(record).storeBytes(of: increased, as: UInt64.self)
            return nil
          }
        }
        index = (index &+ 1) & firstIndex(for: .max)
      }
      return index
    }
  }

  private(set) var count: Int = 0
  /// How many cells were counted.
  private(set) var total: Int = 0
  /// Thirty bits of hash over a handle in units of four bytes; 0 where free.
  private var slots: Buffer<UInt64> = Buffer(repeating: 0, count: 16)
  /// Leaves as many of a hash's top bits as index `slots`.
  private var shift: UInt64 = 60
  /// For each value, a header word with its count over its length, and then its bytes. Handle 0 is never used.
  private let records: Buffer<UInt8> = Buffer(repeating: 0, count: DistinctValues.alignment)
  private var charged: Int = 0

  private static var lengthBits: UInt64 { 28 }
  private static var lengthMask: UInt64 { (1 << lengthBits) - 1 }
  private static var handleBits: UInt64 { 34 }
  private static var handleMask: UInt64 { (1 << handleBits) - 1 }
  private static var headerSize: Int { MemoryLayout<UInt64>.size }
  /// Records start at multiples of this.
  private static var alignment: Int { 1 << alignmentBits }
  private static var alignmentBits: Int { 2 }
  private static var mostCachedSlots: Int { 1 << 13 }
  /// How many values ahead a slot is asked for, and then the record that it points to.
  private static var slotLead: Int { 16 }
  private static var recordLead: Int { 8 }
  private static var slotsPerCacheLine: Int { 8 }

  @inline(__always) private static func recordSize(for text: Bytes) -> Int {
    (headerSize &+ text.count &+ alignment &- 1) & ~(alignment &- 1)
  }

  @inline(__always) private static func handle(in slot: UInt64) -> Handle { Int(slot & handleMask) &* alignment }

  /// Counts one column of a block. With `usesValues`, a workbook's stored values stand for what it shows.
  func add(_ block: Block, column: Int, usesValues: Bool, kept: RowSet?, scratch: Scratch) {
    if let vector = block.vector(column), case .dictionary(let dictionary) = vector.encoding,
      dictionary.entries.count <= block.count
    {
      let nulls = usesValues ? block.nullSpellings : nil
      return add(codesOf: vector, entries: dictionary.entries, nulls: nulls, in: block, kept: kept)
    }
    var cells = block.cells(in: column, usesValues: usesValues, space: scratch.cells)
    if kept != nil {
      scratch.keptCells.count = 0
      block.forEachRow(in: kept) { scratch.keptCells.append(cells[$0]) }
      cells = scratch.keptCells.contents
    }
    total += cells.count
    if slots.count > Self.mostCachedSlots { addAhead(cells, hashes: scratch.hashes) } else { addCached(cells) }
  }

  private var finder: Finder { Finder(slots: slots.base, records: records.base, shift: shift) }

  @inline(never) private func addCached(_ cells: UnsafeBufferPointer<Bytes>) {
    var finder = finder
    for text in cells {
      guard let free = finder.count(text, hash: text.hash(), times: 1) else { continue }
      insert(text, hash: text.hash(), times: 1, at: free)
      finder = self.finder
    }
  }

  /// A table that has outgrown the cache is asked ahead for what the next values need, so that the misses overlap.
  @inline(never) private func addAhead(_ cells: UnsafeBufferPointer<Bytes>, hashes space: Buffer<UInt64>) {
    var finder = finder
    let hashes = space.resize(to: cells.count + Self.slotLead)
    for row in cells.indices { hashes[row] = cells[row].hash() }
    (hashes + cells.count).update(repeating: 0, count: Self.slotLead)
    for row in 0..<Self.slotLead { Memory.prefetch(finder.slots + finder.firstIndex(for: hashes[row])) }
    for row in cells.indices {
      let slot = finder.slots + finder.firstIndex(for: hashes[row &+ Self.slotLead])
      Memory.prefetch(slot)
      // In a full table, a search often runs on into the next line of the cache.
      Memory.prefetch(slot + Self.slotsPerCacheLine - 1)
      let comingHash = hashes[row &+ Self.recordLead]
      let coming = finder.slots[finder.firstIndex(for: comingHash)]
      let isLikelyKnown = (coming ^ comingHash) & ~Self.handleMask == 0
      Memory.prefetch(finder.records + Self.handle(in: isLikelyKnown ? coming : 0))
      guard let free = finder.count(cells[row], hash: hashes[row], times: 1) else { continue }
      insert(cells[row], hash: hashes[row], times: 1, at: free)
      finder = self.finder
    }
  }

  /// Each entry is looked up once, with its count.
  private func add(
    codesOf vector: ColumnVector, entries: UnsafeBufferPointer<Bytes>, nulls: NullSpellings?, in block: Block,
    kept: RowSet?
  ) {
    let null = entries.count
    var counts = [Int](repeating: 0, count: entries.count + 1)
    block.forEachRow(in: kept) { row in counts[vector.isNull(row) ? null : Int(vector.codes[row])] &+= 1 }
    for (code, times) in counts.enumerated() where times > 0 {
      let text = code == null ? Bytes.none : entries[code]
      add(nulls?.value(of: text) ?? text, times: times)
    }
  }

  func add(_ text: Bytes, times: Int) { add(text, hash: text.hash(), times: times) }

  func add(_ other: DistinctValues) {
    other.forEachValue { _, text, times in add(text, hash: text.hash(), times: times) }
  }

  /// With the values joined that differ only in outer spaces or in how their accents are stored.
  /// Doing that last spares each cell the work.
  func canonical() -> DistinctValues {
    let normalizer = TextNormalizer()
    var isCanonical = true
    forEachValue { _, text, _ in isCanonical = isCanonical && normalizer.canonical(text).equals(text) }
    guard !isCanonical else { return self }
    let joined = DistinctValues()
    forEachValue { _, spelling, times in
      let text = normalizer.canonical(spelling)
      joined.add(text, hash: text.hash(), times: times)
    }
    return joined
  }

  /// Tells `budget` of what has been taken since the last time, and of what sorting these values will take.
  func charge(_ budget: MemoryBudget) throws {
    let bytesPerSlot = 12
    let sortBytesPerValue = 32
    let leastCharge = 4096
    let size = records.count + slots.count * bytesPerSlot + count * sortBytesPerValue
    guard size > charged + leastCharge else { return }
    try budget.take(size - charged)
    charged = size
  }

  @inline(__always) subscript(handle: Handle) -> (text: Bytes, times: Int) {
    let header = UnsafeRawPointer(records.base + handle).loadUnaligned(as: UInt64.self)
    let length = Int(header & Self.lengthMask)
    let text = Bytes(start: records.base + handle + Self.headerSize, count: length)
    return (text, times: Int(header >> Self.lengthBits))
  }

  @inline(__always) func forEachValue(_ body: (Handle, Bytes, _ times: Int) throws -> Void) rethrows {
    var handle = Self.alignment
    while handle < records.count {
      let (text, times) = self[handle]
      try body(handle, text, times)
      handle += Self.recordSize(for: text)
    }
  }

  @inline(__always) private func add(_ text: Bytes, hash: UInt64, times: Int) {
    total += times
    if let free = finder.count(text, hash: hash, times: times) { insert(text, hash: hash, times: times, at: free) }
  }

  @inline(never) private func insert(_ text: Bytes, hash: UInt64, times: Int, at index: Int) {
    let handle = records.count
    let size = Self.recordSize(for: text)
    records.reserve(handle &+ size)
    let header = (UInt64(times) &<< Self.lengthBits) | UInt64(text.count)
    UnsafeMutableRawPointer(records.base + handle).storeBytes(of: header, as: UInt64.self)
    records.count = handle &+ Self.headerSize
    records.append(text)
    records.count = handle &+ size
    slots[index] = (hash & ~Self.handleMask) | UInt64(handle &>> Self.alignmentBits)
    count &+= 1
    if count &* 100 > slots.count &* mostPercentFull { grow() }
  }

  /// While the table is small it is kept sparse, since there a collision costs more than the room does.
  @inline(__always) private var mostPercentFull: Int {
    if slots.count < 1024 { return 5 }
    return slots.count < 4096 ? 20 : 80
  }

  @inline(never) private func grow() {
    let old = slots
    slots = Buffer(repeating: 0, count: old.count * 2)
    shift -= 1
    for slot in old.contents where slot != 0 {
      let holdsEnoughHash = shift >= Self.handleBits
      let hash = holdsEnoughHash ? slot : self[Self.handle(in: slot)].text.hash()
      var index = Int(hash >> shift)
      while slots[index] != 0 { index = (index &+ 1) & (slots.count &- 1) }
      slots[index] = slot
    }
    withExtendedLifetime(old) {}
  }
}

extension DistinctValues {
  /// What the values say of their column's type. Those among `nulls` say nothing.
  func evidence(without nulls: NullSpellings? = nil) -> TypeEvidence {
    var evidence = TypeEvidence()
    forEachValue { _, text, times in
      guard !TypeEvidence.isText(words: evidence.words, of: total) else { return }
      evidence.add(nulls?.value(of: text) ?? text, times: times)
    }
    return evidence
  }
}
