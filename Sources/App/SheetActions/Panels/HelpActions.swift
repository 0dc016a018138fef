import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable
import SheetValues
import SheetWindow

/// The help, which is a panel like any other.
package struct HelpActions: WindowAction {
  private static let widthOfKeys: Int = 17

  let tabs: Tabs
  let feedback: Feedback
  let bindings: Bindings
  let panels: PanelStack
  let moves: MoveActions
  let search: SearchActions

  /// At the topic that `subject` names, or else where that text is found. With none, it is opened or closed.
  package func show(_ subject: String) throws {
    if case .help = window.role {
      panels.close()
      guard !subject.isEmpty else { return }
    }
    let help = Help(keymap: bindings.keymap)
    let table = MemoryTable(
      textColumns: ["keys", "do"], rows: help.entries.map { [$0.trigger, $0.text] })
    let numbers = help.headings.compactMap { table.row(at: $0.index)?.number }
    try panels.push(table, titled: "help", role: .help(help)) { options in
      options.wraps = true
      options.widths = [ViewOptions.Rule(target: "keys", size: .fixed(Self.widthOfKeys))]
      options.merges = numbers.map { CellRange(numbers: $0...$0, columns: 0...1) }
    }
    guard !subject.isEmpty else { return }
    guard let heading = help.headings.first(where: { $0.name.hasPrefix(subject.lowercased()) }) else {
      return try search.find(subject)
    }
    showAtTop(grid.place(ofPosition: heading.index))
  }

  /// Returns false where the help is not on screen.
  package func goToTopic(by step: Int) -> Bool {
    guard case .help(let help) = window.role else { return false }
    let positions = help.headings.map { grid.relation.position(ofRow: $0.index) }.filter { $0 < grid.positionCount }
    let places = [grid.body.lowerBound] + positions.map(grid.place(ofPosition:)).sorted()
    let row = window.cursor.row
    let ahead = step > 0 ? places.filter { $0 > row } : places.filter { $0 < row }.reversed()
    if let place = ahead.prefix(abs(step)).last { showAtTop(place) }
    return true
  }

  /// Closes the help, and returns what `entry` stands for, to be run on the table under it.
  func choose(_ entry: HelpEntry) -> HelpEntry.Action? {
    guard let action = entry.action else {
      feedback.say("\(bindings.key(for: "back")) goes back to the table, to try it")
      return nil
    }
    panels.close()
    return action
  }

  private func showAtTop(_ place: Int) {
    window.jump(to: Place(row: place, column: 0))
    moves.align(Pair(x: .start, y: .start))
  }
}
