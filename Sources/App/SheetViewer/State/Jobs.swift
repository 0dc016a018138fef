import SheetPlatform
import SheetWork

/// Long work, each piece on a thread of its own. Results are handed over on the viewer's thread, by `deliver`.
final class Jobs {
  /// A sheet has at most one job of each kind: a new one replaces the old.
  enum Kind: Equatable {
    case view, move, find, panel, copy, write
    /// These run unasked, so they have no label and Esc leaves them alone.
    case refresh, figures
  }

  private struct Job {
    let kind: Kind
    let sheet: Sheet
    let label: String?
    let work: WorkHandle
    /// Runs the callbacks that are due, and returns whether there were any.
    let poll: (_ willFinish: () -> Void) -> Bool
  }

  /// Called from any thread when there is something to deliver.
  var wake: @Sendable () -> Void = {}
  private var running: [Job] = []
  let signal: ProgressSignal

  init(signal: ProgressSignal) { self.signal = signal }

  deinit { for job in running { job.work.stop() } }

  var isIdle: Bool { running.isEmpty }

  /// Whether the user is waiting for something.
  var isBusy: Bool { running.contains { $0.label != nil } }

  /// What to tell them.
  var activity: (label: String, progress: Double?)? {
    running.last { $0.label != nil }.map { ($0.label ?? "", $0.work.progress) }
  }

  func isRunning(_ kind: Kind, for sheet: Sheet) -> Bool { running.contains { $0.kind == kind && $0.sheet === sheet } }

  /// `body` may call its second argument with early results, of which `early` gets the latest.
  func start<Early: Sendable, Value: Sendable>(
    _ kind: Kind, for sheet: Sheet, label: String?,
    body: @escaping @Sendable (WorkHandle, @escaping @Sendable (Early) -> Void) throws -> Value,
    early: @escaping (Early) -> Void, done: @escaping (Result<Value, any Error>) -> Void
  ) {
    stop { $0 == kind && $1 === sheet }
    let (work, wake) = (WorkHandle(signal: signal), wake)
    let mailbox = Locked<(early: Early?, result: Result<Value, any Error>?)>((nil, nil))
    NativeThread.detach {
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
    running.append(
      Job(kind: kind, sheet: sheet, label: label, work: work) { willFinish in
        let (found, result) = mailbox.with { ($0.early.take(), $0.result) }
        if let result {
          willFinish()
          done(result)
        } else if let found {
          early(found)
        }
        return result != nil || found != nil
      })
  }

  func start<Value: Sendable>(
    _ kind: Kind, for sheet: Sheet, label: String?, body: @escaping @Sendable (WorkHandle) throws -> Value,
    done: @escaping (Result<Value, any Error>) -> Void
  ) {
    start(kind, for: sheet, label: label, body: { work, _ in try body(work) }, early: { (_: Never) in }, done: done)
  }

  /// Returns whether anything was delivered.
  func deliver() -> Bool {
    var hasDelivered = false
    for job in running where running.contains(where: { $0.work === job.work }) {
      if job.poll({ running.removeAll { $0.work === job.work } }) { hasDelivered = true }
    }
    return hasDelivered
  }

  /// Their results, if they still come, are dropped.
  func stop(where isStopped: (Kind, Sheet) -> Bool) {
    for job in running where isStopped(job.kind, job.sheet) { job.work.stop() }
    running.removeAll { $0.work.isStopped }
  }
}
