import SheetPlatform
import SheetQuery
import Testing

@testable import SheetFormula
@testable import SheetKeys
@testable import SheetOptions
@testable import SheetViewer
@testable import TestSupport

/// The manual, with the parts that the tables in the source give.
private struct Manual {
  private(set) var lines: [String]
  /// Entries of a table that have no place in the manual, or several.
  private(set) var unplaced: [String] = []

  init(_ text: String) {
    lines = text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
    for option in Option.all {
      write(option.name, head: Self.head(of: option), summary: option.summary) {
        $0.hasPrefix(".It Fl") && $0.split(separator: " ").contains("-" + option.name)
      }
    }
    let functions =
      SheetQuery.Function.all.map { ($0.name, $0.usage, $0.summary) }
      + WindowFunction.all.map { ($0.name, $0.usage, $0.summary) }
    for (name, usage, summary) in functions {
      write(name, head: ".It Li \"\(Self.escaped(usage))\"", summary: summary) { $0.hasPrefix(".It Li \"\(name)(") }
    }
    write(block: "keys", Self.keys)
    write(block: "formulas", Self.filled(SheetFormula.Function.all.map(\.name).sorted().joined(separator: ", ") + "."))
  }

  private mutating func write(_ name: String, head: String, summary: String, at isHead: (String) -> Bool) {
    let places = lines.indices.filter { isHead(lines[$0]) }
    guard places.count == 1 else { return unplaced.append(name) }
    lines[places[0]] = head
    lines[places[0] + 1] = Self.sentence(summary)
  }

  private mutating func write(block name: String, _ body: [String]) {
    guard let start = lines.firstIndex(of: #".\" from "# + name), let end = lines[start...].firstIndex(of: #".\" end"#)
    else { return unplaced.append(name) }
    lines.replaceSubrange(start + 1..<end, with: body)
  }

  private static func head(of option: Option) -> String {
    let flags = ".It " + (option.short.map { "Fl \($0) , " } ?? "") + "Fl -" + option.name
    var value = "Ar " + escaped(option.placeholder)
    if case .choice(let choices) = option.value { value = "Cm " + choices.joined(separator: " | ") }
    if option.value == .none { return flags }
    return flags + (option.isValueOptional ? " Ns Op = Ns " : " ") + value
  }

  private static var keys: [String] {
    let keymap = Keymap(Commands.catalog)
    return Help.topics.flatMap { topic -> [String] in
      guard let group = topic.group else { return [] }
      let entries = Commands.catalog.commands(in: group).flatMap { command in
        let name = [":" + command.name, command.argument ?? ""].joined(separator: " ").trimmed
        let keys = (command.keys.map(label) + [name]).map { "Ic \"\\&\(escaped($0))\"" }
        return [".It " + keys.joined(separator: " , ")] + filled(sentence(keymap.spelling(command.summary)))
      }
      return [".Ss " + sentence(topic.summary).dropLast(), ".Bl -tag -width 22n -compact"] + entries + [".El"]
    }
  }

  /// With words for the arrows, which not every pager can show.
  private static func label(of key: Key) -> String {
    var label = key.label
    for (arrow, word) in ["↑": "Up", "↓": "Down", "←": "Left", "→": "Right"] { label.replace(arrow, with: word) }
    if case .controlled = key { return "Ctrl-" + label.dropFirst() }
    return label
  }

  private static func sentence(_ summary: String) -> String {
    // A name that is typed keeps its small letter.
    let first = summary.prefix { $0 != " " }
    let isTyped = first.contains { "(,".contains($0) } && summary.contains("(x)")
    return escaped(isTyped ? summary : summary.prefix(1).uppercased() + summary.dropFirst())
      + (summary.hasSuffix(".") ? "" : ".")
  }

  private static func escaped(_ text: String) -> String {
    let signs: [Character: String] = [
      "\\": #"\e"#, "\"": #"\(dq"#, "^": #"\(ha"#, "~": #"\(ti"#, "`": #"\(ga"#, "↑": "Up",
    ]
    let isQuoting = text.contains(/(^|[ (])'/)
    return text.map { $0 == "'" && isQuoting ? #"\(aq"# : signs[$0] ?? String($0) }.joined()
  }

  private static func filled(_ text: String) -> [String] {
    text.split(separator: " ").reduce(into: []) { lines, word in
      if let last = lines.last, last.count + word.count < 79 {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
  }
}

/// `make manual` sets the variable, and so rewrites the manual.
@Test func theManualHasEachOptionKeyAndFunctionAsItsTableDoes() throws {
  let path = projectRoot + "/man/sheetview.1"
  let text = String(decoding: contents(of: path), as: UTF8.self)
  let manual = Manual(text)
  #expect(manual.unplaced == [], "give each an entry of two lines in the manual")
  let wanted = manual.lines.joined(separator: "\n")
  guard Machine.environment("SHEETVIEW_WRITE_MANUAL") == nil else {
    return try AtomicFile.write(to: path) { try $0.write(wanted) }
  }
  let stale = zip(text.split(separator: "\n"), wanted.split(separator: "\n")).first { $0 != $1 }
  #expect(stale == nil, "run make manual")
}
