import SheetIO
import SheetLayout
import SheetPlatform
import SheetTable
import SheetWork

/// What keeps a sheet abreast of its file: the thread that indexes it, and the watcher on its path.
final class LiveFile {
  /// The least time between two guesses at a slow pipe, while the work for the first still runs.
  fileprivate static let revisionInterval: Double = 0.2

  fileprivate var indexing: (table: ObjectIdentifier, work: WorkHandle)?
  fileprivate var watcher: (isQuick: Bool, source: FileWatcher)?
  fileprivate let isTouched: Locked<Bool> = Locked(false)
  fileprivate var lastRevision: Double = 0
  fileprivate var revisedSize: Int?
  /// What the status line says of a file that is no longer as it is shown.
  var warning: String?

  deinit { indexing?.work.stop() }
}

extension Viewer {
  /// Starts the threads that read ahead and watch. The first frame is drawn before this is called.
  package func startBackgroundWork() {
    let (live, view, wake) = (fileSheet.live, fileSheet.view, jobs.wake)
    let table = view.document.base
    // These jobs index as they go, and would have to read again what another thread had indexed for them.
    if [.find, .view, .move].contains(where: { jobs.isRunning($0, for: fileSheet) }) {
      live.indexing.take()?.work.stop()
    } else if live.indexing?.table != ObjectIdentifier(table) {
      live.indexing?.work.stop()
      let work = WorkHandle(signal: jobs.signal)
      live.indexing = (ObjectIdentifier(table), work)
      NativeThread.detach {
        while (try? table.wait(forRows: .max, work)) != nil, table.extent.phase != .done, !(table is MemoryTable) {
          wake()
          guard (try? work.wait { table.extent.phase != .caughtUp }) != nil else { return }
        }
        wake()
      }
    }
    let isQuick = view.document.input?.mode == .follow
    guard live.watcher?.isQuick != isQuick, let input = view.document.input, let path = input.path, input.stamp != nil
    else { return }
    let isTouched = live.isTouched
    let touch: @Sendable () -> Void = {
      isTouched.with { $0 = true }
      wake()
    }
    live.watcher = (isQuick, FileWatcher(path: path, quiet: isQuick ? 0.005 : 0.08, changed: touch))
    // It may have changed before the watch began.
    touch()
  }

  /// In how many seconds `advance` has something to do even if nothing wakes it: a revision that was put off.
  package var nextLook: Double? {
    let due = fileSheet.live.lastRevision + LiveFile.revisionInterval - Machine.now
    return due > 0 ? due : nil
  }

  func reload() throws {
    guard let input = fileSheet.view.document.input, input.path != nil, input.stamp != nil else {
      throw Failure("a pipe cannot be read again")
    }
    while closePanel() {}
    try rebuild(sheet, for: sheet.options, reloads: true)
    sheet.live.warning = nil
  }

  /// Takes in new rows, better guesses and changes on disk. Returns whether anything has changed.
  func keepUp(_ sheet: Sheet) -> Bool {
    let hadRows = !sheet.view.body.isEmpty
    var hasChanged = sheet.view.refresh()
    let view = sheet.view
    if hasChanged {
      if !hadRows { sheet.cursor.row = view.body.lowerBound }
      if view.projection.isWhole, view.extent.phase != .done || sheet.isFollowed { sheet.search?.matches = nil }
      sheet.clampCursor()
    }
    if sheet.keepsToEnd, view.rowCount > 0, sheet.cursor.row != view.rowCount - 1 {
      (sheet.cursor.row, sheet.heading, hasChanged) = (view.rowCount - 1, Pair(x: 0, y: 1), true)
    }
    guard isInteractive else { return hasChanged }
    // A filter on a slow pipe never ends, and must not keep its first guesses for that.
    let kind: Jobs.Kind = jobs.isRunning(.view, for: sheet) ? .view : .refresh
    let isDue = !jobs.isRunning(kind, for: sheet) || Machine.now >= sheet.live.lastRevision + LiveFile.revisionInterval
    let size = view.document.input?.source.status.size
    if view.document.canBeRevised, sheet.options.diff == nil, isDue,
      !jobs.isRunning(kind, for: sheet) || size != sheet.live.revisedSize
    {
      (sheet.live.lastRevision, sheet.live.revisedSize) = (Machine.now, size)
      startAnswer(kind, for: sheet, label: kind == .view ? "reading" : nil, from: view.answer, reloads: false) {
        [unowned self] in
        if let index = tabs.firstIndex(where: { $0.stack[0] === sheet }) { attempt { try spreadSheets(ofTab: index) } }
      }
    }
    guard !jobs.isRunning(.view, for: sheet), !jobs.isRunning(.refresh, for: sheet), sheet.wanted == nil else {
      return hasChanged
    }
    if sheet.live.isTouched.current {
      sheet.live.isTouched.with { $0 = false }
      let before = sheet.live.warning
      takeChangeOnDisk(sheet)
      if sheet.live.warning != before { (message, hasChanged) = (nil, true) }
    }
    let isBehind = !view.projection.isWhole && view.projection.coveredRows < view.extent.settledRows
    if isBehind, !jobs.isRunning(.refresh, for: sheet), view.document.input?.mode == .follow {
      startAnswer(.refresh, for: sheet, label: nil, from: view.answer, reloads: false)
    }
    return hasChanged
  }

  private func takeChangeOnDisk(_ sheet: Sheet) {
    guard let input = sheet.view.document.input, let path = input.path else { return }
    let stamp = FileStamp(path: path)
    sheet.live.warning =
      stamp == nil ? (input.mode == .once ? "the file was deleted" : "the file is gone; waiting for it") : nil
    guard let stamp else { return }
    switch input.mode {
    case .once:
      if stamp != input.stamp { sheet.live.warning = "the file has changed on disk; R reloads it" }
    case .follow:
      let isSameFile = stamp.identity == input.stamp?.identity
      guard !isSameFile || (input.source as? FileSource)?.grow(to: stamp.size) == false else { return }
      startAnswer(.refresh, for: sheet, label: nil, from: sheet.view.answer, reloads: true) { [unowned self] in
        sheet.keepsToEnd = true
        sheet.live.isTouched.with { $0 = true }
        say(
          isSameFile
            ? "the file was truncated; following it from its new start" : "the file was replaced; following the new one"
        )
      }
    case .snapshot:
      guard stamp != input.stamp else { return }
      // A file that is rewritten in place is empty first, which is seldom what its writer means.
      guard stamp.size > 0 else {
        sheet.live.warning = "the file is empty now; this is its last content"
        return
      }
      startAnswer(.refresh, for: sheet, label: nil, from: sheet.view.answer, reloads: true) { [unowned self] in
        say("reloaded" + (sheet.view.document.marks.map { ": \($0.totals)" } ?? ""))
      }
    }
  }
}
