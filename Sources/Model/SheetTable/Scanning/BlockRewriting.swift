import SheetBase

/// Giving some cells of a filled block another text.
extension Block {
  /// Appends a cell's new text to the buffer and returns true, or leaves the cell as it is.
  package typealias Rewrite = (_ column: Int, _ value: Bytes, _ text: Buffer<UInt8>) -> Bool

  /// A rewritten cell is text, or null if it is given none. With `keepsValues` it stores the value that it had, and else it has none.
  package func rewriteCells(in columns: [ColumnID], keepsValues: Bool = false, by rewrite: Rewrite) {
    guard hasVectors else { return rewriteRecords(in: columns, keepsValues: keepsValues, by: rewrite) }
    for column in columns { rewriteVector(column.index, keepsValues: keepsValues, by: rewrite) }
  }

  private func rewriteVector(_ column: Int, keepsValues: Bool, by rewrite: Rewrite) {
    guard let old = vector(column) else { return }
    let new = takeSpareVector()
    new.reset(to: .text)
    var wasRewritten: [Bool] = []
    for row in 0..<count {
      let start = new.storage.count
      let isTaken = rewrite(column, value(row, column), new.storage)
      let hasText = new.storage.count > start
      let isRewritten = isTaken && (hasText || !cell(row, column).isEmpty)
      wasRewritten.append(isRewritten)
      if !isRewritten { new.storage.append(cell(row, column)) }
      let form = isRewritten ? CellForm(hasText ? .text : .null) : old.form(row)
      new.endText()
      new.nulls.append(isRewritten ? !form.hasValue : old.isNull(row))
      new.forms.append(form)
    }
    new.pointTextsIntoStorage()
    if keepsValues || old.storedValues.count > 0 {
      new.storeValues { row, stored in if keepsValues || !wasRewritten[row] { stored.append(storedValue(row, column)) }
      }
    }
    vectors[column] = new
    spareVectors.append(old)
  }

  private func rewriteRecords(in columns: [ColumnID], keepsValues: Bool, by rewrite: Rewrite) {
    var isListed = [Bool](repeating: false, count: (columns.max()?.index ?? 0) + 1)
    for column in columns { isListed[column.index] = true }
    let new = Block()
    for row in 0..<count {
      for column in 0..<width(row) {
        let isRewritten = column < isListed.count && isListed[column] && rewrite(column, value(row, column), new.bytes)
        let text = cell(row, column)
        new.append(field: isRewritten ? .none : text)
        guard hasStoredValues || keepsValues else { continue }
        let stored = storedValue(row, column)
        let isStored = isRewritten ? keepsValues : !stored.equals(text)
        new.append(field: isStored ? stored : .none)
      }
      new.endRow(number: number(row))
    }
    replaceRecords(with: new)
    hasStoredValues = hasStoredValues || keepsValues
  }

  /// `new` was filled row by row, and is left with the old ones.
  func replaceRecords(with new: Block) {
    bytes.exchange(with: new.bytes)
    starts.exchange(with: new.starts)
    records.exchange(with: new.records)
    numbers.exchange(with: new.numbers)
    quoting = nil
    keepsAll = true
    skipped = 0
  }

  func takeSpareVector() -> ColumnVector { spareVectors.popLast() ?? ColumnVector() }
}
