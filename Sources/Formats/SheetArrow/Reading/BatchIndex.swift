import SheetBase
import SheetColumns
import SheetIO
import SheetPlatform
import SheetTable

/// Where the batches of a file or a stream are, as far as it has been gone through. Only their metadata are read.
struct BatchIndex {
  struct Entry: Sendable {
    let offset: Int
    let rows: Range<Int>
    let bodySize: Int
    let dictionaries: [Int: ArrowDictionary]
  }

  static let signature: [UInt8] = Array("ARROW1".utf8)
  private static let messagesPerStep: Int = 1024

  let fields: [ArrowField]
  private(set) var entries: [Entry] = []
  private(set) var hasEnded: Bool = false
  private let source: any ByteSource
  /// Those that a file's footer lists, with its dictionaries first. Nil in a stream.
  private var listed: ArraySlice<Int>?
  private var nextOffset: Int = 0
  private var dictionaries: [Int: ArrowDictionary] = [:]

  /// All of it is there.
  init(file source: any ByteSource) throws {
    self.source = source
    let size = source.status.size
    let tailSize = MemoryLayout<Int32>.size + Self.signature.count
    let tail = try source.read(max(0, size - tailSize)..<size)
    guard size > 2 * tailSize, tail.suffix(Self.signature.count) == Self.signature[...] else {
      throw Failure.arrowDamage("it is cut short before its footer")
    }
    let length = tail.withUnsafeBufferPointer { Int($0.load() as UInt32) }
    guard length <= min(size - tailSize, Message.mostMetadata) else { throw FlatTable.damage }
    let footer = try FlatTable(source.read(size - tailSize - length..<size - tailSize))
    guard let schema = try footer.table(1) else { throw FlatTable.damage }
    fields = try Self.fields(of: schema, size: length)
    let blocks =
      try footer.integers(2, as: Int64.self, inStructsOf: 3) + footer.integers(3, as: Int64.self, inStructsOf: 3)
    let offsets = stride(from: 0, to: blocks.count, by: 3).map { blocks[$0] }
    guard offsets.allSatisfy((0..<size).contains), Set(offsets).count == offsets.count else { throw FlatTable.damage }
    listed = offsets[...]
  }

  init(stream source: any ByteSource, schema: Message) throws {
    guard schema.kind == .schema else { throw Failure.arrowDamage("it does not start with its schema") }
    self.source = source
    fields = try Self.fields(of: schema.header, size: schema.metadataSize)
    nextOffset = schema.body.upperBound
  }

  var rowCount: Int { entries.last?.rows.upperBound ?? 0 }
  var share: Double { min(1, Double(nextOffset) / Double(max(1, source.status.size))) }

  /// Returns whether it got any further.
  mutating func advance() throws -> Bool {
    var count = 0
    while !hasEnded, count < Self.messagesPerStep, try takeMessage() { count += 1 }
    return count > 0
  }

  /// False where the next has yet to come.
  private mutating func takeMessage() throws -> Bool {
    let status = source.status
    let offset = listed?.first ?? nextOffset
    hasEnded = listed?.isEmpty ?? (status.phase == .done && offset == status.size)
    guard !hasEnded else { return true }
    switch try Message.read(at: offset, in: source) {
    case .short:
      guard status.phase == .done else { return false }
      throw status.failure ?? Failure.arrowDamage("it is cut short after \(rowCount.counted("row"))")
    case .endOfStream:
      guard listed == nil else { throw FlatTable.damage }
      guard status.size <= offset + 8 else {
        throw Failure("more follows the end of the Arrow stream, and is not read")
      }
      hasEnded = true
    case .whole(let message):
      try add(message, at: offset)
      _ = listed?.popFirst()
      nextOffset = message.body.upperBound
    }
    return true
  }

  private mutating func add(_ message: Message, at offset: Int) throws {
    switch message.kind {
    case .schema: throw Failure.arrowDamage("it has a second schema")
    case .batch:
      let length = try message.header.integer(0, as: Int64.self) ?? 0
      guard (0...Int(Int32.max)).contains(length) else { throw FlatTable.damage }
      guard length > 0 else { return }
      entries.append(
        Entry(
          offset: offset, rows: rowCount..<rowCount + length, bodySize: message.body.count, dictionaries: dictionaries))
    case .dictionary:
      let id = try message.header.integer(0, as: Int64.self) ?? 0
      guard let field = Self.field(ofDictionary: id, among: fields), let header = try message.header.table(1) else {
        throw FlatTable.damage
      }
      let isDelta = try message.header.integer(2, as: UInt8.self) == 1
      // Its values may be in other dictionaries, but never in itself.
      let others = dictionaries.filter {
        Self.field(ofDictionary: $0.key, among: field.children) != nil && $0.key != id
      }
      let batch = try Batch(
        header, body: message.body, fields: [field], isDictionary: true, dictionaries: others, in: source)
      if !isDelta { dictionaries[id] = nil }
      dictionaries[id, default: ArrowDictionary()].append(batch)
    }
  }

  private static func field(ofDictionary id: Int, among fields: [ArrowField]) -> ArrowField? {
    for field in fields {
      if let found = field.dictionary?.id == id ? field : self.field(ofDictionary: id, among: field.children) {
        return found
      }
    }
    return nil
  }

  private static func fields(of schema: FlatTable, size: Int) throws -> [ArrowField] {
    guard try schema.integer(0, as: Int16.self) ?? 0 == 0 else { throw Failure("big-endian Arrow data is not read") }
    let fields = try ArrowField.all(inSchema: schema, size: size)
    var open = fields
    while let field = open.popLast() {
      guard field.layout != nil else {
        throw Failure("the Arrow column '\(field.name.abridged)' is of a type that is not read")
      }
      open += field.children
    }
    return fields
  }
}
