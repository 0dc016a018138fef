import SheetBase
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The rows of a pivot's source, dealt into ranges of their keys. Each range is then a small pivot of its own, and
/// theirs follow each other in order. The totals are gathered on the way.
struct KeyRanges: @unchecked Sendable {
  private struct Dealer {
    let totals: Tally
    let writer: RowRanges.Writer
    let vectors: [ValueVector]
    /// By key of the rows; nil for one whose values have one spelling in all ranges anyway.
    let spellings: [Respelling.Collector?]
    var misfits: Misfits = Misfits()
  }

  /// Their only keys are those across.
  let totals: [Tally]
  /// Those of the keys of the rows.
  private(set) var misfits: Misfits = Misfits()
  let rows: RowRanges
  /// One for each key of the rows.
  let respellings: [Respelling]

  private let plan: PivotPlan

  init(_ plan: PivotPlan, of source: Relation, types: ColumnTypes, _ work: WorkHandle) throws {
    let columns = Set(plan.keyColumns + plan.figureColumns).sorted()
    let (kept, positions) = (source.kept, source.positions(for: plan.parts))
    let keys = plan.rowKeys.map(\.column)
    let rows = try RowRanges(
      keys: keys, columns: columns, types: types, kept: kept,
      hasPositions: plan.parts.contains(where: \.function.goesByOrder), positions: positions, work)
    let budget = MemoryBudget()
    let dealers = try Scan(plan.table, columns: columns, only: kept, work).reduce {
      Dealer(
        totals: try Tally(
          keys: plan.acrossKeys.map(\.column), plan: plan, types: types, positions: positions, budget: budget),
        writer: RowRanges.Writer(rows),
        vectors: keys.map { ValueVector($0, type: types[$0]) }.filter { $0.type.kind != .text },
        spellings: keys.map { keys.count > 1 && types[$0].kind != .text ? Respelling.Collector(of: $0) : nil })
    } visit: { dealer, block in
      try dealer.totals.add(block, kept: kept)
      for collector in dealer.spellings { collector?.add(block, kept: kept) }
      for vector in dealer.vectors {
        _ = vector.decode(block).keys
        vector.noteMisfits(in: &dealer.misfits) { kept?.contains(block.firstRow + $0) ?? true }
      }
      try dealer.writer.add(block)
    }
    for dealer in dealers {
      try dealer.writer.finish()
      misfits.add(dealer.misfits)
    }
    totals = dealers.map(\.totals)
    respellings = try keys.indices.map { index in
      let collectors = dealers.compactMap { $0.spellings[index] }
      return try Respelling(collectors, type: types[keys[index]], nulls: types.schema.nullSpellings, work)
    }
    self.rows = rows
    self.plan = plan
  }

  /// The figures of one range.
  func join(_ part: Int, types: ColumnTypes, _ work: WorkHandle) throws -> JoinedTallies {
    let positions = Buffer<UInt32>()
    let tally = try Tally(keys: plan.keyColumns, plan: plan, types: types, positions: positions, budget: MemoryBudget())
    tally.accumulators.expect(currenciesOf: totals.map(\.accumulators))
    try rows.forEachBlock(in: part, nulls: types.schema.nullSpellings, positions: positions) {
      try tally.add($0, kept: nil)
    }
    let keys = try plan.keyColumns.enumerated().map { index, column in
      try SortedKey(
        KeyValues(key: index, of: [tally], isFinished: true, nulls: types.schema.nullSpellings), type: types[column],
        work)
    }
    return try JoinedTallies([tally], keys: keys, plan: plan, types: types, isWhole: false, work)
  }
}
