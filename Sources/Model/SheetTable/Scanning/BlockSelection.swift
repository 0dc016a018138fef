import SheetBase

/// Leaving rows and columns out of a filled block, whose cells stay where they are.
extension Block {
  /// Keeps the rows that `isKept` holds for, and gives the first of them the index `firstRow`.
  package func keepRows(from firstRow: Int, where isKept: (_ row: Int) -> Bool) {
    let rows = (0..<count).filter(isKept)
    let records = Buffer<UInt32>(capacity: rows.count)
    for row in rows { records.append(UInt32(record(row))) }
    kept.exchange(with: records)
    keepsAll = false
    skipped = 0
    for case let vector? in vectors { vector.keep(rows) }
    updates = [:]
    self.firstRow = firstRow
    count = rows.count
  }

  /// Keeps `columns`, of which none is repeated, in that order. Nil stands for a column that no one will read.
  package func keepColumns(_ columns: [ColumnID?]) {
    updates = [:]
    guard !hasStoredValues else { return rewriteRecords(keeping: columns) }
    preferVectors(for: columns.compactMap(\.self).sorted(), width: 0)
    var unused = vectors
    vectors = columns.map { column in
      guard let column, column.index < unused.count else { return nil }
      return unused[column.index].take()
    }
    spareVectors += unused.compactMap(\.self)
  }

  private func rewriteRecords(keeping columns: [ColumnID?]) {
    let narrower = Block()
    for row in 0..<count {
      for column in columns {
        let text = column.map { cell(row, $0.index) } ?? .none
        let stored = column.map { storedValue(row, $0.index) } ?? .none
        narrower.append(field: text)
        narrower.append(field: stored.equals(text) ? .none : stored)
      }
      narrower.endRow(number: number(row))
    }
    replaceRecords(with: narrower)
  }
}

extension ColumnVector {
  /// `rows` rise.
  fileprivate func keep(_ rows: [Int]) {
    func compact<Element>(_ buffer: Buffer<Element>) {
      guard buffer.count > 0 else { return }
      for (target, row) in rows.enumerated() { buffer[target] = buffer[row] }
      buffer.count = rows.count
    }
    compact(nulls)
    compact(forms)
    compact(texts)
    compact(storedValues)
    compact(integers)
    compact(floats)
    compact(codes)
  }
}
