import SheetBase
import SheetDocument
import SheetGrid
import SheetKeys
import SheetOptions
import SheetPlatform
import SheetWindow

/// Going from tab to tab.
package struct TabActions: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let bindings: Bindings
  let input: InputLine
  let changer: ViewChanger

  package func step(_ step: Int) throws {
    try tabs.addSiblings(of: tabs.fileWindow)
    let shown = tabs.shown
    guard shown.count > 1, let current = shown.firstIndex(of: tabs.index) else {
      guard tabs.all.count > 1 else { return feedback.say("there is only one table") }
      return feedback.say("the other sheets are hidden; \(bindings.key(for: "show-all")) shows them")
    }
    try show(shown[(current + step + shown.count) % shown.count])
  }

  /// Gives a file tabs of its own, unless it has some, and shows it.
  package func open(_ name: String) throws {
    guard !name.isEmpty else { return input.open(.command, text: "open ") }
    let path = Path.expanded(name)
    guard let stamp = FileStamp(path: path) else { throw Document.named(Failure.system(), name) }
    try stamp.checkCanBeOpenedOnScreen(as: name)
    let known = tabs.fileWindows.firstIndex { $0.grid.document.paths.map(Path.resolved) == [Path.resolved(path)] }
    if let known { return try show(known) }
    var settings = Settings()
    settings.view = tabs.defaults
    settings.defaults = tabs.defaults
    settings.stored = tabs.defaults
    let file = path == Document.standardInputPath ? "./" + path : path
    jobs.start(.open, for: tabs.fileWindow, label: "opening") { [settings] work in
      try OpenedDocument([file], settings: settings, work)
    } done: { opened in
      try show(tabs.add(opened.get()))
    }
  }

  package func askForSheet() { input.open(.command, text: "sheet ") }

  /// By its name or its number within the file, or else any tab by part of its name.
  func showSheet(_ name: String, then: @escaping () throws -> Void = {}) throws {
    let own = tabs.siblings(of: tabs.fileWindow)
    let ownFirst = own + tabs.all.indices.filter { !own.contains($0) }
    let loose = name.lowercased()
    func first(_ isMeant: (String) -> Bool) -> Int? { ownFirst.first { isMeant(tabs.all[$0].title) } }
    let named = first { $0 == name } ?? first { $0.lowercased() == loose }
    let numbered = Int(name).flatMap { (1...own.count).contains($0) ? own[$0 - 1] : nil }
    let partly = first { $0.lowercased().hasPrefix(loose) } ?? first { $0.lowercased().contains(loose) }
    guard let found = named ?? numbered ?? partly else {
      let titles = own.map { tabs.all[$0].title }
      let mostListed = 8
      guard titles.count > mostListed, let nearest = name.nearest(among: titles) else {
        throw Failure("no sheet '\(name.abridged)'; there are: \(titles.joined(separator: ", "))")
      }
      throw Failure("no sheet '\(name.abridged)'; did you mean '\(nearest.abridged)'?")
    }
    try show(found, then: then)
  }

  package func show(_ index: Int) throws {
    try show(index) {}
  }

  /// `then` runs once the tab has its rows.
  func show(_ index: Int, then: @escaping () throws -> Void) throws {
    let left = tabs.fileWindow
    tabs.select(index)
    let window = tabs.fileWindow
    let options = tabs.options(for: window, comingFrom: left)
    let isEdited = options.reading.edits != window.options.reading.edits
    if isEdited { window.history.record(window.options) }
    guard isEdited || !jobs.isRunning(.view, for: window), options != window.grid.options else { return try then() }
    try changer.rebuild(window, for: options, then: then)
  }
}

extension FileStamp {
  /// A device or a pipe might be the terminal, or the input that is being read.
  func checkCanBeOpenedOnScreen(as name: String) throws {
    guard isRegular || isFolder else { throw Failure("\(name): it is neither a file nor a folder") }
  }
}
