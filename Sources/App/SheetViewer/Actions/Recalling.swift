import SheetBase
import SheetDocument
import SheetOptions
import SheetPlatform
import SheetQuery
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
    try workspace.output.whereFree(name) {
      try Document.naming(name) { try SavedView(commands: options.commands).write(to: Path.expanded(name)) }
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
        asked.notices.append(Query.notice(ofOmitting: "the saved :sheet", for: error))
      }
      workspace.panels.closeAll()
    }
    let shaped = window
    var options = asked.view
    options.keepSource(of: shaped.options)
    shaped.noticesOfFiles = asked.notices
    shaped.search = nil
    workspace.changing.replace(with: options) { [asked] in
      guard shaped === window else { return }
      workspace.moving.go(to: asked.goto, alignment: asked.alignment)
      if let offset = asked.offset { workspace.moving.scroll(to: offset) }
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
    guard !workspace.settings.resumes else { return }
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

  /// A mere look at a file must not cost it the view that it had, nor one that fitted in part its other parts.
  private func hasViewWorthKeeping(_ file: Window) -> Bool {
    let isUnshown = file.grid.schema.traits.isPlaceholder
    let isOnlyFitted = !file.omissions.isEmpty && file.history.isEmpty
    guard !isUnshown, !isOnlyFitted, file.options.diff == nil else { return false }
    return ownCommands(of: file).contains { $0.name != "sheet" }
  }

  /// Without what the settings give anyway, and what belongs to one visit.
  private func ownCommands(of file: Window) -> [CommandText] {
    var options = file.options
    options.find = nil
    options.liveness = nil
    let given = defaults.commands
    return options.commands.filter { !given.contains($0) }
  }
}

extension ViewOptions {
  /// What a saved view has no say in, or leaves as it is by saying nothing.
  fileprivate mutating func keepSource(of current: ViewOptions) {
    if !gathersFiles { reading.sheet = current.reading.sheet }
    diff = current.diff
    guardsFormulas = current.guardsFormulas
    liveness = liveness ?? current.liveness
    concatenates = concatenates || current.concatenates
    if key.isEmpty { key = current.key }
  }
}
