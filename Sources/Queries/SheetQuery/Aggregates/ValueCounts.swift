import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// A column's `DistinctValues`, which are put aside whenever they outgrow the memory. One thread at a time.
final class ValueCounts: @unchecked Sendable {
  /// The values in parts that each fit in memory, in the order of a type. Equal ones are in one part.
  struct Ranges: Sendable {
    let count: Int
    let read: @Sendable (_ part: Int) throws -> DistinctValues
  }

  /// Cells are counted into these, after which `charge` is called.
  private(set) var held: DistinctValues = DistinctValues()
  /// Records of a spelling and its count. A spelling may have several.
  private var chunks: [SpillStore.Chunk] = []
  private var spilledTotal: Int = 0
  private var charged: Int = 0
  private var failure: (any Error)?
  private let budget: MemoryBudget
  private let store: SpillStore

  /// All those of one job share the two.
  init(budget: MemoryBudget, store: SpillStore) {
    self.budget = budget
    self.store = store
  }

  /// How many cells were counted.
  var total: Int { spilledTotal + held.total }
  var byteCount: Int { chunks.reduce(held.byteCount) { $0 + $1.count } }

  func charge() throws {
    let leastCharge = 4096
    guard held.byteCount > charged + leastCharge else { return }
    try budget.grow(&charged, to: held.byteCount)
    if budget.isShort, charged > MemoryPool.share / 8 { try spill() }
  }

  /// `other` is not used again.
  func add(_ other: ValueCounts) throws {
    if !MemoryPool.hasRoom(for: other.held.byteCount), other.held.byteCount > MemoryPool.share / 8 { try other.spill() }
    chunks += other.chunks
    spilledTotal += other.spilledTotal
    held.add(other.held)
    try charge()
  }

  /// Call it once all is counted.
  func finish() throws {
    if chunks.isEmpty { held = held.canonical() } else { try spill() }
  }

  /// A value may come more than once. Should the temporary file fail, `check` throws.
  @inline(__always) func forEachValue(_ body: (SpelledValue, _ times: Int) -> Void) {
    held.forEachValue { body($1, $2) }
    let nulls = held.nulls
    do {
      for chunk in chunks {
        try store.read(chunk).forEachRecord { body(SpelledValue($0.key, nulls: nulls), Int($0.payload.packed)) }
      }
    } catch {
      failure = error
    }
  }

  func check() throws {
    if let failure { throw failure }
  }

  /// What the values say of their column's type.
  var evidence: TypeEvidence {
    var evidence = TypeEvidence()
    let total = total
    forEachValue { cell, times in
      if !TypeEvidence.isText(words: evidence.words, of: total) { evidence.add(cell, times: times) }
    }
    return evidence
  }

  func ranges(as type: ValueType, _ work: WorkHandle) throws -> Ranges {
    guard !chunks.isEmpty else { return Ranges(count: 1) { [held] _ in held } }
    let nulls = held.nulls
    let pile = RecordPile()
    let (writer, keys) = (RecordPile.Writer(pile), KeyWriter())
    for chunk in chunks {
      try work.check()
      try store.read(chunk).forEachRecord { record in
        let cell = SpelledValue(record.key, nulls: nulls)
        try writer.add { key in
          guard type.kind == .text || !keys.append(cell.value, type: type, isDescending: false, to: key) else { return }
          _ = keys.append(cell.shown, type: .text, isDescending: false, to: key)
        } payload: { bytes in
          bytes.append(record.payload)
          bytes.append(record.key)
        }
      }
    }
    try writer.finish()
    let partitions = try pile.ranges(keepingKeys: false, work)
    return Ranges(count: partitions.count) { part in
      let values = DistinctValues()
      values.nulls = nulls
      try partitions.forEachChunk(in: part) { chunk in
        chunk.forEachRecord { record in
          var spelling = record.payload
          let times = spelling.takeBits(as: Int.self)
          values.add(spelling, times: times)
        }
      }
      return values.canonical()
    }
  }

  private func spill() throws {
    let records = Buffer<UInt8>()
    let chunkSize = SpillStore.chunkSize
    func flush() throws {
      if records.count > 0 { chunks.append(try store.keep(records.contents)) }
      records.count = 0
    }
    try held.forEachSpelling { _, spelling, times in
      records.appendRecord(key: { records.append(spelling) }, payload: { records.append(bitsOf: times) })
      if records.count >= chunkSize { try flush() }
    }
    try flush()
    spilledTotal += held.total
    let empty = DistinctValues()
    empty.nulls = held.nulls
    held = empty
    try budget.grow(&charged, to: 0)
  }
}
