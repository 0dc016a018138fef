import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// Computing the dirty cells of a book, each after those that it reads.
extension Book {
  /// A cell that waits for what is left of an area.
  private struct Frame {
    let cell: Cell?
    var awaited: Area?
  }

  /// Spills that rest on the size of other spills take a pass each.
  private static let mostPasses: Int = 32

  /// Computes all that is missing in these sheets, and what that needs of the others.
  package func calculate(_ indexes: some Sequence<Int>) throws {
    let wanted = Array(indexes)
    for _ in 0..<Self.mostPasses {
      try iterate { for index in wanted { try settle(Area(sheet: index, .all)) } }
      // A cell that was read as empty may lie under a spill of its sheet.
      for (index, sheet) in sheets.enumerated() {
        for (anchor, array) in sheet?.arrays ?? [:] where array.spills { try settle(Area(Cell(sheet: index, anchor))) }
      }
      guard !outgrown.isEmpty else { return }
      for (index, ranges) in Dictionary(grouping: outgrown, by: \.key.sheet) {
        try sheet(index).claim(Dictionary(uniqueKeysWithValues: ranges.map { ($0.key.address, $0.value) }))
      }
      outgrown = [:]
      knownDependents = nil
      startAgain()
    }
    throw Failure("the workbook's arrays keep changing their sizes")
  }

  /// Runs `body` until no cell that it reads is dirty.
  func settling<Result>(_ body: () throws -> Result) throws -> Result {
    while true {
      do { return try body() } catch let pending as Pending { try settle(pending.area) }
    }
  }

  private func startAgain() {
    for case let sheet? in sheets {
      sheet.markDirty { column, slot in column.states[slot] == .computed && column.formulas[slot] != nil }
    }
    evaluator.forget()
  }

  /// Where the workbook asks for it, circles are gone round until their values hold still. Excel stops at the stated
  /// tolerance, but each recalculation takes it further, so the limit is what its author has seen.
  private func iterate(_ round: () throws -> Void) throws {
    hasMetCircle = false
    try round()
    guard let iteration = definitions.iteration else { return }
    for _ in 1..<iteration.rounds where hasMetCircle {
      let met = Array(circles)
      let before = try met.map(storedValue)
      startAgain()
      hasMetCircle = false
      try round()
      let isStill = zip(before, try met.map(storedValue)).allSatisfy { old, new in
        guard let last = old.number, let next = new.number else { return old == new }
        return (next - last).magnitude <= min(iteration.tolerance, next.magnitude * 1e-12)
      }
      if isStill { return }
    }
  }

  private func settle(_ area: Area) throws {
    var stack = [Frame(cell: nil, awaited: area)]
    do {
      while let frame = stack.last {
        if let next = try nextDirty(in: &stack[stack.count - 1].awaited) {
          if stack.count == 1, area.range == .all { reportProgress(at: next) }
          try forEachFilled(by: next) { $0.markActive($1) }
          stack.append(Frame(cell: next))
          continue
        }
        do {
          try frame.cell.map(compute)
          stack.removeLast()
        } catch let pending as Pending {
          stack[stack.count - 1].awaited = pending.area
        }
      }
    } catch {
      // Work that was stopped can be taken up again.
      for case let cell? in stack.map(\.cell) { try forEachFilled(by: cell) { $0.markDirty($1) } }
      throw error
    }
  }

  private func reportProgress(at cell: Cell) {
    guard cell.number % 1024 == 0, let columns = sheets[cell.sheet]?.columns,
      let last = columns[cell.column].numbers.last
    else { return }
    work.report((Double(cell.column) + Double(cell.number) / Double(last)) / Double(columns.count))
  }

  /// The formula of the first dirty cell. It drops from `area` the columns that have none.
  private func nextDirty(in area: inout Area?) throws -> Cell? {
    guard let rest = area else { return nil }
    let sheet = try sheet(rest.sheet)
    for index in Range(rest.range.columns).clamped(to: sheet.columns.indices) {
      let column = sheet.columns[index]
      var slot = column.firstWaiting(from: column.firstSlot(from: rest.range.numbers.lowerBound))
      while slot < column.count, column.numbers[slot] <= rest.range.numbers.upperBound {
        if column.states[slot] == .dirty {
          area?.range.columns = index...rest.range.columns.upperBound
          return Cell(
            sheet: rest.sheet, sheet.owner(of: Address(number: Int(column.numbers[slot]), column: ColumnID(index))))
        }
        slot = column.firstWaiting(from: slot + 1)
      }
    }
    area = nil
    return nil
  }

  /// The cell itself, and the others that its array has.
  private func forEachFilled(by cell: Cell, _ visit: (StoredColumn, _ slot: Int) -> Void) throws {
    let sheet = try sheet(cell.sheet)
    let range = sheet.arrays.isEmpty ? nil : sheet.arrays[cell.address]?.range
    sheet.forEach(in: range ?? Area(cell).range) { column, slot, address in
      if range == nil || sheet.owner(of: address) == cell.address { visit(column, slot) }
    }
  }

  private func compute(_ cell: Cell) throws {
    let sheet = try sheet(cell.sheet)
    guard let (column, slot) = sheet.place(of: cell.address) else { return }
    defer { if hasMetCircle, definitions.iteration != nil { forgetWhatRestsOnGuesses(in: column) } }
    do {
      guard let formula = column.formulas[slot] else { throw Unknown("has a formula that the file lacks") }
      if !sheet.arrays.isEmpty, let array = sheet.arrays[cell.address] {
        return try fill(array, by: formula, from: cell)
      }
      let value = try evaluator.value(of: formula, in: cell).asResult
      try sheet.take(value.text?.utf8.count ?? 0)
      column.settle(slot, to: value)
    } catch let unknown as Unknown {
      let keepsStored = unedited == nil && sheet.doubtful.contains(cell.address)
      try forEachFilled(by: cell) { column, slot in
        if keepsStored {
          column.settle(slot, to: column.values[slot], state: .stored)
        } else {
          column.settle(slot, to: .error(.unknown), cause: unknown)
        }
      }
    }
  }

  private func forgetWhatRestsOnGuesses(in column: StoredColumn) {
    column.forget()
    evaluator.forget()
  }

  private func fill(_ array: ArrayFormula, by formula: Formula, from cell: Cell) throws {
    let sheet = try sheet(cell.sheet)
    let result = try evaluator.matrix(of: evaluator.operand(of: formula.term, in: cell, takesArrays: true))
    var (matrix, range) = (result, array.range)
    if array.spills {
      guard result.count <= Matrix.mostCells else { throw Matrix.tooLarge }
      let wanted = Area(from: cell, rows: result.rows, columns: result.columns)?.range
      if let wanted, isFree(wanted, for: cell.address, in: sheet) {
        range = wanted
        if !array.range.contains(wanted) { outgrown[cell] = wanted }
      } else {
        (matrix, range) = (Matrix(array.isImplied ? result[0] : .error(.spill)), Area(cell).range)
      }
    }
    guard range.numbers.count <= Matrix.mostCells / range.columns.count else { throw Matrix.tooLarge }
    sheet.forEach(in: array.range) { column, slot, address in
      guard sheet.owner(of: address) == cell.address else { return }
      guard range.contains(CellRange(address, address)) else {
        column.anchors[column.numbers[slot]] = nil
        return column.settle(slot, to: .blank)
      }
      column.settle(slot, to: matrix.spread(address.number - cell.number, address.column.index - cell.column).asResult)
    }
    if array.range.contains(range) { sheet.arrays[cell.address]?.range = range }
  }

  private func isFree(_ range: CellRange, for anchor: Address, in sheet: StoredSheet) -> Bool {
    var isFree = true
    sheet.forEach(in: range) { column, slot, address in
      let isEmpty = column.values[slot].isBlank && column.formulas[slot] == nil && sheet.owner(of: address) == address
      isFree = isFree && (isEmpty || sheet.owner(of: address) == anchor)
    }
    return isFree
  }
}
