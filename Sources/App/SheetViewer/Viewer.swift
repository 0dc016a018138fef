import SheetActions
import SheetBase
import SheetDocument
import SheetGrid
import SheetIO
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPainting
import SheetPlatform
import SheetRender
import SheetStore
import SheetTable
import SheetWindow
import SheetWork

/// The whole viewer but for its terminal: events go in, and frames and effects come out. It lives on one thread.
package final class Viewer {
  /// Without a terminal, so many rows past the screen are read for a frame, and more where repeats are merged.
  private static let rowsAhead: Int = 100
  private static let rowsAheadForRepeats: Int = 2100

  let workspace: Workspace
  let actions: Actions
  private let prompts: PromptHandler
  private let keys: KeyDispatcher
  private let mouse: MouseDispatcher

  /// `opened` is not empty. `wake` is called from any thread when `advance` has something to do; nil makes a viewer
  /// without a terminal.
  package init(
    _ opened: [OpenedDocument], configuration: Configuration = Configuration(), folders: UserFolders = UserFolders(),
    size: Pair<Int>, signal: ProgressSignal, wake: (@Sendable () -> Void)? = nil
  ) throws {
    let settings = opened[0].settings
    let scriptedKeys: [Key]
    do { scriptedKeys = try Key.sequence(settings.keys) } catch { throw Failure("--keys: \(error)") }
    workspace = try Workspace(
      opened, defaults: configuration.defaults.view, keymap: configuration.keymap, size: size, signal: signal,
      wake: wake)
    workspace.styles = configuration.styles
    actions = Actions(on: workspace, folders: folders)
    let commands = CommandRunner(actions: actions)
    prompts = PromptHandler(
      tabs: workspace.tabs, feedback: workspace.feedback, bindings: workspace.bindings, display: workspace.display,
      input: workspace.input, moves: actions.moves, search: actions.search, steps: actions.steps,
      state: actions.persistence,
      commands: commands)
    keys = KeyDispatcher(
      feedback: workspace.feedback, bindings: workspace.bindings, input: workspace.input, prompts: prompts,
      commands: commands)
    mouse = MouseDispatcher(actions: actions, prompts: prompts)
    actions.persistence.load()
    addOpeningSteps(for: settings)
    for key in scriptedKeys { workspace.script.add(isOpening: false) { [unowned self] in handle(.key(key)) } }
  }

  package var feedback: Feedback { workspace.feedback }
  package var result: QueryResult { window.grid.result }
  package var options: ViewOptions { window.grid.options }
  package var notices: [Notice] { window.printedNotices }
  package var styles: OwnStyles { workspace.styles }
  /// About the files of settings, and the parts of a saved view that did not fit.
  package var noticesOfStored: [Notice] { window.noticesOfFiles + losses.map(\.notice) }
  /// Those parts.
  package var losses: [AppliedView.Loss] { window.losses }
  /// In any tab.
  package var hasFindings: Bool { workspace.tabs.fileWindows.contains { $0.grid.result.hasFindings } }
  var window: Window { workspace.tabs.window }

  package var display: Display { workspace.display }

  package var size: Pair<Int> {
    get { workspace.display.size }
    set {
      if newValue != size { window.viewport.revealCursor() }
      workspace.display.size = newValue
    }
  }

  /// The most bytes that can be copied.
  package var clipboardLimit: Int {
    get { workspace.outbox.clipboardLimit }
    set { workspace.outbox.clipboardLimit = newValue }
  }

  /// In how many seconds `advance` has something to do even if nothing wakes it.
  package var nextLook: Double? { workspace.tabs.fileWindow.live.secondsUntilRevision }

  package func frame() -> Canvas { Frame(workspace, window.arrange(screen: size)).paint() }

  package func layoutDump() -> LayoutDump { LayoutDump(window, window.arrange(screen: size), screen: size) }

  /// Starts the threads that read ahead and watch. The first frame is drawn before this is called.
  package func startBackgroundWork() { actions.liveUpdater.startThreads() }

  package func handle(_ event: Event) {
    guard feedback.ending == nil else { return }
    actions.oneScreen.giveUp()
    if workspace.input.prompt == nil {
      feedback.clearMessage()
      window.markNoticesRead()
    }
    feedback.attempt {
      switch event {
      case .mouse(let action, let x, let y): try mouse.handle(action, at: Pair(x: x, y: y))
      case .paste(let text): prompts.paste(text)
      case .key(let key): try keys.press(key)
      }
    }
  }

  /// Takes in whatever has happened off this thread, and starts what is due. Returns whether to draw again.
  @discardableResult package func advance() -> Bool {
    var hasChanged = workspace.jobs.deliver()
    for window in workspace.tabs.fileWindows where actions.liveUpdater.update(window) { hasChanged = true }
    updateDerivedViews()
    while feedback.ending == nil, isReadyForNextStep, let step = workspace.script.takeStep() {
      if window.viewport.motion != nil { arrangeAsForFrame() }
      feedback.attempt(isVital: step.isOpening, step.run)
      updateDerivedViews()
      hasChanged = true
    }
    if workspace.script.isDone {
      actions.search.findAsTyped()
      actions.summarizer.update()
    }
    actions.oneScreen.update()
    return hasChanged || workspace.jobs.isBusy
  }

  /// Without a terminal: waits until the opening keys have been typed and all work has ended.
  package func settle() throws {
    let jobs = workspace.jobs
    try WorkHandle(signal: jobs.signal).wait {
      while advance(), jobs.isIdle {}
      return feedback.ending != nil || (jobs.isIdle && workspace.script.isDone)
    }
    if case .failed(let error) = feedback.ending { throw error }
    arrangeAsForFrame()
  }

  /// Under `-F`, waits a moment to learn whether the table fits, so that the screen does not flash before it is printed.
  package func awaitFit(for seconds: Double) throws {
    guard actions.oneScreen.mayPrint else { return }
    let work = WorkHandle(signal: workspace.jobs.signal)
    // Until it has sent something, the program before the pipe may still be reading the keyboard.
    _ = try result.document.input?.source.wait(forSize: 1, work)
    try work.wait(deadline: Machine.now + seconds) {
      advance()
      startBackgroundWork()
      return feedback.ending != nil || !actions.oneScreen.mayPrint
    }
  }

  /// Stores the history and the last views. Returns what could not be stored, and why.
  package func keepState() -> [any Error] { actions.persistence.save() }

  private func updateDerivedViews() {
    feedback.attempt(isVital: workspace.script.isOpening, actions.chartUpdater.update)
    feedback.attempt(actions.stepsPanel.update)
  }

  private var isReadyForNextStep: Bool {
    guard workspace.jobs.isBusy else { return true }
    // A filter on an open pipe never ends, so its first rows have to do.
    return workspace.display.isInteractive && window.pending.options == nil && window.grid.extent.isOpenPipe
  }

  /// Lays the window out, as a frame would between two keys. Without a terminal, it first reads the rows for that.
  private func arrangeAsForFrame() {
    if !workspace.display.isInteractive {
      try? window.grid.table.wait(forRows: rowsForFrame, WorkHandle(signal: workspace.jobs.signal))
      _ = actions.liveUpdater.update(window)
    }
    window.arrange(screen: size)
  }

  private var rowsForFrame: Int {
    let grid = window.grid
    let viewport = window.viewport
    // A workbook states its merges at its end.
    if grid.options.isCircular.y || grid.design != nil || viewport.keepsToEnd { return .max }
    let top = (viewport.scroll.y.cell ?? 0) + max(0, viewport.scroll.y.line)
    let ahead = grid.mergesEqualCells ? Self.rowsAheadForRepeats : Self.rowsAhead
    return max(viewport.cursor.row, top) + size.y + ahead
  }

  /// The flags' long work first, and then where they put the cursor.
  private func addOpeningSteps(for settings: Settings) {
    func add(_ step: @escaping (Viewer) throws -> Void) {
      workspace.script.add(isOpening: true) { [unowned self] in try step(self) }
    }
    add { try $0.actions.changer.rebuild($0.window, for: $0.window.options) }
    if settings.view.liveness == .follow, settings.goto == nil { add { $0.actions.moves.holdToNewest() } }
    add { $0.actions.jumps.go(toCellNamed: settings.goto, alignment: settings.alignment) }
    if let text = settings.view.find { add { try $0.actions.search.find(text) } }
    if let offset = settings.offset { add { $0.actions.moves.scroll(to: offset) } }
    // The opening lasts until the work of the step before this one has ended.
    add { _ in }
  }
}
