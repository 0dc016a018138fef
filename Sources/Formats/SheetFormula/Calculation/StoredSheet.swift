import SheetBase
import SheetTable
import SheetWork

/// A formula that fills a range.
package struct ArrayFormula: Sendable {
  package var range: CellRange
  /// Whether the range takes the size of its result.
  package let spills: Bool
  /// Whether the file states it as an ordinary formula, as a script may.
  var isImplied: Bool = false

  package init(_ range: CellRange, spills: Bool) {
    self.range = range
    self.spills = spills
  }
}

/// The cells of one sheet, as its reader hands them over: row by row, and then `finish`.
package final class StoredSheet {
  /// What a file has for a formula's result.
  package enum StoredResult {
    case stored
    case missing
    /// A program that cannot calculate has put 0 there, or else it is the result.
    case doubtful
  }

  /// Only an array can be meant where a formula calls one of these.
  private static let arrayMakers: Set<String> = ["FILTER", "SORT", "SORTBY", "UNIQUE", "SEQUENCE", "ANCHORARRAY"]
  private static let bytesPerTerm: Int = 48

  /// In order.
  package var hiddenRows: [ClosedRange<Int>] = []
  package var hasFilter: Bool = false
  /// A number in the format of a style: as it is shown, and in full with dates in ISO 8601.
  package var spell: (Double, _ style: Int) -> (shown: String, stored: String, isDate: Bool) = { number, _ in
    ("\(number)", "\(number)", false)
  }

  /// By their indexes.
  private(set) var columns: [StoredColumn] = []
  /// By their first cells.
  var arrays: [Address: ArrayFormula] = [:]
  /// Whether some formula has a result that only a calculation can have given, so that its doubtful ones may be true.
  private(set) var hasResults: Bool = false
  private(set) var doubtful: Set<Address> = []

  private let definitions: Definitions
  private let budget: MemoryBudget
  private var unbudgeted: Int = 0
  private let forms: TextIndex = TextIndex()
  private let form: Buffer<UInt8> = Buffer()
  /// By the numbers of their forms.
  private var formulas: [Formula] = []

  init(definitions: Definitions, budget: MemoryBudget) {
    self.definitions = definitions
    self.budget = budget
  }

  /// Copies of one formula are parsed once, and are the same object.
  package func formula(_ text: FormulaText, in origin: Address) throws -> Formula {
    form.count = 0
    text.appendRelativeForm(in: origin, to: form)
    let number = Int(forms.number(of: form.contents))
    if number == formulas.count {
      try take(form.count * Self.bytesPerTerm)
      formulas.append(Formula(text, in: origin, definitions: definitions))
    }
    return formulas[number]
  }

  package func add(
    _ value: FormulaValue, at address: Address, style: Int, formula: Formula?, result: StoredResult = .stored
  )
    throws
  {
    try take(StoredColumn.bytesPerCell + (value.text?.utf8.count ?? 0))
    let column = column(address.column.index)
    guard column.numbers.last ?? 0 < address.number else { return }
    column.append(
      value, number: address.number, style: style, formula: formula, state: result == .stored ? .stored : .dirty)
    guard let formula else { return }
    if result == .stored { hasResults = true }
    if result == .doubtful { doubtful.insert(address) }
    if result != .stored { implyArray(of: formula, at: address) }
  }

  package func add(_ array: ArrayFormula) { arrays[array.range.first] = array }

  func implyArray(of formula: Formula, at address: Address) {
    guard !formula.calls.isEmpty, !formula.calls.isDisjoint(with: Self.arrayMakers), arrays[address] == nil else {
      return
    }
    arrays[address] = ArrayFormula(CellRange(address, address), spills: true)
    arrays[address]?.isImplied = true
  }

  func finish() throws {
    if !hasResults { doubtful = [] }
    arrays = arrays.filter { address, _ in place(of: address).map { $0.column.formulas[$0.slot] != nil } ?? false }
    try claim(arrays.mapValues(\.range))
  }

  /// It is made if need be.
  func column(_ index: Int) -> StoredColumn {
    while columns.count <= index { columns.append(StoredColumn()) }
    return columns[index]
  }

  func place(of address: Address) -> (column: StoredColumn, slot: Int)? {
    guard let column = columns[ifPresent: address.column.index], let slot = column.slot(of: address.number) else {
      return nil
    }
    return (column, slot)
  }

  /// The cell whose formula gives this one its value, which is mostly itself.
  func owner(of address: Address) -> Address {
    columns[ifPresent: address.column.index]?.anchors[Int32(clamping: address.number)] ?? address
  }

  /// Gives array formulas, by their first cells, these ranges to fill. The other cells share the state of the first.
  func claim(_ ranges: [Address: CellRange]) throws {
    var wanted: [Int: [Int]] = [:]
    let fitting = ranges.filter {
      $0.value.numbers.count <= Matrix.mostCells / $0.value.columns.count && !$0.value.isSingleCell
        && CellRange.all.contains($0.value)
    }
    for range in fitting.values {
      try take(range.numbers.count * range.columns.count * StoredColumn.bytesPerCell * 2)
      for index in range.columns { wanted[index, default: []] += range.numbers }
    }
    for (index, numbers) in wanted { column(index).makeRoom(for: numbers) }
    for (anchor, range) in fitting.sorted(by: { ($0.key.number, $0.key.column) < ($1.key.number, $1.key.column) }) {
      let isDirty = place(of: anchor).map { $0.column.states[$0.slot] == .dirty } ?? false
      // Of two that reach for one cell, the first has it.
      var isFree = true
      forEach(in: range) { column, slot, _ in
        isFree = isFree && column.anchors[column.numbers[slot]] ?? anchor == anchor
      }
      guard isFree else { continue }
      arrays[anchor]?.range = range
      forEach(in: range) { column, slot, address in
        guard address != anchor else { return }
        column.anchors[column.numbers[slot]] = anchor
        column.formulas[slot] = nil
        if isDirty { column.markDirty(slot) }
      }
    }
    for column in columns { column.restart() }
  }

  /// Column by column, the cells that it has there.
  func forEach(in range: CellRange, _ visit: (StoredColumn, _ slot: Int, Address) throws -> Void) rethrows {
    for index in Range(range.columns).clamped(to: columns.indices) {
      let column = columns[index]
      for slot in column.slots(of: range.numbers) {
        try visit(column, slot, Address(number: Int(column.numbers[slot]), column: ColumnID(index)))
      }
    }
  }

  func take(_ bytes: Int) throws {
    unbudgeted += bytes
    guard unbudgeted > 1 << 20 else { return }
    try budget.take(unbudgeted)
    unbudgeted = 0
  }
}

extension CellRange {
  /// Any cell that a file may have.
  static var all: CellRange { CellRange(numbers: 1...Int(Int32.max - 1), columns: 0...Limit.columns) }
}
