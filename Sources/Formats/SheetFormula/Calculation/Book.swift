import SheetBase
import SheetTable
import SheetWork

/// The cells of a workbook, of which each sheet is read when a formula first needs it. One thread at a time.
///
/// Nothing here calls itself. A formula that meets a cell which is not computed yet is given up, and tried again after that.
package final class Book: Cells {
  package typealias Loader = (_ index: Int, StoredSheet, WorkHandle) throws -> Void

  /// Some cells of the area have to be computed first.
  struct Pending: Error {
    let area: Area
  }

  private static let stepsBetweenChecks: Int = 1 << 14

  package let definitions: Definitions
  package var work: WorkHandle

  private(set) lazy var evaluator: Evaluator = Evaluator(self, definitions: definitions)
  private(set) var sheets: [StoredSheet?]
  /// The cells that were read while they waited for their own results.
  var circles: Set<Cell> = []
  /// Whether any was, in this round of an iteration.
  var hasMetCircle: Bool = false
  /// The ranges that spilling formulas have turned out to need, by their cells.
  var outgrown: [Cell: CellRange] = [:]
  /// What the sheets had before the first edit.
  var unedited: [[ColumnValues]]?
  /// The cells that have been typed into.
  var edited: [Cell] = []
  /// Made when it is first asked for.
  var knownDependents: DependentsIndex?

  private let load: Loader
  private let recalculates: Bool
  private let budget: MemoryBudget = MemoryBudget(for: "computing these formulas")
  private var steps: Int = 0

  /// With `recalculates`, no stored result is taken.
  package init(_ definitions: Definitions, recalculates: Bool, work: WorkHandle, load: @escaping Loader) {
    self.definitions = definitions
    self.recalculates = recalculates
    self.work = work
    self.load = load
    sheets = definitions.sheets.map { _ in nil }
  }

  func sheet(_ index: Int) throws -> StoredSheet {
    if let known = sheets[index] { return known }
    let sheet = StoredSheet(definitions: definitions, budget: budget)
    try load(index, sheet, work)
    try sheet.finish()
    if recalculates { sheet.markDirty { column, slot in column.formulas[slot] != nil } }
    sheets[index] = sheet
    return sheet
  }

  /// Whether or not it has been computed.
  func storedValue(at cell: Cell) throws -> FormulaValue {
    try sheet(cell.sheet).place(of: cell.address).map { $0.column.values[$0.slot] } ?? .blank
  }

  package func value(at cell: Cell) throws -> FormulaValue {
    guard let (column, slot) = try sheet(cell.sheet).place(of: cell.address) else { return .blank }
    switch column.states[slot] {
    case .dirty: throw Pending(area: Area(cell))
    case .active: try meetCircle(at: cell)
    case .stored, .computed: break
    }
    let value = column.values[slot]
    if case .error(.unknown) = value { throw cause(in: column, slot: slot, at: cell) }
    return value
  }

  package func usedSize(of area: Area) throws -> (rows: Int, columns: Int) {
    var size = (rows: 0, columns: 0)
    try forEachColumn(of: area) { column, slots, offset in
      size = (max(size.rows, Int(column.numbers[slots.upperBound - 1]) - area.first.number + 1), offset + 1)
    }
    return size
  }

  package func summary(of area: Area) throws -> Summary {
    var summary = Summary()
    try forEachColumn(of: area) { column, slots, _ in summary.add(column.block(of: slots).summary) }
    return summary
  }

  package func candidates(for value: FormulaValue, in area: Area) throws -> [Int32].SubSequence? {
    var found: [Int32].SubSequence? = []
    try forEachColumn(of: area) { column, slots, _ in
      let lists = keys(near: value).compactMap { column.numbers(keyed: $0, among: slots, keying: key) }
      found = lists.count > 1 ? lists.joined().sorted()[...] : lists.first
    }
    return found
  }

  package func formula(at cell: Cell) throws -> Formula? {
    let sheet = try sheet(cell.sheet)
    return sheet.place(of: sheet.owner(of: cell.address)).flatMap { $0.column.formulas[$0.slot] }
  }

  package func hiding(of cell: Cell) throws -> (isHidden: Bool, isFiltered: Bool) {
    let sheet = try sheet(cell.sheet)
    let isHidden = sheet.hiddenRows.holds(cell.number)
    return (isHidden, isHidden && sheet.hasFilter)
  }

  package func spill(from cell: Cell) throws -> Area? {
    guard try value(at: cell).error != .spill, try formula(at: cell) != nil else { return nil }
    return Area(
      sheet: cell.sheet, try outgrown[cell] ?? sheet(cell.sheet).arrays[cell.address]?.range ?? Area(cell).range)
  }

  package func spend(_ steps: Int) throws {
    self.steps += steps
    guard self.steps >= Self.stepsBetweenChecks else { return }
    self.steps = 0
    try work.check()
  }

  /// The same for all that a lookup or a criterion may take as equal.
  private func key(of value: FormulaValue) -> FormulaValue {
    guard let number = value.number ?? value.text.flatMap(definitions.conventions.number(typedAs:)) else {
      return value.folded
    }
    let droppedBits: UInt64 = 0xFF
    return .number(Double(bitPattern: (number.bitPattern &+ droppedBits / 2) & ~droppedBits))
  }

  /// Two numbers that agree may lie on either side of the bound between two keys.
  private func keys(near value: FormulaValue) -> [FormulaValue] {
    guard let number = value.number ?? value.text.flatMap(definitions.conventions.number(typedAs:)) else {
      return [key(of: value)]
    }
    let (below, above) = (key(of: .number(number * (1 - Double.noise))), key(of: .number(number * (1 + Double.noise))))
    return below == above ? [below] : [below, above]
  }

  /// Visits those that have cells in `area`, once all of those are known. The offset is from its first column.
  private func forEachColumn(of area: Area, _ visit: (StoredColumn, _ slots: Range<Int>, _ offset: Int) -> Void) throws
  {
    let columns = try sheet(area.sheet).columns
    for index in Range(area.range.columns).clamped(to: columns.indices) {
      let column = columns[index]
      let slots = column.slots(of: area.range.numbers)
      guard !slots.isEmpty else { continue }
      func cell(_ slot: Int) -> Cell { Cell(sheet: area.sheet, number: Int(column.numbers[slot]), column: index) }
      var slot = column.firstWaiting(from: slots.lowerBound)
      while slot < slots.upperBound {
        guard column.states[slot] == .active else { throw Pending(area: area) }
        try meetCircle(at: cell(slot))
        slot = column.firstWaiting(from: slot + 1)
      }
      if !column.causes.isEmpty, let unknown = column.block(of: slots).firstUnknown {
        throw cause(in: column, slot: unknown, at: cell(unknown))
      }
      visit(column, slots, index - area.first.column)
    }
  }

  /// In an iteration, the cell's last value stands for it.
  private func meetCircle(at cell: Cell) throws {
    circles.insert(cell)
    hasMetCircle = true
    guard definitions.iteration != nil else { throw Unknown("is in a circle of references") }
  }

  private func cause(in column: StoredColumn, slot: Int, at cell: Cell) -> Unknown {
    var cause = column.causes[column.numbers[slot]] ?? Unknown("has no known value")
    cause.origin = cause.origin ?? cell
    return cause
  }
}

extension StoredSheet {
  /// With the cells that those fill.
  func markDirty(where holds: (StoredColumn, _ slot: Int) -> Bool) {
    forEach(in: .all) { column, slot, _ in
      if holds(column, slot) { column.markDirty(slot) }
    }
    for (anchor, array) in arrays where place(of: anchor).map({ $0.column.states[$0.slot] == .dirty }) == true {
      forEach(in: array.range) { column, slot, address in
        if owner(of: address) == anchor { column.markDirty(slot) }
      }
    }
    for column in columns { column.restart() }
  }
}

extension [ClosedRange<Int>] {
  /// They are apart, and in order.
  package func holds(_ number: Int) -> Bool {
    self[ifPresent: indices.firstIndex { self[$0].upperBound >= number }]?.contains(number) ?? false
  }
}
