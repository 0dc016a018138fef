import SheetBase
import SheetDiff
import SheetDocument
import SheetExport
import SheetIO
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetViewer
import SheetWork

/// Prints a view, or figures about it, without a screen.
struct Printer {
  let settings: Settings
  let streams: Program.Streams
  private let work: WorkHandle

  init(settings: Settings, streams: Program.Streams, signal: ProgressSignal) {
    work = WorkHandle(signal: signal)
    self.settings = settings
    self.streams = streams
  }

  /// Returns the exit status.
  func print(path: String) throws -> Int32 {
    var (document, options) = (try Document(path: path, options: settings.view, work), settings.view)
    return try Document.naming(document.name) {
      let projection: Projection
      var notices: [Notice] = []
      if settings.keys.isEmpty {
        document = try document.updated(for: options, work)
        let whole = Projection(document.table)
        var query = options.query
        if document.table.schema.columns.isEmpty { (query, options.columns, options.hidden) = (Query(), [], []) }
        _ = try options.shownColumns(of: document.table)
        try query.check(against: document.table)
        // Figures do not depend on the order.
        if settings.action != nil { (query.sort, query.group) = ([], nil) }
        projection = try whole.applying(query, work)
      } else {
        let viewer = try Viewer(
          documents: [document], settings: settings, size: settings.size ?? Pair(x: 80, y: 24), signal: work.signal)
        try viewer.settle()
        // With no screen to show it, a refused command would pass for one that was carried out.
        if let error = viewer.firstError { throw error }
        (document, options, projection) = (viewer.document, viewer.options, viewer.projection)
        notices = viewer.message.map { [Notice($0.text)] } ?? []
      }
      notices += projection.notices + (try print(projection, of: document, options: options))
      let (schema, extent) = (document.table.schema, document.table.extent)
      if settings.action != .dumpSource {
        streams.tell(schema.notices + extent.notices + notices, about: document.name)
      }
      try document.checkWhole()
      return document.diff?.comparison.hasDifferences == true ? 1 : 0
    }
  }

  /// Rows as CSV without the header; one named column as plain lines.
  func printPicked(_ rows: Projection, columns: [ColumnID]?) throws {
    guard case .pick(_?) = settings.action, settings.format == nil, let column = columns?.first else {
      var export = Export(rows, as: settings.format ?? .csv, columns: columns)
      (export.header, export.footer) = ([], [])
      try export.write(work, to: emit)
      return
    }
    try rows.render(
      work, state: {},
      encode: { _, block, row, output in
        output.append(block.cell(row, column.index))
        output.append(.lineFeed)
      }, emit: emit)
  }

  /// Cells go out as they are, except to a terminal, which control characters must not reach.
  private var emit: @Sendable (Bytes) throws -> Void {
    guard streams.isOutputTerminal else { return streams.output }
    return { [streams] bytes in
      let safe = Buffer<UInt8>()
      CellWriter.visible(bytes, keepsLayout: true, to: safe)
      try withExtendedLifetime(safe) { try streams.output(safe.contents) }
    }
  }

  /// Returns the notices that the printing itself gives rise to.
  private func print(_ projection: Projection, of document: Document, options: ViewOptions) throws -> [Notice] {
    let table = document.table
    let columns = try options.shownColumns(of: table, isLenient: true)
    let derived: any Table
    switch settings.action {
    case .count:
      try table.finish(work)
      try streams.print("\(projection.count)\n")
      return []
    case .dumpSource:
      try streams.print("\(try SourceDump.json(of: document.base, work))\n")
      return []
    case .statistics:
      derived = try Statistics.table(
        of: columns, in: projection.without(document.diff?.deletedRows), isForScreen: false, work)
    case .frequency(let name):
      derived = try FrequencyTable(
        of: table.schema.column(named: name, width: table.extent.columns),
        in: projection.without(document.diff?.deletedRows), isForScreen: false, work)
    default:
      guard let diff = document.diff else {
        try Export(projection, as: settings.format ?? .table, columns: columns).write(work, to: emit)
        return []
      }
      derived = try changes(in: diff, projection: projection)
    }
    // Figures for part of a damaged file would pass for the whole.
    if let failure = table.extent.failure { throw failure }
    try Export(Projection(derived), as: settings.format ?? .table).write(work, to: emit)
    return derived.schema.notices
  }

  /// The list of changes is spooled as CSV and read back, so that it takes every format and no memory.
  private func changes(in diff: DiffTable, projection: Projection) throws -> any Table {
    let spool = Spool(signal: work.signal)
    try ChangeList.write(diff, projection: projection, work, to: spool.append)
    spool.finish()
    var reading = ReadingOptions()
    (reading.delimiter, reading.quote, reading.encoding) = (",", .character(.doubleQuote), "utf-8")
    (reading.headerRows, reading.isRaw) = (1, true)
    return try Input(source: spool).table(reading, work)
  }
}
