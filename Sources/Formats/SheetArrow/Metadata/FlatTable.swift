import SheetBase
import SheetPlatform

/// A table of a FlatBuffer, in which Arrow states its metadata. Its fields are numbered in the order of their definition.
struct FlatTable: Sendable {
  static var damage: Failure { Failure("Arrow's metadata is damaged") }

  private let bytes: [UInt8]
  private let start: Int
  /// Where the list of its fields' offsets lies.
  private let directory: Int

  /// The root of a buffer.
  init(_ bytes: [UInt8]) throws { try self.init(bytes, referredToAt: 0) }

  private init(_ bytes: [UInt8], referredToAt place: Int) throws {
    self.bytes = bytes
    start = try Self.target(at: place, in: bytes)
    directory = start - Int(try Self.load(Int32.self, at: start, in: bytes))
  }

  /// Nil where the field has its default.
  func integer<Stored: FixedWidthInteger>(_ field: Int, as type: Stored.Type) throws -> Int? {
    try place(of: field).map { Int(truncatingIfNeeded: try Self.load(type, at: $0, in: bytes)) }
  }

  func table(_ field: Int) throws -> FlatTable? { try place(of: field).map { try FlatTable(bytes, referredToAt: $0) } }

  func string(_ field: Int) throws -> String? {
    try vector(field, elementSize: 1).map { String(decoding: bytes[$0], as: UTF8.self) }
  }

  func tables(_ field: Int) throws -> [FlatTable] {
    let size = MemoryLayout<UInt32>.size
    guard let range = try vector(field, elementSize: size) else { return [] }
    return try stride(from: range.lowerBound, to: range.upperBound, by: size).map {
      try FlatTable(bytes, referredToAt: $0)
    }
  }

  /// Of a vector of numbers, or of structs that are made of them.
  func integers<Stored: FixedWidthInteger>(_ field: Int, as type: Stored.Type, inStructsOf count: Int = 1) throws
    -> [Int]
  {
    let size = MemoryLayout<Stored>.size
    guard let range = try vector(field, elementSize: size * count) else { return [] }
    return try stride(from: range.lowerBound, to: range.upperBound, by: size).map {
      Int(truncatingIfNeeded: try Self.load(type, at: $0, in: bytes))
    }
  }

  private func vector(_ field: Int, elementSize: Int) throws -> Range<Int>? {
    guard let head = try place(of: field).map({ try Self.target(at: $0, in: bytes) }) else { return nil }
    let first = head + MemoryLayout<UInt32>.size
    let end = first + Int(try Self.load(UInt32.self, at: head, in: bytes)) * elementSize
    guard end <= bytes.count else { throw Self.damage }
    return first..<end
  }

  private func place(of field: Int) throws -> Int? {
    // The directory starts with its own size and the table's.
    let entry = (2 + field) * MemoryLayout<UInt16>.size
    guard entry < (try Self.load(UInt16.self, at: directory, in: bytes)) else { return nil }
    let offset = Int(try Self.load(UInt16.self, at: directory + entry, in: bytes))
    return offset == 0 ? nil : start + offset
  }

  private static func target(at place: Int, in bytes: [UInt8]) throws -> Int {
    place + Int(try load(UInt32.self, at: place, in: bytes))
  }

  private static func load<Stored: FixedWidthInteger>(_ type: Stored.Type, at place: Int, in bytes: [UInt8]) throws
    -> Stored
  {
    guard place >= 0, place <= bytes.count - MemoryLayout<Stored>.size else { throw damage }
    return bytes[place..<place + MemoryLayout<Stored>.size].reversed().reduce(0) {
      $0 << 8 | Stored(truncatingIfNeeded: $1)
    }
  }
}
