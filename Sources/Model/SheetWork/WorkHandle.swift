import SheetPlatform

/// The handle of one piece of long work: it can be stopped, and says how far it is.
package final class WorkHandle: Sendable {
  package struct Stopped: Error {
    package init() {}
  }

  /// Thrown by work that would take long, while there is no screen yet to show its progress.
  package struct Postponed: Error {
    package init() {}
  }

  private struct State {
    var isStopped: Bool = false
    var progress: Double?
  }

  /// What the work waits on, and what everything that it opens sends.
  package let signal: ProgressSignal
  /// Whether long work is to be `Postponed`.
  package let isBeforeScreen: Bool
  private let state: Locked<State> = Locked(State())
  private let parent: WorkHandle?
  private let reportsToParent: Bool

  package init(signal: ProgressSignal, isBeforeScreen: Bool = false) {
    self.signal = signal
    self.isBeforeScreen = isBeforeScreen
    parent = nil
    reportsToParent = false
  }

  /// For work that is too short to be stopped, or to show progress.
  package static var unstoppable: WorkHandle { WorkHandle(signal: ProgressSignal()) }

  /// It stops when `parent` does, and if it `reports`, its progress is the parent's too.
  package init(within parent: WorkHandle, reports: Bool = true) {
    signal = parent.signal
    isBeforeScreen = false
    self.parent = parent
    reportsToParent = reports
  }

  package var isStopped: Bool {
    if state.current.isStopped { return true }
    return parent?.isStopped ?? false
  }

  /// From 0 to 1, where known.
  package var progress: Double? { state.current.progress }

  package func report(_ progress: Double?) {
    let showsAnotherPercent = state.with { state in
      defer { state.progress = progress }
      return state.progress.map { Int($0 * 100) } != progress.map { Int($0 * 100) }
    }
    if showsAnotherPercent, parent == nil { signal.send() }
    if reportsToParent { parent?.report(progress) }
  }

  package func stop() {
    state.with { $0.isStopped = true }
    signal.send()
  }

  package func check() throws {
    if isStopped { throw Stopped() }
  }

  /// Blocks until `isReady`, which is tried again at every signal, or until `deadline`.
  package func wait(deadline: Double? = nil, until isReady: () throws -> Bool) throws {
    while true {
      let seen = signal.count
      try check()
      if try isReady() { return }
      if let deadline, Machine.now >= deadline { return }
      signal.wait(after: seen, deadline: deadline)
    }
  }
}
