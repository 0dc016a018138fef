import SheetPlatform
import SheetWork

/// A snapshot that threads take turns at, and that lets writers in whenever reading pauses.
final class SharedSnapshot: Sendable {
  private struct State {
    let snapshot: Snapshot
    /// When to let writers in; nil where they are not kept out.
    var releaseTime: Double?
  }

  /// Long enough to bridge the blocks of one scan, so that a busy writer does not spoil it.
  private static let lingering: Double = 0.1

  private let state: Locked<State>
  private let signal: ProgressSignal

  init(_ snapshot: Snapshot, signal: ProgressSignal) {
    state = Locked(State(snapshot: snapshot))
    self.signal = signal
  }

  /// For long work, of which more may follow. It waits for a writer.
  func reading<Result>(_ body: (Connection) throws -> Result) throws -> Result {
    try Database.waitingForWriter(WorkHandle(signal: signal)) {
      var needsTimer = false
      defer { if needsTimer { NativeThread.detach(releaseWhenIdle) } }
      return try state.with { state in
        defer {
          needsTimer = state.snapshot.blocksWriters && state.releaseTime == nil
          if state.snapshot.blocksWriters { state.releaseTime = Machine.now + Self.lingering }
        }
        return try state.snapshot.reading(body)
      }
    }
  }

  /// For the screen, which waits for no writer, and keeps none waiting.
  func glancing<Result>(_ body: (Connection) throws -> Result) throws -> Result {
    try state.with { state in
      defer { if state.releaseTime == nil { state.snapshot.letWritersIn() } }
      return try state.snapshot.reading(body)
    }
  }

  @Sendable private func releaseWhenIdle() {
    let clock = ProgressSignal()
    while let time = state.with(Self.releaseIfDue) { clock.wait(after: clock.count, deadline: time) }
  }

  /// Returns when to try again, if it is too early.
  private static func releaseIfDue(_ state: inout State) -> Double? {
    if let time = state.releaseTime, time > Machine.now { return time }
    state.snapshot.letWritersIn()
    state.releaseTime = nil
    return nil
  }
}
