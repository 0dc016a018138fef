import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// For `distinct(x)`: the different values among the filled cells.
final class DistinctCounts: Accumulator {
  /// The joined values and pairs take as much again.
  private static var copies: Int { 2 }

  private let type: ValueType
  private var coder: ColumnCoder?
  /// Of a group and a code.
  private var pairs: WordIndex = WordIndex()
  /// Records of a value's identity and its group, which may repeat.
  private var chunks: [SpillStore.Chunk] = []
  private lazy var store: SpillStore = SpillStore()
  /// Only once it is joined.
  private let counts: Buffer<Int> = Buffer()

  init(type: ValueType) { self.type = type }

  var byteCount: Int { ((coder?.byteCount ?? 0) + pairs.byteCount) * Self.copies }

  func add(_ values: ValueVector, of rows: GroupedBlock) {
    let coder = coder ?? ColumnCoder(values.column)
    self.coder = coder
    coder.code(rows)
    let codes = coder.codes.base
    rows.forEachRow { row, group in
      _ = pairs.number(of: UInt64(first: UInt32(truncatingIfNeeded: group), second: codes[row]))
    }
    // Reading them finds those that do not fit the type.
    if type.kind != .text { _ = values.keys }
  }

  static func joined(_ parts: [Partial<DistinctCounts>], groupCount: Int, _ work: WorkHandle) throws -> DistinctCounts {
    let joined = DistinctCounts(type: parts[0].gathered.type)
    joined.counts.append(0, times: groupCount)
    guard parts.allSatisfy(\.gathered.chunks.isEmpty) else {
      try joined.countSpilled(parts, work)
      return joined
    }
    let identities = ValueIdentities(type: joined.type)
    let pairs = Buffer<UInt64>()
    for part in parts {
      try work.check()
      guard let coder = part.gathered.coder else { continue }
      let numbers = (0..<coder.spellings.count).map { code in
        let cell = coder.cell(code)
        return joined.type.isFilled(cell.value) ? identities.number(of: cell) : nil
      }
      for pair in part.gathered.pairs.words.contents {
        guard let number = numbers[Int(pair.second)] else { continue }
        pairs.append(UInt64(first: part.targets[Int(pair.first)], second: number))
      }
    }
    let order = try RadixSort.order(of: pairs, work)
    var previous: UInt64?
    for position in 0..<order.count {
      let pair = pairs[Int(order[position])]
      if pair != previous { joined.counts[Int(pair.first)] += 1 }
      previous = pair
    }
    return joined
  }

  func spill(isShortOfMemory: Bool) throws {
    if isShortOfMemory, byteCount > MemoryPool.share { try spillAll() }
  }

  private func spillAll() throws {
    guard let coder else { return }
    let identities = ValueIdentities(type: type)
    let records = Buffer<UInt8>()
    let chunkSize = SpillStore.chunkSize
    for (index, pair) in pairs.words.contents.enumerated() {
      let cell = coder.cell(Int(pair.second))
      if type.isFilled(cell.value) {
        records.appendRecord(
          key: { records.append(identities.identity(of: cell)) }, payload: { records.append(bitsOf: pair.first) })
      }
      guard records.count >= chunkSize || index == pairs.count - 1 else { continue }
      chunks.append(try store.keep(records.contents))
      records.count = 0
    }
    self.coder = nil
    pairs = WordIndex()
  }

  /// Equal pairs of a group and a value are dealt to one part.
  private func countSpilled(_ parts: [Partial<DistinctCounts>], _ work: WorkHandle) throws {
    for part in parts { try part.gathered.spillAll() }
    let partitions = Partitions(
      count: Partitions.count(forBytes: parts.flatMap(\.gathered.chunks).reduce(0) { $0 + $1.count }))
    let writer = Partitions.Writer(partitions)
    for part in parts {
      for chunk in part.gathered.chunks {
        try work.check()
        try part.gathered.store.read(chunk).forEachRecord { record in
          let target = part.targets[Int(record.payload.packed)]
          try writer.add(to: partitions.part(forHash: record.key.hash(seed: UInt64(target)))) { bytes in
            bytes.appendRecord {
              bytes.append(bitsOf: target)
              bytes.append(record.key)
            } payload: {
            }
          }
        }
      }
    }
    try writer.finish()
    let counts = Locked(counts)
    try partitions.map(work) { part in
      let seen = TextIndex()
      try partitions.forEachChunk(in: part) { $0.forEachRecord { _ = seen.number(of: $0.key) } }
      counts.with { counts in
        for number in 0..<seen.count { counts[Int(seen[number].packed.second)] += 1 }
      }
    }
  }

  func text(of function: Aggregate.Function, group: Int) -> String { String(counts[group]) }
}
