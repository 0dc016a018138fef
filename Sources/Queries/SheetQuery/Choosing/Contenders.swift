import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

extension Relation {
  /// What sorting and then `keeping` gives. One pass finds the few rows that may be kept, and only those are sorted.
  /// `earlier` is what the same gave before this relation grew.
  package func sorted(by ordering: Ordering, keeping first: FirstRows, earlier: Relation?, _ work: WorkHandle) throws
    -> Relation
  {
    // The pass knows only the table's own order and columns, and not how sections part values that sort alike.
    let hasOtherSections = ordering.keys.contains { $0.isGroup && !first.columns.contains($0.column) }
    guard order == nil, ordering.table === table, !hasOtherSections else {
      let sorted = try sorted(by: ordering, work)
      var result = try sorted.keeping(first, work)
      result.note(sorted.notices)
      return result
    }
    let pool = try withoutRows(droppedBy: earlier, work)
    // Within a group, its own keys are all the same.
    let keys = ordering.keys.filter { !first.columns.contains($0.column) }
    var keyedTypes = types.carried(to: first.table)
    let (found, typeNotices) = try keyedTypes.reading(keys.map(\.column), work) { types, misfits in
      try Contenders.find(among: pool, for: first, keys: keys, types: types, work, misfits: &misfits)
    }
    var result = try keeping(found, types: keyedTypes.carried(to: table)).sorted(by: ordering, work).keeping(
      first, work)
    result.note(typeNotices.isEmpty ? earlier?.notices ?? [] : typeNotices)
    return result
  }
}

/// The rows that one thread has seen and that may be among the first of their groups.
///
/// Its groups go by spelling, and so may be parts of the true ones, which only lets more rows through. Each has a *bar*:
/// the key of its last row that is still in the running. Most rows fail to pass that by their first value's 64 bits.
private final class Contenders {
  private struct Bar: BitwiseCopyable {
    var word: UInt64 = .max
    var key: Bytes = .none
  }

  /// So many are gathered before any are sorted out.
  private static var leastBatch: Int { 4096 }
  /// A key is its group, its values, its row, and last its word, which is there only to be read back.
  private static var groupSize: Int { MemoryLayout<UInt32>.size }
  private static var wordSize: Int { MemoryLayout<UInt64>.size }

  private var misfits: Misfits = Misfits()
  private var coveredRows: Int = 0
  private let limit: Int
  private let keys: [(key: Sorter.Key, type: ValueType)]
  /// For those of `keys` that are no text.
  private let vectors: [ValueVector]
  private let grouper: Grouper
  private let writer: KeyWriter = KeyWriter()
  private let candidate: Buffer<UInt8> = Buffer()
  private let bars: Buffer<Bar> = Buffer()
  /// What the bars' keys point into.
  private var sorted: ByteKeys?
  private let batch: ByteKeys.Batch = ByteKeys.Batch()
  private var count: Int = 0
  private var mostCount: Int = Contenders.leastBatch

  static func find(
    among rows: Relation, for first: FirstRows, keys: [Sorter.Key], types: ColumnTypes, _ work: WorkHandle,
    misfits: inout Misfits
  ) throws -> RowFilter.Result {
    let kept = rows.kept
    let parts = try Scan(first.table, columns: first.columns + keys.map(\.column), only: kept, work).reduce {
      Contenders(first, keys: keys, types: types)
    } visit: { contenders, block in
      contenders.add(block, kept: kept)
      if contenders.count >= contenders.mostCount { _ = try contenders.sortOut(work) }
    }
    for part in parts { misfits.add(part.misfits) }
    let covered = rows.isWhole ? parts.map(\.coveredRows).max() ?? 0 : rows.coveredRows
    return RowFilter.Result(kept: RowSet(try parts.flatMap { try $0.sortOut(work) }), coveredRows: covered)
  }

  private init(_ first: FirstRows, keys: [Sorter.Key], types: ColumnTypes) {
    limit = first.count
    self.keys = keys.map { ($0, types[$0.column]) }
    vectors = self.keys.filter { $0.type.kind != .text }.map { ValueVector($0.key.column, type: $0.type) }
    grouper = Grouper(keys: first.columns)
  }

  private func add(_ block: Block, kept: RowSet?) {
    coveredRows = max(coveredRows, block.rows.upperBound)
    let rows = grouper.group(block, kept: kept)
    bars.append(Bar(), times: rows.groupCount - bars.count)
    for vector in vectors {
      _ = vector.decode(block).keys
      vector.noteMisfits(in: &misfits, counting: rows.counts)
    }
    guard let (key, type) = keys.first, type.kind != .text else {
      return rows.forEachRow { row, group in consider(row, of: block, group: group, word: 0) }
    }
    let values = vectors[0].keys
    let flip: UInt64 = key.isDescending ? .max : 0
    let bars = bars.base
    rows.forEachRow { row, group in
      let word = values[row] == 0 ? .max : values[row] ^ flip
      if _slowPath(word <= bars[group].word) { consider(row, of: block, group: group, word: word) }
    }
  }

  @inline(never) private func consider(_ row: Int, of block: Block, group: Int, word: UInt64) {
    candidate.count = 0
    candidate.append(bitsOf: UInt32(group).bigEndian)
    for (key, type) in keys {
      let value = block.value(row, key.column.index).trimmed
      _ = writer.append(value, type: type, isDescending: key.isDescending, to: candidate)
    }
    candidate.append(bitsOf: (UInt64(block.firstRow + row).bigEndian, word))
    if bars[group].key.isEmpty || candidate.contents.compare(bars[group].key) < 0 { hold(candidate.contents) }
  }

  private func hold(_ key: Bytes) {
    batch.add {
      batch.bytes.append(key)
      return 0
    }
    count += 1
  }

  /// Keeps the first of each group, and raises the bars. Returns their rows.
  private func sortOut(_ work: WorkHandle) throws -> [Int] {
    let store = ByteKeys(budget: MemoryBudget())
    try store.append(batch.take())
    let order = try store.order(work)
    count = 0
    var rows: [Int] = []
    var run = (group: -1, length: 0)
    for position in 0..<order.count {
      let key = store.key(Int(order[position]))
      let group = Int(UInt32(bigEndian: UInt32(key.part(0, Self.groupSize).packed)))
      run = (group, group == run.group ? run.length + 1 : 1)
      guard run.length <= limit else { continue }
      hold(key)
      let tail = key.part(from: key.count - 2 * Self.wordSize)
      rows.append(Int(UInt64(bigEndian: tail.packed)))
      if run.length == limit { bars[group] = Bar(word: tail.part(from: Self.wordSize).packed, key: key) }
    }
    sorted = store
    mostCount = max(Self.leastBatch, 2 * count)
    return rows
  }
}
