import SheetBase

/// Reads a record's fields in order, on into the continuation records that a long one is cut into.
struct Fields {
  /// Thrown where a record is shorter than its fields, or they make no sense.
  struct Malformed: Error {}

  /// What is left of the present piece.
  private(set) var rest: Bytes
  private var following: Bytes

  init(_ bytes: Bytes, followedBy following: Bytes = .none) {
    rest = bytes
    self.following = following
  }

  mutating func byte() throws -> Int { Int(try integer(UInt8.self)) }

  mutating func word() throws -> Int { Int(try integer(UInt16.self)) }

  mutating func signedWord() throws -> Int { Int(try integer(Int16.self)) }

  mutating func long() throws -> Int { Int(try integer(UInt32.self)) }

  mutating func signedLong() throws -> Int { Int(try integer(Int32.self)) }
  mutating func double() throws -> Double { Double(bitPattern: try integer(UInt64.self)) }

  /// In UTF-16. With no `count`, that comes first, and is -1 for none.
  mutating func wideString(count: Int? = nil) throws -> String {
    let bytes = try take(2 * max(0, count ?? signedLong()))
    return String(decoding: (0..<bytes.count / 2).lazy.map { bytes.integer(UInt16.self, at: 2 * $0) }, as: UTF16.self)
  }

  mutating func skip(_ count: Int) throws {
    var left = count
    while left > 0 { left -= try take(upTo: left).count }
  }

  /// Bytes that lie in one piece.
  mutating func take(_ count: Int) throws -> Bytes {
    guard count <= rest.count else { throw Malformed() }
    defer { rest = rest.part(from: count) }
    return rest.part(0, count)
  }

  /// As many as the present piece has, or the next one where this is used up.
  mutating func take(upTo count: Int) throws -> Bytes {
    while rest.isEmpty {
      guard let next = Record(at: 0, in: following), next.kind == .continuation else { throw Malformed() }
      rest = next.body
      following = following.part(from: next.end)
    }
    return try take(min(count, rest.count))
  }

  private mutating func integer<Value: FixedWidthInteger & BitwiseCopyable>(_ type: Value.Type) throws -> Value {
    let size = MemoryLayout<Value>.size
    if size <= rest.count { return try take(size).integer(type, at: 0) }
    var value = Value.zero
    for place in 0..<size { value |= Value(truncatingIfNeeded: try take(upTo: 1)[0]) << (place * UInt8.bitWidth) }
    return value
  }
}
