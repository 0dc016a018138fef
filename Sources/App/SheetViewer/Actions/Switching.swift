import SheetBase
import SheetPlatform

/// Going from tab to tab.
struct Switching: Actions {
  unowned let workspace: Workspace

  private var tabs: Tabs { workspace.tabs }

  func step(_ step: Int) throws {
    try tabs.addSiblings(of: tabs.fileWindow)
    let shown = tabs.shown
    guard shown.count > 1, let current = shown.firstIndex(of: tabs.index) else {
      guard tabs.all.count > 1 else { return say("there is only one table") }
      return say("the other sheets are hidden; \(Commands.key(for: "show-all")) shows them")
    }
    try show(shown[(current + step + shown.count) % shown.count])
  }

  /// By its name, or its number within the file.
  func showSheet(_ name: String) throws {
    let own = tabs.siblings(of: tabs.fileWindow)
    let titles = own.map { tabs.all[$0].title }
    let named = titles.firstIndex(of: name) ?? titles.firstIndex { $0.lowercased() == name.lowercased() }
    let numbered = Int(name).flatMap { (1...own.count).contains($0) ? $0 - 1 : nil }
    guard let found = named ?? numbered else {
      throw Failure("no sheet '\(name.abridged)'; there are: \(titles.joined(separator: ", "))")
    }
    try show(own[found])
  }

  func show(_ index: Int) throws {
    tabs.select(index)
    let window = tabs.fileWindow
    let opened = window.grid.document.opened
    var options = window.options
    // A sheet whose reading was stopped is tried again.
    if opened.table.schema.traits.isPlaceholder, let entry = opened.entries[ifPresent: opened.index] {
      options.reading.sheet = entry.name
    }
    guard !jobs.isRunning(.view, for: window), options != window.grid.options else { return }
    try workspace.changing.rebuild(window, for: options)
  }
}
