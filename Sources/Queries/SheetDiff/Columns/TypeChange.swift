import SheetBase
import SheetTable
import SheetValues

/// A column whose values are stored as another type than they were.
struct TypeChange: Sendable {
  /// In the new table.
  let column: ColumnID
  let types: Sides<String>

  /// A column of nulls has no type to change.
  static func all(in pairs: [Comparison.ColumnPair], _ stored: Sides<StoredTypes>, _ schemas: Sides<Schema>)
    -> [TypeChange]
  {
    pairs.compactMap { pair in
      // JSON has no other way to store a date than as text.
      let areDeclared = schemas.old[pair.old].guess.basis == .given && schemas.new[pair.new].guess.basis == .given
      let names = Sides(
        old: stored.old.names(in: pair.old, inDetail: areDeclared),
        new: stored.new.names(in: pair.new, inDetail: areDeclared))
      guard !names.old.isEmpty, !names.new.isEmpty, names.old != names.new else { return nil }
      // The cells of a sheet each have their own type, so only a whole column can change.
      guard !schemas.new.isOfWorkbook || names.old.count + names.new.count == 2 else { return nil }
      return TypeChange(column: pair.new, types: names.map { $0.sorted().joined(separator: " and ") })
    }
  }

  static func notices(of changes: [TypeChange], in schema: Schema) -> [Notice] {
    guard let first = changes.first else { return [] }
    let others = changes.count > 1 ? ", and \((changes.count - 1).counted("more column")) changed type" : ""
    return [
      Notice("\(schema[first.column].name.abridged) was \(first.types.old) and is now \(first.types.new)\(others)")
    ]
  }
}

/// What the cells of each column are stored as.
struct StoredTypes: Sendable {
  private var kinds: [Int: Set<CellForm.Kind>]
  /// For a column of dates or lengths of time, which of those.
  private var details: [Int: String] = [:]

  init(kinds: [Int: Set<CellForm.Kind>] = [:]) { self.kinds = kinds }

  /// `block` is of a typed table.
  init(of block: Block, schema: Schema) {
    kinds = [:]
    for column in schema.columns.indices {
      guard let vector = block.vector(column), let row = (0..<block.count).first(where: { !vector.isNull($0) }) else {
        continue
      }
      let bits = vector.forms.contents.reduce(1 << vector.form(row).kind.rawValue) {
        $0 | ($1.hasValue ? 1 << $1.kind.rawValue : 0)
      }
      kinds[column] = Set((0..<UInt8(UInt8.bitWidth)).filter { bits & (1 << $0) != 0 }.compactMap(CellForm.Kind.init))
      let type = schema.columns[column].type
      if type.unit == .seconds { details[column] = "duration" }
      guard type.kind == .date, let moment = type.moment(block.cell(row, column)), !moment.isInfinite else { continue }
      details[column] = moment.hasDate ? (moment.hasTime ? "instant" : "date") : "time"
    }
  }

  mutating func add(_ other: StoredTypes) {
    kinds.merge(other.kinds) { $0.union($1) }
    details.merge(other.details, uniquingKeysWith: max)
  }

  fileprivate func names(in column: ColumnID, inDetail: Bool) -> Set<String> {
    if inDetail, let detail = details[column.index] { return [detail] }
    return Set(
      kinds[column.index, default: []].map { kind in
        switch kind {
        case .number: "number"
        case .boolean: "boolean"
        case .nested: "nested"
        case .bytes where inDetail: "bytes"
        case .text, .bytes, .null, .absent: "text"
        }
      })
  }
}
