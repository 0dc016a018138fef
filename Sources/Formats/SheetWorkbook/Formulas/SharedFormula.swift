import SheetBase

/// A formula that the file spells once, in the first cell of a block that was filled with it.
struct SharedFormula: Sendable {
  let text: [UInt8]
  let row: Int
  let column: Int

  /// As it reads in another cell of the block: the references without `$` move along.
  func text(row: Int, column: Int) -> String {
    var result: [UInt8] = []
    let formula = FormulaText(text)
    for token in formula.tokens {
      if let reference = formula.reference(in: token) {
        result += reference.shifted(rows: row - self.row, columns: column - self.column).text.utf8
      } else {
        result += token
      }
    }
    return FormulaText(result).shown
  }
}
