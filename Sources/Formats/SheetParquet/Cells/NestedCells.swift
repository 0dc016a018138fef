import SheetBase
import SheetColumns
import SheetPlatform
import SheetTable

/// Makes the cells of a column of lists or maps, by putting its leaves' entries together again as JSON.
struct NestedCells {
  private let column: StoredColumn
  /// One for each of the column's leaves.
  private let cursors: [EntryCursor]
  private let firstLeaf: Int

  init(_ column: StoredColumn, slices: [[PageSlice]]) {
    self.column = column
    cursors = slices.map(EntryCursor.init)
    firstLeaf = column.field.leaves[0].index
  }

  /// Adds the next row to `vector`. Where it throws, it has added nothing.
  func appendRow(to vector: ColumnVector) throws {
    let start = vector.storage.count
    do {
      let definition = try cursors[0].definition()
      let isNull = definition < column.field.definition
      if isNull { try skip(column.field) } else { try write(column.field, to: vector.storage) }
      guard cursors.allSatisfy({ $0.repetition == 0 }) else { throw EntryCursor.disagreement }
      try vector.endCheckedText()
      vector.nulls.append(isNull)
      vector.forms.append(isNull ? column.nullForm(definition: definition) : CellForm(.nested))
    } catch {
      vector.storage.count = start
      throw error
    }
  }

  /// Any of a field's leaves tells its shape, so the first is asked.
  private func cursor(of field: Field) -> EntryCursor { cursors[field.leaves[0].index - firstLeaf] }

  /// A field that is null or empty has one entry in each of its leaves.
  private func skip(_ field: Field) throws {
    for leaf in field.leaves { try cursors[leaf.index - firstLeaf].skip() }
  }

  private func write(_ field: Field, to output: Buffer<UInt8>) throws {
    let cursor = cursor(of: field)
    guard try cursor.definition() >= field.definition else {
      output.append(Bytes(literal: "null"))
      return try skip(field)
    }
    switch field.shape {
    case .value(let leaf):
      try writeValue(of: leaf, from: cursor, to: output)
    case .object(let fields):
      try writeObject(of: fields, to: output)
    case .list(let element, let levels):
      output.append(UInt8(ascii: "["))
      try writeItems(of: field, at: levels, to: output) { try write(element, to: output) }
      output.append(UInt8(ascii: "]"))
    case .map(let key, let value, let levels):
      output.append(UInt8(ascii: "{"))
      try writeItems(of: field, at: levels, to: output) {
        try output.append(jsonKey: { try write(key, to: output) })
        try write(value, to: output)
      }
      output.append(UInt8(ascii: "}"))
    }
  }

  private func writeObject(of fields: [Field], to output: Buffer<UInt8>) throws {
    for (index, field) in fields.enumerated() {
      output.append(UInt8(ascii: index == 0 ? "{" : ","))
      field.name.withBytes(output.append(jsonString:))
      output.append(UInt8(ascii: ":"))
      try write(field, to: output)
    }
    output.append(UInt8(ascii: "}"))
  }

  private func writeItems(
    of field: Field, at levels: Levels, to output: Buffer<UInt8>, _ writeItem: () throws -> Void
  ) throws {
    let cursor = cursor(of: field)
    guard try cursor.definition() >= levels.definition else { return try skip(field) }
    try writeItem()
    while cursor.repetition == levels.repetition {
      try ParquetLimit.check(output.count, against: ParquetLimit.blockBytes, of: "a block's text")
      output.append(UInt8(ascii: ","))
      try writeItem()
    }
  }

  private func writeValue(of leaf: Leaf, from cursor: EntryCursor, to output: Buffer<UInt8>) throws {
    let value = try cursor.takeValue()
    if value.isText { output.append(jsonString: value.bytes) } else { leaf.type.spell(asJSON: value.bytes, to: output) }
  }
}
