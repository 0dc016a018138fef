import SheetBase

/// Rows as plain bytes, so that they outlive their blocks and can make up others in any order.
///
/// A packed row is its number and then its cells. Each has its text, its stored value if that says more, and in a
/// typed table its form.
package struct RowPacking: Sendable {
  /// In order. Nil for as many as each row has.
  private let columns: [ColumnID]?
  private let hasStoredValues: Bool
  private let hasForms: Bool

  package init(columns: [ColumnID]?, of schema: Schema) {
    hasStoredValues = schema.traits.hasStoredValues
    hasForms = schema.traits.isTyped
    self.columns = columns ?? (hasForms ? schema.columnIDs : nil)
  }

  package func pack(_ row: Int, of block: Block, into output: Buffer<UInt8>) {
    func pack(_ column: Int) {
      let text = block.cell(row, column)
      let stored = block.storedValue(row, column)
      output.append(text: text, stored: stored.equals(text) ? .none : stored)
      guard hasForms else { return }
      output.append(bitsOf: block.hasVectors ? block.form(row, column) : CellForm(text.isEmpty ? .null : .text))
    }
    output.append(bitsOf: block.number(row))
    guard let columns else { return (0..<block.width(row)).forEach(pack) }
    for column in columns { pack(column.index) }
  }

  /// Makes a block of the rows that a `ValuePacker` has packed, without copying them.
  /// With `positions` to fill, each row follows its own.
  package func point(_ block: Block, at packed: Bytes, positions: Buffer<UInt32>?) {
    block.reset()
    positions?.count = 0
    let vectors = (columns ?? []).map { block.makeVector(for: $0, encoding: .text) }
    let mostRows = packed.count / max(1, vectors.count * MemoryLayout<UInt32>.size)
    let targets = vectors.map { (texts: $0.texts.resize(to: mostRows), values: $0.storedValues.resize(to: mostRows)) }
    var (rest, count, hasValues) = (packed, 0, false)
    while !rest.isEmpty {
      positions?.append(rest.takeBits(as: UInt32.self))
      for target in targets {
        (target.texts[count], target.values[count]) = rest.takeCell()
        hasValues = hasValues || !target.values[count].isEmpty
      }
      count &+= 1
    }
    for vector in vectors {
      (vector.texts.count, vector.storedValues.count) = (count, count)
      if !hasValues || vector.storedValues.contents.allSatisfy(\.isEmpty) { vector.storedValues.count = 0 }
    }
    block.adoptVectors(count: count)
  }

  package func unpack(_ rows: [Bytes], into block: Block) {
    block.reset()
    if hasForms, let columns { return unpack(rows, asVectorsOf: columns, into: block) }
    block.hasStoredValues = hasStoredValues || rows.contains(where: Self.hasStoredValue)
    for var rest in rows {
      let number = rest.takeBits(as: Int.self)
      var width = 0
      var cellCount = 0
      while !rest.isEmpty {
        let column = columns?[cellCount].index ?? cellCount
        for _ in width..<column { append(.none, stored: .none, to: block) }
        let (text, stored) = rest.takeCell()
        append(text, stored: stored, to: block)
        width = column + 1
        cellCount += 1
      }
      block.endRow(number: number)
    }
  }

  private func append(_ text: Bytes, stored: Bytes, to block: Block) {
    block.append(field: text)
    if block.hasStoredValues { block.append(field: stored) }
  }

  /// For a row without forms.
  private static func hasStoredValue(_ row: Bytes) -> Bool {
    var rest = row
    _ = rest.takeBits(as: Int.self)
    while !rest.isEmpty {
      if !rest.takeCell().stored.isEmpty { return true }
    }
    return false
  }

  private func unpack(_ rows: [Bytes], asVectorsOf columns: [ColumnID], into block: Block) {
    let vectors = columns.map { block.makeVector(for: $0, encoding: .text) }
    var storedValues = [[Int: Bytes]](repeating: [:], count: vectors.count)
    for (row, var rest) in rows.enumerated() {
      block.numbers.append(rest.takeBits(as: Int.self))
      for (place, vector) in vectors.enumerated() {
        let (text, stored) = rest.takeCell()
        if !stored.isEmpty { storedValues[place][row] = stored }
        vector.storage.append(text)
        vector.endText()
        let form = rest.takeBits(as: CellForm.self)
        vector.forms.append(form)
        vector.nulls.append(!form.hasValue)
      }
    }
    for (vector, stored) in zip(vectors, storedValues) {
      vector.pointTextsIntoStorage()
      if !stored.isEmpty { vector.storeValues { row, value in value.append(stored[row] ?? .none) } }
    }
    block.adoptVectors(count: rows.count)
  }
}

extension Buffer<UInt8> {
  /// Few cells have a stored value, so the lowest bit of the text's length says whether one follows.
  @inlinable @inline(__always) func append(text: Bytes, stored: Bytes) {
    append(bitsOf: UInt32(truncatingIfNeeded: text.count) &<< 1 | (stored.isEmpty ? 0 : 1))
    append(inBuffer: text)
    guard !stored.isEmpty else { return }
    append(bitsOf: UInt32(stored.count))
    append(stored)
  }
}

extension Bytes {
  @inlinable @inline(__always) package mutating func takeBits<Value: BitwiseCopyable>(as type: Value.Type) -> Value {
    UnsafeRawBufferPointer(take(first: MemoryLayout<Value>.size)).loadUnaligned(as: type)
  }

  @inline(__always) fileprivate mutating func takeCell() -> (text: Bytes, stored: Bytes) {
    let head = takeBits(as: UInt32.self)
    let text = take(first: Int(head >> 1))
    guard head & 1 == 1 else { return (text, .none) }
    let storedLength = takeBits(as: UInt32.self)
    return (text, take(first: Int(storedLength)))
  }

  @inlinable @inline(__always) mutating func take(first length: Int) -> Bytes {
    defer { self = part(length, count) }
    return part(0, length)
  }
}
