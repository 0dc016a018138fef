import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The figures of a pivot. They come from one pass over the rows, unless those make too many groups.
struct Crosstab: Sendable {
  /// What it takes to go on with the rows that the source gains.
  private struct Growth: @unchecked Sendable {
    let tallies: [Tally]
    let types: ColumnTypes
  }

  /// A thread's groups outgrow the cache here, and taking them in ranges is then quicker.
  private static var mostGroupsAtOnce: Int { 1 << 17 }
  /// Fewer are not what the memory is short for.
  private static var fewGroups: Int { 256 }

  let plan: PivotPlan
  let countedRows: Int
  /// Those of `plan.table`.
  private(set) var types: ColumnTypes
  private(set) var notices: [Notice]
  /// It has only the totals where there are `storedRows`.
  let joined: JoinedTallies
  let storedRows: StoredRows?
  /// The next pivot of the same rows takes it over.
  private let growth: Locked<Growth?>

  /// `earlier` is the same pivot of `source` before that grew.
  init(_ plan: PivotPlan, of source: Relation, after earlier: Crosstab?, _ work: WorkHandle) throws {
    do {
      try self.init(atOnce: plan, of: source, after: earlier?.growth.with { $0.take() }, work)
    } catch is MemoryBudget.Shortage {
      self = try Self.inRanges(plan, of: source, work)
    }
  }

  private init(atOnce plan: PivotPlan, of source: Relation, after earlier: Growth?, _ work: WorkHandle) throws {
    var types = source.types.carried(to: plan.table)
    var earlier = earlier
    let (tallies, figureNotices) = try plan.accumulating(types: &types, work, accumulators: \Tally.accumulators) {
      types in
      let begun = earlier.take().flatMap { known in
        plan.figureColumns.allSatisfy { known.types[$0] == types[$0] } ? known.tallies : nil
      }
      return try Self.tally(plan, of: source, types: types, after: begun ?? [], work)
    }
    let (keys, keyNotices) = try Self.sortedKeys(
      plan.keyColumns, in: tallies, isWhole: source.kept == nil, types: &types, work)
    self.plan = plan
    self.types = types
    countedRows = tallies.map { $0.rowCounts.reduce(0, +) }.reduce(0, +)
    notices = (keyNotices + figureNotices).withoutRepeats()
    joined = try JoinedTallies(tallies, keys: keys, plan: plan, types: types, isWhole: true, work)
    storedRows = nil
    // New rows move the old ones' positions in a sort.
    let mayGrow = plan.table.extent.phase != .done && source.order == nil
    growth = Locked(mayGrow ? Growth(tallies: tallies, types: types) : nil)
  }

  /// It goes by the known types of the rows' keys, and starts again if their values turn out to be of others.
  private static func inRanges(_ plan: PivotPlan, of source: Relation, _ work: WorkHandle) throws -> Crosstab {
    let keys = plan.rowKeys.map(\.column)
    var types = source.types.carried(to: plan.table)
    try types.schema.checkUsable(keys)
    while true {
      var misfits = Misfits()
      var crosstab = try Crosstab(inRanges: plan, of: source, types: types, misfitsOfKeys: &misfits, work)
      let assumed = types
      types = crosstab.types
      for (key, evidence) in zip(keys, crosstab.storedRows?.evidenceOfKeys ?? []) where source.kept == nil {
        if let evidence { types.settle(key, by: evidence) } else { try types.settle([key], work) }
      }
      let notices = try types.reading(keys, work) { $1 = misfits }.notices
      // Texts are grouped alike, whatever their types say of numbers and dates.
      guard keys.allSatisfy({ assumed[$0] == types[$0] || [assumed[$0].kind, types[$0].kind] == [.text, .text] })
      else { continue }
      crosstab.types = types
      crosstab.notices = (notices + crosstab.notices).withoutRepeats()
      return crosstab
    }
  }

  private init(
    inRanges plan: PivotPlan, of source: Relation, types known: ColumnTypes, misfitsOfKeys: inout Misfits,
    _ work: WorkHandle
  ) throws {
    var types = known
    var ranges: KeyRanges?
    let (totals, figureNotices) = try plan.accumulating(types: &types, work, accumulators: \Tally.accumulators) {
      types in
      ranges = nil
      ranges = try KeyRanges(plan, of: source, types: types, work)
      return ranges?.totals ?? []
    }
    misfitsOfKeys = ranges?.misfits ?? Misfits()
    let (keys, acrossNotices) = try Self.sortedKeys(
      plan.acrossKeys.map(\.column), in: totals, isWhole: source.kept == nil, types: &types, work)
    self.plan = plan
    self.types = types
    countedRows = totals.map { $0.rowCounts.reduce(0, +) }.reduce(0, +)
    notices = acrossNotices + figureNotices
    joined = try JoinedTallies(totals, keys: keys, plan: plan, types: types, isWhole: true, work)
    storedRows = try ranges.map { [joined, types] in
      try StoredRows(of: $0, plan: plan, columns: joined.columns, types: types, work)
    }
    growth = Locked(nil)
  }

  var rowCount: Int { storedRows?.count ?? joined.rows.count }
  var columns: PivotAxis { joined.columns }

  /// Those that have `row` among them.
  func withLines<Result>(at row: Int, _ body: (any PivotLines) throws -> Result) throws -> Result {
    let lines: any PivotLines = try storedRows?.page(at: row) ?? joined
    defer { withExtendedLifetime(lines) {} }
    return try body(lines)
  }

  func type(ofFigure figure: Int) -> ValueType {
    plan.figures[figure].resultType(types, figures: joined.grandTotals[figure])
  }

  /// Of some of its cells and totals, spread over all.
  func sample(ofFigure figure: Int) throws -> [BigDecimal] {
    let (mostRows, mostCells) = (256, 4096)
    let rows = Array(stride(from: 0, to: rowCount, by: rowCount / mostRows + 1))
    let step = rows.count * columns.count / mostCells + 1
    let amounts = try rows.enumerated().flatMap { turn, row in
      let lines: [Int?] = plan.acrossKeys.isEmpty ? [] : Array(stride(from: turn % step, to: columns.count, by: step))
      return try withLines(at: row) { own in
        ([nil] + lines).flatMap { own.amounts(at: PivotTable.Place(figure: figure, line: $0), row: row) }
      }
    }
    return amounts.compactMap { BigDecimal(plain: $0.text) }
  }

  /// Throws a `Shortage` for too many groups. The tallies that have `begun` go on after their last row.
  private static func tally(
    _ plan: PivotPlan, of source: Relation, types: ColumnTypes, after begun: [Tally], _ work: WorkHandle
  ) throws
    -> [Tally]
  {
    let budget = MemoryBudget()
    let (kept, positions) = (source.kept, source.positions(for: plan.parts))
    var scan = Scan(plan.table, columns: plan.keyColumns + plan.figureColumns, only: kept, work)
    scan.rows = scan.rows.clamped(to: (begun.map(\.endRow).max() ?? 0)..<Int.max)
    // Ranges cannot take in new rows, so a table that goes on growing is spared them while it can be.
    let mostGroups = plan.table.extent.phase == .caughtUp ? Accumulators.mostGroups / Machine.cores : mostGroupsAtOnce
    let idle = Locked(begun)
    let used = try scan.reduce {
      try idle.with { $0.popLast() }
        ?? Tally(keys: plan.keyColumns, plan: plan, types: types, positions: positions, budget: budget)
    } visit: { tally, block in
      try tally.add(block, kept: kept)
      let groupCount = tally.rowCounts.count
      let isTooMany = groupCount > mostGroups || (groupCount > fewGroups && tally.budget.isShort)
      if isTooMany, !plan.rowKeys.isEmpty { throw MemoryBudget.Shortage() }
    }
    return used + idle.current
  }

  /// Where `isWhole`, the tallies have seen every row, so that a key's values settle its type with no more reading.
  private static func sortedKeys(
    _ columns: [ColumnID], in tallies: [Tally], isWhole: Bool, types: inout ColumnTypes, _ work: WorkHandle
  ) throws -> (keys: [SortedKey], notices: [Notice]) {
    var notices: [Notice] = []
    let keys = try columns.enumerated().map { index, column in
      let values = KeyValues(key: index, of: tallies, nulls: types.schema.nullSpellings)
      if isWhole { types.settle(column, by: values.evidence) }
      let reading = try types.reading([column], work) { types, misfits in
        values.noteMisfits(of: column, type: types[column], in: &misfits)
      }
      notices += reading.notices
      return try SortedKey(values, type: types[column], work)
    }
    return (keys, notices)
  }
}
