import SheetBase
import SheetDocument
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetStore

/// Saved views, each file's last view, and the history of the prompts.
struct Recalling: Actions {
  unowned let workspace: Workspace

  private var tabs: Tabs { workspace.tabs }
  private var defaults: ViewOptions { workspace.configuration.defaults.view }

  /// Only for a person at a terminal. A script must neither depend on what is stored, nor add to it.
  private var usesState: Bool {
    workspace.isInteractive && workspace.settings.keepsHistory && workspace.settings.keys.isEmpty
  }

  // MARK: Views

  func saveView(to name: String) throws {
    guard !name.isEmpty else { throw Failure(":save-view needs a file name, such as monthly.view") }
    let options = workspace.output.optionsOfFile
    let view = SavedView(commands: commands(of: options))
    try workspace.output.whereFree(name) {
      try Document.naming(name) { try view.write(to: Path.expanded(name)) }
      let leftOut = [options.diff.map { _ in "the comparison" }, options.hasSingleFolds ? "the single folds" : nil]
      let remarks = leftOut.compactMap(\.self).map { ", without " + $0 }
      say("saved\(remarks.joined()); \(ShellWords.line(["--view", name])) applies it")
    }
  }

  func applyView(at name: String) throws {
    guard !name.isEmpty else { throw Failure(":view needs the name of a file that :save-view wrote") }
    let path = Path.expanded(name)
    // Reading a pipe or a terminal here would stop the screen.
    guard FileStamp(path: path)?.isRegular ?? true else { throw Failure("\(name): it is not a regular file") }
    try apply(SavedView(path: path))
  }

  func resume() throws {
    let file = tabs.fileWindow
    guard let view = file.lastView ?? LastViews(in: workspace.folders)?.view(of: file.grid.document.paths) else {
      throw Failure("no last view is kept of this input")
    }
    try apply(view)
    window.hasResumed = true
  }

  /// In place of the present one. How the file is read stays, unless the view says otherwise.
  private func apply(_ view: SavedView) throws {
    if view.commands.isEmpty, let fault = view.notices.first { throw Failure(fault.description) }
    workspace.panels.closeAll()
    var asked = Settings()
    asked.view = defaults
    asked.view.reading = window.options.withoutColumnNames.reading
    view.apply(to: &asked)
    if let sheet = asked.view.reading.sheet, !asked.view.gathersFiles {
      do { try workspace.switching.showSheet(sheet) } catch {
        asked.notices.append(Notice("the saved sheet is not applied: \(error)"))
      }
      workspace.panels.closeAll()
    }
    let shaped = window
    var options = asked.view
    options.keepSource(of: shaped.options)
    shaped.noticesOfFiles = asked.notices
    shaped.search = nil
    shaped.hasResumed = false
    workspace.changing.replace(with: options) { [asked] in
      guard shaped === window else { return }
      workspace.moving.go(asIn: asked)
      if let text = options.find { try workspace.finding.find(text) }
    }
  }

  // MARK: From one run to the next

  /// Reads the history, and offers each file's last view.
  func start() {
    guard usesState else { return }
    if let (entries, notices) = History(in: workspace.folders)?.read() {
      workspace.input.recalled = entries
      window.noticesOfFiles += notices
    }
    for file in tabs.fileWindows { file.hasResumed = workspace.settings.resumes }
    guard !workspace.settings.resumes, workspace.settings.viewFile == nil else { return }
    for file in tabs.fileWindows where !file.grid.schema.traits.isPlaceholder || file.options.gathersFiles {
      guard let view = LastViews(in: workspace.folders)?.view(of: file.grid.document.paths) else { continue }
      file.noticesOfFiles += view.notices
      if view.commands != ownCommands(of: file) { file.lastView = view }
    }
  }

  /// At once, so that a dropped connection loses none of it. A failure is told by `keep`, which tries again.
  func startKeepingHistory() {
    guard usesState, let history = History(in: workspace.folders) else { return }
    jobs.start(.history, for: tabs.fileWindow, label: nil) { [typed = workspace.input.typed] _ in
      try history.add(typed)
    } done: { _ in
    }
  }

  /// Returns what could not be kept, and why.
  func keep() -> [any Error] {
    guard usesState else { return [] }
    var failures: [any Error] = []
    do { try History(in: workspace.folders)?.add(workspace.input.typed) } catch { failures.append(error) }
    var kept: Set<[String]> = []
    // Of a file's sheets, the one on screen comes first.
    for file in [tabs.fileWindow] + tabs.fileWindows where hasViewWorthKeeping(file) {
      let paths = file.grid.document.paths
      guard kept.insert(paths).inserted else { continue }
      do { try LastViews(in: workspace.folders)?.keep(SavedView(commands: ownCommands(of: file)), of: paths) } catch {
        failures.append(error)
      }
    }
    return failures
  }

  /// A mere look at a file must not cost it the view that it had, nor a day without some column that part of it.
  private func hasViewWorthKeeping(_ file: Window) -> Bool {
    let isUnshown = file.grid.schema.traits.isPlaceholder
    let isResumedInPart = file.hasResumed && !file.losses.isEmpty
    guard !isUnshown, !isResumedInPart, file.options.diff == nil else { return false }
    var offered = Settings()
    offered.view = defaults
    file.lastView?.apply(to: &offered)
    let wouldLoseQuestion = asksQuestion(offered.view) && !asksQuestion(file.options) && !file.hasResumed
    return !wouldLoseQuestion && ownCommands(of: file).contains { $0.name != "sheet" }
  }

  private func asksQuestion(_ options: ViewOptions) -> Bool {
    let question = options.steps.removing { $0 is ConcatStep }
    return question != defaults.steps.removing { $0 is ConcatStep } || options.matching != defaults.matching
  }

  /// Whether a file is watched is no part of its shape, and another may not allow it.
  private func commands(of given: ViewOptions) -> [CommandText] {
    var options = given
    options.liveness = defaults.liveness
    return options.commands(over: defaults)
  }

  /// Without the search, and the options that are just as the settings give them.
  private func ownCommands(of file: Window) -> [CommandText] {
    var options = file.options
    options.find = defaults.find
    let usual = Dictionary(grouping: commands(of: defaults), by: \.name)
    let all = commands(of: options)
    let own = Dictionary(grouping: all, by: \.name)
    return all.filter { own[$0.name] != usual[$0.name] }
  }
}

extension ViewOptions {
  /// What a saved view has no say in, or leaves as it is by saying nothing.
  fileprivate mutating func keepSource(of current: ViewOptions) {
    if !gathersFiles { reading.sheet = current.reading.sheet }
    if let path = current.diff { steps.stages[0][DiffStep.flag] = [path] }
    guardsFormulas = current.guardsFormulas
    liveness = liveness ?? current.liveness
    if current.steps.contains(ConcatStep.self) { steps.stages[0][ConcatStep.flag] = [""] }
    if key.isEmpty { key = current.key }
  }
}
