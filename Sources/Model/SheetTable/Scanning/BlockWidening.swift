import SheetBase

/// Giving a filled block more columns.
extension Block {
  /// Has vectors that point into its records stand for them, if that loses nothing of `columns`; nil is all that lie
  /// within `width`, and there must then be no others. Columns can be put among vectors without copying.
  package func preferVectors(for columns: [ColumnID]?, width: Int) {
    guard !hasVectors, !hasStoredValues, columns != nil || widestRecord <= width else { return }
    for column in columns ?? (0..<width).map(ColumnID.init) {
      let vector = spareVectors.popLast() ?? ColumnVector()
      vector.reset(to: .text)
      vector.texts.reserve(count)
      let texts = vector.texts.base
      forEachCell(in: column.index) { texts[$0] = $1 }
      vector.texts.count = count
      vectors += repeatElement(nil, count: column.index + 1 - vectors.count)
      vectors[column.index] = vector
    }
    hasVectors = true
  }

  /// Puts a column before the one at `index`, and pads the rows that are too short for that.
  /// `fill` resets the vector that it is given and fills it, and may read the block to do so.
  package func insertColumn(at index: Int, fill: (ColumnVector) throws -> Void) rethrows {
    let vector = spareVectors.popLast() ?? ColumnVector()
    try fill(vector)
    guard hasVectors else {
      rewriteRecords(inserting: vector, at: index)
      return spareVectors.append(vector)
    }
    vectors += repeatElement(nil, count: max(0, index - vectors.count))
    vectors.insert(vector, at: index)
  }

  /// The same, for a column that no one will read.
  package func insertUnreadColumn(at index: Int) {
    guard hasVectors else { return rewriteRecords(inserting: nil, at: index) }
    if index < vectors.count { vectors.insert(nil, at: index) }
  }

  private func rewriteRecords(inserting vector: ColumnVector?, at index: Int) {
    let wider = Block()
    func append(_ text: Bytes, stored: Bytes) {
      wider.append(field: text)
      if hasStoredValues { wider.append(field: stored.equals(text) ? .none : stored) }
    }
    for row in 0..<count {
      for column in 0..<index { append(cell(row, column), stored: storedValue(row, column)) }
      append(vector?.cells[row] ?? .none, stored: vector?.storedValues.contents[ifPresent: row] ?? .none)
      for column in index..<max(index, width(row)) { append(cell(row, column), stored: storedValue(row, column)) }
      wider.endRow(number: number(row))
    }
    bytes.exchange(with: wider.bytes)
    starts.exchange(with: wider.starts)
    records.exchange(with: wider.records)
    numbers.exchange(with: wider.numbers)
    quoting = nil
    keepsAll = true
    skipped = 0
  }
}
