import SheetBase

/// All that a block knows of one cell. It lives only as long as what it was taken from.
package struct BorrowedCell {
  package static var null: BorrowedCell { BorrowedCell(.none, form: CellForm(.null)) }

  package var text: Bytes
  /// Its value where the text does not say all of it, and else nothing.
  package var stored: Bytes
  package var form: CellForm

  package init(_ text: Bytes, stored: Bytes = .none, form: CellForm) {
    self.text = text
    self.stored = stored
    self.form = form
  }

  package var value: Bytes { stored.isEmpty ? text : stored }
}

extension Block {
  package func borrowedCell(_ row: Int, _ column: Int) -> BorrowedCell {
    let text = cell(row, column)
    var borrowed = BorrowedCell(text, form: hasVectors ? form(row, column) : CellForm(text.isEmpty ? .null : .text))
    guard mayStoreValues(in: column) else { return borrowed }
    let stored = storedValue(row, column)
    if !stored.equals(text) { borrowed.stored = stored }
    return borrowed
  }
}

/// Fills a vector with copies of cells, wherever they come from.
package struct CellAppender {
  private let vector: ColumnVector
  private let keepsForms: Bool
  /// Made for the first cell that has a stored value.
  private var values: ColumnVector?

  /// Only a typed table `keepsForms`.
  package init(filling vector: ColumnVector, keepsForms: Bool) {
    self.vector = vector
    self.keepsForms = keepsForms
    vector.reset(to: .text)
  }

  package mutating func append(_ cell: BorrowedCell) {
    if values == nil, !cell.stored.isEmpty {
      values = ColumnVector()
      for _ in 0..<vector.storageEnds.count { values?.endText() }
    }
    vector.storage.append(cell.text)
    vector.endText()
    values?.storage.append(cell.stored)
    values?.endText()
    guard keepsForms else { return }
    vector.forms.append(cell.form)
    vector.nulls.append(!cell.form.hasValue)
  }

  package func finish() {
    vector.pointTextsIntoStorage()
    guard let values else { return }
    values.pointTextsIntoStorage()
    vector.storedValues.append(values.cells)
    vector.owners.append(values)
  }
}

extension ColumnVector {
  /// A cell of a vector that is filled.
  package subscript(row: Int) -> BorrowedCell {
    BorrowedCell(cells[row], stored: storedValues.contents[ifPresent: row] ?? .none, form: form(row))
  }

  /// Takes a column's cells in `rows`, which may repeat. They are not copied, so `block` has to outlive them.
  package func gather(column: Int, of block: Block, rows: UnsafeBufferPointer<UInt32>) {
    func gather<Element>(_ source: UnsafeBufferPointer<Element>, into buffer: Buffer<Element>) {
      guard !source.isEmpty else { return }
      let target = buffer.resize(to: rows.count)
      for (index, row) in rows.enumerated() { target[index] = source[Int(row)] }
    }
    guard let source = block.vector(column) else {
      reset(to: .text)
      let space = Buffer<Bytes>()
      withExtendedLifetime(space) { gather(block.cells(in: column, usesValues: false, space: space), into: texts) }
      if block.hasVectors { forms.append(CellForm(.absent, depth: 0), times: rows.count) }
      if block.hasVectors { nulls.append(true, times: rows.count) }
      guard block.mayStoreValues(in: column) else { return }
      for row in rows { storedValues.append(block.borrowedCell(Int(row), column).stored) }
      return
    }
    reset(to: source.encoding)
    kind = source.kind
    dropsTrailingZeros = source.dropsTrailingZeros
    hasTexts = source.hasTexts
    gather(source.nulls.contents, into: nulls)
    gather(source.forms.contents, into: forms)
    gather(source.texts.contents, into: texts)
    gather(source.storedValues.contents, into: storedValues)
    gather(source.integers.contents, into: integers)
    gather(source.floats.contents, into: floats)
    gather(source.codes.contents, into: codes)
  }
}
