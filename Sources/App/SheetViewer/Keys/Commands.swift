import SheetExport
import SheetOptions

/// Every command, once. Keys, `:` names, the help and the keys that messages mention all come from here.
enum Commands {
  static let topics: [(title: String, commands: [Command])] = [
    ("move", move), ("ask", ask + computing), ("select", select), ("shape", shape), ("sections", sections),
    ("pivot", pivot),
    ("general", general),
  ]

  static let all: [Command] = keyless + topics.flatMap(\.commands)

  static let byKey: [Key: Command] = Dictionary(
    uniqueKeysWithValues: all.flatMap { command in command.keys.map { ($0, command) } })

  /// The options that can be typed after `:`. An option comes before a command of the same name.
  static let options: [Option] = Option.all.filter { option in
    let alsoOnScreen = ["goto", "align", "offset", "count", "stats", "frequency", "help", "tabs"]
    return option.reset != nil || alsoOnScreen.contains(option.name)
  }

  /// Those that the `:` prompt offers. The others can be typed there too, but only in full.
  static let offered: [Command] = all.filter { $0.argument != nil }

  static let typedNames: [String] = (options.map(\.name) + offered.map(\.name)).sorted()

  static func named(_ name: String) -> Command? { all.first { $0.name == name } }

  /// How a message tells the user to run a command.
  static func key(for name: String) -> String { named(name)?.keys.first?.label ?? ":" + name }

  private static let move: [Command] = [
    Command("down", keys: "j<Down>", "down; a count repeats a move, as in 20j") { try $0.moving.step(rows: $1.times) },
    Command("up", keys: "k<Up>", "up") { try $0.moving.step(rows: -$1.times) },
    Command("left", keys: "h<Left>", "left") { try $0.moving.step(columns: -$1.times) },
    Command("right", keys: "l<Right>", "right") { try $0.moving.step(columns: $1.times) },
    Command("page-down", keys: " <PageDown><C-f>", "a page down") { $0.moving.page(halves: 2, times: $1.times) },
    Command("page-up", keys: "b<PageUp><C-b>", "a page up") { $0.moving.page(halves: -2, times: $1.times) },
    Command("half-page-down", keys: "<C-d>", "half a page down") { $0.moving.page(halves: 1, times: $1.times) },
    Command("half-page-up", keys: "<C-u>", "half a page up") { $0.moving.page(halves: -1, times: $1.times) },
    Command("page-left", keys: "H", "a page left") { $0.moving.pageSideways(-1, times: $1.times) },
    Command("page-right", keys: "L", "a page right") { $0.moving.pageSideways(1, times: $1.times) },
    Command("first-row", keys: "g", "the first row") { $0.moving.toFirstRow(or: $1.count) },
    Command("last-row", keys: "G", "the last row; 50G goes to row 50") { $0.moving.toLastRow(or: $1.count) },
    Command("first-column", keys: "0^<Home>", "the first column") { workspace, _ in workspace.moving.toFirstColumn() },
    Command("last-column", keys: "$<End>", "the last column") { workspace, _ in workspace.moving.toLastColumn() },
    Command("column-by-name", keys: "c", "a column by name; :C50 goes to a cell") { workspace, _ in
      workspace.prompting.open(.column)
    },
  ]

  private static let ask: [Command] = [
    Command("enter", keys: "<Enter>", "the row as a record; opens a fold; filters by a frequency") { workspace, _ in
      try workspace.selecting.enter()
    },
    Command("find-as-typed", keys: "/", "find") { workspace, _ in workspace.prompting.open(.find) },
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
    Command("sort-up", keys: "[", "sort up; again removes the sort") { workspace, _ in
      try workspace.reshaping.sort(isDescending: false)
    },
    Command("sort-down", keys: "]", "sort down") { workspace, _ in try workspace.reshaping.sort(isDescending: true) },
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

  private static let select: [Command] = [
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
    Command("keep-block", keys: "m", "keep this block; v starts another") { workspace, _ in
      workspace.selecting.keepBlock()
    },
    Command("copy", keys: "y", "copy as TSV") { workspace, _ in workspace.output.copy(as: .tsv) },
    Command("copy-as", keys: "Y", "copy as Markdown, CSV or JSON") { workspace, _ in workspace.output.askHowToCopy() },
    Command("cancel", keys: "<Esc>", "stop the running work, or cancel") {
      if $1.count == nil { try $0.selecting.cancel() }
    },
  ]

  private static let shape: [Command] = [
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
    Command("toggle-circular", keys: "o", "circular scrolling") { workspace, _ in
      try workspace.reshaping.toggleCircular()
    },
    Command("toggle-wrap", keys: "w", "wrap long cells") { workspace, _ in try workspace.reshaping.toggleWrap() },
    Command("narrower", keys: "<lt>", "narrower") { try $0.reshaping.widen(by: -$1.times) },
    Command("wider", keys: ">", "wider") { try $0.reshaping.widen(by: $1.times) },
    Command("fit", keys: "_", "fit the column to what is on screen") { workspace, _ in
      try workspace.reshaping.fit(columnAt: workspace.tabs.window.cursor.column)
    },
    Command("hide-column", keys: "-", "hide the column") { workspace, _ in try workspace.reshaping.hide() },
    Command("show-all", keys: "+", "show all that is hidden") { workspace, _ in try workspace.reshaping.showAll() },
    Command("undo", keys: "u", "undo a change of view") { workspace, _ in try workspace.changing.retrace(.undo) },
    Command("redo", keys: "<C-r>", "redo it") { workspace, _ in try workspace.changing.retrace(.redo) },
  ]

  private static let sections: [Command] = [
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

  private static let general: [Command] = [
    Command("type-command", keys: ":", "a command; Tab completes, ↑ recalls") { workspace, _ in
      workspace.prompting.open(.command)
    },
    Command("next-tab", keys: "<Tab>", "the next file or sheet") { workspace, _ in try workspace.switching.step(1) },
    Command("previous-tab", keys: "<S-Tab>", "the previous file or sheet") { workspace, _ in
      try workspace.switching.step(-1)
    },
    Command("tab-by-name", keys: "t", "a file or a sheet, by part of its name") { workspace, _ in
      workspace.prompting.open(.command, text: "sheet ")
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
    Command("help", keys: "?<F1>", "this help") { workspace, _ in try workspace.panels.toggleHelp() },
    Command("back", keys: "q", "back, or quit") { workspace, _ in
      if !workspace.panels.close() { workspace.output.quit() }
    },
    Command("quit", keys: "Q", argument: "", "quit") { workspace, _ in workspace.output.quit() },
    Command("interrupt", keys: "<C-c>", "stop the running work; quit when there is none") { workspace, _ in
      if !workspace.changing.stopWork() { workspace.feedback.end(.quit) }
    },
    Command("suspend", keys: "<C-z>", "suspend") { workspace, _ in workspace.feedback.request(.suspend) },
    Command("redraw", keys: "<C-l>", "draw the screen again") { workspace, _ in workspace.feedback.request(.redraw) },
  ]

  private static let keyless: [Command] = [
    Command("write", argument: "FILE", "save the view, or the selection, in the format that the name ends in") {
      try $0.output.write(to: $1.argument)
    },
    Command("command", argument: "", "show and copy the command line that gives this view") { workspace, _ in
      try workspace.output.showCommandLine()
    },
    Command("unfilter", argument: "N", "remove the Nth filter, or all") {
      try $0.reshaping.removeFilter(numbered: $1.argument)
    },
  ]
}
