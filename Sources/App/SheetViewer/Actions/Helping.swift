import SheetBase
import SheetLayout
import SheetOptions
import SheetTable

/// The help and the palette.
struct Helping: Actions {
  private static let widthOfKeys: Int = 17

  unowned let workspace: Workspace

  var paletteMatches: [HelpEntry] {
    CommandSearch(keymap: workspace.configuration.keymap).matches(of: workspace.input.prompt?.text ?? "")
  }

  /// At the topic that `subject` names, or else where that text is found. With none, it is opened or closed.
  func show(_ subject: String) throws {
    if case .help = window.role {
      workspace.panels.close()
      guard !subject.isEmpty else { return }
    }
    let help = Help(keymap: workspace.configuration.keymap)
    let table = MemoryTable(
      columns: [("keys", .text), ("do", .text)], rows: help.entries.map { [$0.trigger, $0.text] })
    let numbers = help.headings.compactMap { table.row(at: $0.index)?.number }
    try workspace.panels.push(table, titled: "help", role: .help(help)) { options in
      options.wraps = true
      options.widths = [ViewOptions.Rule(target: "keys", size: .fixed(Self.widthOfKeys))]
      options.merges = numbers.map { CellRange(numbers: $0...$0, columns: 0...1) }
    }
    guard !subject.isEmpty else { return }
    guard let heading = help.headings.first(where: { $0.name.hasPrefix(subject.lowercased()) }) else {
      return try workspace.finding.find(subject)
    }
    showAtTop(grid.place(ofPosition: heading.index))
  }

  func toTopic(_ step: Int, in help: Help) {
    let positions = help.headings.map { grid.relation.position(ofRow: $0.index) }.filter { $0 < grid.positionCount }
    let places = [grid.body.lowerBound] + positions.map(grid.place(ofPosition:)).sorted()
    let row = window.cursor.row
    let ahead = step > 0 ? places.filter { $0 > row } : places.filter { $0 < row }.reversed()
    if let place = ahead.prefix(abs(step)).last { showAtTop(place) }
  }

  /// On the table under the help.
  func run(_ entry: HelpEntry) throws {
    guard let action = entry.action else { return say("\(key(for: "back")) goes back to the table, to try it") }
    workspace.panels.close()
    try carryOut(action)
  }

  func typeAtPalette(_ key: Key) throws {
    func choose(by step: Int) {
      let count = paletteMatches.count
      workspace.input.edit { $0.choice = ($0.choice + step + count) % max(1, count) }
    }
    switch key {
    case .named(.down), .named(.tab), .control("n"): choose(by: 1)
    case .named(.up), .shifted(.tab), .control("p"): choose(by: -1)
    case .named(.enter):
      guard let action = paletteMatches[ifPresent: workspace.input.prompt?.choice ?? 0]?.action else { return }
      workspace.input.close(remembering: false)
      try carryOut(action)
    default: workspace.input.edit { $0.edit(key) }
    }
  }

  private func carryOut(_ action: HelpEntry.Action) throws {
    switch action {
    case .run(let command): try workspace.typedCommand.run(command)
    case .start(let text): workspace.prompting.open(.command, text: text)
    }
  }

  private func showAtTop(_ place: Int) {
    window.jump(to: Place(row: place, column: 0))
    workspace.moving.align(Pair(x: .start, y: .start))
  }
}
