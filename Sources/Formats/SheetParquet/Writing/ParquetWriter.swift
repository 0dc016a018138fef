import SheetArrow
import SheetBase
import SheetColumns

/// Writes a Parquet file. The numbers of fields and of types are those of parquet.thrift.
package struct ParquetWriter: ColumnFile {
  package struct Summary: Sendable {
    let rowCount: Int
    let chunks: [ChunkWriter.Summary]
  }

  private enum Repetition {
    static let optional: Int = 1
    static let repeated: Int = 2
  }

  private let fields: [ColumnField]

  package init(_ fields: [ColumnField]) { self.fields = fields }

  package var opening: [UInt8] { Array("PAR1".utf8) }

  package func encode(_ arrays: [ColumnArray], into output: Buffer<UInt8>) throws -> Summary {
    func paths(of array: ColumnArray) -> [[ColumnArray]] {
      array.children.isEmpty ? [[array]] : array.children.flatMap(paths).map { [array] + $0 }
    }
    let chunks = try arrays.flatMap(paths).map { path in
      var writer = ChunkWriter(path, to: output)
      return try writer.write()
    }
    return Summary(rowCount: arrays.first?.count ?? 0, chunks: chunks)
  }

  package func closing(_ groups: [(offset: Int, summary: Summary)]) -> [UInt8] {
    func leafCount(of field: ColumnField) -> Int { max(1, field.children.map(leafCount).reduce(0, +)) }
    let root = ThriftValue.fields([4: ThriftValue("schema"), 5: .int32(fields.count)])
    // Only Arrow's schema can name a zone.
    let arrow = ThriftValue.fields([
      1: ThriftValue("ARROW:schema"), 2: ThriftValue(Base64.encoded(ArrowWriter(fields).schemaMessage)),
    ])
    let orderOfType = ThriftValue.fields([1: .fields([:])])
    let footer = Buffer<UInt8>()
    ThriftValue.fields([
      1: .int32(1), 2: .list([root] + fields.flatMap(Self.elements)),
      3: .int64(groups.map(\.summary.rowCount).reduce(0, +)),
      4: .list(groups.map(Self.rowGroup)), 5: .list([arrow]), 6: ThriftValue("sheetview"),
      7: .list(Array(repeating: orderOfType, count: fields.map(leafCount).reduce(0, +))),
    ]).write(to: footer)
    return Array(footer.contents) + UInt32(footer.count).bytes + opening
  }

  private static func rowGroup(offset: Int, summary: Summary) -> ThriftValue {
    let chunks = summary.chunks.map { chunk -> ThriftValue in
      let encodings =
        [ChunkWriter.Encoding.plain, ChunkWriter.Encoding.runs]
        + (chunk.dictionaryOffset == nil ? [] : [ChunkWriter.Encoding.dictionary])
      let statistics = ThriftValue.fields([
        3: .int64(chunk.nullCount), 5: chunk.bounds.map { .bytes($0.greatest) },
        6: chunk.bounds.map { .bytes($0.least) },
      ])
      let metadata = ThriftValue.fields([
        1: .int32(chunk.type), 2: .list(encodings.map(ThriftValue.int32)), 3: .list(chunk.path.map(ThriftValue.init)),
        4: .int32(Codec.zstd.rawValue), 5: .int64(chunk.entryCount), 6: .int64(chunk.unpackedSize),
        7: .int64(chunk.packedSize),
        9: .int64(offset + chunk.dataOffset), 11: chunk.dictionaryOffset.map { .int64(offset + $0) }, 12: statistics,
      ])
      return .fields([2: .int64(0), 3: metadata])
    }
    return .fields([
      1: .list(chunks), 2: .int64(summary.chunks.map(\.unpackedSize).reduce(0, +)), 3: .int64(summary.rowCount),
    ])
  }

  /// Itself and all within it, depth first.
  private static func elements(of field: ColumnField) -> [ThriftValue] {
    var element = annotations(of: field.kind)
    element[3] = .int32(Repetition.optional)
    element[4] = ThriftValue(field.name)
    if field.children.isEmpty {
      element[1] = .int32(field.kind.physicalType)
    } else {
      element[5] = .int32(field.children.count)
    }
    let repeated = ThriftValue.fields([3: .int32(Repetition.repeated), 4: ThriftValue("list"), 5: .int32(1)])
    return [.fields(element)] + (field.kind == .list ? [repeated] : []) + field.children.flatMap(elements)
  }

  /// The logical type, and the converted type that older readers go by.
  private static func annotations(of kind: ColumnField.Kind) -> [Int: ThriftValue?] {
    func clock(_ unit: Clock.Unit, isUTC: Bool) -> ThriftValue {
      .fields([1: .boolean(isUTC), 2: .fields([unit.rawValue: .fields([:])])])
    }
    switch kind {
    case .boolean, .integer, .float, .bytes, .object: return [:]
    case .text: return [6: .int32(0), 10: .fields([1: .fields([:])])]
    case .list: return [6: .int32(3), 10: .fields([3: .fields([:])])]
    case .date: return [6: .int32(6), 10: .fields([6: .fields([:])])]
    case .time: return [10: .fields([7: clock(.microseconds, isUTC: false)])]
    case .timestamp(let unit, let zone): return [10: .fields([8: clock(unit, isUTC: zone != nil)])]
    case .decimal(let digits, let places):
      let length: ThriftValue? =
        kind.physicalType == ColumnField.Kind.integer.physicalType ? nil : .int32(MemoryLayout<Int128>.size)
      return [
        2: length, 6: .int32(5), 7: .int32(places), 8: .int32(digits),
        10: .fields([5: .fields([1: .int32(places), 2: .int32(digits)])]),
      ]
    }
  }
}

extension ColumnField.Kind {
  var physicalType: Int {
    let type: PhysicalType =
      switch self {
      case .boolean: .boolean
      case .date: .int32
      case .integer, .time, .timestamp: .int64
      case .decimal(let digits, _): digits <= 18 ? .int64 : .fixed
      case .float: .double
      case .text, .bytes, .list, .object: .binary
      }
    return type.rawValue
  }
}
