import SheetBase
import SheetPlatform
import SheetWork

/// Learns something of each span of a table as that is read, for a table whose rows depend on all that come before.
///
/// Spans are summed up on whichever threads call `advance`, and their summaries are added to the findings in order.
package final class SpanSurvey<Summary: Sendable, Findings: Sendable>: Sendable {
  private struct State {
    var findings: Findings
    /// The rows before it are in the findings.
    var surveyed: Int = 0
    /// The rows before it have been given to a thread.
    var claimed: Int = 0
    /// Those that a thread has given back, since its work was stopped.
    var abandoned: [Range<Int>] = []
    /// By their first rows.
    var waiting: [Int: (rows: Range<Int>, summary: Summary)] = [:]
    var failure: Failure?
  }

  private let base: any Table
  private let request: ScanRequest
  private let signal: ProgressSignal
  private let summarize: @Sendable (Block) throws -> Summary
  private let add: @Sendable (inout Findings, Range<Int>, Summary) throws -> Void
  private let state: Locked<State>

  package init(
    of base: any Table, columns: [ColumnID]?, from findings: Findings, signal: ProgressSignal,
    summarize: @escaping @Sendable (Block) throws -> Summary,
    add: @escaping @Sendable (inout Findings, Range<Int>, Summary) throws -> Void
  ) {
    self.base = base
    self.signal = signal
    self.summarize = summarize
    self.add = add
    request = ScanRequest(columns: columns)
    state = Locked(State(findings: findings))
  }

  package func findings<Result>(_ look: (inout Findings) -> Result) -> Result { state.with { look(&$0.findings) } }

  /// The base's, but with the `rows` that the findings stand for, and still being read until they are of all its rows.
  package func extent(rows: (Findings, _ surveyed: Int) -> Int) -> Extent {
    var extent = base.extent
    let (surveyed, count, failure) = state.with { ($0.surveyed, rows($0.findings, $0.surveyed), $0.failure) }
    if let failure {
      extent.phase = .done
      extent.failure = failure
    } else if surveyed < extent.settledRows {
      let share = Double(surveyed) / Double(extent.settledRows)
      extent.progress = extent.phase == .reading ? extent.progress.map { $0 * share } : share
      extent.phase = .reading
    }
    extent.rows = count
    extent.settledRows = count
    return extent
  }

  /// As that of a `Table`.
  package func advance() -> Bool {
    if let rows = claim(mayCutSpan: false) { return survey(rows) }
    guard state.with({ $0.failure == nil }) else { return false }
    return base.advance(for: request) || claim(mayCutSpan: true).map(survey) ?? false
  }

  private func claim(mayCutSpan: Bool) -> Range<Int>? {
    let end = base.extent.settledRows
    return state.with { state in
      guard state.failure == nil else { return nil }
      if let rows = state.abandoned.popLast() { return rows }
      guard state.claimed < end else { return nil }
      let span = base.span(from: state.claimed)
      guard span.upperBound <= end || mayCutSpan else { return nil }
      let rows = span.clamped(to: state.claimed..<end)
      state.claimed = rows.upperBound
      return rows
    }
  }

  private func survey(_ rows: Range<Int>) -> Bool {
    defer { signal.send() }
    do {
      let block = Block()
      block.nullSpellings = base.schema.nullSpellings
      guard try base.load(rows, into: block, for: request) else { throw Failure.inputChanged }
      let summary = try summarize(block)
      try state.with { state in
        state.waiting[rows.lowerBound] = (rows, summary)
        while let next = state.waiting.removeValue(forKey: state.surveyed) {
          try add(&state.findings, next.rows, next.summary)
          state.surveyed = next.rows.upperBound
        }
      }
    } catch is WorkHandle.Stopped {
      state.with { $0.abandoned.append(rows) }
      return false
    } catch {
      state.with { $0.failure = $0.failure ?? Failure(error) }
    }
    return true
  }
}
