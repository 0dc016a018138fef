import SheetBase
import SheetDiff
import SheetDocument
import SheetGrid
import SheetIO
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWindow

/// Taking in new rows, better guesses and changes on disk.
package struct LiveUpdater {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let display: Display
  let runner: ViewJobRunner

  /// Starts the threads that read ahead and watch.
  package func startThreads() {
    let window = tabs.fileWindow
    let document = window.grid.document
    // These jobs index as they go, and would have to read again what another thread had indexed for them.
    if jobs.isRunning(.find, .view, .move, for: window) {
      window.live.stopIndexing()
    } else {
      window.live.startIndexing(
        window.grid.result.growingTables, of: document.input, signal: jobs.signal, wake: jobs.wake)
    }
    if let input = document.input { window.live.startWatching(input, wake: jobs.wake) }
    window.live.startWatching(others: document.otherWatchedPaths, wake: jobs.wake)
  }

  /// Returns whether anything has changed.
  package func update(_ window: Window) -> Bool {
    var hasChanged = takeNewRows(of: window)
    guard display.isInteractive else { return hasChanged }
    reviseGuesses(of: window)
    guard !jobs.isRunning(.view, .refresh, for: window), window.pending.options == nil else { return hasChanged }
    if window.live.takeTouch() {
      let earlierWarning = window.live.warning
      takeChangeOnDisk(of: window)
      if window.live.warning != earlierWarning {
        feedback.clearMessage()
        hasChanged = true
      }
    }
    let grid = window.grid
    if grid.result.isBehind, grid.document.input?.mode == .follow, !jobs.isRunning(.refresh, for: window) {
      refresh(window, reloads: false)
    }
    return hasChanged
  }

  private func takeNewRows(of window: Window) -> Bool {
    let grid = window.grid
    let hadRows = !grid.body.isEmpty
    let oldHeadCount = grid.head.count
    let hasGrown = grid.refresh()
    if grid.extent.nextTableNumber != nil { try? tabs.addSiblings(of: window) }
    if hasGrown {
      window.viewport.takeNewRows(of: grid, areFirst: !hadRows, afterHeadOf: oldHeadCount)
      if grid.relation.isWhole, grid.extent.phase != .done { window.search?.matches = nil }
    }
    return window.viewport.keepUpWithEnd(of: grid) || hasGrown
  }

  /// A filter on a slow pipe never ends, so it is started again when more input may give better guesses.
  private func reviseGuesses(of window: Window) {
    let document = window.grid.document
    guard document.canBeRevised, window.options.diff == nil else { return }
    let kind: Jobs.Kind = jobs.isRunning(.view, for: window) ? .view : .refresh
    let size = document.input?.source.status.size
    guard window.live.beginRevision(atSize: size, replacesWork: jobs.isRunning(kind, for: window)) else { return }
    let label = kind == .view ? "reading" : nil
    runner.start(ViewJob(kind: kind, window: window, label: label, base: window.grid.result))
  }

  private func refresh(_ window: Window, reloads: Bool, then: @escaping () -> Void = {}) {
    runner.start(
      ViewJob(kind: .refresh, window: window, label: nil, base: window.grid.result, reloads: reloads, completion: then))
  }

  private func takeChangeOnDisk(of window: Window) {
    guard let input = window.grid.document.input, let path = input.path else { return }
    guard let stamp = FileStamp(path: path) else {
      window.live.warning = input.mode == .once ? .deleted : .awaited
      return
    }
    window.live.warning = nil
    let hasChanged = stamp != input.stamp || window.grid.document.hasChangedElsewhere
    switch input.mode {
    case .once: if hasChanged { window.live.warning = .changed }
    case .follow: follow(input, to: stamp, in: window)
    case .snapshot: if hasChanged { reloadWatched(window, at: stamp) }
    }
  }

  private func follow(_ input: Input, to stamp: FileStamp, in window: Window) {
    let isSameFile = stamp.identity == input.stamp?.identity
    if isSameFile, (input.source as? FileSource)?.grow(to: stamp.size) ?? true { return }
    refresh(window, reloads: true) {
      if window.grid.growsAtTop { window.viewport.jumpToFirstRow(in: window.grid) } else { window.viewport.holdToEnd() }
      window.live.lookAgain()
      feedback.say(
        isSameFile
          ? "the file was truncated; following it from its new start" : "the file was replaced; following the new one")
    }
  }

  private func reloadWatched(_ window: Window, at stamp: FileStamp) {
    // A file that is rewritten in place is empty first, which is seldom what its writer means.
    guard stamp.size > 0 else {
      if window.live.hasSettled(at: stamp) { window.live.warning = .emptied }
      return
    }
    let earlier = window.grid.result.notices
    refresh(window, reloads: true) {
      // A message would hide a new warning, such as that a filter no longer applies.
      let hasNewWarning = window.grid.result.notices.contains { !$0.isRoutine && !earlier.contains($0) }
      guard !hasNewWarning else { return feedback.clearMessage() }
      guard let marks = window.grid.result.changesAtReload else { return feedback.say("reloaded") }
      feedback.say("reloaded: \(marks.totals)")
    }
  }
}
