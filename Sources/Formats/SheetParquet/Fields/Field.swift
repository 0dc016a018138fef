/// A node of the schema, with the several ways to write a list or a map brought to one.
final class Field: Sendable {
  enum Shape {
    case value(Leaf)
    case object([Field])
    /// The levels are those of an element, or a pair, that follows another.
    case list(Field, Levels)
    case map(key: Field, value: Field, Levels)
  }

  let name: String
  let shape: Shape
  /// With a lower definition level, it is null.
  let definition: UInt8
  /// All that lie in it, in order. There is at least one.
  let leaves: [Leaf]

  init(name: String, shape: Shape, definition: UInt8) {
    self.name = name
    self.shape = shape
    self.definition = definition
    leaves =
      switch shape {
      case .value(let leaf): [leaf]
      case .object(let fields): fields.flatMap(\.leaves)
      case .list(let element, _): element.leaves
      case .map(let key, let value, _): key.leaves + value.leaves
      }
  }

  /// As in "list<struct<x: int32>>".
  var typeName: String {
    switch shape {
    case .value(let leaf): leaf.typeName
    case .object(let fields): "struct<" + fields.map { "\($0.name): \($0.typeName)" }.joined(separator: ", ") + ">"
    case .list(let element, _): "list<\(element.typeName)>"
    case .map(let key, let value, _): "map<\(key.typeName), \(value.typeName)>"
    }
  }
}
