import SheetActions
import SheetExport
import SheetKeys
import SheetWindow

/// Every command, once. The usual keys, `:` names, the help and the palette all come from here.
enum Commands {
  private static let groups: [(group: CommandCatalog.Group, commands: [Command])] = [
    (.move, move), (.ask, ask), (.computing, computing), (.steps, steps), (.select, select), (.shape, shape),
    (.sections, sections),
    (.pivot, pivot), (.formulas, formulas), (.saving, saving), (.general, general),
  ]

  static let catalog: CommandCatalog = CommandCatalog(groups.map { ($0.group, $0.commands.map(\.info)) })
  private static let all: [Command] = groups.flatMap(\.commands)

  static func named(_ name: String) -> Command? { all.first { $0.info.name == name } }

  /// Whether it computes with the rows of one table.
  static func takesRecords(_ name: String) -> Bool {
    let others = [
      "enter", "find-as-typed", "next-match", "previous-match", "remove-last", "unfilter", "steps", "check-table",
    ]
    let takers = (ask + computing + steps + pivot).map(\.info.name) + ["group-by-column"]
    return takers.contains(name) && !others.contains(name)
  }

  static let move: [Command] = [
    Command("down", keys: "j<Down>", "move down; a count repeats a move, as in 20{down}") {
      try $0.moves.step(rows: $1.times)
    },
    Command("up", keys: "k<Up>", "move up") { try $0.moves.step(rows: -$1.times) },
    Command("left", keys: "h<Left>", "move left") { try $0.moves.step(columns: -$1.times) },
    Command("right", keys: "l<Right>", "move right") { try $0.moves.step(columns: $1.times) },
    Command("page-down", keys: " <PageDown><C-f>", "a page down") { $0.moves.page(halves: 2, times: $1.times) },
    Command("page-up", keys: "b<PageUp><C-b>", "a page up") { $0.moves.page(halves: -2, times: $1.times) },
    Command("half-page-down", keys: "<C-d>", "half a page down") { $0.moves.page(halves: 1, times: $1.times) },
    Command("half-page-up", keys: "<C-u>", "half a page up") { $0.moves.page(halves: -1, times: $1.times) },
    Command("page-left", keys: "H", "a page left") { $0.moves.pageSideways(-1, times: $1.times) },
    Command("page-right", keys: "L", "a page right") { $0.moves.pageSideways(1, times: $1.times) },
    Command("first-row", keys: "g<C-Up><C-Home>", "the first row") { $0.moves.toFirstRow(or: $1.count) },
    Command("last-row", keys: "G<C-Down><C-End>", "the last row; 50{last-row} goes to row 50") {
      $0.moves.toLastRow(or: $1.count)
    },
    Command("first-column", keys: "0^<Home><C-Left>", "the first column") { actions, _ in actions.moves.toFirstColumn()
    },
    Command("last-column", keys: "$<End><C-Right>", "the last column") { actions, _ in actions.moves.toLastColumn() },
    Command("column-by-name", keys: "c", "a column by name; :C50 goes to a cell") { actions, _ in
      actions.workspace.input.open(.column)
    },
  ]

  static let ask: [Command] = [
    Command("enter", keys: "<Enter>", "the row as a record; the rows behind a figure; follows a foreign key") {
      actions, _ in
      if let chosen = try actions.enter.run() { try CommandRunner(actions: actions).run(entry: chosen) }
    },
    Command("find-as-typed", keys: "/", "find text, as you type") { actions, _ in actions.search.openPrompt() },
    Command("next-match", keys: "n", "the next match") { actions, _ in try actions.search.go(to: .next) },
    Command("previous-match", keys: "N", "the previous match") { actions, _ in try actions.search.go(to: .previous)
    },
    Command("add-filter", keys: "&", "filter by text, or by an expression: amount > 100") { actions, _ in
      actions.workspace.input.open(.filter)
    },
    Command("keep-value", keys: "=", "keep the rows with this value") { actions, _ in
      try actions.steps.keepValue()
    },
    Command("remove-last", keys: "x<BS>", "remove the last filter, else the sort, else the sections") { actions, _ in
      try actions.steps.removeChip()
    },
    Command("unfilter", argument: "N", "remove the Nth filter, or all") {
      try $0.steps.removeFilter(numbered: $1.argument)
    },
    Command("sort-up", keys: "[", "sort up; again removes the sort") { actions, _ in
      try actions.steps.sort(isDescending: false)
    },
    Command("sort-down", keys: "]", "sort down, the largest first") { actions, _ in
      try actions.steps.sort(isDescending: true)
    },
    Command("count-values", keys: "F", "how often each value occurs") { actions, _ in
      actions.info.showFrequencyAtCursor()
    },
    Command("toggle-plot", keys: "p", "a chart of this column; of selected ones, against the first") { actions, _ in
      try actions.charts.togglePlot()
    },
    Command("toggle-shade", keys: "s", "colour this column by its values; in a pivot, every figure") { actions, _ in
      try actions.charts.toggleShade()
    },
    Command("statistics", keys: "I", "figures for each column") { actions, _ in actions.info.showStatistics() },
  ]

  static let select: [Command] = [
    Command("select", keys: "v", "select a block, and see its sum") { actions, _ in actions.selection.select(.cells)
    },
    Command("select-rows", keys: "V", "select rows") { actions, _ in actions.selection.select(.rows) },
    Command("select-columns", keys: "<C-v>", "select columns") { actions, _ in actions.selection.select(.columns) },
    Command("select-all", keys: "<C-a>", "select everything") { actions, _ in actions.selection.selectAll() },
    Command("select-down", keys: "<S-Down>", "select downward") { try $0.moves.extendSelection(rows: $1.times) },
    Command("select-up", keys: "<S-Up>", "select upward") { try $0.moves.extendSelection(rows: -$1.times) },
    Command("select-left", keys: "<S-Left>", "select to the left") {
      try $0.moves.extendSelection(columns: -$1.times)
    },
    Command("select-right", keys: "<S-Right>", "select to the right") {
      try $0.moves.extendSelection(columns: $1.times)
    },
    Command("keep-block", keys: "m", "keep this block; {select} starts another") { actions, _ in
      actions.selection.keepBlock()
    },
    Command("copy", keys: "y", "copy the cell or the selection, as TSV") { actions, _ in
      actions.output.copy(as: .tsv)
    },
    Command("copy-as", keys: "Y", "copy as Markdown, CSV or JSON") { actions, _ in actions.output.askHowToCopy() },
    Command("cancel", keys: "<Esc>", "stop the running work, or cancel") {
      if $1.count == nil { try $0.cancel.run() }
    },
  ]

  static let shape: [Command] = [
    Command("freeze-to-column", keys: "f", "freeze the columns up to this one; again unfreezes") { actions, _ in
      try actions.layout.freezeColumns()
    },
    Command("freeze-to-row", keys: "r", "freeze the rows up to this one") { actions, _ in
      try actions.layout.freezeRows()
    },
    Command("merge-selection", keys: "M", "merge the selection; on a merge, undo it") { actions, _ in
      try actions.layout.merge()
    },
    Command("toggle-blocks", keys: "B", "merge equal neighbours into blocks, as in a timetable") { actions, _ in
      try actions.layout.toggleBlocks()
    },
    Command("toggle-circular", keys: "o", "circular scrolling, on or off") { actions, _ in
      try actions.layout.toggleCircular()
    },
    Command("toggle-wrap", keys: "w", "wrap long cells") { actions, _ in try actions.layout.toggleWrap() },
    Command("narrower", keys: "<lt>", "make the column narrower") { try $0.layout.widen(by: -$1.times) },
    Command("wider", keys: ">", "make the column wider") { try $0.layout.widen(by: $1.times) },
    Command("fit", keys: "_", "fit the column to what is on screen") { actions, _ in
      try actions.layout.fitCursorColumn()
    },
    Command("hide-column", keys: "-", "hide the column") { actions, _ in try actions.layout.hide() },
    Command("show-all", keys: "+", "show all that is hidden") { actions, _ in try actions.layout.showAll() },
    Command("undo", keys: "u", "undo a change of view") { actions, _ in try actions.changer.goThroughHistory(.undo) },
    Command("redo", keys: "<C-r>", "redo what was undone") { actions, _ in try actions.changer.goThroughHistory(.redo)
    },
  ]

  static let sections: [Command] = [
    Command("group-by-column", keys: "z", "group by this column; again ungroups") { actions, _ in
      try actions.steps.group()
    },
    Command("fold-section", keys: "a", "fold or unfold this section, or a workbook's group of rows") { actions, _ in
      try actions.folds.toggle()
    },
    Command("fold-all", keys: "A", "fold or unfold all sections or groups, or the unchanged rows") { actions, _ in
      try actions.folds.toggleAll()
    },
    Command("fold-columns", keys: "\\", "fold or unfold a workbook's group of columns") { actions, _ in
      try actions.folds.toggleColumns()
    },
    Command("next-section", keys: "}", "the next section") {
      if !$0.help.goToTopic(by: $1.times) { try $0.moves.toSection($1.times) }
    },
    Command("previous-section", keys: "{", "the previous section") {
      if !$0.help.goToTopic(by: -$1.times) { try $0.moves.toSection(-$1.times) }
    },
    Command("next-change", keys: ")", "the next change, under --diff or --watch") { actions, _ in
      try actions.moves.toChange(1)
    },
    Command("previous-change", keys: "(", "the previous change") { actions, _ in try actions.moves.toChange(-1) },
  ]

  static let general: [Command] = [
    Command("type-command", keys: ":", "a command; Tab completes, ↑ recalls") { actions, _ in
      actions.workspace.input.open(.command)
    },
    Command("open", argument: "FILE", "open another file, in a tab of its own") { try $0.sheets.open($1.argument) },
    Command("next-tab", keys: "<Tab><C-PageDown>", "the next file or sheet") { actions, _ in try actions.sheets.step(1)
    },
    Command("previous-tab", keys: "<S-Tab><C-PageUp>", "the previous file or sheet") { actions, _ in
      try actions.sheets.step(-1)
    },
    Command("tab-by-name", keys: "t", "a file or a sheet, by part of its name") { actions, _ in
      actions.sheets.askForSheet()
    },
    Command("facts", keys: "i", argument: "", "what the file says of itself: its schema, parts and metadata") {
      actions, _ in
      try actions.info.showFacts()
    },
    Command("reload", keys: "R", argument: "", "read the file again") { actions, _ in try actions.changer.reload()
    },
    Command("notices", keys: "!", "the notices, the caption and the notes, in full") { actions, _ in
      try actions.info.showNotices()
    },
    Command(
      "reading", keys: "T", argument: "", "how the file was read; pick another header, end, role or delimiter",
      words: "wrong misread total heading encoding"
    ) { actions, _ in
      try actions.info.toggleReading()
    },
    Command("help", keys: "?<F1>", argument: "TOPIC", "the help; a topic of it, or a search in it") {
      try $0.help.show($1.argument)
    },
    Command("palette", keys: "<C-p>;", argument: "", "type part of what you want, and run it") {
      $0.workspace.input.open(.commandPalette, text: $1.argument)
    },
    Command("back", keys: "q", "back, or quit") { actions, _ in
      if !actions.panels.close() { actions.output.quit() }
    },
    Command("quit", keys: "Q", argument: "", "quit") { actions, _ in actions.output.quit() },
    Command("interrupt", keys: "<C-c>", "stop the running work; quit when there is none") { actions, _ in
      if !actions.cancel.stopWork() { actions.workspace.feedback.end(.quit) }
    },
    Command("suspend", keys: "<C-z>", "suspend, to the shell") { actions, _ in
      actions.workspace.feedback.request(.suspend)
    },
    Command("redraw", keys: "<C-l>", "draw the screen again") { actions, _ in
      actions.workspace.feedback.request(.redraw)
    },
  ]
}
