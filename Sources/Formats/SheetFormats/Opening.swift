import SheetCSV
import SheetIO
import SheetPlatform
import SheetTable
import SheetWork
import SheetXLSX

extension Input {
  /// Tells the format by the content, and opens the table. After `deadline`, a slow pipe gives a provisional one.
  package func table(
    _ options: ReadingOptions, after predecessor: Schema? = nil, _ work: WorkHandle, deadline: Double? = nil
  )
    throws -> any Table
  {
    func head(of source: any ByteSource) throws -> [UInt8] {
      let status = try source.wait(forSize: 8, work, deadline: deadline)
      if status.size == 0, let failure = status.failure { throw failure }
      return try source.read(0..<8)
    }
    let compression = try head(of: source).withUnsafeBufferPointer(Compression.init)
    let source = compression.map { unpacking($0, signal: work.signal) } ?? source
    guard try head(of: source).withUnsafeBufferPointer(Workbook.claims) else {
      guard options.sheet == nil || options.sheet == "1" else {
        throw Failure("--sheet is for workbooks, and this is text")
      }
      var opener = TextOpener(options: options, work: work, deadline: deadline)
      (opener.options.follows, opener.predecessor) = (mode == .follow, predecessor)
      return try opener.open(source, compression: compression?.rawValue)
    }
    // A zip's directory is at its end.
    let status = try source.wait(forSize: .max, work, deadline: deadline)
    if let failure = status.failure { throw failure }
    guard status.phase != .caughtUp else { throw Failure("a workbook cannot be followed; use --watch") }
    guard status.phase == .done else {
      var schema = Schema(origin: Origin(format: .derived), columns: [])
      schema.isProvisional = true
      return MemoryTable(schema: schema, rows: [])
    }
    return try Workbook.open(source, options: options, work: work)
  }
}
