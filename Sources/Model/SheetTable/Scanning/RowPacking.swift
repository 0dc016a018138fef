import SheetBase

/// Rows as plain bytes, so that they outlive their blocks and can make up others in any order.
///
/// A packed row is its number and then its cells. Each has its text, and its stored value or its form if the table
/// has those.
package struct RowPacking: Sendable {
  /// In order. Nil for as many as each row has.
  private let columns: [ColumnID]?
  private let hasStoredValues: Bool
  private let hasForms: Bool

  package init(columns: [ColumnID]?, of schema: Schema) {
    hasStoredValues = schema.traits.hasStoredValues
    hasForms = schema.traits.isTyped && !hasStoredValues
    self.columns = columns ?? (hasForms ? schema.columnIDs : nil)
  }

  package func pack(_ row: Int, of block: Block, into output: Buffer<UInt8>) {
    func pack(_ column: Int) {
      let text = block.cell(row, column)
      output.appendCounted(text)
      if hasStoredValues { output.appendCounted(block.storedValue(row, column)) }
      guard hasForms else { return }
      output.appendBits(of: block.hasVectors ? block.form(row, column) : CellForm(text.isEmpty ? .null : .text))
    }
    output.appendBits(of: block.number(row))
    guard let columns else { return (0..<block.width(row)).forEach(pack) }
    for column in columns { pack(column.index) }
  }

  package func unpack(_ rows: [Bytes], into block: Block) {
    block.reset()
    block.hasStoredValues = hasStoredValues
    if hasForms, let columns { return unpack(rows, asVectorsOf: columns, into: block) }
    for var rest in rows {
      let number = rest.takeBits(as: Int.self)
      var width = 0
      var cellCount = 0
      while !rest.isEmpty {
        let column = columns?[cellCount].index ?? cellCount
        for _ in width..<column { append(.none, stored: .none, to: block) }
        let text = rest.takeCounted()
        append(text, stored: hasStoredValues ? rest.takeCounted() : .none, to: block)
        width = column + 1
        cellCount += 1
      }
      block.endRow(number: number)
    }
  }

  private func append(_ text: Bytes, stored: Bytes, to block: Block) {
    block.append(field: text)
    if hasStoredValues { block.append(field: stored.equals(text) ? .none : stored) }
  }

  private func unpack(_ rows: [Bytes], asVectorsOf columns: [ColumnID], into block: Block) {
    let vectors = columns.map { block.makeVector(for: $0, encoding: .text) }
    for var rest in rows {
      block.numbers.append(rest.takeBits(as: Int.self))
      for vector in vectors {
        vector.storage.append(rest.takeCounted())
        vector.endText()
        let form = rest.takeBits(as: CellForm.self)
        vector.forms.append(form)
        vector.nulls.append(!form.hasValue)
      }
    }
    for vector in vectors { vector.pointTextsIntoStorage() }
    block.adoptVectors(count: rows.count)
  }
}

extension Buffer<UInt8> {
  fileprivate func appendBits(of value: some BitwiseCopyable) {
    withUnsafeBytes(of: value) { append($0.assumingMemoryBound(to: UInt8.self)) }
  }

  fileprivate func appendCounted(_ text: Bytes) {
    appendBits(of: UInt32(text.count))
    append(text)
  }
}

extension Bytes {
  fileprivate mutating func takeBits<Value: BitwiseCopyable>(as type: Value.Type) -> Value {
    UnsafeRawBufferPointer(take(first: MemoryLayout<Value>.size)).loadUnaligned(as: type)
  }

  fileprivate mutating func takeCounted() -> Bytes {
    let length = takeBits(as: UInt32.self)
    return take(first: Int(length))
  }

  private mutating func take(first length: Int) -> Bytes {
    defer { self = part(length, count) }
    return part(0, length)
  }
}
