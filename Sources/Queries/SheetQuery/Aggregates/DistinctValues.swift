import SheetBase
import SheetPlatform
import SheetTable
import SheetText
import SheetValues
import SheetWork

/// Counts how often each spelling occurs. One thread at a time.
///
/// A spelling's count lies just before its bytes, so that counting it touches one place in memory besides its slot.
final class DistinctValues: @unchecked Sendable {
  /// Where a spelling's record starts in `records`, in units of `alignment`.
  typealias Handle = Int

  /// One thread's working space.
  struct Scratch {
    fileprivate let reader: SpellingReader = SpellingReader()
    fileprivate let keptCells: Buffer<Bytes> = Buffer()
    fileprivate let hashes: Buffer<UInt64> = Buffer()
  }

  /// What counting needs, as plain values that a loop can keep in registers. Adding a spelling outdates it.
  private struct Counter {
    let finder: HashTable.Finder
    let records: UnsafeMutablePointer<UInt8>

    /// Adds to the count of `text`, or else returns the free slot where it belongs.
    @inline(__always) func count(_ text: Bytes, hash: UInt64, times: Int) -> Int? {
      let found = finder.find(hash) { text.equalsInBuffer(DistinctValues.record($0, in: records).text) }
      guard let handle = found.entry else { return found.slot }
      let header = UnsafeMutableRawPointer(records + handle &* alignment)
      let increased = header.loadUnaligned(as: UInt64.self) &+ (UInt64(truncatingIfNeeded: times) &<< lengthBits)
      header.storeBytes(of: increased, as: UInt64.self)
      return nil
    }
  }

  /// How many cells were counted.
  private(set) var total: Int = 0

  private let table: HashTable = HashTable()
  /// For each spelling, a header word with its count over its length, and then its bytes.
  private let records: Buffer<UInt8> = Buffer()
  var nulls: NullSpellings?

  private static var lengthBits: UInt64 { 28 }
  private static var headerSize: Int { MemoryLayout<UInt64>.size }
  private static var alignment: Int { 4 }
  /// How many cells ahead a slot is asked for, and then the record that it points to.
  private static var slotLead: Int { 16 }
  private static var recordLead: Int { 8 }

  var count: Int { table.count }

  @inline(__always) private static func recordSize(for text: Bytes) -> Int {
    (headerSize &+ text.count &+ alignment &- 1) & ~(alignment &- 1)
  }

  @inline(__always) private static func record(_ handle: Handle, in records: UnsafePointer<UInt8>)
    -> (text: Bytes, times: Int)
  {
    let start = records + handle &* alignment
    let header = UnsafeRawPointer(start).loadUnaligned(as: UInt64.self)
    let length = Int(truncatingIfNeeded: header & ((1 << lengthBits) - 1))
    return (Bytes(start: start + headerSize, count: length), times: Int(truncatingIfNeeded: header &>> lengthBits))
  }

  /// Counts one column of a block.
  func add(_ block: Block, column: Int, kept: RowSet?, scratch: Scratch) {
    nulls = block.nullSpellings
    if !block.mayStoreValues(in: column), let vector = block.vector(column),
      case .dictionary(let dictionary) = vector.encoding, dictionary.entries.count <= block.count
    {
      return add(codesOf: vector, entries: dictionary.entries, in: block, kept: kept)
    }
    var cells = scratch.reader.spellings(in: column, of: block)
    if kept != nil {
      scratch.keptCells.count = 0
      block.forEachRow(in: kept) { scratch.keptCells.append(cells[$0]) }
      cells = scratch.keptCells.contents
    }
    total += cells.count
    if table.fitsCache { addCached(cells) } else { addAhead(cells, hashes: scratch.hashes) }
  }

  /// Counts one cell.
  func add(_ block: Block, row: Int, column: Int, scratch: Scratch) {
    nulls = block.nullSpellings
    add(scratch.reader.spelling(row: row, column: column, of: block), times: 1)
  }

  private var counter: Counter { Counter(finder: table.finder, records: records.base) }

  @inline(never) private func addCached(_ cells: UnsafeBufferPointer<Bytes>) {
    var counter = counter
    for text in cells {
      guard let free = counter.count(text, hash: text.hash(), times: 1) else { continue }
      insert(text, hash: text.hash(), times: 1, at: free)
      counter = self.counter
    }
  }

  /// A table that has outgrown the cache is asked ahead for what the next cells need, so that the misses overlap.
  @inline(never) private func addAhead(_ cells: UnsafeBufferPointer<Bytes>, hashes space: Buffer<UInt64>) {
    var counter = counter
    let hashes = space.resize(to: cells.count + Self.slotLead)
    for row in cells.indices { hashes[row] = cells[row].hash() }
    (hashes + cells.count).update(repeating: 0, count: Self.slotLead)
    for row in 0..<Self.slotLead { counter.finder.prefetch(hashes[row]) }
    for row in cells.indices {
      counter.finder.prefetch(hashes[row &+ Self.slotLead])
      let coming = counter.finder.likelyEntry(for: hashes[row &+ Self.recordLead])
      Memory.prefetch(counter.records + coming &* Self.alignment)
      guard let free = counter.count(cells[row], hash: hashes[row], times: 1) else { continue }
      insert(cells[row], hash: hashes[row], times: 1, at: free)
      counter = self.counter
    }
  }

  /// Each entry is looked up once, with its count.
  private func add(codesOf vector: ColumnVector, entries: UnsafeBufferPointer<Bytes>, in block: Block, kept: RowSet?) {
    let null = entries.count
    var counts = [Int](repeating: 0, count: entries.count + 1)
    block.forEachRow(in: kept) { row in counts[vector.isNull(row) ? null : Int(vector.codes[row])] &+= 1 }
    for (code, times) in counts.enumerated() where times > 0 { add(code == null ? .none : entries[code], times: times) }
  }

  @inline(__always) func add(_ spelling: Bytes, times: Int) {
    total += times
    let hash = spelling.hash()
    if let free = counter.count(spelling, hash: hash, times: times) {
      insert(spelling, hash: hash, times: times, at: free)
    }
  }

  func add(_ other: DistinctValues) {
    nulls = nulls ?? other.nulls
    other.forEachSpelling { _, spelling, times in add(spelling, times: times) }
  }

  /// With the spellings joined that differ only in outer spaces or in how their accents are stored.
  /// Doing that last spares each cell the work.
  func canonical() -> DistinctValues {
    let normalizer = TextNormalizer()
    func canonical(_ spelling: Bytes) -> Bytes { normalizer.canonical(spelling: spelling) }
    var isCanonical = true
    forEachSpelling { _, spelling, _ in isCanonical = isCanonical && canonical(spelling).equals(spelling) }
    guard !isCanonical else { return self }
    let joined = DistinctValues()
    joined.nulls = nulls
    forEachSpelling { _, spelling, times in joined.add(canonical(spelling), times: times) }
    return joined
  }

  /// With one spelling for each value that `type` reads.
  func joined(as type: ValueType) -> DistinctValues {
    let identities = ValueIdentities(type: type)
    var plainest: [(handle: Handle, times: Int)] = []
    forEachValue { handle, cell, times in
      let number = Int(identities.number(of: cell))
      guard number < plainest.count else { return plainest.append((handle, times)) }
      plainest[number].times += times
      if cell.isPlainer(than: self[plainest[number].handle].cell) { plainest[number].handle = handle }
    }
    guard plainest.count < count else { return self }
    let joined = DistinctValues()
    joined.nulls = nulls
    for (handle, times) in plainest { joined.add(Self.record(handle, in: records.base).text, times: times) }
    return joined
  }

  /// With what sorting these values will take.
  var byteCount: Int {
    let sortBytesPerValue = 32
    return records.count + table.byteCount * 3 / 2 + count * sortBytesPerValue
  }

  @inline(__always) subscript(handle: Handle) -> (cell: SpelledValue, times: Int) {
    let (spelling, times) = Self.record(handle, in: records.base)
    return (SpelledValue(spelling, nulls: nulls), times)
  }

  @inline(__always) func times(of handle: Handle) -> Int { Self.record(handle, in: records.base).times }

  @inline(__always) func forEachValue(_ body: (Handle, SpelledValue, _ times: Int) -> Void) {
    let nulls = nulls
    forEachSpelling { body($0, SpelledValue($1, nulls: nulls), $2) }
  }

  @inline(__always) func forEachSpelling(_ body: (Handle, Bytes, _ times: Int) throws -> Void) rethrows {
    var start = 0
    while start < records.count {
      let (spelling, times) = Self.record(start / Self.alignment, in: records.base)
      try body(start / Self.alignment, spelling, times)
      start += Self.recordSize(for: spelling)
    }
  }

  @inline(never) private func insert(_ text: Bytes, hash: UInt64, times: Int, at slot: Int) {
    let start = records.count
    let size = Self.recordSize(for: text)
    records.reserve(start &+ size)
    let header = (UInt64(times) &<< Self.lengthBits) | UInt64(text.count)
    UnsafeMutableRawPointer(records.base + start).storeBytes(of: header, as: UInt64.self)
    records.count = start &+ Self.headerSize
    records.append(text)
    records.count = start &+ size
    table.insert(start / Self.alignment, hash: hash, at: slot)
  }
}

extension TextNormalizer {
  /// For a cell's spelling as `SpelledValue` packs it. One with a value and a text stays as it is.
  package func canonical(spelling: Bytes) -> Bytes {
    SpelledValue.hasTwoTexts(spelling) ? spelling : canonical(spelling)
  }
}
