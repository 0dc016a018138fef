import SheetExport

/// What a key can ask for.
enum Command: Equatable, Sendable {
  case move(rows: Int, columns: Int)
  case extend(rows: Int, columns: Int)
  /// In halves of the screen.
  case page(rows: Int, columns: Int)
  case firstRow, lastRow, firstColumn, lastColumn
  case select(Selection.Mode)
  case selectAll, keepBlock, cancel, copy, copyAs, enter
  case freezeColumns, freezeRows, merge, circular, wrap, fit, hide, showAll
  case widen(Int)
  case prompt(Prompt.Kind)
  case nextMatch(Int)
  case keepValue, dropChip
  case sort(isDescending: Bool)
  case frequency, statistics, group, fold, foldAll
  case nextSection(Int)
  case nextChange(Int)
  case undo, redo, reload, notices, help, back, quit, interrupt, suspend, redraw
  case nextTab(Int)
}

/// The keys, by topic. The help is made from this.
enum KeyMap {
  typealias Binding = (keys: String, command: Command, summary: String)

  static let topics: [(title: String, bindings: [Binding])] = [
    (
      "move",
      [
        ("j<Down>", .move(rows: 1, columns: 0), "down; a count repeats a move, as in 20j"),
        ("k<Up>", .move(rows: -1, columns: 0), "up"),
        ("h<Left>", .move(rows: 0, columns: -1), "left"),
        ("l<Right>", .move(rows: 0, columns: 1), "right"),
        (" <PageDown><C-f>", .page(rows: 2, columns: 0), "a page down"),
        ("b<PageUp><C-b>", .page(rows: -2, columns: 0), "a page up"),
        ("<C-d>", .page(rows: 1, columns: 0), "half a page down"),
        ("<C-u>", .page(rows: -1, columns: 0), "half a page up"),
        ("H", .page(rows: 0, columns: -2), "a page left"),
        ("L", .page(rows: 0, columns: 2), "a page right"),
        ("g", .firstRow, "the first row"),
        ("G", .lastRow, "the last row; 50G goes to row 50"),
        ("0^<Home>", .firstColumn, "the first column"),
        ("$<End>", .lastColumn, "the last column"),
        ("c", .prompt(.column), "a column by name; :C50 goes to a cell"),
      ]
    ),
    (
      "ask",
      [
        ("<Enter>", .enter, "the row as a record; opens a fold; filters by a frequency"),
        ("/", .prompt(.find), "find"),
        ("n", .nextMatch(1), "the next match"),
        ("N", .nextMatch(-1), "the previous match"),
        ("&", .prompt(.filter), "filter by text, or by an expression: amount > 100"),
        ("=", .keepValue, "keep the rows with this value"),
        ("x<BS>", .dropChip, "remove the last filter, else the sort, else the sections"),
        ("[", .sort(isDescending: false), "sort up; again removes the sort"),
        ("]", .sort(isDescending: true), "sort down"),
        ("F", .frequency, "how often each value occurs"),
        ("I", .statistics, "figures for each column"),
      ]
    ),
    (
      "select",
      [
        ("v", .select(.cells), "select a block, and see its sum"),
        ("V", .select(.rows), "select rows"),
        ("<C-v>", .select(.columns), "select columns"),
        ("<C-a>", .selectAll, "select everything"),
        ("<S-Down>", .extend(rows: 1, columns: 0), "select downward"),
        ("<S-Up>", .extend(rows: -1, columns: 0), "select upward"),
        ("<S-Left>", .extend(rows: 0, columns: -1), "select to the left"),
        ("<S-Right>", .extend(rows: 0, columns: 1), "select to the right"),
        ("m", .keepBlock, "keep this block; v starts another"),
        ("y", .copy, "copy as TSV"),
        ("Y", .copyAs, "copy as Markdown, CSV or JSON"),
        ("<Esc>", .cancel, "stop the running work, or cancel"),
      ]
    ),
    (
      "shape",
      [
        ("f", .freezeColumns, "freeze the columns up to this one; again unfreezes"),
        ("r", .freezeRows, "freeze the rows up to this one"),
        ("M", .merge, "merge the selection; on a merge, undo it"),
        ("o", .circular, "circular scrolling"),
        ("w", .wrap, "wrap long cells"),
        ("<lt>", .widen(-1), "narrower"),
        (">", .widen(1), "wider"),
        ("_", .fit, "fit the column to what is on screen"),
        ("-", .hide, "hide the column"),
        ("+", .showAll, "show all that is hidden"),
        ("u", .undo, "undo a change of view"),
        ("<C-r>", .redo, "redo it"),
      ]
    ),
    (
      "sections",
      [
        ("z", .group, "group by this column; again ungroups"),
        ("a", .fold, "fold or unfold this section"),
        ("A", .foldAll, "fold or unfold all sections, or the unchanged rows"),
        ("}", .nextSection(1), "the next section"),
        ("{", .nextSection(-1), "the previous section"),
        (")", .nextChange(1), "the next change, under --diff or --watch"),
        ("(", .nextChange(-1), "the previous change"),
      ]
    ),
    (
      "general",
      [
        (":", .prompt(.command), "a command; Tab completes, ↑ recalls"),
        ("<Tab>", .nextTab(1), "the next file or sheet"),
        ("<S-Tab>", .nextTab(-1), "the previous file or sheet"),
        ("R", .reload, "read the file again"),
        ("!", .notices, "the notices and the caption, in full"),
        ("?<F1>", .help, "this help"),
        ("q", .back, "back, or quit"),
        ("Q", .quit, "quit"),
        ("<C-c>", .interrupt, "stop the running work; quit when there is none"),
        ("<C-z>", .suspend, "suspend"),
        ("<C-l>", .redraw, "draw the screen again"),
      ]
    ),
  ]

  static let commands: [Key: Command] = Dictionary(
    uniqueKeysWithValues: topics.flatMap(\.bindings).flatMap { binding in
      keys(of: binding).map { ($0, binding.command) }
    })

  static func keys(of binding: Binding) -> [Key] { (try? Key.sequence(binding.keys)) ?? [] }
}
