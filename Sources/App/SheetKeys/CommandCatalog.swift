import SheetBase
import SheetOptions
import SheetPlatform
import SheetTable

/// The names that can be typed after `:` or bound to keys: the viewer's commands, and the options.
package struct CommandCatalog: Sendable {
  /// Each is a topic of the help.
  package enum Group: Sendable {
    case move, ask, computing, steps, select, shape, sections, pivot, formulas, saving, general
  }

  /// The options that print something about the rows, and on screen show it.
  package static let summaries: [String] = ["count", "stats", "frequency"]

  /// The options that can be typed after `:`.
  static let options: [Option] = Option.all.filter { option in
    option.reset != nil || option.isPartOfViews || summaries.contains(option.name)
  }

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

  package let all: [CommandInfo]
  private let groups: [(group: Group, commands: [CommandInfo])]

  package init(_ groups: [(group: Group, commands: [CommandInfo])]) {
    self.groups = groups
    all = groups.flatMap(\.commands)
  }

  /// Those that the `:` prompt offers. The others can be typed there too, but only in full.
  var typedNames: [String] { (Self.options.map(\.name) + all.filter { $0.argument != nil }.map(\.name)).sorted() }

  var allNames: [String] { (Self.options.map(\.name) + all.map(\.name)).sorted() }

  package func commands(in group: Group) -> [CommandInfo] { groups.filter { $0.group == group }.flatMap(\.commands) }

  package func named(_ name: String) -> CommandInfo? { all.first { $0.name == name } }

  package static func option(named name: String) -> Option? { options.first { $0.name == name } }

  /// A name may be cut short while no other starts so.
  package func fullName(of typed: String) -> String {
    if let name = Self.shortNames[typed] { return name }
    guard named(typed) == nil, Self.option(named: typed) == nil else { return typed }
    let first = Self.firstNames.filter { $0.hasPrefix(typed) }.map(String.init)
    let candidates = first.isEmpty ? typedNames.filter { $0.hasPrefix(typed) } : first
    return candidates.count == 1 ? candidates[0] : typed
  }

  package func unknown(_ typed: String) -> Failure {
    let hint = typed.nearest(among: allNames).map { "did you mean :\($0)?" } ?? ":help lists them"
    return Failure("unknown command '\(typed.abridged)'; \(hint)")
  }

  /// With its name in full. Throws for what could not run on any table.
  func checked(_ given: CommandText) throws -> CommandText {
    guard Int(given.description) == nil, Address(given.description) == nil else { return given }
    var command = given
    command.name = fullName(of: given.name)
    if let option = Self.option(named: command.name) {
      var trial = Settings()
      if command.hasValue { try trial.apply(command, as: option) }
    } else if named(command.name) == nil, !given.namesCellOfSheet {
      throw unknown(given.name)
    }
    return command
  }

  /// The full name, and all that follows it. Nil while the name is not yet ended.
  package func parts(of line: String) -> (name: String, value: String)? {
    let typed = CommandText.name(in: line)
    guard typed.endIndex < line.endIndex else { return nil }
    return (fullName(of: String(typed)), String(line[typed.endIndex...].dropFirst()))
  }
}
