import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// The figures of a pivot, from one pass over the rows: for each row and column that meet, and for their totals.
struct Crosstab: Sendable {
  static var mostColumns: Int { 2000 }
  /// Spellings that differ only in their spaces are joined after the pass, so it gives up only well past the limit.
  private static var mostUnjoinedColumns: Int { 16 * mostColumns }

  let plan: PivotPlan
  let rows: PivotAxis
  let columns: PivotAxis
  let countedRows: Int
  /// Those of `plan.table`.
  private(set) var types: ColumnTypes
  private(set) var notices: [Notice]
  /// The pairs of a row and a column that have rows of the source, in order. Each is a group of `cells`.
  private var filledCells: [UInt64] = []
  // Each of these has one element for each figure.
  private var cells: [Figures] = []
  private var rowTotals: [Figures] = []
  private var columnTotals: [Figures] = []
  private var grandTotals: [Figures] = []

  init(_ plan: PivotPlan, of source: Relation, _ work: WorkHandle) throws {
    let kept = source.kept
    var types = source.types.carried(to: plan.table)
    let (tallies, figureNotices) = try plan.accumulating(types: &types, work, accumulators: \Tally.accumulators) {
      try Self.tally(plan, of: source, types: $0, work)
    }
    let (keys, keyNotices) = try Self.sortedKeys(of: plan, in: tallies, isWhole: kept == nil, types: &types, work)
    let groupCount = tallies.map(\.rowCounts.count).reduce(0, +)
    let across = try PivotAxis.make(keys: Array(keys[..<plan.acrossKeys.count]), groupCount: groupCount, work)
    let columnCount = plan.rowKeys.count + across.axis.count * plan.figures.count
    guard columnCount <= Self.mostColumns else { throw Self.tooWide(columnCount.grouped) }
    let down = try PivotAxis.make(keys: Array(keys[plan.acrossKeys.count...]), groupCount: groupCount, work)
    self.plan = plan
    self.types = types
    countedRows = tallies.map { $0.rowCounts.reduce(0, +) }.reduce(0, +)
    rows = down.axis
    columns = across.axis
    notices = (keyNotices + figureNotices).withoutRepeats()
    try join(tallies, rowsOfGroups: down.lines, columnsOfGroups: across.lines, work)
  }

  /// Nil for `row` or `column` asks for the total over all of them. None where the source has no such rows.
  func amounts(ofFigure figure: Int, row: Int?, column: Int?) -> [Amount] {
    locate(figure: figure, row: row, column: column).map {
      $0.figures.amounts(of: plan.figures[figure].function, group: $0.group)
    } ?? []
  }

  /// Nil unless that cell would mix currencies.
  func refusal(ofFigure figure: Int, row: Int, column: Int?) -> Failure? {
    locate(figure: figure, row: row, column: column).flatMap {
      $0.figures.refusal(of: plan.figures[figure], group: $0.group)
    }
  }

  private func locate(figure: Int, row: Int?, column: Int?) -> (figures: Figures, group: Int)? {
    // With no keys across, there is one column, and it is its own total.
    let column = plan.acrossKeys.isEmpty ? nil : column
    switch (row, column) {
    case (nil, nil): return (grandTotals[figure], 0)
    case (let row?, nil): return (rowTotals[figure], row)
    case (nil, let column?): return (columnTotals[figure], column)
    case (let row?, let column?):
      let wanted = UInt64(first: UInt32(row), second: UInt32(column))
      let cell = filledCells.indices.firstIndex { filledCells[$0] >= wanted }
      return filledCells[ifPresent: cell] == wanted ? (cells[figure], cell) : nil
    }
  }

  func type(ofFigure figure: Int) -> ValueType { plan.figures[figure].resultType(types, figures: grandTotals[figure]) }

  /// Of some of its cells and totals, spread over all.
  func sample(ofFigure figure: Int) -> [BigDecimal] {
    let mostSampled = 512
    func amounts(of figures: Figures?, count: Int) -> [Amount] {
      stride(from: 0, to: count, by: count / mostSampled + 1).flatMap {
        figures?.amounts(of: plan.figures[figure].function, group: $0) ?? []
      }
    }
    let all =
      amounts(of: rowTotals[figure], count: rows.count)
      + amounts(of: cells[ifPresent: figure], count: filledCells.count)
    return all.compactMap { BigDecimal(plain: $0.text) }
  }

  /// The keys across come first, so that it soon shows if they make too many columns.
  private static func tally(_ plan: PivotPlan, of source: Relation, types: ColumnTypes, _ work: WorkHandle) throws
    -> [Tally]
  {
    let keys = (plan.acrossKeys + plan.rowKeys).map(\.column)
    let budget = MemoryBudget(for: "this pivot")
    let (kept, positions) = (source.kept, source.positions(for: plan.parts))
    return try Scan(plan.table, columns: keys + plan.figureColumns, only: kept, work).reduce {
      Tally(
        keys: keys,
        accumulators: try Accumulators(for: plan.parts, types: types, positions: positions, budget: budget))
    } visit: { tally, block in
      try tally.add(block, kept: kept)
      let columnCount = tally.grouper.groupCount(byFirst: plan.acrossKeys.count)
      guard columnCount <= mostUnjoinedColumns else { throw tooWide("over \(mostUnjoinedColumns.grouped)") }
    }
  }

  /// Where `isWhole`, the tallies have seen every row, so that a key's values settle its type with no more reading.
  private static func sortedKeys(
    of plan: PivotPlan, in tallies: [Tally], isWhole: Bool, types: inout ColumnTypes, _ work: WorkHandle
  ) throws -> (keys: [SortedKey], notices: [Notice]) {
    let budget = MemoryBudget(for: "this pivot")
    var notices: [Notice] = []
    let keys = try (plan.acrossKeys + plan.rowKeys).map(\.column).enumerated().map { index, column in
      let values = KeyValues(key: index, of: tallies, nulls: plan.table.schema.nullSpellings)
      if isWhole { types.settle(column, by: values.evidence) }
      let reading = try types.reading([column], work) { types, misfits in
        values.noteMisfits(of: column, type: types[column], in: &misfits)
      }
      notices += reading.notices
      return try SortedKey(values, type: types[column], budget: budget, work)
    }
    return (keys, notices)
  }

  private static func tooWide(_ columnCount: String) -> Failure {
    Failure("this pivot would have \(columnCount) columns, and the limit is \(mostColumns.grouped)")
  }

  private mutating func join(
    _ tallies: [Tally], rowsOfGroups: [UInt32], columnsOfGroups: [UInt32], _ work: WorkHandle
  ) throws {
    func figures(for count: Int, by targets: [UInt32]) throws -> [Figures] {
      // The targets are those of one thread after another.
      var rest = targets[...]
      let parts = tallies.map { tally in
        defer { rest = rest.dropFirst(tally.rowCounts.count) }
        return Partial(tally.accumulators, targets: Array(rest.prefix(tally.rowCounts.count)))
      }
      return try plan.figures(of: parts, groupCount: count, types: types, work)
    }
    let hasOneRow = plan.rowKeys.isEmpty
    rowTotals = try figures(for: rows.count, by: rowsOfGroups)
    grandTotals = hasOneRow ? rowTotals : try figures(for: 1, by: rowsOfGroups.map { _ in 0 })
    guard !plan.acrossKeys.isEmpty else { return }
    let pairs = try RankedPairs(firsts: rowsOfGroups, seconds: columnsOfGroups, work)
    filledCells = pairs.distinct
    cells = try figures(for: filledCells.count, by: pairs.ranks)
    columnTotals = hasOneRow ? cells : try figures(for: columns.count, by: columnsOfGroups)
  }
}
