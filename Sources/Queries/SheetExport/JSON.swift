import SheetBase

/// A JSON value whose objects keep their order, for the dumps.
package enum JSON: CustomStringConvertible {
  case null
  case boolean(Bool)
  case number(Int)
  case string(String)
  case array([JSON])
  case object([(String, JSON)])

  package init(_ text: String?) { self = text.map(JSON.string) ?? .null }

  package var description: String {
    switch self {
    case .null: return "null"
    case .boolean(let value): return String(value)
    case .number(let value): return String(value)
    case .array(let items): return "[" + items.map(\.description).joined(separator: ", ") + "]"
    case .object(let fields): return "{" + fields.map { "\(JSON.string($0)): \($1)" }.joined(separator: ", ") + "}"
    case .string(let text):
      let output = Buffer<UInt8>()
      text.withBytes { output.append(jsonString: $0) }
      return withExtendedLifetime(output) { output.contents.string }
    }
  }
}
