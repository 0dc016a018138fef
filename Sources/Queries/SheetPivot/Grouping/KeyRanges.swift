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
    let writer: RecordPile.Writer
    let keys: KeyWriter = KeyWriter()
    let packer: ValuePacker
    let vectors: [ValueVector]
    /// By key of the rows; nil for one whose values have one spelling in all ranges anyway.
    let spellings: [Respelling.Collector?]
    var misfits: Misfits = Misfits()
  }

  /// Their only keys are those across.
  let totals: [Tally]
  /// Those of the keys of the rows.
  private(set) var misfits: Misfits = Misfits()
  let partitions: Partitions
  /// One for each key of the rows.
  let respellings: [Respelling]

  private let plan: PivotPlan
  private let packing: RowPacking
  /// Whether each record starts with its row's position.
  private let hasPositions: Bool

  init(_ plan: PivotPlan, of source: Relation, types: ColumnTypes, _ work: WorkHandle) throws {
    let columns = Set(plan.keyColumns + plan.figureColumns).sorted()
    let packing = RowPacking(columns: columns, of: types.schema)
    let (kept, positions) = (source.kept, source.positions(for: plan.parts))
    let hasPositions = plan.parts.contains(where: \.function.goesByOrder)
    let keys = plan.rowKeys.map { (place: columns.firstIndex(of: $0.column) ?? 0, type: types[$0.column]) }
    let (pile, budget) = (RecordPile(), MemoryBudget())
    let dealers = try Scan(plan.table, columns: columns, only: kept, work).reduce {
      Dealer(
        totals: try Tally(
          keys: plan.acrossKeys.map(\.column), plan: plan, types: types, positions: positions, budget: budget),
        writer: RecordPile.Writer(pile), packer: ValuePacker(columns: columns),
        vectors: plan.rowKeys.map { ValueVector($0.column, type: types[$0.column]) }.filter { $0.type.kind != .text },
        spellings: plan.rowKeys.map {
          keys.count > 1 && types[$0.column].kind != .text ? Respelling.Collector(of: $0.column) : nil
        })
    } visit: { dealer, block in
      try dealer.totals.add(block, kept: kept)
      for collector in dealer.spellings { collector?.add(block, kept: kept) }
      for vector in dealer.vectors {
        _ = vector.decode(block).keys
        vector.noteMisfits(in: &dealer.misfits) { kept?.contains(block.firstRow + $0) ?? true }
      }
      let (writer, keyWriter) = (dealer.writer, dealer.keys)
      let (cells, nulls) = (dealer.packer.cells(of: block), block.nullSpellings)
      try block.forEachRow(in: kept) { row in
        try writer.add { bytes in
          for index in keys.indices {
            let (text, value) = cells[row, keys[index].place]
            let cell = SpelledValue(value: nulls?.value(of: value) ?? value, shown: text)
            keyWriter.appendGroup(cell, type: keys[index].type, whole: index < keys.count - 1, to: bytes)
          }
        } payload: { bytes in
          if hasPositions {
            bytes.append(bitsOf: positions?[block.firstRow + row] ?? UInt32(truncatingIfNeeded: block.firstRow + row))
          }
          cells.pack(row, into: bytes)
        }
      }
    }
    for dealer in dealers {
      try dealer.writer.finish()
      misfits.add(dealer.misfits)
    }
    totals = dealers.map(\.totals)
    respellings = try keys.indices.map { index in
      let collectors = dealers.compactMap { $0.spellings[index] }
      return try Respelling(collectors, type: keys[index].type, nulls: types.schema.nullSpellings, work)
    }
    partitions = try pile.ranges(keepingKeys: false, work)
    self.plan = plan
    self.packing = packing
    self.hasPositions = hasPositions
  }

  /// The figures of one range.
  func join(_ part: Int, types: ColumnTypes, _ work: WorkHandle) throws -> JoinedTallies {
    let (positions, rows, block) = (Buffer<UInt32>(), Buffer<Bytes>(), Block())
    let tally = try Tally(keys: plan.keyColumns, plan: plan, types: types, positions: positions, budget: MemoryBudget())
    tally.accumulators.expect(currenciesOf: totals.map(\.accumulators))
    block.nullSpellings = types.schema.nullSpellings
    try partitions.forEachChunk(in: part) { chunk in
      (positions.count, rows.count) = (0, 0)
      chunk.forEachRecord { record in
        var row = record.payload
        if hasPositions { positions.append(row.takeBits(as: UInt32.self)) }
        rows.append(row)
      }
      packing.point(block, at: rows)
      try withExtendedLifetime(chunk) { try tally.add(block, kept: nil) }
    }
    let keys = try plan.keyColumns.enumerated().map { index, column in
      try SortedKey(
        KeyValues(key: index, of: [tally], isFinished: true, nulls: types.schema.nullSpellings), type: types[column],
        work)
    }
    return try JoinedTallies([tally], keys: keys, plan: plan, types: types, isWhole: false, work)
  }
}
