import SheetBase

/// One column of a block, in the form that its reader has it. Text is made from numbers only where it is asked for.
@usableFromInline package final class ColumnVector {
  package enum Encoding {
    /// In `texts`.
    case text
    /// In `integers`, each times ten to the power of `places`. Whole numbers have none.
    case decimals(places: Int)
    /// In `floats`.
    case floats
    /// In `codes`, each the index of an entry.
    case dictionary(TextDictionary)
  }

  package private(set) var encoding: Encoding = .text
  /// Which rows have no value; empty where all have one. A null's text is empty, and its number means nothing.
  package let nulls: Buffer<Bool> = Buffer()
  /// In a typed table, what its values are.
  package var kind: CellForm.Kind = .text
  /// Each row's form, where `kind` and `nulls` do not say it all; else empty. `nulls` must agree.
  package let forms: Buffer<CellForm> = Buffer()
  @usableFromInline package let texts: Buffer<Bytes> = Buffer()
  package let integers: Buffer<Int64> = Buffer()
  /// Whether `integers` are spelled with only the places that each needs.
  package var dropsTrailingZeros: Bool = false
  package let floats: Buffer<Double> = Buffer()
  package let codes: Buffer<UInt32> = Buffer()
  /// For `texts` to point into.
  package let storage: Buffer<UInt8> = Buffer()
  /// Where each text ends in `storage`, with the byte that follows it, until `pointTextsIntoStorage`.
  package let storageEnds: Buffer<UInt32> = Buffer()
  /// Each row's value, where its text does not say all of it, and else nothing. Empty where that is so in no row.
  @usableFromInline package let storedValues: Buffer<Bytes> = Buffer()
  /// What else `texts` and `storedValues` point into, which is kept alive for them.
  package var owners: [AnyObject] = []
  @usableFromInline var hasTexts: Bool = true

  package init() {}

  package func reset(to encoding: Encoding) {
    self.encoding = encoding
    nulls.count = 0
    kind = .text
    forms.count = 0
    texts.count = 0
    integers.count = 0
    dropsTrailingZeros = false
    floats.count = 0
    codes.count = 0
    storage.count = 0
    storageEnds.count = 0
    storedValues.count = 0
    if !owners.isEmpty { owners = [] }
    if case .text = encoding { hasTexts = true } else { hasTexts = false }
  }

  package func isNull(_ row: Int) -> Bool { nulls.count > 0 && nulls[row] }

  package func form(_ row: Int) -> CellForm {
    guard forms.count == 0 else { return forms[row] }
    return CellForm(isNull(row) ? .null : kind)
  }

  /// Each row's text.
  @inlinable package var cells: UnsafeBufferPointer<Bytes> {
    if !hasTexts { spell() }
    return texts.contents
  }

  /// Ends a text that was appended to `storage`.
  package func endText() {
    storage.append(0)
    storageEnds.append(UInt32(truncatingIfNeeded: storage.count))
  }

  /// Call it once `storage` is filled, and so will not move.
  package func pointTextsIntoStorage() {
    texts.reserve(storageEnds.count)
    texts.count = storageEnds.count
    let target = texts.base
    let base = storage.base
    var start = 0
    for (row, end) in storageEnds.contents.enumerated() {
      target[row] = Bytes(start: base + start, count: Int(end) &- 1 &- start)
      start = Int(end)
    }
  }

  /// Gives it `storedValues`, once it is filled. `write` appends a row's, if that has one.
  package func storeValues(_ write: (_ row: Int, Buffer<UInt8>) -> Void) {
    let values = ColumnVector()
    for row in cells.indices {
      write(row, values.storage)
      values.endText()
    }
    values.pointTextsIntoStorage()
    guard values.cells.contains(where: { !$0.isEmpty }) else { return }
    storedValues.append(values.cells)
    owners.append(values)
  }

  /// Keeps only these rows.
  func narrow(to rows: Range<Int>) {
    func narrow<Element>(_ buffer: Buffer<Element>) {
      guard buffer.count > 0 else { return }
      buffer.count = rows.upperBound
      if rows.lowerBound > 0 { buffer.removeFirst(rows.lowerBound) }
    }
    narrow(nulls)
    narrow(forms)
    narrow(texts)
    narrow(storedValues)
    narrow(integers)
    narrow(floats)
    narrow(codes)
  }

  @usableFromInline func spell() {
    hasTexts = true
    switch encoding {
    case .text:
      break
    case .decimals(let places) where dropsTrailingZeros:
      spellEach(of: integers) { storage.append(plainDecimal: $0, places: places) }
    case .decimals(let places):
      spellEach(of: integers) { storage.append(decimal: $0, places: places) }
    case .floats:
      spellEach(of: floats) { storage.append(float: $0) }
    case .dictionary(let dictionary):
      let entries = dictionary.entries
      for row in 0..<codes.count { texts.append(isNull(row) ? .none : entries[Int(codes[row])]) }
    }
  }

  private func spellEach<Value>(of values: Buffer<Value>, _ spell: (Value) -> Void) {
    for row in 0..<values.count {
      if !isNull(row) { spell(values[row]) }
      endText()
    }
    pointTextsIntoStorage()
  }
}

/// The different texts of a column, which many blocks may share. It never changes.
package final class TextDictionary: @unchecked Sendable {
  private let vector: ColumnVector

  /// `vector` holds one text for each entry, and is not used again.
  package init(_ vector: ColumnVector) { self.vector = vector }

  package var entries: UnsafeBufferPointer<Bytes> { vector.texts.contents }
}
