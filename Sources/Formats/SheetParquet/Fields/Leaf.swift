import SheetArrow
import SheetBase
import SheetColumns
import SheetPlatform

/// A field that has values and no fields. The file stores each leaf apart.
final class Leaf: Sendable {
  /// Its place among the leaves, and so among the chunks of a row group.
  let index: Int
  let storage: PhysicalType
  /// Of each value; nil where they differ.
  let width: Int?
  let annotation: Annotation?
  let type: StoredType
  /// Whether it has an annotation that its values cannot bear, and that is left aside.
  let isMisannotated: Bool
  /// Those of an entry that has a value, and that continues the innermost list.
  let levels: Levels

  /// Bytes with no annotation are text, unless the writer `marksText`.
  init(
    _ element: SchemaElement, storage: PhysicalType, index: Int, levels: Levels, meantAs field: ArrowField?,
    marksText: Bool
  ) throws {
    if storage == .fixed, !(0...Limit.rowBytes).contains(element.length) {
      throw Failure("the values of '\(element.name.abridged)' are said to have \(element.length.counted("byte"))")
    }
    self.index = index
    self.storage = storage
    self.levels = levels
    annotation = element.annotation
    width =
      switch storage {
      case .boolean: 1
      case .int32, .float: 4
      case .int64, .double: 8
      case .int96: 12
      case .binary: nil
      case .fixed: element.length
      }
    let annotated = element.annotation.flatMap { StoredType($0, storage: storage, length: element.length) }
    let plain = StoredType(storage)
    let own = annotated ?? (plain == .text && marksText && annotation == nil ? .bytes : plain)
    type = field.map(own.refined) ?? own
    isMisannotated = annotation != nil && annotated == nil
  }

  var isRepeated: Bool { levels.repetition > 0 }

  /// As in "decimal(9, 2) in int32".
  var typeName: String {
    let stored = storage == .fixed ? (width ?? 0).counted("byte") : "\(storage)"
    guard let annotation, annotation.description != stored else { return stored }
    return storage == .binary && annotation == .string ? annotation.description : "\(annotation) in \(stored)"
  }
}

/// How deep a field lies. Each entry of a leaf has both numbers, and the nesting is rebuilt from them.
struct Levels {
  /// How many fields on the way to it, itself too, may be missing.
  var definition: UInt8 = 0
  /// How many of them are repeated.
  var repetition: UInt8 = 0

  func entering(_ kind: SchemaElement.Repetition) -> Levels {
    Levels(definition: definition + (kind == .required ? 0 : 1), repetition: repetition + (kind == .repeated ? 1 : 0))
  }
}
