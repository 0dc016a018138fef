import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// Finds the first rows of each group in one pass. The identities are made on all cores, and numbered in order.
struct GroupCounter: Sendable {
  /// What the rows so far have given.
  private struct Tally: @unchecked Sendable {
    let index: TextIndex = TextIndex()
    /// How many rows each group has kept.
    let counts: Buffer<Int> = Buffer()
    /// Each row's group, by its rank, where the rows have another order than the table's.
    let groups: Buffer<UInt32> = Buffer()
    var progress: RowFilter.Progress = RowFilter.Progress(result: RowFilter.Result())
    var budgetedBytes: Int = 0

    var byteCount: Int { index.byteCount + counts.capacity * 8 + groups.capacity * 4 }
  }

  /// A longer identity is kept as two hashes. With 128 bits, no two rows of any table will have the same.
  private static var longestIdentity: Int { 16 }

  private let first: FirstRows
  private let rows: Relation
  private let keys: [RowIdentities.Key]

  init(_ first: FirstRows, in rows: Relation, types: ColumnTypes) {
    self.first = first
    self.rows = rows
    keys = first.columns.map { RowIdentities.Key($0, type: types[$0]) }
  }

  func run(_ work: WorkHandle, misfits: inout Misfits, early: @Sendable (RowFilter.Result) -> Void) throws
    -> RowFilter.Result
  {
    var scan = Scan(first.table, columns: first.columns, only: rows.kept, work)
    if rows.kept == nil { scan.rows = 0..<(keys.isEmpty ? first.count : rows.order?.count ?? .max) }
    do {
      return try runInMemory(scan, misfits: &misfits, early: early)
    } catch is MemoryBudget.Shortage {
      return try runBySpilling(scan, misfits: &misfits, work)
    }
  }

  /// The rows of one group are dealt to one part, where they are counted in the order of their positions.
  private func runBySpilling(_ scan: Scan, misfits: inout Misfits, _ work: WorkHandle) throws -> RowFilter.Result {
    try first.table.wait(forRows: .max, work)
    let bytesPerRecord = 48
    let partitions = Partitions(count: Partitions.count(forBytes: rows.count * bytesPerRecord))
    let positions = rows.positionsOfRows
    let states = try scan.reduce {
      (
        identities: RowIdentities(keys, needsEveryKey: false), writer: Partitions.Writer(partitions),
        misfits: Misfits(), end: 0
      )
    } visit: { state, block in
      let identities = Self.shortened(state.identities.identities(in: block), of: block, kept: rows.kept)
      state.identities.noteMisfits(in: &state.misfits)
      state.end = max(state.end, block.rows.upperBound)
      var rank = 0
      try block.forEachRow(in: rows.kept) { row in
        let (identity, index) = (identities.cells[rank], block.firstRow + row)
        rank += 1
        try state.writer.add(to: partitions.part(forHash: identity.hash())) { bytes in
          bytes.appendRecord(
            key: { bytes.append(identity) },
            payload: { bytes.append(bitsOf: positions.map { Int($0[index]) } ?? index) })
        }
      }
      withExtendedLifetime(identities) {}
    }
    for state in states {
      try state.writer.finish()
      misfits.add(state.misfits)
    }
    let end = states.map(\.end).max() ?? 0
    let isKept = Buffer<Bool>(repeating: false, count: end)
    try partitions.map(work) { part in
      for position in try firstPositions(in: part, of: partitions) {
        isKept[positions == nil ? position : rows.rowIndex(at: position)] = true
      }
    }
    return RowFilter.Result(kept: RowSet((0..<end).lazy.filter { isKept[$0] }), coveredRows: end)
  }

  private func firstPositions(in part: Int, of partitions: Partitions) throws -> [Int] {
    let index = TextIndex()
    var members: [(position: Int, group: Int)] = []
    try partitions.forEachChunk(in: part) {
      $0.forEachRecord { members.append((Int($0.payload.packed), Int(index.number(of: $0.key)))) }
    }
    var counts = [Int](repeating: 0, count: index.count)
    return members.sorted { $0.position < $1.position }.compactMap { position, group in
      counts[group] += 1
      return counts[group] <= first.count ? position : nil
    }
  }

  private func runInMemory(_ scan: Scan, misfits: inout Misfits, early: @Sendable (RowFilter.Result) -> Void) throws
    -> RowFilter.Result
  {
    let kept = rows.kept
    let tally = Locked(Tally())
    let budget = keys.isEmpty ? MemoryBudget() : .trial()
    let states = try scan.inOrder {
      (identities: RowIdentities(keys, needsEveryKey: false), misfits: Misfits())
    } make: { state, block in
      let identities = state.identities.identities(in: block)
      state.identities.noteMisfits(in: &state.misfits)
      return Self.shortened(identities, of: block, kept: kept)
    } take: { span, identities in
      try tally.with { tally in
        if let identities { add(identities, of: span, to: &tally) }
        tally.progress.result.coveredRows = span.upperBound
        try budget.grow(&tally.budgetedBytes, to: tally.byteCount)
        if tally.progress.takeTurnToShow(after: span, of: rows.table) { early(tally.progress.result) }
      }
    }
    for state in states { misfits.add(state.misfits) }
    let whole = tally.current
    var result = whole.progress.result
    if let order = rows.order { result.kept = firstRows(in: order, by: whole) }
    // No row that comes later can be among the first.
    if keys.isEmpty, result.kept.count == first.count { result.coveredRows = .max }
    return result
  }

  /// Copies of those of the rows that count.
  private static func shortened(_ identities: UnsafeBufferPointer<Bytes>, of block: Block, kept: RowSet?)
    -> ColumnVector
  {
    let copies = ColumnVector()
    block.forEachRow(in: kept) { row in
      let identity = identities[row]
      if identity.count < longestIdentity {
        copies.storage.append(identity)
      } else {
        copies.storage.append(bitsOf: (identity.hash(), identity.hash(seed: .goldenRatio)))
      }
      copies.endText()
    }
    copies.pointTextsIntoStorage()
    return copies
  }

  private func add(_ identities: ColumnVector, of span: Range<Int>, to tally: inout Tally) {
    let count = identities.cells.count
    let groups = Buffer<UInt32>(repeating: 0, count: count)
    withExtendedLifetime(identities) { tally.index.number(identities.cells, marks: groups.base, into: groups.base) }
    let counts = tally.counts
    counts.append(0, times: tally.index.count - counts.count)
    guard rows.order == nil else { return tally.groups.append(groups.contents) }
    var rank = 0
    for row in span where rows.kept?.contains(row) ?? true {
      let group = Int(groups[rank])
      rank += 1
      guard counts[group] < first.count else { continue }
      counts[group] += 1
      tally.progress.result.kept.append(row)
    }
  }

  private func firstRows(in order: Buffer<UInt32>, by tally: Tally) -> RowSet {
    let chosen = Buffer<UInt32>()
    for row in order.contents {
      let group = Int(tally.groups[rows.kept?.rank(Int(row)) ?? Int(row)])
      guard tally.counts[group] < first.count else { continue }
      tally.counts[group] += 1
      chosen.append(row)
    }
    return withExtendedLifetime(chosen) { RowSet(chosen.contents.lazy.map(Int.init)) }
  }
}
