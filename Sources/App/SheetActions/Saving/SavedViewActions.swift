import SheetBase
import SheetDocument
import SheetGrid
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetStore
import SheetTable
import SheetWindow

/// Saving a view, and applying a saved one or a file's last.
package struct SavedViewActions: WindowAction {
  let tabs: Tabs
  let feedback: Feedback
  let folders: UserFolders
  let changer: ViewChanger
  let panels: PanelStack
  let jumps: CellJumps
  let search: SearchActions
  let sheets: TabActions
  let overwriteGuard: OverwriteGuard

  package func saveView(to name: String) throws {
    guard !name.isEmpty else { throw Failure(":save-view needs a file name, such as monthly.view") }
    let options = tabs.optionsOfFile
    let view = SavedView(commands: options.savedCommands(over: tabs.defaults))
    try overwriteGuard.writing(to: name) {
      try Document.naming(name) { try view.write(to: Path.expanded(name)) }
      let leftOut = [options.diff.map { _ in "the comparison" }, options.hasSingleFolds ? "the single folds" : nil]
      let remarks = leftOut.compactMap(\.self).map { ", without " + $0 }
      let joins = options.joinedFiles.flatMap { ["--" + JoinStep.flag.name, $0] }
      feedback.say("saved\(remarks.joined()); \(ShellWords.line(["--view", name] + joins)) applies it")
    }
  }

  package func applyView(at name: String) throws {
    guard !name.isEmpty else { throw Failure(":view needs the name of a file that :save-view wrote") }
    let path = Path.expanded(name)
    // Reading a pipe or a terminal here would stop the screen.
    guard FileStamp(path: path)?.isRegular ?? true else { throw Failure("\(name): it is not a regular file") }
    try apply(SavedView(path: path))
  }

  package func resume() throws {
    let file = tabs.fileWindow
    guard let view = file.lastView ?? LastViews(in: folders)?.view(of: file.grid.document.paths) else {
      throw Failure("no last view is kept of this input")
    }
    try apply(view)
    window.hasResumed = true
  }

  /// In place of the present one. How the file is read stays, unless the view says otherwise.
  private func apply(_ view: SavedView) throws {
    if view.commands.isEmpty, let fault = view.notices.first { throw Failure(fault.description) }
    panels.closeAll()
    var asked = Settings()
    asked.view = tabs.defaults
    asked.view.reading = window.options.withoutColumnNames.reading
    view.apply(to: &asked)
    if let sheet = asked.view.reading.sheet, !asked.view.gathersFiles {
      do { try sheets.showSheet(sheet) } catch {
        asked.notices.append(Notice("the saved sheet is not applied: \(error)"))
      }
      panels.closeAll()
    }
    let shaped = window
    var options = asked.view
    options.keepSource(of: shaped.options)
    shaped.noticesOfFiles = asked.notices
    shaped.search = nil
    shaped.hasResumed = false
    changer.replace(with: options) { [asked] in
      guard shaped === window else { return }
      jumps.go(asIn: asked)
      if let text = options.find { try search.find(text) }
    }
  }
}

extension ViewOptions {
  /// Whether a file is watched is not saved, since another file may not allow it.
  func savedCommands(over defaults: ViewOptions) -> [CommandText] {
    var options = self
    options.liveness = defaults.liveness
    return options.commands(over: defaults)
  }

  /// As they were typed.
  fileprivate var joinedFiles: [String] {
    steps.all(JoinStep.self).filter { $0.input?.path != nil }.compactMap(\.other)
  }

  /// What a saved view has no say in, or leaves as it is by saying nothing.
  fileprivate mutating func keepSource(of current: ViewOptions) {
    if !gathersFiles { reading.sheet = current.reading.sheet }
    if let path = current.diff { steps.stages[0][DiffStep.flag] = [path] }
    for file in current.joinedFiles { steps.nameAwaitedFile(file) }
    guardsFormulas = current.guardsFormulas
    liveness = liveness ?? current.liveness
    if current.steps.contains(ConcatStep.self) { steps.stages[0][ConcatStep.flag] = [""] }
    if comparing.key.isEmpty { comparing.key = current.comparing.key }
    comparing.tolerance = comparing.tolerance ?? current.comparing.tolerance
    comparing.ignoresOrder = comparing.ignoresOrder || current.comparing.ignoresOrder
  }
}
