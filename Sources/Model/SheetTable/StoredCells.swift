import SheetBase
import SheetWork

/// What a sheet stores of its cells that their values do not show.
package struct StoredCells: Sendable {
  /// Of all its rows, and without the leading `=`.
  package var formulas: [Address: String] = [:]
  /// By column index, whether its data rows have numbers, texts or both.
  package var kinds: [Int: Set<CellForm.Kind>] = [:]

  package init() {}
}

/// A table whose cells may be formulas.
package protocol FormulaTable: Table {
  /// Call it once the table has been read.
  func storedCells(_ work: WorkHandle) throws -> StoredCells
}
