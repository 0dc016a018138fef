import SheetBase
import SheetExport
import SheetPlatform
import SheetTable

/// Every option, once. Flags, `:` commands, `--help`, completions and the printed command line all come from here.
extension Option {
  package static let groups: [(title: String, options: [Option])] = [
    ("Reading (guessed when not given)", reading), ("Layout", layout), ("Asking", asking), ("Printing", printing),
  ]

  package static let all: [Option] = groups.flatMap(\.options)

  private static let reading: [Option] = [
    single(
      "delimiter", .free("C"), \.reading.delimiter, "one character, or tab, comma, semicolon, pipe, space",
      read: Values.delimiter,
      write: { $0 == "\t" ? "tab" : $0 == " " ? "space" : String($0) }
    ).with(short: "d"),
    run("tabs", .none, "the same as -d tab") { settings, _ in settings.view.reading.delimiter = "\t" }.with(short: "t"),
    single("quote", .free("C|none"), \.reading.quote, "the character that encloses a cell", read: Values.quote) {
      quote in
      if case .character(let byte) = quote { String(Unicode.Scalar(byte)) } else { "none" }
    },
    single("encoding", .free("NAME"), \.reading.encoding, "any name that iconv knows", read: { $0 }),
    count("header-rows", \.reading.headerRows, "how many rows name the columns"),
    Option(
      name: "no-header", value: .none, summary: "the same as --header-rows 0",
      apply: { settings, _ in settings.view.reading.headerRows = 0 }, reset: { $0.reading.headerRows = 1 }),
    count("skip", \.reading.skip, "the first N rows are a caption"),
    count("footer-rows", \.reading.footerRows, "the last N rows are a footer"),
    toggle("keep-empty", \.reading.keepsEmpty, on: true, "keep empty rows"),
    toggle("raw", \.reading.isRaw, on: true, "no tidying: every record is a row, no cell is trimmed"),
    choice("decimal", \.reading.decimal, "the decimal mark"),
    choice("date-order", \.reading.dateOrder, "how to read 01/02/03"),
    repeated("type", .columns("COLUMN=TYPE"), \.reading.types, "number, date, boolean or text", read: Values.typeRule) {
      "\($0.column)=\($0.kind.rawValue)"
    },
    single("sheet", .free("NAME|N"), \.reading.sheet, "a workbook's sheet, counted from 1", read: { $0 }),
    Option(
      name: "values", value: .choice(["shown", "stored"]),
      summary: "a workbook's cells formatted, or at full precision",
      apply: { settings, text in
        guard text == "shown" || text == "stored" else { throw Values.expected("shown or stored", not: text) }
        settings.view.reading.showsStoredValues = text == "stored"
      }, reset: { $0.reading.showsStoredValues = false }, spell: { $0.reading.showsStoredValues ? ["stored"] : [] }),
    toggle("show-hidden", \.reading.showsHidden, on: true, "show a workbook's hidden rows, columns and sheets"),
  ]

  private static let layout: [Option] = [
    count("freeze-rows", \.frozen.y, "keep the first N rows in place"),
    count("freeze-columns", \.frozen.x, "keep the first N columns in place"),
    repeated(
      "merge", .free("RANGE"), \.merges, "draw B2:D9 as one cell", read: Values.range, write: { $0.description }),
    columnList("merge-repeats", \.mergeRepeats, "draw equal neighbours down these columns as one cell"),
    choice("circular", \.circular, "scrolling and the cursor go round"),
    toggle("repeat-frozen", \.repeatsFrozen, on: true, "the frozen cells go round too"),
    repeated("width", .columns("[COLUMN=]SIZE"), \.widths, "12, 25%, 8..40 or auto") { text in
      let (column, size) = Values.assignment(text)
      return ViewOptions.Rule(target: column, size: try Values.width(size))
    } write: {
      ($0.target.map { $0 + "=" } ?? "") + Values.spelled($0.size)
    },
    repeated("row-height", .free("[ROW=]N"), \.rowHeights, "the lines of one row, or of all") { text in
      let (row, size) = Values.assignment(text)
      return ViewOptions.Rule(
        target: try row.map { try Values.integer($0, in: 1...1 << 48) },
        size: try Values.integer(size, in: 1...Values.largestSize))
    } write: {
      ($0.target.map { "\($0)=" } ?? "") + String($0.size)
    },
    toggle("wrap", \.wraps, on: true, "give each row the lines that its text needs"),
    single("spacing", .free("XxY"), \.spacing, "the gaps between cells") {
      try Values.pair($0, separator: "x", like: "3x1") { try Values.integer($0, in: 0...Values.largestSize) }
    } write: {
      "\($0.x)x\($0.y)"
    },
    choice("grid", \.grid, "which grid lines to draw"),
    toggle("bare", \.isBare, on: true, "cells only: no row numbers, title, status or scroll bar"),
    run("goto", .free("CELL"), "start with the cursor on CELL") { settings, text in
      guard let address = Address(text.trimmed) else { throw Values.expected("a cell like C50", not: text) }
      settings.goto = address
    },
    run("align", .free("X,Y"), "where that cell goes: start, center, end or nearest") {
      $0.alignment = try Values.pair($1, separator: ",", like: "start,center", Values.choice)
    },
    run("offset", .free("X,Y"), "the scroll position, in terminal cells") {
      $0.offset = try Values.pair($1, separator: ",", like: "0,120") { try Values.integer($0, in: -1 << 56...1 << 56) }
    },
    run("keys", .free("KEYS"), "type these first, as in 'jj<Right>/oslo<Enter>'") { $0.keys += $1 },
    run("no-mouse", .none, "leave the mouse to the terminal") { settings, _ in settings.usesMouse = false },
    run("theme", .choice(["dark", "light"]), "the terminal's background, where it does not say") {
      $0.theme = try Values.choice($1)
    },
  ]

  private static let asking: [Option] = [
    single("find", .free("TEXT"), \.find, "go to a cell that contains TEXT", read: { $0 }),
    repeated(
      "filter", .free("TEXT"), \.query.filters, "keep the rows with a cell that contains TEXT", read: { .text($0) },
      write: { if case .text(let text) = $0 { text } else { nil } }),
    toggle("regex", \.query.matching.isRegex, on: true, "TEXT is a PCRE2 pattern"),
    toggle("ignore-case", \.query.matching.ignoresCase, on: true, "ignore case even if TEXT has a capital").with(
      short: "i"),
    repeated(
      "where", .columns("EXPR"), \.query.filters, "keep rows such as: amount >= 100 and city ~ '^O'",
      read: { .expression($0) }, write: { if case .expression(let source) = $0 { source } else { nil } }),
    Option(
      name: "sort", value: .columns("COLUMN[:desc],..."), summary: "sort by the columns' types",
      apply: { $0.view.query.sort = try Values.sortKeys($1) }, reset: { $0.query.sort = [] },
      spell: {
        $0.query.sort.isEmpty
          ? [] : [$0.query.sort.map { $0.column + ($0.isDescending ? ":desc" : "") }.joined(separator: ",")]
      }),
    columnList("columns", \.columns, "show only these, in this order"),
    columnList("hide", \.hidden, adds: true, "leave these out"),
    single("group-by", .columns("COLUMN"), \.query.group, "sections, each with a count and sums", read: { $0 }),
    toggle("fold", \.foldsSections, on: true, "fold every section"),
    single("diff", .file("OLD"), \.diff, "compare OLD with FILE", read: { $0 }),
    columnList("key", \.key, "what tells rows apart, for --diff and --watch"),
    toggle("show-unchanged", \.showsUnchanged, on: true, "do not fold the rows that --diff finds unchanged"),
    toggle("watch", \.liveness, on: .watch, "reload when the file changes, and mark what did"),
    toggle("follow", \.liveness, on: .follow, "open at the end and take appended rows"),
    toggle("no-formula-guard", \.guardsFormulas, on: false, "copy and save =A1 without a ' before it"),
  ]

  private static let printing: [Option] = [
    run("to", .choice(ExportFormat.allCases.map(\.rawValue)), "print the view") { $0.format = try Values.choice($1) },
    action("count", .none, "print the number of data rows") { _ in .count },
    action("stats", .none, "print figures for each column") { _ in .statistics },
    action("frequency", .columns("COLUMN"), "print how often each value occurs") { .frequency($0) },
    action("pick", .columns("COLUMN"), "Enter prints the chosen rows, or their COLUMN, and exits") {
      .pick(column: $0.isEmpty ? nil : $0)
    }.withOptionalValue(),
    action("dump-source", .none, "print the guesses as JSON") { _ in .dumpSource },
    action("dump-layout", .choice(["json"]), "print the frame of each visible cell") { text in
      guard ["", "text", "json"].contains(text) else { throw Values.expected("json", not: text) }
      return .dumpLayout(asJSON: text == "json")
    }.withOptionalValue(),
    action("dump-screen", .none, "print the screen as text") { _ in .dumpScreen },
    run("size", .free("WxH"), "the viewport of a dump") { settings, text in
      let size = try Values.pair(text, separator: "x", like: "80x24") {
        try Values.integer($0, in: 1...Values.largestSize)
      }
      guard size.x * size.y <= 16_000_000 else { throw Values.expected("at most 16 million cells", not: text) }
      settings.size = size
    },
    action("completions", .choice(Settings.Shell.allCases.map(\.rawValue)), "print a shell's completion script") {
      .completions(try Values.choice($0))
    },
    run("help", .none, "print this") { settings, _ in settings.action = .help }.with(short: "h"),
    run("version", .none, "print the version") { settings, _ in settings.action = .version }.with(short: "V"),
  ]

  private static func action(
    _ name: String, _ value: Value, _ summary: String, _ read: @escaping @Sendable (String) throws -> Settings.Action
  ) -> Option {
    run(name, value, summary) { settings, text in
      let action = try read(text)
      if settings.action == .help || settings.action == .version { return }
      guard settings.action ?? action == action else {
        throw Failure("an earlier option already says what to print; give one")
      }
      settings.action = action
    }
  }
}
