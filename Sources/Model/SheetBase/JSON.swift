/// A JSON value whose objects keep their order, for the dumps and for the metadata of files.
package enum JSON: CustomStringConvertible, Sendable {
  case null
  case boolean(Bool)
  case number(Int)
  /// Any other number, as it is spelled.
  case decimal(String)
  case string(String)
  case array([JSON])
  case object([(String, JSON)])

  package init(_ text: String?) { self = text.map(JSON.string) ?? .null }

  /// Nil for a member that is null, as for one that is not there.
  package subscript(key: String) -> JSON? {
    guard let value = members.last(where: { $0.0 == key })?.1 else { return nil }
    if case .null = value { return nil }
    return value
  }

  package var string: String? { if case .string(let text) = self { text } else { nil } }
  package var integer: Int? { if case .number(let value) = self { value } else { nil } }
  package var elements: [JSON] { if case .array(let items) = self { items } else { [] } }
  package var members: [(String, JSON)] { if case .object(let fields) = self { fields } else { [] } }

  package var description: String {
    switch self {
    case .null: return "null"
    case .boolean(let value): return String(value)
    case .number(let value): return String(value)
    case .decimal(let spelling): return spelling
    case .array(let items): return "[" + items.map(\.description).joined(separator: ", ") + "]"
    case .object(let fields): return "{" + fields.map { "\(JSON.string($0)): \($1)" }.joined(separator: ", ") + "}"
    case .string(let text):
      let output = Buffer<UInt8>()
      text.withBytes { output.append(jsonString: $0) }
      return output.string
    }
  }
}
