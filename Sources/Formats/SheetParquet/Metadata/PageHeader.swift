import SheetBase
import SheetPlatform

/// How the values or the levels of a page are written.
enum Encoding: Int {
  case plain = 0
  case plainDictionary = 2
  case runs, bitPacked, delta, deltaLengths, deltaPrefixes, dictionary, byteStreams

  /// As the format's own documents have it.
  var name: String {
    switch self {
    case .plain: "PLAIN"
    case .plainDictionary: "PLAIN_DICTIONARY"
    case .runs: "RLE"
    case .bitPacked: "BIT_PACKED"
    case .delta: "DELTA_BINARY_PACKED"
    case .deltaLengths: "DELTA_LENGTH_BYTE_ARRAY"
    case .deltaPrefixes: "DELTA_BYTE_ARRAY"
    case .dictionary: "RLE_DICTIONARY"
    case .byteStreams: "BYTE_STREAM_SPLIT"
    }
  }
}

/// What stands before each page.
struct PageHeader {
  enum Kind: Int { case data, index, dictionary, dataVersion2 }

  private enum Field: Int {
    case kind = 1
    case unpackedSize, packedSize, checksum, data
    case dictionary = 7
    case dataVersion2
  }

  private enum DataField: Int {
    case valueCount = 1
    case encoding, definitionEncoding, repetitionEncoding, statistics
  }

  private enum DictionaryField: Int {
    case valueCount = 1
    case encoding
  }

  private enum Version2Field: Int {
    case valueCount = 1
    case encoding = 4
    case definitionSize, repetitionSize, isCompressed, statistics
  }

  private(set) var kind: Kind = .index
  private(set) var unpackedSize: Int = 0
  private(set) var packedSize: Int = 0
  private(set) var checksum: UInt32?
  /// With nulls and empty lists.
  private(set) var valueCount: Int = 0
  private(set) var encoding: Encoding = .plain
  private(set) var definitionEncoding: Encoding = .runs
  private(set) var repetitionEncoding: Encoding = .runs
  /// In the second version, the levels stand uncompressed before the values.
  private(set) var definitionSize: Int = 0
  private(set) var repetitionSize: Int = 0
  private(set) var isCompressed: Bool = true
  private(set) var statistics: Statistics?

  init(_ reader: inout ThriftReader) throws {
    var hasKind = false
    try reader.record(of: Field.self) { reader, field in
      switch field {
      case .kind:
        kind = try reader.code(for: "page type")
        hasKind = true
      case .unpackedSize: unpackedSize = try reader.size()
      case .packedSize: packedSize = try reader.size()
      case .checksum: checksum = UInt32(truncatingIfNeeded: try reader.integer())
      case .data: try readData(&reader)
      case .dictionary: try readDictionary(&reader)
      case .dataVersion2: try readVersion2(&reader)
      }
    }
    guard hasKind else { throw Failure("no page starts here") }
    try ParquetLimit.check(max(unpackedSize, packedSize), against: ParquetLimit.pageBytes, of: "a page")
    guard valueCount <= ParquetLimit.pageValues else {
      throw Failure("a page of \(valueCount.grouped) values is over the limit of \(ParquetLimit.pageValues.grouped)")
    }
  }

  var holdsRows: Bool { kind == .data || kind == .dataVersion2 }

  private mutating func readData(_ reader: inout ThriftReader) throws {
    try reader.record(of: DataField.self) { reader, field in
      switch field {
      case .valueCount: valueCount = try reader.size()
      case .encoding: encoding = try reader.code(for: "encoding")
      case .definitionEncoding: definitionEncoding = try reader.code(for: "encoding")
      case .repetitionEncoding: repetitionEncoding = try reader.code(for: "encoding")
      case .statistics: statistics = try Statistics(&reader)
      }
    }
  }

  private mutating func readDictionary(_ reader: inout ThriftReader) throws {
    try reader.record(of: DictionaryField.self) { reader, field in
      switch field {
      case .valueCount: valueCount = try reader.size()
      case .encoding: encoding = try reader.code(for: "encoding")
      }
    }
  }

  private mutating func readVersion2(_ reader: inout ThriftReader) throws {
    try reader.record(of: Version2Field.self) { reader, field in
      switch field {
      case .valueCount: valueCount = try reader.size()
      case .encoding: encoding = try reader.code(for: "encoding")
      case .definitionSize: definitionSize = try reader.size()
      case .repetitionSize: repetitionSize = try reader.size()
      case .isCompressed: isCompressed = try reader.boolean()
      case .statistics: statistics = try Statistics(&reader)
      }
    }
  }
}
