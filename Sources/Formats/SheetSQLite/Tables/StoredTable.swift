import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// A large table, read where it lies. Its first page is held, and the rest are sought by their keys once it is counted.
final class StoredTable: DatabaseTable {
  let schema: Schema
  let facts: [Fact]
  private let label: String?
  private let name: String
  private let key: TableKey
  private let columns: [DeclaredColumn]
  /// As SQL names them. A result may call them otherwise.
  private let columnNames: [String]
  private let firstPage: Buffer<UInt8>
  /// How many rows that has, and so each span.
  private let stride: Int
  private let snapshot: SharedSnapshot
  private let logState: LogState?
  private let counted: Locked<Extent>
  private let keys: Locked<KeyIndex?> = Locked(nil)

  /// Nil where the first page cannot be had by `deadline`, or is the whole table.
  init?(
    _ entry: CatalogEntry, key: TableKey, in snapshot: Snapshot, description: TableDescription, _ work: WorkHandle,
    deadline: Double
  ) throws {
    let statement = try Statement("SELECT * FROM \(entry.nameInSQL) \(key.order())", on: snapshot.connection)
    guard let page = try? Self.firstPage(of: statement, in: snapshot, deadline: deadline) else { return nil }
    columns = statement.columns
    let sample = Block()
    RowPageReader(page.bytes, width: columns.count, rows: 0..<page.rowCount).fill(sample, firstRow: 0, wanted: nil)
    schema = try description.schema(of: columns, sample: sample)
    facts = description.facts
    label = description.label
    name = entry.nameInSQL
    self.key = key
    columnNames = columns.map { "\(entry.nameInSQL).\($0.name.quotedAsName)" }
    firstPage = page.bytes
    stride = page.rowCount
    logState = snapshot.logState
    self.snapshot = SharedSnapshot(snapshot, signal: work.signal)
    var extent = Extent(rows: stride, columns: columns.count, phase: .reading)
    extent.progress = 0
    counted = Locked(extent)
  }

  var extent: Extent { counted.current }
  var logPath: String? { logState?.log.path }
  var isBehindLog: Bool { logState?.isBehind ?? false }

  /// Counting is soon over, and nothing else runs unasked.
  func stopComputing() {}

  /// Call it once, when this thread has done with the snapshot.
  func startCounting(signal: ProgressSignal) {
    NativeThread.detach { [self] in
      var extent = Extent(rows: stride, columns: columns.count, phase: .done)
      extent.progress = 1
      do {
        extent.rows = try snapshot.reading { try indexRows(on: $0, failure: &extent.failure) }
        extent.settledRows = extent.rows
      } catch {
        extent.failure = failure(error, afterRow: stride)
      }
      counted.with { $0 = extent }
      signal.send()
    }
  }

  func span(from start: Int) -> Range<Int> { start..<min(start - start % stride + stride, extent.rows) }

  func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    do {
      try load(rows, columns: request?.columns, into: block, during: snapshot.reading)
    } catch {
      throw error is WorkHandle.Stopped ? error : failure(error, afterRow: rows.lowerBound)
    }
    return true
  }

  func row(at index: Int) -> Row? {
    guard (0..<extent.rows).contains(index) else { return nil }
    let block = Block()
    try? load(index..<index + 1, columns: nil, into: block, during: snapshot.glancing)
    return block.count > 0 ? block.row(0) : nil
  }

  func index(ofNumber number: Int) -> Int { (number - 1).clamped(0, extent.rows) }

  private func load(
    _ rows: Range<Int>, columns wanted: [ColumnID]?, into block: Block,
    during reading: ((Connection) throws -> Void) throws -> Void
  ) throws {
    guard rows.upperBound > stride else {
      return RowPageReader(firstPage, width: columns.count, rows: rows).fill(
        block, firstRow: rows.lowerBound, wanted: wanted)
    }
    let ids = wanted?.filter { $0.index < columns.count } ?? schema.columnIDs
    if !ids.isEmpty { try reading { try fetch(rows, columns: ids, into: block.staging, on: $0) } }
    let reader = RowPageReader(block.staging, width: ids.count, rows: 0..<rows.count)
    reader.fill(block, firstRow: rows.lowerBound, columns: zip(ids, 0...))
  }

  private func fetch(_ rows: Range<Int>, columns ids: [ColumnID], into bytes: Buffer<UInt8>, on connection: Connection)
    throws
  {
    let list = ids.map { columnNames[$0.index] }.joined(separator: ", ")
    let statement = try Statement("SELECT \(list) FROM \(name) \(key.seeking())", on: connection)
    statement.restart(with: try keys.with { try $0?.parameters(for: rows, on: connection) } ?? [])
    let page = RowPageWriter(columns: ids.map { columns[$0.index] }, into: bytes)
    for row in rows {
      guard try statement.step() else { throw SQLiteError.rowsMissing }
      try page.appendRow(of: statement, number: row + 1)
    }
  }

  /// Returns how many rows can be read. In a damaged table, those are the ones before the damage.
  private func indexRows(on connection: Connection, failure: inout Failure?) throws -> Int {
    var count = 0
    do {
      count = try connection.run("SELECT count(*) FROM \(name)").first?[0].number ?? 0
    } catch {
      let statement = try Statement("SELECT 1 FROM \(name) \(key.order())", on: connection)
      while (try? statement.step()) ?? false { count += 1 }
      failure = self.failure(error, afterRow: count)
    }
    guard count >= stride else { throw SQLiteError.rowsMissing }
    let index = try KeyIndex(
      table: name, key: key, rowCount: count, stride: stride, isWhole: failure == nil, on: connection)
    keys.with { $0 = index }
    return count
  }

  private func failure(_ error: any Error, afterRow row: Int) -> Failure {
    (error as? SQLiteError).map { Failure($0, in: label, afterRow: row) } ?? Failure(error)
  }

  private static func firstPage(of statement: Statement, in snapshot: Snapshot, deadline: Double) throws
    -> RowPageWriter?
  {
    try snapshot.reading { _ in
      let page = RowPageWriter(columns: statement.columns)
      while !page.isFull {
        guard Machine.now < deadline, try statement.step() else { return nil }
        try page.appendRow(of: statement, number: page.rowCount + 1)
      }
      return page
    }
  }
}
