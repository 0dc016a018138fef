import SheetBase

/// Giving a filled block more columns.
extension Block {
  /// Has vectors that point into its records stand for them, if that loses nothing of `columns`; nil is all that lie
  /// within `width`, and there must then be no others. Columns can be put among vectors without copying.
  package func preferVectors(for columns: [ColumnID]?, width: Int) {
    guard !hasVectors, !hasStoredValues, columns != nil || widestRecord <= width else { return }
    for column in columns ?? (0..<width).map(ColumnID.init) {
      let vector = takeSpareVector()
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
    try replaceColumns(index..<index, byCount: 1, isRead: { _ in true }, fill: { try fill($1) })
  }

  /// The same, for a column that no one will read.
  package func insertUnreadColumn(at index: Int) {
    replaceColumns(index..<index, byCount: 1, isRead: { _ in false }, fill: { _, _ in })
  }

  /// The same, for `count` columns in the place of the `old` ones. They are given by their offsets from the first.
  package func replaceColumns(
    _ old: Range<Int>, byCount count: Int, isRead: (Int) -> Bool, fill: (Int, ColumnVector) throws -> Void
  ) rethrows {
    let new: [ColumnVector?] = try (0..<count).map { offset in
      guard isRead(offset) else { return nil }
      let vector = takeSpareVector()
      try fill(offset, vector)
      return vector
    }
    guard hasVectors else {
      rewriteRecords(replacing: old, by: new)
      spareVectors += new.compactMap(\.self)
      return
    }
    guard old.lowerBound < vectors.count || new.contains(where: { $0 != nil }) else { return }
    vectors += repeatElement(nil, count: max(0, old.upperBound - vectors.count))
    spareVectors += vectors[old].compactMap(\.self)
    vectors.replaceSubrange(old, with: new)
  }

  private func rewriteRecords(replacing old: Range<Int>, by new: [ColumnVector?]) {
    let wider = Block()
    let storesValues = hasStoredValues || new.contains { $0?.storedValues.count ?? 0 > 0 }
    func append(_ cell: BorrowedCell) {
      wider.append(field: cell.text)
      if storesValues { wider.append(field: cell.stored) }
    }
    for row in 0..<count {
      for column in 0..<old.lowerBound { append(borrowedCell(row, column)) }
      for vector in new { append(vector?[row] ?? .null) }
      for column in old.upperBound..<max(old.upperBound, width(row)) { append(borrowedCell(row, column)) }
      wider.endRow(number: number(row))
    }
    replaceRecords(with: wider)
    hasStoredValues = storesValues
  }
}
