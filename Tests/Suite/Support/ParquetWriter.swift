/// A value in Thrift's compact protocol. The fields of a record go by their numbers.
indirect enum Thrift: Sendable {
  case int(Int)
  case bytes([UInt8])
  case list([Thrift])
  case record([Int: Thrift])

  static func text(_ text: String) -> Thrift { .bytes(Array(text.utf8)) }

  static func varint(_ value: UInt) -> [UInt8] {
    value < 128 ? [UInt8(value)] : [UInt8(value & 127) | 128] + varint(value >> 7)
  }

  private var code: UInt8 {
    switch self {
    case .int: 6
    case .bytes: 8
    case .list: 9
    case .record: 12
    }
  }

  var encoded: [UInt8] {
    switch self {
    case .int(let value): Self.varint(UInt(bitPattern: value << 1 ^ value >> 63))
    case .bytes(let bytes): Self.varint(UInt(bytes.count)) + bytes
    case .list(let items):
      [0xF0 | (items.first?.code ?? 12)] + Self.varint(UInt(items.count)) + items.flatMap(\.encoded)
    case .record(let fields):
      fields.sorted { $0.key < $1.key }.flatMap { [$1.code] + Thrift.int($0).encoded + $1.encoded } + [0]
    }
  }
}

extension [Int: Thrift] {
  func with(_ changes: [Int: Thrift]) -> [Int: Thrift] { merging(changes) { $1 } }
}

func littleEndian(_ values: [Int], size: Int = 4) -> [UInt8] {
  values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) } }
}

/// Writes what no library will: old forms, and files with one thing wrong. Any field can be set by its number.
struct ParquetWriter {
  enum Repetition: Int { case required, optional, repeated }

  struct Page {
    var count: Int
    var body: [UInt8]
    var header: [Int: Thrift] = [:]
    var dataHeader: [Int: Thrift] = [:]

    /// Plain values of 32 bits. Each level is a run of its own.
    static func of(_ values: [Int], repetitions: [UInt8] = [], definitions: [UInt8] = []) -> Page {
      let levels = [repetitions, definitions].filter { !$0.isEmpty }.flatMap { (levels: [UInt8]) -> [UInt8] in
        littleEndian([levels.count * 2]) + levels.flatMap { [2, $0] }
      }
      return Page(count: max(values.count, definitions.count), body: levels + littleEndian(values))
    }

    var encoded: [UInt8] {
      let data: [Int: Thrift] = [1: .int(count), 2: .int(0), 3: .int(3), 4: .int(3)]
      let usual: [Int: Thrift] = [
        1: .int(0), 2: .int(body.count), 3: .int(body.count), 5: .record(data.with(dataHeader)),
      ]
      return Thrift.record(usual.with(header)).encoded + body
    }
  }

  struct Chunk {
    var pages: [Page]
    var details: [Int: Thrift] = [:]
    var outer: [Int: Thrift] = [:]
  }

  var schema: [Thrift]
  /// How many of `schema` are the root's own.
  var fieldCount = 1
  var groups: [(rows: Int, chunks: [Chunk])]
  var footer: [Int: Thrift] = [:]

  static func leaf(_ name: String, _ repetition: Repetition = .required, _ more: [Int: Thrift] = [:]) -> Thrift {
    .record([1: .int(1), 3: .int(repetition.rawValue), 4: .text(name)].with(more))
  }

  static func group(_ name: String, _ repetition: Repetition, of count: Int = 1, converted: Int? = nil) -> Thrift {
    let fields: [Int: Thrift] = [3: .int(repetition.rawValue), 4: .text(name), 5: .int(count)]
    return .record(fields.with(converted.map { [6: .int($0)] } ?? [:]))
  }

  /// Columns `a` and `b`, of six rows in three pages each.
  static var twoColumns: ParquetWriter {
    let chunks = [0, 10].map { base in Chunk(pages: [1, 3, 5].map { .of([base + $0, base + $0 + 1]) }) }
    return ParquetWriter(schema: [leaf("a"), leaf("b")], fieldCount: 2, groups: [(6, chunks)])
  }

  var bytes: [UInt8] {
    var file = Array("PAR1".utf8)
    let rowGroups = groups.map { rows, chunks in
      let listed = chunks.map { chunk in
        let details: [Int: Thrift] = [
          1: .int(1), 4: .int(0), 5: .int(chunk.pages.reduce(0) { $0 + $1.count }), 9: .int(file.count),
        ]
        file += chunk.pages.flatMap(\.encoded)
        return Thrift.record([3: .record(details.with(chunk.details))].with(chunk.outer))
      }
      return Thrift.record([1: .list(listed), 3: .int(rows)])
    }
    let root = Self.group("root", .required, of: fieldCount)
    let encoded = Thrift.record([1: .int(1), 2: .list([root] + schema), 4: .list(rowGroups)].with(footer)).encoded
    return file + encoded + littleEndian([encoded.count]) + "PAR1".utf8
  }

  func print(_ flags: String = "--to csv") -> Outcome { run(bytes, words(flags)) }
}

/// The path of one of the files that `Tests/Parquet/make.py` writes.
func parquetSample(_ name: String) -> String { "\(projectRoot)/Tests/Parquet/\(name).parquet" }
