import SheetBase
import SheetTable

/// What a formula reads.
extension Book {
  /// A reference that a formula spells, or else one that it works out.
  package struct Link: Sendable {
    /// Its place in the text of the formula.
    package let bytes: Range<Int>?
    package let area: Area
  }

  /// As it reads in that cell, without the `=`.
  package func text(ofFormulaAt cell: Cell) throws -> String? {
    try formula(at: cell)?.source.text(in: sheet(cell.sheet).owner(of: cell.address))
  }

  /// In the order of its text. A cell that an array formula fills reads just the cell which has that.
  func precedents(of cell: Cell) throws -> [Area] {
    let owner = Cell(sheet: cell.sheet, try sheet(cell.sheet).owner(of: cell.address))
    guard owner == cell else { return [Area(owner)] }
    return try formula(at: cell).map { try precedents(in: $0.term, of: cell) } ?? []
  }

  /// The same, with the places in its text.
  package func links(from cell: Cell) throws -> [Link] {
    guard let text = try text(ofFormulaAt: cell) else { return [] }
    let owner = Cell(sheet: cell.sheet, try sheet(cell.sheet).owner(of: cell.address))
    let spelled = Formula(FormulaText(text.utf8), in: owner.address, definitions: definitions).spelled
    let links = try spelled.flatMap { bytes, term in
      try precedents(in: term, of: owner).map { Link(bytes: bytes, area: $0) }
    }
    return try links
      + precedents(of: owner).filter { area in !links.contains { $0.area == area } }.map { Link(bytes: nil, area: $0) }
  }

  /// None where it is no reference, or one that cannot be worked out.
  func areas(of term: Formula.Term, in cell: Cell) throws -> [Area] {
    do { return try settling { try evaluator.operand(of: term, in: cell, takesArrays: false).areas } } catch is Unknown
    { return [] }
  }

  private func precedents(in whole: Formula.Term, of cell: Cell) throws -> [Area] {
    var found: [Area] = []
    var names: Set<Formula.ScopedName> = []
    var open = [whole]
    while let term = open.popLast() {
      switch term {
      case .cells, .table, .span: found += try areas(of: term, in: cell)
      case .name(let name, let sheet):
        guard names.insert(Formula.ScopedName(name: name, sheet: sheet)).inserted else { break }
        if let meaning = definitions.formula(named: name, in: sheet ?? cell.sheet) {
          open.append(meaning.term)
        } else {
          found += try areas(of: term, in: cell)
        }
      case .call(let function, _) where ["OFFSET", "INDIRECT", "ANCHORARRAY"].contains(function.name):
        found += try areas(of: term, in: cell)
      case .call(let function, let arguments)
      where arguments.count == 3 && ["SUMIF", "AVERAGEIF"].contains(function.name):
        guard let tested = try areas(of: arguments[0], in: cell).first,
          let summed = try areas(of: arguments[2], in: cell).first,
          (tested.rows, tested.columns) != (summed.rows, summed.columns)
        else { break }
        found += [Area(from: summed.first, rows: tested.rows, columns: tested.columns)].compactMap(\.self)
      default: break
      }
      open += term.parts.reversed()
    }
    return found
  }

  /// Of all the formulas in all sheets.
  func dependentsIndex() throws -> DependentsIndex {
    if let knownDependents { return knownDependents }
    var cells: [Cell] = []
    for index in sheets.indices {
      try sheet(index).forEach(in: .all) { column, slot, address in
        if column.formulas[slot] != nil || column.anchors[column.numbers[slot]] != nil {
          cells.append(Cell(sheet: index, address))
        }
      }
    }
    let index = try DependentsIndex(of: cells, in: self)
    knownDependents = index
    return index
  }

  /// The formulas that read a cell, in reading order.
  package func readers(of cell: Cell) throws -> [Cell] { try dependentsIndex().readers(of: cell) }
}
