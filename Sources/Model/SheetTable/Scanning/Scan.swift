import SheetPlatform
import SheetWork

/// One pass over a table's rows, block by block, on all cores. It reads the file as it goes.
package struct Scan: Sendable {
  package let table: any Table
  package let work: WorkHandle
  package var rows: Range<Int> = 0..<Int.max
  /// Spans for which this is false are not read.
  package var wants: (@Sendable (Range<Int>) -> Bool)?
  package var screen: Pass.Screen?

  private struct Claim {
    var order: Int
    var rows: Range<Int>
  }

  package init(_ table: any Table, _ work: WorkHandle) {
    self.table = table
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
  @discardableResult package func inOrder<State, Result>(
    _ initial: @Sendable () throws -> State, make: @Sendable (inout State, Block) throws -> Result,
    take: @Sendable (Range<Int>, Result?) throws -> Void
  ) throws -> [State] {
    let queue = Locked<(next: Int, ready: [Int: (Range<Int>, Result?)])>((0, [:]))
    return try run(initial) { state, claim, block, team in
      let result = try block.map { try make(&state, $0) }
      let (backlog, hadBacklog) = try queue.with { queue in
        let hadBacklog = queue.ready.count > Self.backlog
        queue.ready[claim.order] = (claim.rows, result)
        while let (rows, result) = queue.ready.removeValue(forKey: queue.next) {
          try take(rows, result)
          queue.next += 1
        }
        return (queue.ready.count, hadBacklog)
      }
      if backlog > Self.backlog {
        try team.wait { queue.with { $0.ready.count <= Self.backlog } }
      } else if hadBacklog {
        team.signal.send()
      }
    }
  }

  /// How many results may wait for a slower block before the threads that made them pause.
  private static let backlog: Int = 32

  @discardableResult private func run<State>(
    _ initial: @Sendable () throws -> State, _ visit: @Sendable (inout State, Claim, Block?, WorkHandle) throws -> Void
  ) throws -> [State] {
    let next = Locked((order: 0, row: rows.lowerBound))
    let (extent, pass) = (table.extent, Pass(screen: screen))
    let isSmall = min(rows.count, extent.phase == .reading ? .max : extent.rows) < 256
    return try Threads.onEachCore(work, most: isSmall ? 1 : .max) { team in
      var state = try initial()
      let block = Block()
      while let claim = try claim(next, pass, team) {
        let isLoaded = try wants?(claim.rows) != false && table.load(claim.rows, into: block, for: pass)
        try visit(&state, claim, isLoaded ? block : nil, team)
      }
      return state
    }
  }

  /// The next span, indexing further where need be.
  private func claim(_ next: Locked<(order: Int, row: Int)>, _ pass: Pass, _ team: WorkHandle) throws -> Claim? {
    var claim: Claim?
    try team.wait {
      var isStalled = false
      while true {
        let extent = table.extent
        let end = min(rows.upperBound, extent.settledRows)
        let isLast = end == rows.upperBound || extent.phase != .reading
        claim = next.with { next in
          guard next.row < end else { return nil }
          let whole = table.span(from: next.row)
          // A span whose last row may yet be the footer would be loaded twice, so more is read first.
          guard whole.upperBound <= end || isLast || isStalled else { return nil }
          let span = whole.clamped(to: next.row..<end)
          defer { next = (next.order + 1, span.upperBound) }
          return Claim(order: next.order, rows: span)
        }
        if let claim {
          let share = Double(claim.rows.lowerBound - rows.lowerBound) / Double(end - rows.lowerBound)
          team.report(extent.phase == .reading && end < rows.upperBound ? extent.progress.map { $0 * share } : share)
          return true
        }
        if isLast || isStalled { return isLast }
        try team.check()
        isStalled = !table.advance(for: pass)
      }
    }
    return claim
  }
}
