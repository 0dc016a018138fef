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
  typealias Cells = Buffer<(text: Bytes, hash: UInt64)>

  private(set) var count: Int = 0
  /// Thirty bits of hash over a handle in units of four bytes; 0 where free.
  private var slots: Buffer<UInt64> = Buffer(repeating: 0, count: 16)
  /// Leaves as many of a hash's top bits as index `slots`.
  private var shift: UInt64 = 60
  /// For each value, a header word with its count over its length, and then its bytes. Handle 0 is never used.
  private let records: Buffer<UInt8> = Buffer(repeating: 0, count: DistinctValues.alignment)
  private var charged: Int = 0

  private static var lengthBits: UInt64 { 28 }
  private static var handleBits: UInt64 { 34 }
  private static var handleMask: UInt64 { (1 << handleBits) - 1 }
  private static var headerSize: Int { MemoryLayout<UInt64>.size }
  /// Records start at multiples of this.
  private static var alignment: Int { 1 << alignmentBits }
  private static var alignmentBits: Int { 2 }
  private static var mostCachedSlots: Int { 1 << 13 }

  @inline(__always) private static func recordSize(for text: Bytes) -> Int {
    (headerSize &+ text.count &+ alignment &- 1) & ~(alignment &- 1)
  }

  @inline(__always) private static func handle(in slot: UInt64) -> Handle { Int(slot & handleMask) &* alignment }

  /// Counts one column of a block. With `usesValues`, a workbook's stored values stand for what it shows.
  func add(_ block: Block, column: Int, usesValues: Bool, kept: RowSet?, cells: Cells) {
    if let vector = block.vector(column), case .dictionary(let dictionary) = vector.encoding,
      dictionary.entries.count <= block.count
    {
      let nulls = usesValues ? block.nullSpellings : nil
      return add(codesOf: vector, entries: dictionary.entries, nulls: nulls, in: block, kept: kept)
    }
    guard self.slots.count > Self.mostCachedSlots else {
      return block.forEachCell(in: column, usesValues: usesValues) { row, text in
        if kept?.contains(block.firstRow &+ row) ?? true { add(text, hash: text.hash(), times: 1) }
      }
    }
    // A table that has outgrown the cache is asked for all its slots first, so that the misses overlap.
    cells.reserve(block.count)
    let found = cells.base
    let slots = slots.base
    let shift = shift
    var count = 0
    block.forEachCell(in: column, usesValues: usesValues) { row, text in
      guard kept?.contains(block.firstRow &+ row) ?? true else { return }
      let hash = text.hash()
      Memory.prefetch(slots + Int(truncatingIfNeeded: hash &>> shift))
      found[count] = (text, hash)
      count &+= 1
    }
    for index in 0..<count { add(found[index].text, hash: found[index].hash, times: 1) }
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
    let length = Int(header & ((1 << Self.lengthBits) - 1))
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
    var index = Int(truncatingIfNeeded: hash &>> shift)
    while true {
      let slot = slots[index]
      guard slot != 0 else { break }
      let handle = Self.handle(in: slot)
      let hasSameHash = (slot ^ hash) & ~Self.handleMask == 0
      if hasSameHash, isSame(self[handle].text, text) {
        let header = UnsafeMutableRawPointer(records.base + handle)
        let increased = header.loadUnaligned(as: UInt64.self) &+ (UInt64(times) &<< Self.lengthBits)
        header.storeBytes(of: increased, as: UInt64.self)
        return
      }
      index = (index &+ 1) & (slots.count &- 1)
    }
    insert(text, hash: hash, times: times, at: index)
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

  @inline(__always) private func isSame(_ left: Bytes, _ right: Bytes) -> Bool {
    guard left.count == right.count else { return false }
    let fitsTwoWords = left.count <= 2 * MemoryLayout<UInt64>.size
    return fitsTwoWords ? left.paddedWords == right.paddedWords : left.equals(right)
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
  /// How many cells were counted.
  var total: Int {
    var total = 0
    forEachValue { _, _, times in total += times }
    return total
  }

  /// What the values say of their column's type. Those among `nulls` say nothing.
  func evidence(without nulls: NullSpellings? = nil) -> TypeEvidence {
    var evidence = TypeEvidence()
    let total = total
    forEachValue { _, text, times in
      guard !TypeEvidence.isText(words: evidence.words, of: total) else { return }
      evidence.add(nulls?.value(of: text) ?? text, times: times)
    }
    return evidence
  }
}
