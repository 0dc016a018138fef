import SheetDocument
import SheetGrid
import SheetOptions
import SheetSteps
import SheetStore
import SheetTable
import SheetWindow

/// What is kept from one run to the next: the history of the prompts, and each file's last view.
package struct PersistentState: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let display: Display
  let input: InputLine
  let folders: UserFolders
  let settings: Settings

  private var defaults: ViewOptions { tabs.defaults }

  /// Only for a person at a terminal. A script must neither depend on what is stored, nor add to it.
  private var usesState: Bool {
    // A filter may quote what an encrypted workbook has.
    let documents = tabs.fileWindows.map(\.grid.document)
    let hasSecret = documents.contains { ([$0] + $0.parts).contains { $0.base.schema.origin.isSecret } }
    return display.isInteractive && settings.keepsHistory && settings.keys.isEmpty && !hasSecret
  }

  /// Reads the history, and offers each file's last view.
  package func load() {
    guard usesState else { return }
    if let (entries, notices) = History(in: folders)?.read() {
      input.recalled = entries
      window.noticesOfFiles += notices
    }
    for file in tabs.fileWindows { file.hasResumed = settings.resumes }
    guard !settings.resumes, settings.viewFile == nil else { return }
    for file in tabs.fileWindows where !file.grid.schema.traits.isPlaceholder || file.options.gathersFiles {
      guard let view = LastViews(in: folders)?.view(of: file.grid.document.paths) else { continue }
      file.noticesOfFiles += view.notices
      if view.commands != ownCommands(of: file) { file.lastView = view }
    }
  }

  /// At once, so that a dropped connection loses none of it. A failure is told by `save`, which tries again.
  package func startSavingHistory() {
    guard usesState, let history = History(in: folders) else { return }
    jobs.start(.history, for: tabs.fileWindow, label: nil) { [typed = input.typed] _ in
      try history.add(typed)
    } done: { _ in
    }
  }

  /// Returns what could not be kept, and why.
  package func save() -> [any Error] {
    guard usesState else { return [] }
    var failures: [any Error] = []
    do { try History(in: folders)?.add(input.typed) } catch { failures.append(error) }
    var kept: Set<[String]> = []
    // Of a file's sheets, the one on screen comes first.
    for file in [tabs.fileWindow] + tabs.fileWindows where hasViewWorthKeeping(file) {
      let paths = file.grid.document.paths
      guard kept.insert(paths).inserted else { continue }
      do { try LastViews(in: folders)?.keep(SavedView(commands: ownCommands(of: file)), of: paths) } catch {
        failures.append(error)
      }
    }
    return failures
  }

  /// A last view is not replaced by one with no question in it, nor by what was left of it when a column was missing.
  private func hasViewWorthKeeping(_ file: Window) -> Bool {
    let isUnshown = file.grid.schema.traits.isPlaceholder
    let isResumedInPart = file.hasResumed && !file.losses.isEmpty
    guard !isUnshown, !isResumedInPart, file.options.otherPaths.isEmpty else { return false }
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

  /// Without the search, and the options that are just as the settings give them.
  private func ownCommands(of file: Window) -> [CommandText] {
    var options = file.options
    options.find = defaults.find
    let usual = Dictionary(grouping: defaults.savedCommands(over: defaults), by: \.name)
    let all = options.savedCommands(over: defaults)
    let own = Dictionary(grouping: all, by: \.name)
    return all.filter { own[$0.name] != usual[$0.name] }
  }
}
