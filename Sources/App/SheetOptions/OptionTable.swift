import SheetDiff
import SheetExport
import SheetPlatform
import SheetSteps

/// Every option, once. Flags, `:` commands, `--help`, completions and the printed command line all come from here.
extension Option {
  package static let groups: [(title: String, options: [Option])] = [
    ("Reading (guessed when not given)", reading), ("Layout", layout), ("Asking", asking),
    ("Computing", computing + charts),
    ("Printing", printing), ("Settings and saved views", storing),
  ]

  package static let all: [Option] = groups.flatMap(\.options)

  package static let layout: [Option] = [
    count("freeze-rows", \.frozen.y, "keep the first N rows in place"),
    count("freeze-columns", \.frozen.x, "keep the first N columns in place"),
    repeated(
      "merge", .free("RANGE"), \.merges, "draw B2:D9 as one cell", read: OptionParsing.range, write: { $0.description }),
    columnList("merge-repeats", \.mergeRepeats, "draw equal neighbours down these columns as one cell"),
    columnList("merge-blocks", \.mergeBlocks, "the same for rectangles, across as well as down"),
    choice("circular", \.circular, "scrolling and the cursor go round"),
    toggle("repeat-frozen", \.repeatsFrozen, on: true, "the frozen cells go round too"),
    repeated(
      "width", .columns("[COLUMN=]SIZE"), \.widths, "of one column, or of all: 12, 25%, 8..40 or auto",
      read: OptionParsing.widthRule, write: OptionWriting.widthRule),
    repeated(
      "row-height", .free("[ROW=]N"), \.rowHeights, "the lines of one row, or of all",
      read: OptionParsing.heightRule, write: OptionWriting.heightRule),
    toggle("wrap", \.wraps, on: true, "give each row the lines that its text needs"),
    single(
      "spacing", .free("XxY"), \.spacing, "the gaps between cells",
      read: OptionParsing.spacing, write: OptionWriting.spacing),
    choice("grid", \.grid, "which grid lines to draw"),
    toggle("plain", \.isPlain, on: true, "leave a workbook's colours out"),
    toggle("bare", \.isBare, on: true, "cells only: no row numbers, title, status or scroll bar"),
    commandLine("goto", .free("CELL"), "start with the cursor on C50, Rates!B2 or a defined name") { settings, text in
      settings.goto = text.trimmed
    },
    commandLine("align", .free("X,Y"), "where that cell goes: start, center, end or nearest") { settings, text in
      settings.alignment = try OptionParsing.alignment(text)
    },
    commandLine("offset", .free("X,Y"), "the scroll position, in terminal cells") { settings, text in
      settings.offset = try OptionParsing.offset(text)
    },
    commandLine("keys", .free("KEYS"), "type these first, as in 'jj<Right>/oslo<Enter>'") { settings, text in
      settings.keys += text
    },
    commandLine("no-mouse", .none, "leave the mouse to the terminal") { settings, _ in settings.usesMouse = false },
    commandLine("quit-if-one-screen", .none, "print a table that fits the terminal, and exit") { settings, _ in
      settings.quitsIfOneScreen = true
    }.with(short: "F"),
    commandLine("theme", .choice(["dark", "light"]), "the terminal's background, where it does not say") {
      settings, text in
      settings.theme = try OptionParsing.choice(text)
    },
  ]

  package static let asking: [Option] = [
    text("find", .free("TEXT"), \.find, "go to a cell that contains TEXT"),
    step(FilterStep.textFlag),
    toggle("regex", \.matching.isRegex, on: true, "TEXT is a PCRE2 pattern"),
    toggle("ignore-case", \.matching.ignoresCase, on: true, "ignore case even if TEXT has a capital").with(short: "i"),
    step(FilterStep.whereFlag),
    step(SortStep.keysFlag),
    columnList(SelectStep.chosenFlag.name, \.columns, SelectStep.chosenFlag.summary),
    columnList(SelectStep.hiddenFlag.name, \.hidden, adds: true, SelectStep.hiddenFlag.summary),
    step(SortStep.sectionsFlag),
    toggle("fold", \.foldsSections, on: true, "fold every section"),
    step(ConcatStep.flag),
    step(SQLStep.flag),
    step(DiffStep.flag),
    columnList("key", \.comparing.key, "what tells rows apart, for --diff and --watch"),
    single(
      "tolerance", .free("X[%]"), \.comparing.tolerance, "numbers that differ by less count as unchanged",
      read: Tolerance.init, write: \.description),
    toggle("ignore-order", \.comparing.ignoresOrder, on: true, "rows that have only moved count as unchanged"),
    toggle("show-unchanged", \.showsUnchanged, on: true, "do not fold the rows that --diff finds unchanged"),
    toggle("watch", \.liveness, on: .watch, "reload when the file changes, and mark what did"),
    toggle("follow", \.liveness, on: .follow, "open at the end and take appended rows"),
    toggle("no-formula-guard", \.guardsFormulas, on: false, "copy and save =A1 without a ' before it"),
  ]

  package static let printing: [Option] = [
    commandLine("to", .choice(ExportFormat.allCases.map(\.rawValue)), "print the view") { settings, text in
      settings.format = try OptionParsing.choice(text)
    },
    toggle("typed", \.writesTypes, on: true, "JSON has numbers, booleans and nulls, by the columns' types"),
    action("count", .none, "print the number of data rows") { _ in .count },
    action("stats", .none, "print figures for each column") { _ in .statistics },
    action("frequency", .columns("COLUMN"), "print how often each value occurs") { .frequency($0) },
    action("pick", .columns("COLUMN"), "Enter prints the chosen rows, or their COLUMN, and exits") {
      .pick(column: $0.isEmpty ? nil : $0)
    }.withOptionalValue(),
    action("dump-source", .none, "print the guesses as JSON") { _ in .dumpSource },
    action("dump-roles", .none, "print what each row is taken for") { _ in .dumpRoles },
    action("dump-layout", .choice(["json"]), "print the frame of each visible cell") { text in
      guard ["", "text", "json"].contains(text) else { throw Failure.expected("json", not: text) }
      return .dumpLayout(asJSON: text == "json")
    }.withOptionalValue(),
    action("dump-screen", .none, "print the screen as text") { _ in .dumpScreen },
    commandLine("size", .free("WxH"), "the viewport of a dump") { settings, text in
      settings.size = try OptionParsing.viewportSize(text)
    },
    action("completions", .choice(Settings.Shell.allCases.map(\.rawValue)), "print a shell's completion script") {
      .completions(try OptionParsing.choice($0))
    },
    commandLine("help", .none, "list the options") { settings, _ in settings.action = .help }
      .with(short: "h"),
    commandLine("version", .none, "print the version") { settings, _ in settings.action = .version }
      .with(short: "V"),
  ]
}
