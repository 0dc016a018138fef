import SheetTable

/// The values that formulas read. Each method throws `Unknown` where it meets a cell whose value is not known.
package protocol Cells: AnyObject {
  func value(at cell: Cell) throws -> FormulaValue

  /// How many of the first rows and columns of `area` hold all its values.
  func usedSize(of area: Area) throws -> (rows: Int, columns: Int)

  func summary(of area: Area) throws -> Summary

  /// For an area of one column: the numbers of the rows that may equal `value`, in order. Nil where any may.
  func candidates(for value: FormulaValue, in area: Area) throws -> [Int32].SubSequence?

  func formula(at cell: Cell) throws -> Formula?

  /// Whether its row is hidden, and whether a filter may be what hides it.
  func hiding(of cell: Cell) throws -> (isHidden: Bool, isFiltered: Bool)

  /// The cells that the array formula in `cell` fills.
  func spill(from cell: Cell) throws -> Area?

  /// Is told of the work that is done, in cells, and throws to end it.
  func spend(_ steps: Int) throws
}

/// For cells that are only values.
extension Cells {
  package func summary(of area: Area) throws -> Summary {
    var summary = Summary()
    try matrix(of: area).forEachValue { summary.add($0, times: $1) }
    return summary
  }

  package func candidates(for value: FormulaValue, in area: Area) -> [Int32].SubSequence? { nil }
  package func formula(at cell: Cell) -> Formula? { nil }
  package func hiding(of cell: Cell) -> (isHidden: Bool, isFiltered: Bool) { (false, false) }
  package func spill(from cell: Cell) -> Area? { nil }

  func matrix(of area: Area) throws -> Matrix {
    let used = try usedSize(of: area)
    try spend(used.rows * used.columns)
    let first = area.first
    return try Matrix(rows: area.rows, columns: area.columns, stored: (used.rows + 1, used.columns + 1)) {
      row, column in
      row < used.rows && column < used.columns ? try value(at: first.moved(rows: row, columns: column)) : .blank
    }
  }
}
