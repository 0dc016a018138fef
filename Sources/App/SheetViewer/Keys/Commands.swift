import SheetBase
import SheetExport
import SheetOptions
import SheetPlatform
import SheetTable

/// Every command, once. The usual keys, `:` names, the help and the palette all come from here.
enum Commands {
  static let all: [Command] = move + ask + computing + select + shape + sections + pivot + keeping + general

  /// The options that can be typed after `:`.
  static let options: [Option] = Option.all.filter { option in
    option.reset != nil || option.isPartOfViews || ["count", "stats", "frequency"].contains(option.name)
  }

  /// Those that the `:` prompt offers. The others can be typed there too, but only in full.
  static let offered: [Command] = all.filter { $0.argument != nil }

  static let typedNames: [String] = (options.map(\.name) + offered.map(\.name)).sorted()
  static let allNames: [String] = (options.map(\.name) + all.map(\.name)).sorted()

  private static let shortNames: [String: String] = [
    "q": "quit", "q!": "quit", "w": "write", "d": "delimiter", "i": "ignore-case",
  ]

  /// Those of version 1.0. What was enough to name one of them then still is, whatever has been added since.
  private static let firstNames: [Substring] = """
    align bare circular columns command count date-order decimal delimiter diff encoding filter find fold follow \
    footer-rows freeze-columns freeze-rows frequency goto grid group-by header-rows help hide ignore-case keep-empty \
    key merge merge-repeats no-formula-guard no-header offset quit quote raw regex reload repeat-frozen row-height \
    sheet show-hidden show-unchanged skip sort spacing stats tabs type unfilter values watch where width wrap write
    """.split(separator: " ")

  static func named(_ name: String) -> Command? { all.first { $0.name == name } }

  static func option(named name: String) -> Option? { options.first { $0.name == name } }

  /// A name may be cut short while no other starts so.
  static func fullName(of typed: String) -> String {
    if let name = shortNames[typed] { return name }
    guard named(typed) == nil, option(named: typed) == nil else { return typed }
    let first = firstNames.filter { $0.hasPrefix(typed) }.map(String.init)
    let candidates = first.isEmpty ? typedNames.filter { $0.hasPrefix(typed) } : first
    return candidates.count == 1 ? candidates[0] : typed
  }

  static func unknown(_ typed: String) -> Failure {
    Failure("unknown command '\(typed.abridged)'; did you mean :\(typed.nearest(among: allNames) ?? "help")?")
  }

  /// With its name in full. Throws for what could not run on any table.
  static func checked(_ given: CommandText) throws -> CommandText {
    guard Int(given.description) == nil, Address(given.description) == nil else { return given }
    var command = given
    command.name = fullName(of: given.name)
    if let option = option(named: command.name) {
      var trial = Settings()
      if command.hasValue { try trial.apply(command, as: option) }
    } else if named(command.name) == nil {
      throw unknown(given.name)
    }
    return command
  }

  static let move: [Command] = [
    Command("down", keys: "j<Down>", "move down; a count repeats a move, as in 20{down}") {
      try $0.moving.step(rows: $1.times)
    },
    Command("up", keys: "k<Up>", "move up") { try $0.moving.step(rows: -$1.times) },
    Command("left", keys: "h<Left>", "move left") { try $0.moving.step(columns: -$1.times) },
    Command("right", keys: "l<Right>", "move right") { try $0.moving.step(columns: $1.times) },
    Command("page-down", keys: " <PageDown><C-f>", "a page down") { $0.moving.page(halves: 2, times: $1.times) },
    Command("page-up", keys: "b<PageUp><C-b>", "a page up") { $0.moving.page(halves: -2, times: $1.times) },
    Command("half-page-down", keys: "<C-d>", "half a page down") { $0.moving.page(halves: 1, times: $1.times) },
    Command("half-page-up", keys: "<C-u>", "half a page up") { $0.moving.page(halves: -1, times: $1.times) },
    Command("page-left", keys: "H", "a page left") { $0.moving.pageSideways(-1, times: $1.times) },
    Command("page-right", keys: "L", "a page right") { $0.moving.pageSideways(1, times: $1.times) },
    Command("first-row", keys: "g", "the first row") { $0.moving.toFirstRow(or: $1.count) },
    Command("last-row", keys: "G", "the last row; 50{last-row} goes to row 50") { $0.moving.toLastRow(or: $1.count) },
    Command("first-column", keys: "0^<Home>", "the first column") { workspace, _ in workspace.moving.toFirstColumn() },
    Command("last-column", keys: "$<End>", "the last column") { workspace, _ in workspace.moving.toLastColumn() },
    Command("column-by-name", keys: "c", "a column by name; :C50 goes to a cell") { workspace, _ in
      workspace.prompting.open(.column)
    },
  ]

  static let ask: [Command] = [
    Command("enter", keys: "<Enter>", "the row as a record; opens a fold; filters by a frequency") { workspace, _ in
      try workspace.selecting.enter()
    },
    Command("find-as-typed", keys: "/", "find text, as you type") { workspace, _ in workspace.prompting.open(.find) },
    Command("next-match", keys: "n", "the next match") { workspace, _ in try workspace.finding.go(to: .next) },
    Command("previous-match", keys: "N", "the previous match") { workspace, _ in try workspace.finding.go(to: .previous)
    },
    Command("add-filter", keys: "&", "filter by text, or by an expression: amount > 100") { workspace, _ in
      workspace.prompting.open(.filter)
    },
    Command("keep-value", keys: "=", "keep the rows with this value") { workspace, _ in
      try workspace.reshaping.keepValue()
    },
    Command("remove-last", keys: "x<BS>", "remove the last filter, else the sort, else the sections") { workspace, _ in
      try workspace.reshaping.removeChip()
    },
    Command("unfilter", argument: "N", "remove the Nth filter, or all") {
      try $0.reshaping.removeFilter(numbered: $1.argument)
    },
    Command("sort-up", keys: "[", "sort up; again removes the sort") { workspace, _ in
      try workspace.reshaping.sort(isDescending: false)
    },
    Command("sort-down", keys: "]", "sort down, the largest first") { workspace, _ in
      try workspace.reshaping.sort(isDescending: true)
    },
    Command("count-values", keys: "F", "how often each value occurs") { workspace, _ in
      workspace.panels.showFrequency(of: workspace.tabs.window.column)
    },
    Command("toggle-plot", keys: "p", "a chart of this column; of selected ones, against the first") { workspace, _ in
      try workspace.picturing.togglePlot()
    },
    Command("toggle-shade", keys: "s", "colour this column by its values; in a pivot, every figure") { workspace, _ in
      try workspace.picturing.toggleShade()
    },
    Command("statistics", keys: "I", "figures for each column") { workspace, _ in workspace.panels.showStatistics() },
  ]

  static let select: [Command] = [
    Command("select", keys: "v", "select a block, and see its sum") { workspace, _ in workspace.selecting.select(.cells)
    },
    Command("select-rows", keys: "V", "select rows") { workspace, _ in workspace.selecting.select(.rows) },
    Command("select-columns", keys: "<C-v>", "select columns") { workspace, _ in workspace.selecting.select(.columns) },
    Command("select-all", keys: "<C-a>", "select everything") { workspace, _ in workspace.selecting.selectAll() },
    Command("select-down", keys: "<S-Down>", "select downward") { try $0.moving.extendSelection(rows: $1.times) },
    Command("select-up", keys: "<S-Up>", "select upward") { try $0.moving.extendSelection(rows: -$1.times) },
    Command("select-left", keys: "<S-Left>", "select to the left") {
      try $0.moving.extendSelection(columns: -$1.times)
    },
    Command("select-right", keys: "<S-Right>", "select to the right") {
      try $0.moving.extendSelection(columns: $1.times)
    },
    Command("keep-block", keys: "m", "keep this block; {select} starts another") { workspace, _ in
      workspace.selecting.keepBlock()
    },
    Command("copy", keys: "y", "copy the cell or the selection, as TSV") { workspace, _ in
      workspace.output.copy(as: .tsv)
    },
    Command("copy-as", keys: "Y", "copy as Markdown, CSV or JSON") { workspace, _ in workspace.output.askHowToCopy() },
    Command("cancel", keys: "<Esc>", "stop the running work, or cancel") {
      if $1.count == nil { try $0.selecting.cancel() }
    },
  ]

  static let shape: [Command] = [
    Command("freeze-to-column", keys: "f", "freeze the columns up to this one; again unfreezes") { workspace, _ in
      try workspace.reshaping.freezeColumns()
    },
    Command("freeze-to-row", keys: "r", "freeze the rows up to this one") { workspace, _ in
      try workspace.reshaping.freezeRows()
    },
    Command("merge-selection", keys: "M", "merge the selection; on a merge, undo it") { workspace, _ in
      try workspace.reshaping.merge()
    },
    Command("toggle-blocks", keys: "B", "merge equal neighbours into blocks, as in a timetable") { workspace, _ in
      try workspace.reshaping.toggleBlocks()
    },
    Command("toggle-circular", keys: "o", "circular scrolling, on or off") { workspace, _ in
      try workspace.reshaping.toggleCircular()
    },
    Command("toggle-wrap", keys: "w", "wrap long cells") { workspace, _ in try workspace.reshaping.toggleWrap() },
    Command("narrower", keys: "<lt>", "make the column narrower") { try $0.reshaping.widen(by: -$1.times) },
    Command("wider", keys: ">", "make the column wider") { try $0.reshaping.widen(by: $1.times) },
    Command("fit", keys: "_", "fit the column to what is on screen") { workspace, _ in
      try workspace.reshaping.fit(columnAt: workspace.tabs.window.cursor.column)
    },
    Command("hide-column", keys: "-", "hide the column") { workspace, _ in try workspace.reshaping.hide() },
    Command("show-all", keys: "+", "show all that is hidden") { workspace, _ in try workspace.reshaping.showAll() },
    Command("undo", keys: "u", "undo a change of view") { workspace, _ in try workspace.changing.retrace(.undo) },
    Command("redo", keys: "<C-r>", "redo what was undone") { workspace, _ in try workspace.changing.retrace(.redo) },
  ]

  static let sections: [Command] = [
    Command("group-by-column", keys: "z", "group by this column; again ungroups") { workspace, _ in
      try workspace.reshaping.group()
    },
    Command("fold-section", keys: "a", "fold or unfold this section, or a workbook's group of rows") { workspace, _ in
      try workspace.folding.toggle()
    },
    Command("fold-all", keys: "A", "fold or unfold all sections or groups, or the unchanged rows") { workspace, _ in
      try workspace.folding.toggleAll()
    },
    Command("fold-columns", keys: "\\", "fold or unfold a workbook's group of columns") { workspace, _ in
      try workspace.folding.toggleColumns()
    },
    Command("next-section", keys: "}", "the next section") { try $0.moving.toSection($1.times) },
    Command("previous-section", keys: "{", "the previous section") { try $0.moving.toSection(-$1.times) },
    Command("next-change", keys: ")", "the next change, under --diff or --watch") { workspace, _ in
      try workspace.moving.toChange(1)
    },
    Command("previous-change", keys: "(", "the previous change") { workspace, _ in try workspace.moving.toChange(-1) },
  ]

  static let general: [Command] = [
    Command("type-command", keys: ":", "a command; Tab completes, ↑ recalls") { workspace, _ in
      workspace.prompting.open(.command)
    },
    Command("next-tab", keys: "<Tab>", "the next file or sheet") { workspace, _ in try workspace.switching.step(1) },
    Command("previous-tab", keys: "<S-Tab>", "the previous file or sheet") { workspace, _ in
      try workspace.switching.step(-1)
    },
    Command("tab-by-name", keys: "t", "a file or a sheet, by part of its name") { workspace, _ in
      workspace.switching.askForSheet()
    },
    Command("facts", keys: "i", argument: "", "what the file says of itself: its schema, parts and metadata") {
      workspace, _ in
      try workspace.panels.showFacts()
    },
    Command("reload", keys: "R", argument: "", "read the file again") { workspace, _ in try workspace.changing.reload()
    },
    Command("notices", keys: "!", "the notices, the caption and the notes, in full") { workspace, _ in
      try workspace.panels.showNotices()
    },
    Command(
      "reading", keys: "T", argument: "", "how the file was read; pick another header, end, delimiter or encoding"
    ) { workspace, _ in
      try workspace.panels.toggleReading()
    },
    Command("help", keys: "?<F1>", argument: "TOPIC", "the help; a topic of it, or a search in it") {
      try $0.helping.show($1.argument)
    },
    Command("palette", keys: "<C-p>;", argument: "", "type part of what you want, and run it") {
      $0.prompting.open(.palette, text: $1.argument)
    },
    Command("back", keys: "q", "back, or quit") { workspace, _ in
      if !workspace.panels.close() { workspace.output.quit() }
    },
    Command("quit", keys: "Q", argument: "", "quit") { workspace, _ in workspace.output.quit() },
    Command("interrupt", keys: "<C-c>", "stop the running work; quit when there is none") { workspace, _ in
      if !workspace.changing.stopWork() { workspace.feedback.end(.quit) }
    },
    Command("suspend", keys: "<C-z>", "suspend, to the shell") { workspace, _ in workspace.feedback.request(.suspend) },
    Command("redraw", keys: "<C-l>", "draw the screen again") { workspace, _ in workspace.feedback.request(.redraw) },
  ]
}
