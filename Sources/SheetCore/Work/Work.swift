/// The handle of one piece of long work: it can be stopped, and says how far it is.
package final class Work: Sendable {
  package struct Stopped: Error {
    package init() {}
  }

  private let state: Locked<(isStopped: Bool, progress: Double?)> = Locked((false, nil))
  private let parent: Work?
  private let reports: Bool

  /// Work `within` other work stops with it, and if it `reports`, its progress is the other's too.
  package init(within parent: Work? = nil, reports: Bool = true) {
    self.parent = parent
    self.reports = reports
  }

  package var isStopped: Bool { state.current.isStopped || parent?.isStopped == true }

  /// From 0 to 1, where known.
  package var progress: Double? { state.current.progress }

  package func report(_ progress: Double?) {
    let isNews = state.with { state in
      defer { state.progress = progress }
      return state.progress.map { Int($0 * 100) } != progress.map { Int($0 * 100) }
    }
    if isNews, parent == nil { Pulse.beat() }
    if reports { parent?.report(progress) }
  }

  package func stop() {
    state.with { $0.isStopped = true }
    Pulse.beat()
  }

  package func check() throws {
    if isStopped { throw Stopped() }
  }

  /// Blocks until `isReady`, which is tried again at every `Pulse`, or until `deadline`.
  package func wait(deadline: Double? = nil, until isReady: () throws -> Bool) throws {
    while true {
      let seen = Pulse.count
      try check()
      if try isReady() { return }
      if let deadline, Machine.now >= deadline { return }
      Pulse.wait(after: seen, deadline: deadline)
    }
  }
}
