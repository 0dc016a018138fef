import SheetPlatform
import SheetWork

/// Long work, each piece on a thread of its own. Results are handed over on the viewer's thread, by `deliver`.
package final class Jobs {
  /// A window has at most one job of each kind: a new one replaces the old.
  package enum Kind: Equatable {
    case view, move, find, panel, open, copy, write, chart, shade
    case refresh, summary, history, count

    /// Such a job has no label, and Esc leaves it alone.
    var runsUnasked: Bool { [.refresh, .summary, .history, .count].contains(self) }
  }

  private struct Job {
    let kind: Kind
    let window: Window
    let label: String?
    let work: WorkHandle
    /// Whether the command line asked for it, so that its failure ends the program.
    let isVital: Bool
    /// The callback that is due, if one is, and whether it is the last.
    let takeCallback: () -> (run: () throws -> Void, isLast: Bool)?
  }

  package let signal: ProgressSignal
  /// Called from any thread when there is something to deliver.
  package let wake: @Sendable () -> Void
  private let feedback: Feedback
  private var running: [Job] = []

  init(feedback: Feedback, signal: ProgressSignal, wake: @escaping @Sendable () -> Void) {
    self.feedback = feedback
    self.signal = signal
    self.wake = wake
  }

  package var isIdle: Bool { running.isEmpty }

  /// Whether the user is waiting for something.
  package var isBusy: Bool { running.contains { $0.label != nil } }

  /// What to tell them.
  package var activity: (label: String, progress: Double?)? {
    guard let job = running.last(where: { $0.label != nil }), let label = job.label else { return nil }
    return (label, job.work.progress)
  }

  /// For `window`, or else for any.
  package func isRunning(_ kinds: Kind..., for window: Window? = nil) -> Bool {
    running.contains { kinds.contains($0.kind) && (window == nil || $0.window === window) }
  }

  /// `body` may call its second argument with early results, of which `early` gets the latest.
  package func start<Early: Sendable, Value: Sendable>(
    _ kind: Kind, for window: Window, label: String?,
    body: @escaping @Sendable (WorkHandle, @escaping @Sendable (Early) -> Void) throws -> Value,
    early: @escaping (Early) throws -> Void, done: @escaping (Result<Value, any Error>) throws -> Void
  ) {
    stop(kind, for: window)
    let work = WorkHandle(signal: signal)
    let mailbox = Locked<(early: Early?, result: Result<Value, any Error>?)>((nil, nil))
    NativeThread.detach { [wake] in
      let result = Result {
        try body(work) { found in
          mailbox.with { $0.early = found }
          wake()
        }
      }
      mailbox.with { $0.result = result }
      work.signal.send()
      wake()
    }
    let job = Job(kind: kind, window: window, label: label, work: work, isVital: feedback.isFailureFatal) {
      let (found, result) = mailbox.with { ($0.early.take(), $0.result) }
      if let result { return ({ try done(result) }, true) }
      if let found { return ({ try early(found) }, false) }
      return nil
    }
    running.append(job)
  }

  package func start<Value: Sendable>(
    _ kind: Kind, for window: Window, label: String?, body: @escaping @Sendable (WorkHandle) throws -> Value,
    done: @escaping (Result<Value, any Error>) throws -> Void
  ) {
    start(kind, for: window, label: label, body: { work, _ in try body(work) }, early: { (_: Never) in }, done: done)
  }

  /// Returns whether anything was delivered.
  package func deliver() -> Bool {
    var hasDelivered = false
    // One job's callback may stop another.
    for job in running where !job.work.isStopped {
      guard let callback = job.takeCallback() else { continue }
      if callback.isLast { running.removeAll { $0.work === job.work } }
      feedback.attempt(isVital: job.isVital, callback.run)
      hasDelivered = true
    }
    return hasDelivered
  }

  package func stop(_ kinds: Kind..., for window: Window) { stop { kinds.contains($0.kind) && $0.window === window } }

  package func stopAll() { stop { _ in true } }

  package func stopAll(for window: Window) { stop { $0.window === window } }

  package func stopAllThatWereAskedFor() { stop { !$0.kind.runsUnasked } }

  /// Their results, if they still come, are dropped.
  private func stop(where isStopped: (Job) -> Bool) {
    for job in running where isStopped(job) { job.work.stop() }
    running.removeAll { $0.work.isStopped }
  }
}
