import SheetBase
import SheetPlatform

/// What the end of a file says. What it says of each column chunk is only located, since it may be most of it.
struct Footer {
  private enum Field: Int {
    case schema = 2
    case rowCount, rowGroups, keyValues, writer, columnOrders
  }

  private enum PairField: Int {
    case key = 1
    case value
  }

  private(set) var elements: [SchemaElement] = []
  private(set) var rowCount: Int = 0
  private(set) var rowGroups: [RowGroup] = []
  private(set) var keyValues: [(key: String, value: String)] = []
  private(set) var writer: String = ""
  /// For each leaf, the code of the order by which its statistics were found.
  private(set) var columnOrders: [Int] = []

  init(_ reader: inout ThriftReader) throws {
    try reader.record(of: Field.self) { reader, field in
      switch field {
      case .schema: elements = try reader.list { try SchemaElement(&$0) }
      case .rowCount: rowCount = try reader.integer()
      case .rowGroups: rowGroups = try reader.list { try RowGroup(&$0) }
      case .keyValues: keyValues = try reader.list(Self.pair)
      case .writer: writer = try reader.string()
      case .columnOrders: columnOrders = try reader.list { try $0.choice() }
      }
    }
  }

  private static func pair(_ reader: inout ThriftReader) throws -> (key: String, value: String) {
    var pair = (key: "", value: "")
    try reader.record(of: PairField.self) { reader, field in
      switch field {
      case .key: pair.key = try reader.string()
      case .value: pair.value = try reader.string()
      }
    }
    return pair
  }
}

/// Some rows, stored as one chunk for each leaf.
struct RowGroup {
  private enum Field: Int {
    case chunks = 1
    case unpackedSize, rowCount
  }

  /// Where in the footer each `ChunkMetadata` starts.
  private(set) var chunkOffsets: [UInt32] = []
  private(set) var unpackedSize: Int = 0
  private(set) var rowCount: Int = 0

  init(_ reader: inout ThriftReader) throws {
    try reader.record(of: Field.self) { reader, field in
      switch field {
      case .chunks:
        chunkOffsets = try reader.list { reader in
          let offset = UInt32(reader.position)
          try reader.skip()
          return offset
        }
      case .unpackedSize: unpackedSize = try reader.size()
      case .rowCount: rowCount = try reader.size()
      }
    }
  }
}
