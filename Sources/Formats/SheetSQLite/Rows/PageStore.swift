import SheetBase
import SheetIO
import SheetPlatform
import SheetTable

/// The rows that a statement has given so far, in a `Spool`. One thread adds to them, and any may read them.
final class PageStore: Sendable {
  private struct Page {
    let rows: Range<Int>
    let bytes: Range<Int>
  }

  private struct State {
    var pages: [Page] = []
    var isDone: Bool = false
    var progress: Double?
    var failure: Failure?

    var rowCount: Int { pages.last?.rows.upperBound ?? 0 }
  }

  private let width: Int
  private let spool: Spool
  private let signal: ProgressSignal
  private let state: Locked<State> = Locked(State())

  init(width: Int, signal: ProgressSignal) {
    self.width = width
    self.signal = signal
    spool = Spool(signal: signal)
  }

  var extent: Extent {
    state.with { state in
      var extent = Extent(rows: state.rowCount, columns: width, phase: state.isDone ? .done : .reading)
      extent.progress = state.isDone ? 1 : state.progress
      extent.failure = state.failure
      return extent
    }
  }

  func append(_ writer: RowPageWriter) throws {
    guard writer.rowCount > 0 else { return }
    let start = spool.status.size
    try spool.append(writer.bytes.contents)
    state.with { state in
      guard !state.isDone else { return }
      let rows = state.rowCount..<state.rowCount + writer.rowCount
      state.pages.append(Page(rows: rows, bytes: start..<start + writer.bytes.count))
    }
    signal.send()
  }

  func report(_ progress: Double?) {
    let hasChanged = state.with { state in
      defer { state.progress = progress }
      return state.progress != progress
    }
    if hasChanged { signal.send() }
  }

  /// Only the first call counts.
  func finish(failure: Failure?) {
    state.with { state in
      guard !state.isDone else { return }
      state.isDone = true
      state.failure = failure
    }
    signal.send()
  }

  /// The rows of the page that has `row`.
  func rows(around row: Int) -> Range<Int>? { page(of: row)?.rows }

  /// `rows` lie within one page.
  func load(_ rows: Range<Int>, columns: [ColumnID]?, into block: Block) throws {
    guard let page = page(of: rows.lowerBound) else { return block.reset() }
    try spool.read(page.bytes, into: block.staging)
    let first = rows.lowerBound - page.rows.lowerBound
    let reader = RowPageReader(block.staging, width: width, rows: first..<first + rows.count)
    reader.fill(block, firstRow: rows.lowerBound, wanted: columns)
  }

  private func page(of row: Int) -> Page? {
    guard row >= 0 else { return nil }
    return state.with { state in
      state.pages[ifPresent: state.pages.indices.firstIndex { state.pages[$0].rows.upperBound > row }]
    }
  }
}
