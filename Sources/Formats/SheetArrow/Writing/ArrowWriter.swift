import SheetBase
import SheetColumns

/// Writes an Arrow file, or the messages of a stream.
package struct ArrowWriter: ColumnFile {
  package struct Summary: Sendable {
    let metadataSize: Int
    let bodySize: Int
  }

  private static let version: Int = 4
  private static let zstd: Int = 1

  package var compresses: Bool = true
  private let fields: [ColumnField]

  package init(_ fields: [ColumnField]) { self.fields = fields }

  /// What a stream starts with.
  package var schemaMessage: [UInt8] { Self.message(.schema, schema, bodySize: 0) }
  package var opening: [UInt8] { BatchIndex.signature + [0, 0] + schemaMessage }

  package func encode(_ arrays: [ColumnArray], into output: Buffer<UInt8>) throws -> Summary {
    let (body, bits) = (Buffer<UInt8>(), Buffer<UInt8>())
    var (nodes, buffers) = ([Int](), [Int]())
    func add(_ bytes: Bytes) throws {
      let start = body.count
      if compresses, !bytes.isEmpty {
        body.append(bytes.count.bytes)
        try body.append(compressing: bytes)
      } else {
        body.append(bytes)
      }
      buffers += [start, body.count - start]
      body.append(0, times: -body.count & 7)
    }
    func add(_ array: ColumnArray) throws {
      let (nulls, kind) = (array.nullCount, array.field.kind)
      nodes += [array.count, nulls]
      bits.count = 0
      if nulls > 0 { bits.append(bits: array.isPresent.contents) }
      try add(bits.contents)
      if [.text, .bytes, .list].contains(kind) {
        try array.starts.contents.withMemoryRebound(to: UInt8.self) { try add($0) }
      }
      bits.count = 0
      if kind == .boolean { bits.append(packing: array.values.contents, width: 1) }
      if kind != .list, kind != .object { try add(kind == .boolean ? bits.contents : array.values.contents) }
      for child in array.children { try add(child) }
    }
    for array in arrays { try add(array) }
    var header: [Int: FlatValue] = [
      0: .number(arrays.first?.count ?? 0), 1: .structs(nodes, words: 2), 2: .structs(buffers, words: 2),
    ]
    if compresses { header[3] = .table([0: .number(Self.zstd)]) }
    let metadata = Self.message(.batch, .table(header), bodySize: body.count)
    output.append(metadata)
    output.append(body.contents)
    return Summary(metadataSize: metadata.count, bodySize: body.count)
  }

  package func closing(_ groups: [(offset: Int, summary: Summary)]) -> [UInt8] {
    let blocks = groups.flatMap { [$0.offset, $0.summary.metadataSize, $0.summary.bodySize] }
    let footer = FlatValue.table([
      0: .number(Self.version), 1: schema, 2: .structs([], words: 3), 3: .structs(blocks, words: 3),
    ]).buffer
    let endOfStream = Message.mark + Int32(0).bytes
    return endOfStream + footer + Int32(footer.count).bytes + BatchIndex.signature
  }

  private var schema: FlatValue { .table([1: .tables(fields.map(Self.table))]) }

  private static func message(_ kind: Message.Kind, _ header: FlatValue, bodySize: Int) -> [UInt8] {
    let metadata = FlatValue.table([0: .number(version), 1: .number(kind.rawValue), 2: header, 3: .number(bodySize)])
      .buffer
    return Message.mark + Int32(metadata.count).bytes + metadata
  }

  private static func table(of field: ColumnField) -> FlatValue {
    let (number, details) = type(of: field.kind)
    let metadata = field.metadata.sorted { $0.key < $1.key }.map { FlatValue.table([0: .text($0), 1: .text($1)]) }
    let isNullable = FlatValue.number(1)
    return .table([
      0: .text(field.name), 1: isNullable, 2: .number(number.rawValue), 3: .table(details),
      5: .tables(field.children.map(table)),
      6: .tables(metadata),
    ])
  }

  private static func type(of kind: ColumnField.Kind) -> (ArrowLayout.TypeNumber, [Int: FlatValue]) {
    let (isSigned, doublePrecision, days) = (FlatValue.number(1), FlatValue.number(2), FlatValue.number(0))
    switch kind {
    case .boolean: return (.boolean, [:])
    case .integer: return (.integer, [0: .number(64), 1: isSigned])
    case .float: return (.float, [0: doublePrecision])
    case .decimal(let digits, let places): return (.decimal, [0: .number(digits), 1: .number(places), 2: .number(128)])
    case .date: return (.date, [0: days])
    case .time: return (.time, [0: .number(Clock.Unit.microseconds.rawValue), 1: .number(64)])
    case .timestamp(let unit, let zone):
      return (.timestamp, [0: .number(unit.rawValue), 1: zone.map(FlatValue.text)].compactMapValues(\.self))
    case .text: return (.text, [:])
    case .bytes: return (.binary, [:])
    case .list: return (.list, [:])
    case .object: return (.object, [:])
    }
  }
}
