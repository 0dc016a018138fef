import SheetBase
import SheetColumns
import SheetPlatform
import SheetTable
import SheetText

/// Fills a block's vector with one column of a batch.
struct ArrowCells {
  /// Runs, views and dictionaries let a few bytes stand for any amount of text.
  private static let mostText: Int = 1 << 30
  /// With more places, not even the digit before the point fits in 64 bits.
  private static let mostPlaces: Int = 18

  /// The objects around the column, from the outermost.
  let enclosing: [ArrayValues]
  let values: ArrayValues

  func fill(_ vector: ColumnVector) throws {
    let type = values.array.layout?.storedType
    let isInNullObject = enclosing.contains { $0.hasNulls }
    guard !isInNullObject, fillDirectly(vector, type: type) else { return try spellEach(into: vector) }
    vector.kind = type?.cellKind ?? .text
    if values.hasNulls { for row in values.rows { vector.nulls.append(values.isNull(row)) } }
  }

  /// Without spelling anything. False where the values do not allow it.
  private func fillDirectly(_ vector: ColumnVector, type: StoredType?) -> Bool {
    switch type {
    case .double:
      vector.reset(to: .floats)
      for row in values.rows { vector.floats.append(values.bytes(at: row).load() as Double) }
    case .signed:
      vector.reset(to: .decimals(places: 0))
      for row in values.rows { vector.integers.append(Int64(values.bytes(at: row).signed)) }
    case .wideDecimal(let places)
    where (0...Self.mostPlaces).contains(places) && values.bytes(at: values.rows.lowerBound).count == 16:
      vector.reset(to: .decimals(places: places))
      for row in values.rows {
        guard let short = values.isNull(row) ? 0 : Int64(exactly: values.bytes(at: row).load() as Int128) else {
          return false
        }
        vector.integers.append(short)
      }
    case .text:
      vector.reset(to: .text)
      for row in values.rows {
        let text = values.isNull(row) ? .none : values.bytes(at: row)
        guard text.isASCII || Kernels.best.isUTF8(text) else { return false }
        vector.texts.append(text)
      }
      vector.owners = [values]
    case nil:
      guard let texts = values.dictionary?.texts else { return false }
      vector.reset(to: .dictionary(texts))
      for (row, index) in zip(values.rows, values.starts) {
        vector.codes.append(values.isNull(row) ? 0 : UInt32(index))
      }
    default: return false
    }
    return true
  }

  private func spellEach(into vector: ColumnVector) throws {
    vector.reset(to: .text)
    for row in values.rows {
      let depth = enclosing.prefix { !$0.isNull(row) }.count
      var form = CellForm(.null, depth: UInt8(clamping: depth))
      if depth == enclosing.count, let value = values.value(at: row) {
        let type = value.array.array.layout?.storedType
        form = CellForm(type?.cellKind ?? .nested)
        if let type {
          type.spell(value.array.bytes(at: value.row), to: vector.storage)
        } else {
          try write(value, to: vector.storage)
        }
      }
      try Self.checkSize(of: vector.storage)
      vector.endText()
      vector.nulls.append(!form.hasValue)
      vector.forms.append(form)
    }
    vector.pointTextsIntoStorage()
  }

  /// As JSON.
  private func write(_ value: ArrayValues.Value?, to output: Buffer<UInt8>) throws {
    guard let (array, row) = value else { return output.append("null") }
    try Self.checkSize(of: output)
    if let type = array.array.layout?.storedType { return type.spell(asJSON: array.bytes(at: row), to: output) }
    func writeEach(of indexes: Range<Int>, within brackets: (String, String), _ item: (Int) throws -> Void) throws {
      output.append(brackets.0)
      for index in indexes {
        if index > indexes.lowerBound { output.append(UInt8(ascii: ",")) }
        try item(index)
        try Self.checkSize(of: output)
      }
      output.append(brackets.1)
    }
    switch array.array.layout {
    case .object:
      try writeEach(of: array.children.indices, within: ("{", "}")) { index in
        array.children[index].array.field.name.withBytes(output.append(jsonString:))
        output.append(UInt8(ascii: ":"))
        try write(array.children[index].value(at: row), to: output)
      }
    case .map:
      try writeEach(of: array.elements(at: row), within: ("{", "}")) { index in
        guard let (pair, place) = array.children[0].value(at: index) else {
          throw Failure.arrowDamage("a map has a null entry")
        }
        try output.append(jsonKey: { try write(pair.children[0].value(at: place), to: output) })
        try write(pair.children[1].value(at: place), to: output)
      }
    default:
      try writeEach(of: array.elements(at: row), within: ("[", "]")) {
        try write(array.children[0].value(at: $0), to: output)
      }
    }
  }

  private static func checkSize(of text: Buffer<UInt8>) throws {
    let limit = min(mostText, Machine.memory / 16)
    guard text.count <= limit else {
      throw Failure("the text of a few rows is over the limit of \((limit >> 20).grouped) MiB")
    }
  }
}
