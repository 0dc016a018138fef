import SheetBase

/// What a writer says of the values in a chunk or a page. `ValueRanges` knows when to believe it.
struct Statistics {
  /// Each is stored as a plain value is.
  struct Extremes {
    var least: [UInt8]?
    var greatest: [UInt8]?
  }

  private enum Field: Int {
    case signedGreatest = 1
    case signedLeast
    case greatest = 5
    case least
  }

  /// No number or time is longer, and text is not skipped by.
  private static let longestValue: Int = 32

  /// By the order that the footer names for the column.
  var extremes: Extremes = Extremes()
  /// From older writers, which took every type as signed.
  var signedExtremes: Extremes = Extremes()

  static func value(_ reader: inout ThriftReader) throws -> [UInt8]? {
    let bytes = try reader.bytes()
    return bytes.count <= longestValue ? Array(bytes) : nil
  }
}

extension Statistics {
  init(_ reader: inout ThriftReader) throws {
    self.init()
    try reader.record(of: Field.self) { reader, field in
      switch field {
      case .signedGreatest: signedExtremes.greatest = try Self.value(&reader)
      case .signedLeast: signedExtremes.least = try Self.value(&reader)
      case .greatest: extremes.greatest = try Self.value(&reader)
      case .least: extremes.least = try Self.value(&reader)
      }
    }
  }
}
