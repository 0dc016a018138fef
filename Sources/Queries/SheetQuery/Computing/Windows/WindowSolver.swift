import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// Turns what a pass has found into the values of a window, going through the rows in their order.
struct WindowSolver {
  private static var rowsPerCheck: Int { 1 << 16 }

  let window: WindowCall
  let rows: Relation
  /// Where the argument is in their table.
  let column: ColumnID?
  let pass: WindowPass
  let budget: MemoryBudget
  let work: WorkHandle

  private var held: HeldCells { pass.values }

  func solve() throws -> WindowValues {
    if let function = window.function.figure, let figures = pass.figures {
      let isNumber = !function.picksValue || column.map { rows.types[$0].kind } == .number
      let held = try HeldCells(figures, of: function, groupCount: pass.groupCount, isNumber: isNumber, work) {
        _, amounts in
        throw window.refusal(ofMixing: amounts.map(\.currency))
      }
      return WindowValues(held: held, layout: pass.groups.map(WindowValues.Layout.byGroup) ?? .single(rows.kept))
    }
    try budget.take((pass.rowCount - held.cells.count) * MemoryLayout<HeldCells.Cell>.stride)
    held.cells.append(.empty, times: pass.rowCount - held.cells.count)
    switch window.function {
    case .previous: try shiftValues()
    case .running: try addUpValues()
    case .rank: try rankValues()
    default: try numberRows()
    }
    guard window.function.counts else { return WindowValues(held: held, layout: .byRow) }
    let counts = HeldCells(currency: .none)
    counts.cells.exchange(with: held.cells)
    return WindowValues(held: counts, layout: .byRow)
  }

  private func numberRows() throws {
    let counts = Buffer<UInt32>(repeating: 0, count: pass.groupCount)
    let cells = held.cells
    try forEachRow(in: rows.order) { row, group in
      counts[group] += 1
      cells[row] = HeldCells.Cell(count: counts[group])
    }
  }

  private func shiftValues() throws {
    let latest = Buffer<HeldCells.Cell>(repeating: .empty, count: pass.groupCount)
    let cells = held.cells
    try forEachRow(in: rows.order) { row, group in
      let own = cells[row]
      cells[row] = latest[group]
      latest[group] = own
    }
  }

  /// A row with no value has the sum of those before it.
  private func addUpValues() throws {
    let sums = ExactSums(groupCount: pass.groupCount)
    let currencies = Buffer<Currency>(repeating: .none, count: pass.groupCount)
    let held = held
    let isOfTruths = column.map { rows.types[$0].kind } == .boolean
    try forEachRow(in: rows.order) { row, group in
      let cell = held.cells[row]
      if let (digits, exponent) = cell.short {
        sums.add(digits, exponent: exponent, to: group)
      } else if isOfTruths, let isTrue = Word.truth(held.text(of: cell)) {
        sums.add(isTrue ? 1 : 0, exponent: 0, to: group)
      } else if !cell.isEmpty, let number = ValueType.number.number(held.text(of: cell)) {
        sums.add(number, from: held.text(of: cell), to: group)
      }
      try meetCurrency(of: cell, known: &currencies[group])
      let isPlain = currencies[group].or(held.currency) == held.currency
      if isPlain, let (digits, exponent) = sums.shortSum(of: group),
        let sum = HeldCells.Cell(digits, exponent: exponent)
      {
        held.cells[row] = sum
        return
      }
      let before = held.byteCount
      held.cells[row] = held.cell(Amount(text: sums.plainSum(of: group), currency: currencies[group]))
      try budget.take(held.byteCount - before)
    }
  }

  /// In the order of a descending sort. An empty value has no rank.
  private func rankValues() throws {
    guard let column else { return }
    let kept = rows.kept
    let key = Sorter.Key(column: column, isDescending: true)
    var misfits = Misfits()
    let sorted = try Sorter(table: rows.table, kept: kept, keys: [key], types: rows.types, work: work)
      .sortInMemory(misfits: &misfits, within: MemoryBudget(for: "this rank"))
    let members = Buffer<UInt32>()
    kept?.forEachMember { members.append(UInt32($0)) }
    let isOfNumbers = rows.types[column].kind == .number
    let currencies = Buffer<Currency>(repeating: .none, count: pass.groupCount)
    // For each group: how many values it has had, the rank of the last, and where that is among the sorted keys.
    let states = Buffer<(count: UInt32, rank: UInt32, key: Int)>(repeating: (0, 0, 0), count: pass.groupCount)
    let cells = held.cells
    for position in 0..<sorted.order.count {
      if position.isMultiple(of: Self.rowsPerCheck) { try work.check() }
      let key = Int(sorted.order[position])
      let row = kept == nil ? key : Int(members[key])
      // A followed file may have grown since the pass.
      guard row < pass.rowCount, !cells[row].isEmpty else { continue }
      let group = pass.groups.map { Int($0[row]) } ?? 0
      if isOfNumbers { try meetCurrency(of: cells[row], known: &currencies[group]) }
      let last = states[group]
      let isTie = last.count > 0 && !sorted.keys.precedes(last.key, key)
      states[group] = (last.count + 1, isTie ? last.rank : last.count + 1, key)
      cells[row] = HeldCells.Cell(count: states[group].rank)
    }
  }

  /// Throws where a group has had an amount of another currency.
  @inline(__always) private func meetCurrency(of cell: HeldCells.Cell, known: inout Currency) throws {
    guard !cell.isEmpty else { return }
    let named = cell.short == nil ? ValueType.number.number(held.text(of: cell))?.currency : nil
    let own = (named ?? .none).or(held.currency)
    known = known.or(own)
    guard own.or(known) == known else { throw window.refusal(ofMixing: [known, own]) }
  }

  @inline(__always) private func forEachRow(
    in order: Buffer<UInt32>?, _ body: (_ row: Int, _ group: Int) throws -> Void
  )
    throws
  {
    let kept = order == nil ? rows.kept : nil
    let groups = pass.groups
    for position in 0..<(order?.count ?? pass.rowCount) {
      if position.isMultiple(of: Self.rowsPerCheck) { try work.check() }
      let row = order.map { Int($0[position]) } ?? position
      if row < pass.rowCount, kept?.contains(row) ?? true { try body(row, groups.map { Int($0[row]) } ?? 0) }
    }
  }
}

extension HeldCells {
  /// A cell for each group. `mixed` is told of those that have amounts in several currencies, which are left empty.
  convenience init(
    _ figures: Figures, of function: Aggregate.Function, groupCount: Int, isNumber: Bool, _ work: WorkHandle,
    mixed: (_ group: Int, [Amount]) throws -> Void
  ) throws {
    self.init(currency: figures.unit(ofValuesIn: .none).currency)
    for group in 0..<groupCount {
      try work.check()
      let amounts = figures.amounts(of: function, group: group)
      if amounts.count > 1 { try mixed(group, amounts) }
      cells.append(amounts.count == 1 ? cell(amounts[0], isNumber: isNumber) : .empty)
    }
  }
}
