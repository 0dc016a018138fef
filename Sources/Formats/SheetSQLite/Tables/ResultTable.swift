import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// The rows of a statement, copied as a thread of its own computes them: a view, a small table, the result of a query.
///
/// They need not fit in memory, and once they are all there the database is let go.
package final class ResultTable: DatabaseTable {
  package let schema: Schema
  package let facts: [Fact]
  private let store: PageStore
  private let computing: WorkHandle
  private let logState: LogState?
  private let notices: @Sendable () -> [Notice]

  /// Returns once there are rows to decide the types by, or else at `deadline`. The statement and the snapshot are
  /// the table's from now on. `computing` is the handle of the statement's own work, which outlasts `work`.
  package init(
    of statement: Statement, in snapshot: Snapshot, description: TableDescription, computing: WorkHandle,
    _ work: WorkHandle, deadline: Double? = nil
  ) throws {
    let columns = statement.columns
    let store = PageStore(width: columns.count, signal: work.signal)
    self.store = store
    self.computing = computing
    facts = description.facts
    notices = description.notices
    logState = snapshot.logState
    let copier = RowCopier(statement, in: snapshot, to: store, longNumbers: description.longNumbers, computing)
    NativeThread.detachEndless { store.finish(failure: copier.run(label: description.label)) }
    do {
      schema = try description.schema(of: columns, sample: Self.sample(of: store, work, deadline: deadline))
    } catch {
      computing.stop()
      throw error
    }
  }

  /// Has no columns. It stands in for a table that cannot be read, so that the others of its database can.
  init(failure: Failure?, in snapshot: Snapshot, description: TableDescription, _ work: WorkHandle) throws {
    schema = try description.schema(of: [], sample: Block())
    facts = description.facts
    notices = description.notices
    store = PageStore(width: 0, signal: work.signal)
    store.finish(failure: failure)
    computing = WorkHandle(signal: work.signal)
    logState = snapshot.logState
  }

  deinit { computing.stop() }

  package var extent: Extent {
    var extent = store.extent
    extent.notices = notices()
    return extent
  }

  package var logPath: String? { logState?.log.path }
  package var isBehindLog: Bool { logState?.isBehind ?? false }

  package func stopComputing() {
    store.finish(failure: Failure("stopped after \(extent.rows.counted("row")); there may be more"))
    computing.stop()
  }

  package func span(from start: Int) -> Range<Int> { start..<(store.rows(around: start)?.upperBound ?? start) }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    try store.load(rows, columns: request?.columns, into: block)
    return true
  }

  package func row(at index: Int) -> Row? {
    guard store.rows(around: index) != nil else { return nil }
    let block = Block()
    try? store.load(index..<index + 1, columns: nil, into: block)
    return block.count > 0 ? block.row(0) : nil
  }

  package func index(ofNumber number: Int) -> Int { (number - 1).clamped(0, extent.rows) }

  private static func sample(of store: PageStore, _ work: WorkHandle, deadline: Double?) throws -> Block {
    try work.wait(deadline: deadline) {
      let extent = store.extent
      work.report(extent.progress)
      return extent.rows > 0 || extent.phase == .done
    }
    let block = Block()
    if let rows = store.rows(around: 0) { try store.load(rows, columns: nil, into: block) }
    return block
  }
}
