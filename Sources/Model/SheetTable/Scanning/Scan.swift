import SheetPlatform
import SheetWork

/// One pass over a table's rows, block by block, on all cores. It reads the file as it goes.
package struct Scan: Sendable {
  /// Some rows that one thread is to load, and their turn in the table's order.
  private struct Claim {
    var turn: Int
    var rows: Range<Int>
  }

  /// Where the next claim starts.
  private struct Frontier {
    var turn: Int = 0
    var row: Int
  }

  /// The results that wait for those of earlier rows.
  private struct Queue<Result> {
    var nextTurn: Int = 0
    var waiting: [Int: (rows: Range<Int>, result: Result?)] = [:]
  }

  /// How many results may wait for a slower block before the threads that made them pause.
  private static let longestBacklog: Int = 32
  /// Fewer rows are not worth a second thread.
  private static let fewRows: Int = 256

  package var rows: Range<Int> = 0..<Int.max
  /// Spans for which this is false are not read.
  package var wants: (@Sendable (Range<Int>) -> Bool)?
  package var prefilter: ScanRequest.Prefilter?
  package var bounds: [ScanRequest.Bounds] = []
  private let table: any Table
  private let columns: [ColumnID]?
  private let work: WorkHandle

  /// Only `columns` may be read from its blocks; nil asks for whole rows.
  package init(_ table: any Table, columns: [ColumnID]?, _ work: WorkHandle) {
    self.table = table
    self.columns = columns
    self.work = work
  }

  /// Folds the blocks, in no fixed order, into one state for each thread.
  @discardableResult package func reduce<State>(
    _ initial: @Sendable () throws -> State, visit: @Sendable (inout State, Block) throws -> Void
  ) throws -> [State] {
    try run(initial) { state, _, block, _ in
      if let block { try visit(&state, block) }
    }
  }

  package func forEachBlock(_ visit: @Sendable (Block) throws -> Void) throws {
    try reduce({}, visit: { _, block in try visit(block) })
  }

  /// Makes a result from each block in parallel, and hands the results over one at a time in the table's order.
  /// The result is nil for rows that were not read. Returns the state of each thread.
  /// `between` is for longer work, which then holds up no other thread's result.
  @discardableResult package func inOrder<State, Result>(
    _ initial: @Sendable () throws -> State, make: @Sendable (inout State, Block) throws -> Result,
    take: @Sendable (Range<Int>, Result?) throws -> Void, between: @Sendable () throws -> Void = {}
  ) throws -> [State] {
    let queue = Locked(Queue<Result>())
    return try run(initial) { state, claim, block, team in
      let result = try block.map { try make(&state, $0) }
      var wasBackedUp = false
      let isBackedUp = try queue.with { queue in
        // Most results need not wait, and the dictionary is slow for a type that is not known here.
        if claim.turn == queue.nextTurn, queue.waiting.isEmpty {
          try take(claim.rows, result)
          queue.nextTurn += 1
          return false
        }
        wasBackedUp = queue.waiting.count > Self.longestBacklog
        queue.waiting[claim.turn] = (claim.rows, result)
        while let next = queue.waiting.removeValue(forKey: queue.nextTurn) {
          try take(next.rows, next.result)
          queue.nextTurn += 1
        }
        return queue.waiting.count > Self.longestBacklog
      }
      if wasBackedUp, !isBackedUp { team.signal.send() }
      try between()
      if isBackedUp { try team.wait { queue.with { $0.waiting.count <= Self.longestBacklog } } }
    }
  }

  @discardableResult private func run<State>(
    _ initial: @Sendable () throws -> State, _ visit: @Sendable (inout State, Claim, Block?, WorkHandle) throws -> Void
  ) throws -> [State] {
    let frontier = Locked(Frontier(row: rows.lowerBound))
    let request = ScanRequest(columns: columns, prefilter: prefilter, bounds: bounds)
    let extent = table.extent
    let mostRows = extent.phase == .reading ? rows.count : min(rows.count, extent.rows)
    return try Threads.onEachCore(work, most: mostRows < Self.fewRows ? 1 : .max) { team in
      var state = try initial()
      let block = Block()
      block.nullSpellings = table.schema.nullSpellings
      while let claim = try nextClaim(at: frontier, for: request, team) {
        let isWanted = wants?(claim.rows) ?? true
        let isLoaded = try isWanted && table.load(claim.rows, into: block, for: request)
        try visit(&state, claim, isLoaded ? block : nil, team)
      }
      return state
    }
  }

  /// Indexes further, or waits for input, where need be. Nil after the last.
  private func nextClaim(at frontier: Locked<Frontier>, for request: ScanRequest, _ team: WorkHandle) throws -> Claim? {
    var claim: Claim?
    try team.wait {
      var isStalled = false
      while true {
        let extent = table.extent
        let end = min(rows.upperBound, extent.settledRows)
        let isAllKnown = end == rows.upperBound || extent.phase != .reading
        claim = frontier.with { take(from: &$0, before: end, mayCutSpan: isAllKnown || isStalled) }
        if let claim {
          let share = Double(claim.rows.lowerBound - rows.lowerBound) / Double(end - rows.lowerBound)
          team.report(isAllKnown ? share : extent.progress.map { $0 * share })
          return true
        }
        if isAllKnown || isStalled { return isAllKnown }
        try team.check()
        isStalled = !table.advance(for: request)
      }
    }
    return claim
  }

  private func take(from frontier: inout Frontier, before end: Int, mayCutSpan: Bool) -> Claim? {
    guard frontier.row < end else { return nil }
    let span = table.span(from: frontier.row)
    // A span whose last row may yet be the footer would be loaded twice, so more is read first.
    guard span.upperBound <= end || mayCutSpan else { return nil }
    let claim = Claim(turn: frontier.turn, rows: span.clamped(to: frontier.row..<end))
    frontier = Frontier(turn: claim.turn + 1, row: claim.rows.upperBound)
    return claim
  }
}
