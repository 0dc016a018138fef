import SheetBase

/// A formula that the file spells once, in the first cell of a block that was filled with it.
struct SharedFormula: Sendable {
  let text: [UInt8]
  let row: Int
  let column: Int

  /// As it reads in another cell of the block: the references without `$` move along.
  func text(row: Int, column: Int) -> String {
    var result: [UInt8] = []
    for token in FormulaText(text).tokens {
      if let reference = CellReference(token), isReference(reference, at: token.indices) {
        result += reference.shifted(rows: row - self.row, columns: column - self.column).text.utf8
      } else {
        result += token
      }
    }
    return FormulaText(result).shown
  }

  /// `LOG10(` is a function and `Q1!` a sheet, and letters or digits alone refer to nothing outside a range.
  private func isReference(_ reference: CellReference, at range: Range<Int>) -> Bool {
    let before = text[ifPresent: range.lowerBound - 1] ?? 0
    let after = text[ifPresent: range.upperBound] ?? 0
    guard after != "(", after != "!", after != "[" else { return false }
    return reference.isCell || before == ":" || after == ":"
  }
}
