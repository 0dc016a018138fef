import SheetBase
import SheetTable

/// Computes what depends on one column alone once for each entry of that column's dictionary, and not for each row.
final class DictionaryWriter {
  private let column: ColumnID
  private var source: TextDictionary?
  /// For each entry of `source`, and last for a null. Nil where the rows have to be gone through after all.
  private var results: (texts: TextDictionary, kind: CellForm.Kind)?

  /// Nil unless `expression` reads just one column.
  init?(_ expression: Expression) {
    let columns = Set(expression.columns)
    guard columns.count == 1, expression.windows.isEmpty, let column = columns.first else { return nil }
    self.column = column
  }

  /// False where `block` has no dictionary to go by. `compute` fills a vector row by row.
  func fill(_ vector: ColumnVector, from block: Block, compute: (ColumnVector, Block, inout Misfits) throws -> Void)
    -> Bool
  {
    guard let operand = block.vector(column.index), operand.storedValues.count == 0, operand.kind != .nested,
      !operand.forms.contents.contains(where: { $0.kind == .nested }),
      case .dictionary(let dictionary) = operand.encoding
    else {
      return false
    }
    if source !== dictionary {
      source = dictionary
      results = results(for: dictionary, nullSpellings: block.nullSpellings, compute)
    }
    guard let results else { return false }
    let texts = results.texts.entries
    let nullCode = UInt32(texts.count - 1)
    vector.reset(to: .dictionary(results.texts))
    vector.kind = results.kind
    vector.codes.append(operand.codes.contents)
    vector.nulls.append(false, times: block.count)
    let codes = vector.codes.base
    let nulls = vector.nulls.base
    for (row, isNull) in operand.nulls.contents.enumerated() where isNull { codes[row] = nullCode }
    for row in 0..<block.count { nulls[row] = texts[Int(codes[row])].isEmpty }
    return true
  }

  /// Misfits are counted by rows, and an entry that fails may be in no row, so either leaves it to the rows.
  private func results(
    for dictionary: TextDictionary, nullSpellings: NullSpellings?,
    _ compute: (ColumnVector, Block, inout Misfits) throws -> Void
  ) -> (texts: TextDictionary, kind: CellForm.Kind)? {
    let entries = Block()
    let operand = entries.makeVector(for: column, encoding: .text)
    operand.texts.append(dictionary.entries)
    operand.texts.append(.none)
    entries.adoptVectors(count: operand.texts.count)
    entries.nullSpellings = nullSpellings
    let computed = ColumnVector()
    var misfits = Misfits()
    guard (try? compute(computed, entries, &misfits)) != nil, misfits.isEmpty, computed.storedValues.count == 0 else {
      return nil
    }
    // A dictionary takes a vector's texts, and numbers are spelled only when those are asked for.
    _ = computed.cells
    return (TextDictionary(computed), computed.kind)
  }
}
