import SheetBase
import SheetIO
import SheetJSON
import SheetParquet
import SheetPlatform
import SheetTable
import SheetWork

/// Reads the actions in a file of the log. Each is an object such as `{"add": {"path": ...}}`.
package enum LogActions {
  /// By action, the fields that a reader needs. The others, such as statistics, are most of a checkpoint.
  private static let neededFields: [String: Set<String>] = [
    "add": ["path", "partitionValues", "modificationTime", "deletionVector"],
    "metaData": ["format", "schemaString", "partitionColumns", "configuration"],
    "protocol": ["minReaderVersion", "readerFeatures"],
    "sidecar": ["path"],
  ]

  static func forEach(inFile path: String, _ work: WorkHandle, _ take: (JSON) throws -> Void) throws {
    guard FileStamp(path: path)?.isRegular ?? true else { throw Failure("not a regular file") }
    let bytes = try Input(path: path, signal: work.signal).source
    guard path.hasSuffix(".parquet") else {
      return try forEach(inLines: bytes.read(0..<bytes.wait(forSize: .max, work).size), take)
    }
    let opening = Opening(bytes: bytes, options: ReadingOptions(), work: work)
    try forEach(inCheckpoint: ParquetFormat().source(for: opening).openTable(at: 0, work), work, take)
  }

  package static func forEach(inLines text: [UInt8], _ take: (JSON) throws -> Void) throws {
    for (index, line) in text.split(separator: .lineFeed, omittingEmptySubsequences: false).enumerated() {
      guard !line.allSatisfy(\.isBlank) else { continue }
      guard let action = line.withUnsafeBufferPointer(JSON.init(parsing:)), case .object = action else {
        throw Failure("line \(index + 1) is damaged")
      }
      try take(action)
    }
  }

  private static func forEach(inCheckpoint table: any Table, _ work: WorkHandle, _ take: (JSON) throws -> Void) throws {
    let schema = table.schema
    let columns = schema.columnIDs.filter { id in
      let path = schema[id].path
      return path.count > 1 && neededFields[path[0]]?.contains(path[1]) ?? false
    }
    let block = Block()
    var start = 0
    while start < table.extent.rows {
      try work.check()
      let rows = table.span(from: start)
      _ = try table.load(rows, into: block, for: ScanRequest(columns: columns))
      if let failure = table.extent.failure { throw failure }
      for row in 0..<block.count {
        let filled = columns.filter { !block.isNull(row, $0.index) }
        try take(object(of: filled.map { (schema[$0].path[...], value(in: block, row, $0.index)) }))
      }
      start = rows.upperBound
    }
  }

  private static func value(in block: Block, _ row: Int, _ column: Int) -> JSON {
    let cell = block.cell(row, column)
    let isJSON = [.number, .boolean, .nested].contains(block.form(row, column).kind)
    return isJSON ? JSON(parsing: cell) ?? .null : .string(cell.string)
  }

  private static func object(of leaves: [(path: ArraySlice<String>, value: JSON)]) -> JSON {
    if let own = leaves.first(where: \.path.isEmpty) { return own.value }
    let keys = leaves.compactMap(\.path.first).withoutRepeats()
    return .object(
      keys.map { key in
        (key, object(of: leaves.filter { $0.path.first == key }.map { ($0.path.dropFirst(), $0.value) }))
      })
  }
}
