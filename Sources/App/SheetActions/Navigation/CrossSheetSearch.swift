import SheetDocument
import SheetGrid
import SheetOptions
import SheetQuery
import SheetTable
import SheetWindow
import SheetWork

/// Taking a search on into the other tables of the same file.
struct CrossSheetSearch: WindowAction {
  /// Another table, which may not have been opened yet.
  private struct Candidate: Sendable {
    let tab: Int
    let base: QueryResult
    var options: ViewOptions
  }

  private struct Hit: Sendable {
    let tab: Int
    let result: QueryResult
    let options: ViewOptions
    let matches: Matches
  }

  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let input: InputLine

  /// Shows the next of them that has a match and runs `found`, or else runs `fallback`.
  func go(
    isBackward: Bool, found: @escaping (TextPattern, Matches) throws -> Void, else fallback: @escaping () throws -> Void
  ) throws {
    let origin = window
    let candidates = candidates(isBackward: isBackward)
    guard let pattern = origin.search?.matcher.pattern, !candidates.isEmpty else { return try fallback() }
    jobs.start(.find, for: origin, label: "finding in the other sheets") { work in
      try Self.firstHit(of: pattern, among: candidates, work)
    } done: { result in
      guard origin === window else { return }
      guard let hit = try result.get() else { return try fallback() }
      try show(hit)
      try found(pattern, hit.matches)
      feedback.say("found in \(tabs.current.title)")
    }
  }

  /// None while the text is still being typed.
  private func candidates(isBackward: Bool) -> [Candidate] {
    guard window === tabs.fileWindow, input.prompt == nil else { return [] }
    let shown = tabs.shown
    let others = tabs.siblings(of: window).filter { shown.contains($0) && tabs.all[$0].panels.isEmpty }
    let inTurn = others.filter { $0 > tabs.index } + others.filter { $0 < tabs.index }
    return (isBackward ? inTurn.reversed() : inTurn).map { tab in
      let other = tabs.all[tab].fileWindow
      var candidate = Candidate(tab: tab, base: other.grid.result, options: other.optionsForShowing)
      candidate.options.find = window.options.find
      return candidate
    }
  }

  private static func firstHit(of pattern: TextPattern, among candidates: [Candidate], _ work: WorkHandle) throws
    -> Hit?
  {
    for candidate in candidates {
      let options = candidate.options
      var result = candidate.base
      if !result.suits(options) { result = try result.updated(for: options, work).withSectionSummaries(work) }
      try result.table.wait(forRows: .max, work)
      let grid = try ViewGrid(result, options: options, isLenient: true)
      let matches = try Matches(pattern, in: result.relation, columns: grid.columns, origin: 0, work) { _ in }
      guard matches.total > 0 || !Search(matcher: Matcher(pattern)).placesOutsideData(in: grid).isEmpty else {
        continue
      }
      return Hit(tab: candidate.tab, result: result, options: options, matches: matches)
    }
    return nil
  }

  private func show(_ hit: Hit) throws {
    tabs.select(hit.tab)
    jobs.stop(.view, for: window)
    window.completeChange(with: try ViewGrid(hit.result, options: hit.options, after: grid, isLenient: true))
  }
}
