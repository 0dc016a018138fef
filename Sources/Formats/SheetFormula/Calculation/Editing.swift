import SheetBase
import SheetPlatform
import SheetTable

/// Typing into cells, in memory alone.
extension Book {
  /// What a user means by `B2`, `Rates!B2` or a name, seen from a sheet.
  package func area(named text: String, from sheet: Int) throws -> Area {
    let origin = Cell(sheet: sheet, number: 1, column: 0)
    // On a command line, a sheet's name needs no quotes.
    let mark = text.first == "'" ? nil : text.lastIndex(of: "!")
    let quoted = mark.map { String(text[..<$0]).asSheetName + text[$0...] } ?? text
    let term = Formula(FormulaText(quoted.utf8), in: origin.address, definitions: definitions).term
    let areas = try areas(of: term, in: origin)
    guard areas.count == 1 else {
      let hint = text.nearest(among: definitions.names.map(\.text)).map { "; did you mean \($0.abridged)?" } ?? ""
      if let mark, definitions.sheets(named: String(text[..<mark])) == nil {
        throw Failure("no sheet named '\(String(text[..<mark]).abridged)'")
      }
      throw Failure("'\(text.abridged)' is neither a cell nor the name of one\(hint)")
    }
    return areas[0]
  }

  /// Types each text into its cells, and computes all that rests on them.
  package func apply(_ edits: [(area: Area, text: String)]) throws {
    let mostCells = 10_000
    guard edits.allSatisfy({ $0.area.rows * $0.area.columns <= mostCells }) else {
      throw Failure("at most \(mostCells.grouped) cells can be set at once")
    }
    try calculate(definitions.sheets.indices)
    unedited = sheets.map { $0?.columns.map(ColumnValues.init) ?? [] }
    for (area, text) in edits { edited += try type(text, into: area) }
    // What a formula reads may go by an edited cell, and so the readers are found anew.
    knownDependents = nil
    var changed = Set(edited)
    var sizes: [Cell: CellRange] = [:]
    while true {
      let known = try allSpills()
      for (cell, range) in known where !sizes.isEmpty && sizes[cell] != range {
        try sheet(cell.sheet).forEach(in: range) { changed.insert(Cell(sheet: cell.sheet, $2)) }
      }
      guard !changed.isEmpty else { return }
      sizes = known
      try recalculate(restingOn: changed)
      changed = []
    }
  }

  /// Each with the cells that it fills.
  private func allSpills() throws -> [Cell: CellRange] {
    var spills: [Cell: CellRange] = [:]
    for index in sheets.indices {
      for (anchor, array) in try sheet(index).arrays where array.spills {
        spills[Cell(sheet: index, anchor)] = array.range
      }
    }
    return spills
  }

  private func recalculate(restingOn changed: Set<Cell>) throws {
    var index = try dependentsIndex()
    var open = Array(changed) + index.opaque
    var reached = Set(open)
    while let cell = open.popLast() {
      try spend(1)
      open += index.takeReaders(of: cell).filter { reached.insert($0).inserted }
    }
    for (place, cells) in Dictionary(grouping: reached, by: \.sheet) {
      let sheet = try sheet(place)
      for case (let column, let slot)? in cells.map({ sheet.place(of: $0.address) }) where column.formulas[slot] != nil
      { column.markDirty(slot) }
      sheet.markDirty { _, _ in false }
    }
    evaluator.forget()
    try calculate(definitions.sheets.indices)
  }

  private func type(_ text: String, into area: Area) throws -> [Cell] {
    let sheet = try sheet(area.sheet)
    for index in area.range.columns {
      sheet.column(index).makeRoom(for: Array(area.range.numbers))
      sheet.column(index).restart()
    }
    let formula =
      text.first == "=" && text.count > 1
      ? try sheet.formula(FormulaText(text.utf8.dropFirst()), in: area.first.address) : nil
    if case .unknown(let cause) = formula?.term { throw Failure("the formula \(text.abridged) \(cause)") }
    let typed = text.first == "'" ? .text(String(text.dropFirst())) : FormulaValue(typed: text, definitions.conventions)
    var cells: [Cell] = []
    try sheet.forEach(in: area.range) { column, slot, address in
      let array = sheet.arrays[sheet.owner(of: address)]
      guard array?.range.isSingleCell ?? true else {
        throw Failure("\(address) is part of the array \(array?.range.description ?? ""), which one formula fills")
      }
      sheet.arrays[address] = nil
      column.formulas[slot] = formula
      column.settle(slot, to: formula == nil ? typed : .blank)
      if let formula { sheet.implyArray(of: formula, at: address) }
      cells.append(Cell(sheet: area.sheet, address))
    }
    for column in sheet.columns { column.forget() }
    evaluator.forget()
    return cells
  }
}
