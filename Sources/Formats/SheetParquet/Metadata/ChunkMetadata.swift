import SheetColumns

/// What the footer says of one leaf's values in one row group.
struct ChunkMetadata {
  private enum Field: Int {
    case path = 1
    case details = 3
    case offsetIndexStart, offsetIndexSize, columnIndexStart, columnIndexSize, encryption
  }

  private enum Detail: Int {
    case type = 1
    case encodings
    case codec = 4
    case valueCount, unpackedSize, packedSize
    case dataOffset = 9
    case dictionaryOffset = 11
    case statistics
  }

  /// Set where the values are in another file.
  private(set) var path: String = ""
  private(set) var isEncrypted: Bool = false
  private(set) var type: PhysicalType?
  private(set) var codec: Codec = .uncompressed
  private(set) var encodings: [Encoding] = []
  /// With nulls and empty lists.
  private(set) var valueCount: Int = 0
  private(set) var unpackedSize: Int = 0
  private(set) var packedSize: Int = 0
  private(set) var statistics: Statistics?
  private(set) var offsetIndex: (start: Int, size: Int) = (0, 0)
  private(set) var columnIndex: (start: Int, size: Int) = (0, 0)
  private var dataOffset: Int = 0
  private var dictionaryOffset: Int = 0

  init(_ reader: inout ThriftReader) throws {
    try reader.record(of: Field.self) { reader, field in
      switch field {
      case .path: path = try reader.string()
      case .details: try readDetails(&reader)
      case .offsetIndexStart: offsetIndex.start = try reader.integer()
      case .offsetIndexSize: offsetIndex.size = try reader.integer()
      case .columnIndexStart: columnIndex.start = try reader.integer()
      case .columnIndexSize: columnIndex.size = try reader.integer()
      case .encryption: isEncrypted = true
      }
    }
  }

  /// Where its first page is. Some writers give 0 for a dictionary that they have, or for one that they have not.
  var start: Int { dictionaryOffset > 0 ? min(dictionaryOffset, dataOffset) : dataOffset }

  private mutating func readDetails(_ reader: inout ThriftReader) throws {
    try reader.record(of: Detail.self) { reader, detail in
      switch detail {
      case .type: type = try reader.code(for: "type")
      case .encodings: encodings = try reader.list { try $0.integer() }.compactMap(Encoding.init)
      case .codec: codec = try reader.code(for: "compression")
      case .valueCount: valueCount = try reader.size()
      case .unpackedSize: unpackedSize = try reader.size()
      case .packedSize: packedSize = try reader.size()
      case .dataOffset: dataOffset = try reader.size()
      case .dictionaryOffset: dictionaryOffset = try reader.integer()
      case .statistics: statistics = try Statistics(&reader)
      }
    }
  }
}
