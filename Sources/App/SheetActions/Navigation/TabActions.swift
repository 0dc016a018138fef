import SheetBase
import SheetGrid
import SheetKeys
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

  package func askForSheet() { input.open(.command, text: "sheet ") }

  /// By its name or its number within the file, or else any tab by part of its name.
  func showSheet(_ name: String) throws {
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
    try show(found)
  }

  package func show(_ index: Int) throws {
    tabs.select(index)
    let window = tabs.fileWindow
    let options = window.optionsForShowing
    guard !jobs.isRunning(.view, for: window), options != window.grid.options else { return }
    try changer.rebuild(window, for: options)
  }
}
