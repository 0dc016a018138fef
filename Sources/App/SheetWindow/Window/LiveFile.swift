import SheetDocument
import SheetIO
import SheetKeys
import SheetPlatform
import SheetTable
import SheetWork

/// What keeps a window abreast of its file: the threads that index it, and the watcher on its path.
package final class LiveFile {
  /// Why the window no longer shows the file as it is.
  package enum Warning: Equatable {
    case deleted, awaited, changed, emptied
    case reloadFailed(String)

    package func text(_ keymap: Keymap) -> String {
      switch self {
      case .deleted: "the file was deleted"
      case .awaited: "the file is gone; waiting for it"
      case .changed: "the file has changed on disk; \(keymap.key(for: "reload")) reloads it"
      case .emptied: "the file is empty now; this is its last content"
      case .reloadFailed(let cause): "not up to date: \(cause)"
      }
    }
  }

  /// The least time between two guesses at a slow pipe, while the work for the first still runs.
  private static let revisionInterval: Double = 0.2
  /// How long writing has to pause before a file that is followed, or any other, is looked at.
  private static let quietWhenFollowed: Double = 0.005
  private static let quietOtherwise: Double = 0.03
  /// A database's log is looked at twice, since a commit counts only once the disk has it, and that raises no event.
  private static let quietPeriodsOfOthers: [Double] = [quietOtherwise, 1]

  package var warning: Warning?
  private var indexing: [ObjectIdentifier: WorkHandle] = [:]
  private var watching: (isFollowed: Bool, watcher: FileWatcher)?
  private var watchingOthers: (paths: [String], watchers: [FileWatcher])?
  private let isTouched: Locked<Bool> = Locked(false)
  private var lastRevision: Double = 0
  private var revisedSize: Int?

  deinit { stopIndexing() }

  // MARK: Reading ahead

  /// `input` is what the first of the tables is read from.
  package func startIndexing(
    _ tables: [any Table], of input: Input?, signal: ProgressSignal, wake: @escaping @Sendable () -> Void
  ) {
    let wanted = tables.map(ObjectIdentifier.init)
    for old in indexing.keys where !wanted.contains(old) { indexing.removeValue(forKey: old)?.stop() }
    for table in tables where indexing[ObjectIdentifier(table)] == nil && !table.schema.traits.isPlaceholder {
      let work = WorkHandle(signal: signal)
      indexing[ObjectIdentifier(table)] = work
      let file = table === tables[0] && input?.mode == .once ? input?.source as? FileSource : nil
      NativeThread.detachEndless {
        try? Self.index(table, work, wake: wake)
        wake()
        guard !work.isStopped, let file else { return }
        NativeThread.yieldToAllOthers()
        file.takeChecksum()
      }
    }
  }

  package func stopIndexing() {
    for work in indexing.values { work.stop() }
    indexing = [:]
  }

  private static func index(_ table: any Table, _ work: WorkHandle, wake: () -> Void) throws {
    while true {
      try table.wait(forRows: .max, work)
      guard table.extent.phase != .done else { return }
      wake()
      try work.wait { table.extent.phase != .caughtUp }
    }
  }

  // MARK: Watching

  package func startWatching(_ input: Input, wake: @escaping @Sendable () -> Void) {
    let isFollowed = input.mode == .follow
    guard watching?.isFollowed != isFollowed, let path = input.path, input.canBeWatched else { return }
    let touch = touching(then: wake)
    let quiet = isFollowed ? Self.quietWhenFollowed : Self.quietOtherwise
    watching = (isFollowed, FileWatcher(path: path, quiet: quiet, changed: touch))
    // It may have changed before the watch began.
    touch()
  }

  package func startWatching(others paths: [String], wake: @escaping @Sendable () -> Void) {
    guard paths != watchingOthers?.paths ?? [] else { return }
    let touch = touching(then: wake)
    let watchers = paths.flatMap { path in
      Self.quietPeriodsOfOthers.map { FileWatcher(path: path, quiet: $0, changed: touch) }
    }
    watchingOthers = (paths, watchers)
    touch()
  }

  private func touching(then wake: @escaping @Sendable () -> Void) -> @Sendable () -> Void {
    { [isTouched] in
      isTouched.with { $0 = true }
      wake()
    }
  }

  /// Whether the file may have changed since the last call.
  package func takeTouch() -> Bool {
    isTouched.with { isTouched in
      defer { isTouched = false }
      return isTouched
    }
  }

  /// Whether the watcher has found the file to rest in this state, rather than to pass through it.
  package func hasSettled(at stamp: FileStamp) -> Bool { watching?.watcher.reportedStamp == stamp }

  package func lookAgain() { isTouched.with { $0 = true } }

  // MARK: Revising the guesses at a slow pipe

  /// Nil where no revision has to wait.
  package var secondsUntilRevision: Double? {
    let wait = lastRevision + Self.revisionInterval - Machine.now
    return wait > 0 ? wait : nil
  }

  /// Whether to guess again now that the input has `size` bytes. Work that is running is replaced only now and then.
  package func beginRevision(atSize size: Int?, replacesWork: Bool) -> Bool {
    if replacesWork, secondsUntilRevision != nil || size == revisedSize { return false }
    lastRevision = Machine.now
    revisedSize = size
    return true
  }
}
