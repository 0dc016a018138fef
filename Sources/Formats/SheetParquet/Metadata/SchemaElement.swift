import SheetColumns
import SheetPlatform

/// How a leaf's values are stored.
enum PhysicalType: Int {
  case boolean, int32, int64, int96, float, double, binary, fixed
}

/// One node of the schema, which the footer lists depth first.
struct SchemaElement {
  enum Repetition: Int { case required, optional, repeated }

  private enum Field: Int {
    case type = 1
    case length, repetition, name, childCount, convertedType, scale, precision
    case logicalType = 10
  }

  private(set) var name: String = ""
  /// Nil for a group.
  private(set) var type: PhysicalType?
  /// Of a value of the type `fixed`.
  private(set) var length: Int = 0
  private(set) var repetition: Repetition = .required
  private(set) var childCount: Int = 0
  private(set) var annotation: Annotation?

  init(_ reader: inout ThriftReader) throws {
    var convertedType: Int?
    var scale = 0
    var precision = 0
    try reader.record(of: Field.self) { reader, field in
      switch field {
      case .type: type = try reader.code(for: "type")
      case .length: length = try reader.integer()
      case .repetition: repetition = try reader.code(for: "repetition")
      case .name: name = try reader.string()
      case .childCount: childCount = try reader.size()
      case .convertedType: convertedType = try reader.integer()
      case .scale: scale = try reader.integer()
      case .precision: precision = try reader.integer()
      case .logicalType: annotation = try Annotation(&reader)
      }
    }
    if childCount > 0 { type = nil }
    if annotation == nil, let convertedType {
      annotation = Annotation(convertedType: convertedType, precision: precision, scale: scale)
    }
  }
}

extension ThriftReader {
  /// `what` is as in "type".
  mutating func code<Code: RawRepresentable<Int>>(for what: String) throws -> Code {
    let number = try integer()
    guard let code = Code(rawValue: number) else { throw Failure("\(what) \(number) is not known") }
    return code
  }
}
