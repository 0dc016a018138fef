import SheetBase
import SheetTable

/// Finds where a workbook's errors arise, and the formulas that look wrong.
package struct Audit {
  package struct Finding: Sendable {
    package let cell: Cell
    /// Else it is about a formula.
    package let isError: Bool
    package let detail: String
  }

  /// The copies of one formula that give one error are one finding.
  private struct Source: Hashable {
    let error: ErrorValue?
    let formula: ObjectIdentifier?
    let typedIn: Cell?
  }

  /// The cells that each further error reaches are counted only where no earlier one has.
  private static let mostErrorsCountedApart: Int = 50

  package let sheets: [String]
  package private(set) var findings: [Finding] = []
  private let book: Book

  /// It leaves the book with every formula computed anew.
  package init(of book: Book, sheets: [Int]) throws {
    self.book = book
    self.sheets = book.definitions.sheets
    try book.calculate(book.sheets.indices)
    try findErrors()
    for sheet in sheets {
      let patterns = try Patterns(of: sheet, in: book)
      try book.sheet(sheet).forEach(in: .all) { column, slot, address in
        try book.spend(1)
        let cell = Cell(sheet: sheet, address)
        let detail = try patterns.doubt(about: cell) ?? (column.states[slot] == .stored ? staleResult(at: cell) : nil)
        if let detail { findings.append(Finding(cell: cell, isError: false, detail: detail)) }
      }
    }
    try findCircles()
    findings.removeAll { !sheets.contains($0.cell.sheet) }
  }

  private mutating func findErrors() throws {
    var errors: [Cell: ErrorValue] = [:]
    for index in book.sheets.indices {
      try book.sheet(index).forEach(in: .all) { column, slot, address in
        if let error = column.values[slot].error, error != .unknown { errors[Cell(sheet: index, address)] = error }
      }
    }
    let cells = errors.keys.sorted()
    var index = try DependentsIndex(of: cells, in: book)
    var walked = index
    let reached = Set(
      cells.flatMap { cell in walked.takeReaders(of: cell).filter { $0 != cell && errors[$0] == errors[cell] } })
    // A chart leaves a gap for `NA()`, which is what that is mostly for.
    let origins = try cells.filter {
      try !reached.contains($0) && !(errors[$0] == .notAvailable && book.formula(at: $0)?.calls.contains("NA") == true)
    }
    let copies = try Dictionary(grouping: origins) { cell in
      let formula = try book.formula(at: cell).map(ObjectIdentifier.init)
      return Source(error: errors[cell], formula: formula, typedIn: formula == nil ? cell : nil)
    }
    for (count, group) in copies.values.sorted(by: { $0[0] < $1[0] }).enumerated() {
      var own = index
      var (open, seen) = (group, Set(group))
      while let cell = open.popLast() { open += own.takeReaders(of: cell).filter { seen.insert($0).inserted } }
      if count >= Self.mostErrorsCountedApart { index = own }
      let formula = try book.text(ofFormulaAt: group[0]).map { " from =\($0.abridged)" } ?? ""
      let others = group.count > 1 ? ", and from \((group.count - 1).counted("more cell")) like it" : ""
      let reach = seen.count > group.count ? "; it reaches \((seen.count - group.count).counted("cell"))" : ""
      findings.append(
        Finding(cell: group[0], isError: true, detail: (errors[group[0]]?.rawValue ?? "") + formula + others + reach))
    }
  }

  /// Each formula is tried on the stored values of the cells that it reads, so that one fault is one finding.
  private func staleResult(at cell: Cell) throws -> String? {
    let sheet = try book.sheet(cell.sheet)
    guard sheet.owner(of: cell.address) == cell.address, let formula = try book.formula(at: cell), !formula.isVolatile
    else { return nil }
    let stored = try book.storedValue(at: cell)
    let takesArrays = sheet.arrays[cell.address] != nil
    guard let value = try? book.evaluator.value(of: formula, in: cell, takesArrays: takesArrays).asResult,
      value.error == nil, stored.error == nil
    else { return nil }
    if let old = stored.number, let new = value.number {
      // A rate is found by trial, and so is all that a circle holds.
      let isInexact = !formula.calls.isDisjoint(with: ["IRR", "XIRR", "RATE"]) || book.definitions.iteration != nil
      guard (old - new).magnitude > (isInexact ? 1e-3 : 1e-7) * max(old.magnitude, new.magnitude, 1) else {
        return nil
      }
    } else if stored == value || formula.calls.contains("TEXT") || (stored.number != nil && value.boolean != nil) {
      // How a format reads depends on its author's language, and some programs store a truth as a number.
      return nil
    }
    let conventions = book.definitions.conventions
    return
      "the file has \(stored.spelled(conventions).abridged), but its formula gives \(value.spelled(conventions).abridged)"
  }

  private mutating func findCircles() throws {
    guard book.definitions.iteration == nil else { return }
    for case let sheet? in book.sheets { sheet.markDirty { column, slot in column.formulas[slot] != nil } }
    book.evaluator.forget()
    book.circles = []
    try book.calculate(book.sheets.indices)
    findings += book.circles.sorted().map {
      Finding(cell: $0, isError: false, detail: "a circle: its formula rests on its own result")
    }
  }
}
