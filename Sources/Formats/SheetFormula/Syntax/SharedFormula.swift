import SheetTable

/// A formula that the file spells once, in the first cell of a block that was filled with it.
package struct SharedFormula: Sendable {
  package let text: FormulaText
  package let origin: Address

  package init(_ text: FormulaText, in origin: Address) {
    self.text = text
    self.origin = origin
  }

  /// As it reads in another cell of the block.
  package func text(in cell: Address) -> String {
    text.shifted(rows: cell.number - origin.number, columns: cell.column.index - origin.column.index).shown
  }
}
