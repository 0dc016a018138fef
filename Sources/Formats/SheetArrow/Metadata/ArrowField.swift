import SheetBase
import SheetPlatform

/// A field of an Arrow schema.
package struct ArrowField: Sendable {
  /// What it says beyond Parquet's own types.
  package enum Kind: Equatable, Sendable {
    case binary
    /// In seconds divided by ten to the power of `places`.
    case duration(places: Int)
    case timestamp(zone: String?)
    case object
    /// Its one child is the element.
    case list
    /// Its one child is an object of the key and the value.
    case map
    case other
  }

  package let name: String
  package private(set) var kind: Kind
  package let children: [ArrowField]
  package private(set) var metadata: [String: String] = [:]

  /// Of its values, also where those are in a dictionary. Nil for a type that is not known.
  private(set) var layout: ArrowLayout?
  /// The dictionary that its values are in, and the bytes of an index into that.
  private(set) var dictionary: (id: Int, width: Int, isSigned: Bool)?

  /// Its children as Parquet has them, where a group stands between a list and its element.
  package var storedChildren: [ArrowField] {
    guard kind == .list else { return children }
    var group = self
    group.kind = .object
    return [group]
  }

  /// From a message of Arrow's stream that holds a schema.
  package static func all(inMessage framed: [UInt8]) throws -> [ArrowField] {
    // Its length comes first, and since version 0.15 a mark before that.
    let wordSize = 4
    let hasMark = framed.starts(with: repeatElement(0xFF, count: wordSize))
    let message = try FlatTable(Array(framed.dropFirst(hasMark ? 2 * wordSize : wordSize)))
    return try message.table(2).map { try all(inSchema: $0, size: framed.count) } ?? []
  }

  /// Tables may refer to one another many times over, so the work is bounded by the `size` of their buffer.
  static func all(inSchema schema: FlatTable, size: Int) throws -> [ArrowField] {
    var allowance = size
    return try schema.tables(1).map { try ArrowField($0, depth: 0, allowance: &allowance) }
  }

  private init(_ field: FlatTable, depth: Int, allowance: inout Int) throws {
    name = try field.string(0) ?? ""
    kind = try Self.kind(numbered: field.integer(2, as: UInt8.self) ?? 0, field.table(3))
    allowance -= 1 + name.utf8.count
    for pair in try field.tables(6) where allowance >= 0 {
      let (key, value) = (try pair.string(0) ?? "", try pair.string(1) ?? "")
      metadata[key] = value
      allowance -= 1 + value.utf8.count / 16
    }
    guard allowance >= 0, depth < Limit.depth else { throw Failure("Arrow's schema refers to itself") }
    children = try field.tables(5).map { try ArrowField($0, depth: depth + 1, allowance: &allowance) }
    layout = try ArrowLayout(field.integer(2, as: UInt8.self) ?? 0, field.table(3), of: self)
    guard let encoding = try field.table(4) else { return }
    let index = try encoding.table(1)
    let bits = try index?.integer(0, as: Int32.self) ?? 32
    guard [8, 16, 32, 64].contains(bits) else { throw FlatTable.damage }
    dictionary = (
      try encoding.integer(0, as: Int64.self) ?? 0, bits / 8,
      try index.map { try $0.integer(1, as: UInt8.self) == 1 } ?? true
    )
  }

  private static func kind(numbered number: Int, _ details: FlatTable?) throws -> Kind {
    switch ArrowLayout.TypeNumber(rawValue: number) {
    case .binary, .fixedBinary, .largeBinary, .binaryViews: return .binary
    case .timestamp: return .timestamp(zone: try details?.string(1))
    case .list, .fixedList, .largeList, .listViews, .largeListViews: return .list
    case .object: return .object
    case .map: return .map
    case .duration:
      let milliseconds = 1
      let unit = try details?.integer(0, as: Int16.self) ?? milliseconds
      return (0...3).contains(unit) ? .duration(places: 3 * unit) : .other
    default: return .other
    }
  }
}
