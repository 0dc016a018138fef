/// Finds the commands that some words may mean, for the command palette.
package struct CommandSearch {
  /// What people call things that the commands name otherwise.
  private static let otherWords: [String: String] = [
    "write": "export download excel workbook", "find-as-typed": "search look grep",
    "add-filter": "where rows only", "sort-up": "order ascending smallest", "sort-down": "order descending",
    "freeze-to-column": "pin lock fix sticky pane", "freeze-to-row": "pin lock fix sticky pane header",
    "count-values": "frequency distinct histogram", "statistics": "summary describe mean median",
    "toggle-plot": "graph chart", "toggle-shade": "heat map color", "select": "total",
    "copy": "clipboard yank", "new-column": "add formula calculate derive", "group-by-column": "subtotal sections",
    "sql": "query", "diff": "changes differences", "follow": "tail log live",
    "watch": "live refresh", "reload": "refresh", "quit": "exit close leave", "hide-column": "remove delete drop",
    "show-all": "unhide", "enter": "detail expand drill behind refer references",
    "wider": "width resize",
    "narrower": "width resize", "resume": "restore", "style": "color theme dark light", "bind": "shortcut map",
    "remove-last": "clear reset", "unfilter": "clear reset", "aggregate": "average total sum", "next-tab": "switch",
    "column-by-name": "go jump", "delimiter": "separator", "toggle-circular": "loop round",
  ]
  /// They are listed first, and before anything is typed.
  private static let commonest: [String] = [
    "add-filter", "sort-down", "sort-up", "find-as-typed", "freeze-to-column", "count-values", "pivot-rows",
    "new-column", "write", "save-view", "copy", "select", "hide-column", "toggle-plot",
  ]

  private static let fillers: Set<Substring> = ["a", "an", "by", "in", "it", "of", "on", "the", "this", "to"]
  private static let unitsOfTime: [String] = ["seconds", "minutes", "hours", "days", "weeks", "months", "years"]

  private enum Score {
    static let startsName: Int = 4
    static let startsWord: Int = 3
    static let inSummary: Int = 2
    static let insideWord: Int = 1
  }

  private let entries: [HelpEntry]

  package init(keymap: Keymap) {
    let all =
      keymap.commands.all.map { HelpEntry($0, keymap: keymap) }
      + CommandCatalog.options.map { HelpEntry($0, keymap: keymap) }
    let first = Self.commonest.compactMap { name in all.first { $0.name == name } }
    let others = all.filter { !Self.commonest.contains($0.name) && $0.name != "palette" }
    entries = keymap.own.filter(\.command.hasValue).map(HelpEntry.init) + first + others
  }

  /// Those that have the most of the words, the likeliest first.
  package func matches(of typed: String) -> [HelpEntry] {
    let (all, quantity) = Self.takingQuantity(from: Self.words(in: typed))
    let telling = all.filter { !Self.fillers.contains($0) }
    let words = telling.isEmpty ? all : telling
    guard !words.isEmpty else { return entries }
    let scored = entries.map { entry in (entry: entry, scores: Self.scores(of: words, in: entry).filter { $0 > 0 }) }
    let most = max(1, scored.map(\.scores.count).max() ?? 0)
    let best = scored.filter { $0.scores.count == most }
    func rank(_ match: (entry: HelpEntry, scores: [Int])) -> Int {
      match.scores.reduce(0, +) + (quantity != nil && match.entry.takesQuantity ? Score.startsName : 0)
    }
    return best.sorted { rank($0) > rank($1) }.map { $0.entry.given(quantity) }
  }

  /// The other words, and the first number with any unit of time after it: `top 3`, `5 min bins`, `p95`.
  private static func takingQuantity(from words: [Substring]) -> (words: [Substring], quantity: String?) {
    guard let index = words.firstIndex(where: { $0.contains(where: \.isNumber) }) else { return (words, nil) }
    let before = words[index].prefix { !$0.isNumber }
    let number = words[index][before.endIndex...].prefix { $0.isNumber || $0 == "." }
    let attached = words[index][number.endIndex...]
    let next = attached.isEmpty ? words[ifPresent: index + 1] ?? "" : attached
    let unit = next.isEmpty ? nil : unitsOfTime.first { $0.hasPrefix(next) }
    var others = words
    others[index] = before == "p" ? "percentile" : before
    if let unit { others.append(unit[...]) }
    return (
      others.filter { !$0.isEmpty },
      unit.map { "\(number) \(number == "1" ? $0.dropLast() : $0[...])" } ?? String(number)
    )
  }

  private static func words(in text: String) -> [Substring] {
    let runs = text.lowercased().split { !$0.isLetter && !$0.isNumber && $0 != "." }
    return runs.flatMap { $0.contains(where: \.isNumber) ? [$0] : $0.split(separator: ".") }
  }

  private static func scores(of typed: [Substring], in entry: HelpEntry) -> [Int] {
    let name = words(in: entry.name)
    let others = words(in: otherWords[entry.name, default: ""] + " " + entry.words)
    let summary = words(in: entry.text)
    return typed.map { word in
      func starts(_ known: Substring) -> Bool { known.hasPrefix(word) || known + "s" == word }
      // What has a key acts on the cursor's column, which is mostly what is wanted.
      if name.contains(where: starts), !entry.keys.isEmpty || name.first.map(starts) ?? false {
        return Score.startsName
      }
      if (name + others).contains(where: starts) { return Score.startsWord }
      if summary.contains(where: starts) { return Score.inSummary }
      let isTelling = word.count > 3
      return isTelling && (name + summary).contains { $0.contains(word) } ? Score.insideWord : 0
    }
  }
}
