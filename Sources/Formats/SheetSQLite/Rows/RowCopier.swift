import SheetBase
import SheetPlatform
import SheetWork

/// Runs a statement to its end, on the thread that it is handed to, and puts the rows into a store.
final class RowCopier: @unchecked Sendable {
  /// How long rows that come slowly may wait for their page to fill.
  private static let longestDelay: Double = 0.2

  private let statement: Statement
  private let snapshot: Snapshot
  private let store: PageStore
  private let work: WorkHandle
  private let page: RowPageWriter
  private var rowCount: Int = 0
  private var lastHandOver: Double = Machine.now

  init(
    _ statement: Statement, in snapshot: Snapshot, to store: PageStore, longNumbers: LongNumbers?, _ work: WorkHandle
  ) {
    self.statement = statement
    self.snapshot = snapshot
    self.store = store
    self.work = work
    page = RowPageWriter(columns: statement.columns, longNumbers: longNumbers)
  }

  /// Returns what ended it early, if anything did. `label` names the table.
  func run(label: String?) -> Failure? {
    snapshot.connection.mayGoOn = { [unowned self] in try look() }
    defer { snapshot.connection.mayGoOn = {} }
    let outcome = Result(catching: copyRows)
    do {
      try handOver()
      try outcome.get()
      return snapshot.shortfall
    } catch let error as SQLiteError {
      return snapshot.shortfall ?? Failure(error, in: label, afterRow: rowCount)
    } catch {
      return Failure(error)
    }
  }

  private func copyRows() throws {
    while try statement.step() {
      try page.appendRow(of: statement, number: rowCount + 1)
      rowCount += 1
      guard page.isFull else { continue }
      try handOver()
      try look()
    }
  }

  private func look() throws {
    try work.check()
    store.report(work.progress)
    if page.rowCount > 0, Machine.now - lastHandOver > Self.longestDelay { try handOver() }
  }

  /// Rows are shown only once they are known to be of the snapshot's version.
  private func handOver() throws {
    defer { page.clear() }
    try snapshot.checkVersion()
    try store.append(page)
    lastHandOver = Machine.now
  }
}

extension Failure {
  /// With the place, as far as it is known.
  init(_ error: SQLiteError, in label: String?, afterRow row: Int) {
    let place = [label, row > 0 ? "after row \(row.grouped)" : nil].compactMap { $0 }.joined(separator: ", ")
    self.init(place.isEmpty ? "\(error)" : "\(place): \(error)")
  }
}
