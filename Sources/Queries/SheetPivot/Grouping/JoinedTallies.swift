import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// Some of a pivot's rows. What it gives lives as long as it does.
protocol PivotLines: Sendable {
  func key(_ key: Int, row: Int) -> SpelledValue
  /// None where the source has no such rows.
  func amounts(at place: PivotTable.Place, row: Int) -> [Amount]
  /// The text of a figure, where it is at hand and names no currency.
  func plainText(inColumn column: Int, row: Int) -> Bytes?
}

/// The figures of some tallies: for each row and column that meet, and for their totals.
struct JoinedTallies: PivotLines {
  let rows: PivotAxis
  let columns: PivotAxis

  private let plan: PivotPlan
  /// The pairs of a row and a column that have rows of the source, in order. Each is a group of `cells`.
  private var filledCells: [UInt64] = []
  // Each of these has one element for each figure.
  private var cells: [Figures] = []
  private var rowTotals: [Figures] = []
  private var columnTotals: [Figures] = []
  private(set) var grandTotals: [Figures] = []

  /// `keys` are those of the tallies, of which the ones across come first. Unless it `isWhole`, it has no totals of rows.
  init(_ tallies: [Tally], keys: [SortedKey], plan: PivotPlan, types: ColumnTypes, isWhole: Bool, _ work: WorkHandle)
    throws
  {
    let groupCount = tallies.map(\.rowCounts.count).reduce(0, +)
    let across = try PivotAxis.make(keys: Array(keys[..<plan.acrossKeys.count]), groupCount: groupCount, work)
    let columnCount = plan.rowKeys.count + across.axis.count * plan.figures.count
    guard columnCount <= PivotPlan.mostColumns else { throw PivotPlan.tooWide(columnCount.grouped) }
    let down = try PivotAxis.make(keys: Array(keys[plan.acrossKeys.count...]), groupCount: groupCount, work)
    self.plan = plan
    rows = down.axis
    columns = across.axis

    func figures(for count: Int, by targets: [UInt32]) throws -> [Figures] {
      // The targets are those of one thread after another.
      var rest = targets[...]
      let parts = tallies.map { tally in
        defer { rest = rest.dropFirst(tally.rowCounts.count) }
        return Partial(tally.accumulators, targets: Array(rest.prefix(tally.rowCounts.count)))
      }
      return try plan.figures(of: parts, groupCount: count, types: types, work)
    }
    let hasOneRow = rows.keys.isEmpty
    rowTotals = try figures(for: rows.count, by: down.lines)
    if isWhole { grandTotals = hasOneRow ? rowTotals : try figures(for: 1, by: down.lines.map { _ in 0 }) }
    guard !plan.acrossKeys.isEmpty else { return }
    let pairs = try RankedPairs(firsts: down.lines, seconds: across.lines, work)
    filledCells = pairs.distinct
    cells = try figures(for: filledCells.count, by: pairs.ranks)
    if isWhole { columnTotals = hasOneRow ? cells : try figures(for: columns.count, by: across.lines) }
  }

  func key(_ key: Int, row: Int) -> SpelledValue { rows.cell(line: row, key: key) }

  func amounts(at place: PivotTable.Place, row: Int) -> [Amount] { amounts(in: locate(place, row: row), at: place) }

  func totals(at place: PivotTable.Place) -> [Amount] { amounts(in: locate(place, row: nil), at: place) }

  func plainText(inColumn column: Int, row: Int) -> Bytes? { nil }

  /// Nil unless that cell would mix currencies.
  func refusal(at place: PivotTable.Place, row: Int) -> Failure? {
    locate(place, row: row).flatMap { $0.figures.refusal(of: plan.figures[place.figure], group: $0.group) }
  }

  /// Nil for `row` asks for the total.
  func locate(_ place: PivotTable.Place, row: Int?) -> (figures: Figures, group: Int)? {
    // With no keys across, there is one column, and it is its own total.
    switch (row, columns.keys.isEmpty ? nil : place.line) {
    case (nil, nil): return (grandTotals[place.figure], 0)
    case (let row?, nil): return (rowTotals[place.figure], row)
    case (nil, let column?): return (columnTotals[place.figure], column)
    case (let row?, let column?):
      let wanted = UInt64(first: UInt32(row), second: UInt32(column))
      let cell = filledCells.indices.firstIndex { filledCells[$0] >= wanted }
      return filledCells[ifPresent: cell] == wanted ? (cells[place.figure], cell) : nil
    }
  }

  private func amounts(in found: (figures: Figures, group: Int)?, at place: PivotTable.Place) -> [Amount] {
    found.map { $0.figures.amounts(of: plan.figures[place.figure].function, group: $0.group) } ?? []
  }
}
