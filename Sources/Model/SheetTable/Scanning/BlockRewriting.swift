import SheetBase

/// Giving some cells of a filled block another text.
extension Block {
  /// Appends a cell's new text to the buffer and returns true, or leaves the cell as it is.
  typealias Rewrite = (_ column: Int, _ value: Bytes, _ text: Buffer<UInt8>) -> Bool

  /// A rewritten cell is text, and has no stored value.
  func rewriteCells(in columns: [ColumnID], by rewrite: Rewrite) {
    guard hasVectors else { return rewriteRecords(in: columns, by: rewrite) }
    for column in columns { rewriteVector(column.index, by: rewrite) }
  }

  private func rewriteVector(_ column: Int, by rewrite: Rewrite) {
    guard let old = vector(column) else { return }
    let new = spareVectors.popLast() ?? ColumnVector()
    new.reset(to: .text)
    new.nulls.append(old.nulls.contents)
    for row in 0..<count {
      let isRewritten = rewrite(column, value(row, column), new.storage)
      if !isRewritten { new.storage.append(cell(row, column)) }
      new.endText()
      new.forms.append(isRewritten ? CellForm(.text) : old.form(row))
    }
    new.pointTextsIntoStorage()
    vectors[column] = new
    spareVectors.append(old)
  }

  private func rewriteRecords(in columns: [ColumnID], by rewrite: Rewrite) {
    var isListed = [Bool](repeating: false, count: (columns.max()?.index ?? 0) + 1)
    for column in columns { isListed[column.index] = true }
    let new = Block()
    for row in 0..<count {
      for column in 0..<width(row) {
        let isRewritten = column < isListed.count && isListed[column] && rewrite(column, value(row, column), new.bytes)
        let text = cell(row, column)
        new.append(field: isRewritten ? .none : text)
        guard hasStoredValues else { continue }
        let stored = storedValue(row, column)
        new.append(field: isRewritten || stored.equals(text) ? .none : stored)
      }
      new.endRow(number: number(row))
    }
    bytes.exchange(with: new.bytes)
    starts.exchange(with: new.starts)
    records.exchange(with: new.records)
    numbers.exchange(with: new.numbers)
    quoting = nil
    keepsAll = true
    skipped = 0
  }
}
