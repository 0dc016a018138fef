import SheetPlatform

/// Plain threads. Work here blocks on files and pipes, which a cooperative pool must not do.
package enum Threads {
  private static let teams: ThreadLocal<WorkHandle> = ThreadLocal()

  /// The work that this thread runs for in `onEachCore`, if any.
  package static var currentWork: WorkHandle? { teams.current }

  /// Whether this thread runs in `onEachCore` for work that has been stopped. For slow code that has no handle.
  package static var isCurrentWorkStopped: Bool { teams.current?.isStopped ?? false }

  /// Runs `body` once on each core, and returns the results. The first error stops the others and is thrown.
  @discardableResult package static func onEachCore<Result>(
    _ work: WorkHandle, most: Int = .max, _ body: @Sendable (WorkHandle) throws -> Result
  ) throws -> [Result] {
    let team = WorkHandle(within: work)
    let outcome = Locked<(results: [Result], error: (any Error)?)>(([], nil))
    withoutActuallyEscaping(body) { body in
      let run = {
        do {
          let result = try teams.with(team) { try body(team) }
          outcome.with { $0.results.append(result) }
        } catch {
          outcome.with { $0.error = $0.error ?? error }
          team.stop()
        }
      }
      let threadCount = max(1, min(Machine.cores, most))
      let otherThreads = (1..<threadCount).compactMap { _ in NativeThread(running: run) }
      run()
      for thread in otherThreads { thread.join() }
    }
    if let error = outcome.current.error { throw error }
    return outcome.current.results
  }

  /// Runs `body` for each of `0..<count`, spread over the cores.
  package static func forEach(_ count: Int, _ work: WorkHandle, _ body: @Sendable (Int) throws -> Void) throws {
    let next = Locked(0)
    try onEachCore(work, most: count) { team in
      while true {
        let index = next.increment()
        guard index < count else { return }
        try team.check()
        try body(index)
      }
    }
  }
}
