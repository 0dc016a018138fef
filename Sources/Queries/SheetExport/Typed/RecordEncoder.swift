import SheetBase
import SheetQuery
import SheetTable
import SheetValues

/// Writes a row as a JSON object whose numbers, booleans, nulls and inner objects are such. It serves one thread.
struct RecordEncoder {
  /// What some cells say of the objects that they lie in.
  private struct Presence {
    /// How many of those objects are there, from the outermost.
    var depth: Int = 0
    /// Whether the next is null, as against absent.
    var endsInNull: Bool = false

    mutating func add(_ other: Presence) {
      depth = max(depth, other.depth)
      endsInNull = endsInNull || other.endsInNull
    }
  }

  private let relation: Relation
  private let chosen: [ColumnID]?
  private let rounded: RoundedCells
  private let hasForms: Bool
  private let scratch: Buffer<UInt8> = Buffer()
  private var shape: ObjectShape
  /// By column index, which of its members has the column.
  private var places: [Int: Int] = [:]
  /// What the last sparse block had of it.
  private var sparse: (columns: [Int], shape: ObjectShape)?
  /// By column index.
  private var types: [ValueType] = []

  init(_ relation: Relation, columns: [ColumnID]?, rounded: RoundedCells) {
    let schema = relation.table.schema
    self.relation = relation
    self.rounded = rounded
    chosen = columns
    hasForms = schema.traits.isTyped
    shape = ObjectShape(of: [], in: schema)
    plan(width: columns?.max().map { $0.index + 1 } ?? schema.columns.count)
  }

  mutating func encode(_ block: Block, row: Int, to output: Buffer<UInt8>) {
    if chosen == nil, block.width(row) > types.count { plan(width: block.width(row)) }
    guard let columns = block.sparseColumns, hasForms else {
      _ = write(shape, level: 0, block, row: row, to: output)
      return
    }
    if sparse?.columns != columns { sparse = (columns, shape.keeping(Set(columns.compactMap { places[$0] }))) }
    _ = write(sparse?.shape ?? shape, level: 0, block, row: row, to: output)
  }

  /// The schema is asked again, since columns may have joined it.
  private mutating func plan(width: Int) {
    let all = (0..<width).map(ColumnID.init)
    let schema = relation.table.schema
    shape = ObjectShape(of: chosen ?? all, in: schema)
    places = [:]
    for (place, member) in shape.members.enumerated() {
      for column in member.columns { places[column.index] = place }
    }
    sparse = nil
    types = all.map { schema[$0].holdsStrings ? .text : relation.types[$0] }
  }

  /// `level` counts the objects on the path to its members.
  private func write(_ object: ObjectShape, level: Int, _ block: Block, row: Int, to output: Buffer<UInt8>) -> Presence
  {
    var presence = Presence()
    output.append(UInt8(ascii: "{"))
    for member in object.members { presence.add(write(member, level: level, block, row: row, to: output)) }
    if output[output.count - 1] == "," { output.count -= 1 }
    output.append(UInt8(ascii: "}"))
    return presence
  }

  /// Writes it with a comma after it, or writes nothing.
  private func write(_ member: ObjectShape.Member, level: Int, _ block: Block, row: Int, to output: Buffer<UInt8>)
    -> Presence
  {
    var presence = Presence()
    let start = output.count
    if let column = member.column?.index {
      presence = writeCell(block, row: row, column: column, key: member.key, to: output)
    }
    let hasWholeObject = output.count > start && output[start + member.key.count] == "{"
    if let object = member.object, !hasWholeObject {
      let objectStart = output.count
      (objectStart > start ? member.spareKey : member.key).withUnsafeBufferPointer { output.append($0) }
      let inner = write(object, level: level + 1, block, row: row, to: output)
      output.append(UInt8(ascii: ","))
      if inner.depth <= level { output.count = objectStart }
      presence.add(inner)
    }
    if output.count == start, presence.endsInNull {
      member.key.withUnsafeBufferPointer { output.append($0) }
      output.append("null,")
    }
    return presence
  }

  /// A null is left to the caller, since its key may be an object's.
  private func writeCell(_ block: Block, row: Int, column: Int, key: [UInt8], to output: Buffer<UInt8>) -> Presence {
    let form = hasForms && block.rawRecord(row) == nil ? block.form(row, column) : nil
    let text = rounded.text(block, row: row, column: column)
    let value =
      form.map { CellValue(text, form: $0, type: types[column]) }
      ?? CellValue(text, value: block.value(row, column), type: types[column], scratch: scratch)
    let start = output.count
    key.withUnsafeBufferPointer { output.append($0) }
    switch value {
    case .text(let text): output.append(jsonString: text)
    case .number(let digits): output.append(digits)
    case .boolean(let isTrue): output.append(isTrue ? "true" : "false")
    case .nested(let json): output.append(jsonValue: json)
    case .moment(let moment): output.append("\"\(Self.iso(moment))\"")
    case .null, .absent:
      output.count = start
      return Presence(depth: Int(form?.depth ?? .max), endsInNull: form?.kind != .absent)
    }
    output.append(UInt8(ascii: ","))
    return Presence(depth: .max)
  }

  private static func iso(_ moment: Moment) -> String {
    moment.description + (moment.hasOffset && moment.offset == 0 ? "Z" : "")
  }
}
