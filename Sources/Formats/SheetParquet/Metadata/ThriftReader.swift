import SheetBase
import SheetPlatform

/// Reads Thrift's compact protocol, in which Parquet writes all that it says about its data.
struct ThriftReader {
  private enum Wire: UInt8 {
    case yes = 1
    case no, byte, short, int, long, double, binary, list, set, map, record, uuid
  }

  private static let deepest: Int = 32
  /// In a list's header, it says that the count follows.
  private static let longListMark: UInt8 = 15
  private static let uuidSize: Int = 16

  private var input: ByteReader
  /// How the next value is written.
  private var wire: Wire = .record
  private var depth: Int = 0

  /// `bytes` start with a record.
  init(_ bytes: Bytes) { input = ByteReader(bytes) }

  var position: Int { input.position }

  /// Calls `visit` at each field that `Field` lists. What it does not read is passed over.
  mutating func record<Field: RawRepresentable<Int>>(
    of _: Field.Type, _ visit: (inout ThriftReader, Field) throws -> Void
  ) throws {
    try fields { reader, number in
      if let field = Field(rawValue: number) { try visit(&reader, field) }
    }
  }

  /// The number of the one field that a union has.
  mutating func choice() throws -> Int {
    var chosen = 0
    try fields { _, number in chosen = number }
    return chosen
  }

  /// `read` has to read the element.
  mutating func list<Element>(_ read: (inout ThriftReader) throws -> Element) throws -> [Element] {
    var elements: [Element] = []
    try eachElement { elements.append(try read(&$0)) }
    return elements
  }

  mutating func integer() throws -> Int {
    switch wire {
    case .byte: Int(Int8(bitPattern: try input.byte()))
    case .short, .int, .long: try input.zigzag()
    default: throw Self.mismatch
    }
  }

  /// A size, a count or an offset. Any two of them can be added.
  mutating func size() throws -> Int {
    let value = try integer()
    guard value >= 0, value < .max / 2 else { throw Failure("a size or a count is given as \(value)") }
    return value
  }

  mutating func boolean() throws -> Bool {
    guard wire != .byte else { return try input.byte() == Wire.yes.rawValue }
    guard wire == .yes || wire == .no else { throw Self.mismatch }
    return wire == .yes
  }

  mutating func bytes() throws -> Bytes {
    guard wire == .binary else { throw Self.mismatch }
    return try input.take(input.count())
  }

  mutating func string() throws -> String { try bytes().string }

  mutating func skip() throws {
    switch wire {
    case .yes, .no: break
    case .byte: _ = try input.byte()
    case .short, .int, .long: _ = try input.varint()
    case .double: _ = try input.take(MemoryLayout<Double>.size)
    case .uuid: _ = try input.take(Self.uuidSize)
    case .binary: _ = try bytes()
    case .list, .set: try eachElement { try $0.skip() }
    case .map: try skipMap()
    case .record: try fields { _, _ in }
    }
  }

  private static var mismatch: Failure { Failure("a field is of the wrong type") }

  private static func wire(of code: UInt8) throws -> Wire {
    guard let wire = Wire(rawValue: code) else { throw Failure("a field is of no known type") }
    return wire
  }

  /// A field's header holds its truth, but an element has a byte for it.
  private static func wire(ofElement code: UInt8) throws -> Wire {
    let wire = try wire(of: code)
    return wire == .yes || wire == .no ? .byte : wire
  }

  private mutating func descend() throws {
    depth += 1
    guard depth <= Self.deepest else { throw Failure("its records lie too deep in each other") }
  }

  @inline(__always) private mutating func fields(_ visit: (inout ThriftReader, Int) throws -> Void) throws {
    guard wire == .record else { throw Self.mismatch }
    try descend()
    var number = 0
    while true {
      let header = try input.byte()
      guard header != 0 else { break }
      let step = Int(header >> 4)
      number = step == 0 ? try input.zigzag() : number &+ step
      wire = try Self.wire(of: header & 0xF)
      let start = position
      try visit(&self, number)
      if position == start { try skip() }
    }
    depth -= 1
  }

  private mutating func eachElement(_ visit: (inout ThriftReader) throws -> Void) throws {
    guard wire == .list || wire == .set else { throw Self.mismatch }
    try descend()
    let header = try input.byte()
    let count = header >> 4 == Self.longListMark ? try input.count() : Int(header >> 4)
    for _ in 0..<count {
      wire = try Self.wire(ofElement: header & 0xF)
      try visit(&self)
    }
    depth -= 1
  }

  private mutating func skipMap() throws {
    let count = try input.count()
    guard count > 0 else { return }
    try descend()
    let types = try input.byte()
    for _ in 0..<count {
      for code in [types >> 4, types & 0xF] {
        wire = try Self.wire(ofElement: code)
        try skip()
      }
    }
    depth -= 1
  }
}
