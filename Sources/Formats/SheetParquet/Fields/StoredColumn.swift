import SheetColumns
import SheetTable
import SheetValues

/// A column of the table: a value, a list or a map that lies in nothing but structs.
struct StoredColumn {
  let field: Field
  /// The names of the structs around it, and then its own.
  let path: [String]
  /// The definition level of each of those structs.
  private let enclosing: [UInt8]

  static func columns(of fields: [Field]) -> [StoredColumn] { columns(of: fields, path: [], enclosing: []) }

  private static func columns(of fields: [Field], path: [String], enclosing: [UInt8]) -> [StoredColumn] {
    fields.flatMap { field in
      guard case .object(let inner) = field.shape else {
        return [StoredColumn(field: field, path: path + [field.name], enclosing: enclosing)]
      }
      return columns(of: inner, path: path + [field.name], enclosing: enclosing + [field.definition])
    }
  }

  var name: String { path.joined(separator: ".") }

  /// Nil for a list or a map.
  var leaf: Leaf? {
    guard case .value(let leaf) = field.shape else { return nil }
    return leaf
  }

  /// Its writer saw only nulls, and so gave it no type.
  var isUntyped: Bool { leaf?.annotation == .null }

  var kind: ValueType.Kind {
    guard let leaf, leaf.annotation != .null else { return .text }
    return leaf.type.columnKind
  }

  /// Whether a cell may be null because a struct around it is.
  var liesInOptionalStruct: Bool { enclosing.last ?? 0 > 0 }

  /// Whether it may be null where the struct around it is not.
  var isOptional: Bool { field.definition > enclosing.last ?? 0 }

  func nullForm(definition: UInt8) -> CellForm {
    CellForm(.null, depth: UInt8(enclosing.count { $0 <= definition }))
  }
}
