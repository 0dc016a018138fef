import SheetBase
import SheetOptions
import SheetPlatform
import SheetTable

/// Runs what is typed after `:`: a row, a cell, an option or a command.
struct TypedCommand: Actions {
  private static let shortNames: [String: String] = [
    "q": "quit", "q!": "quit", "w": "write", "d": "delimiter", "i": "ignore-case",
  ]
  private static let highestRow: Int = 1 << 48

  unowned let workspace: Workspace

  func run(_ line: String) throws {
    guard !line.isEmpty else { return }
    if let number = Int(line), number > 0 { return workspace.moving.go(toNumber: min(number, Self.highestRow)) }
    if let address = Address(line) { return workspace.moving.go(to: address, alignment: nil) }
    let typed = String(Self.typedName(in: line))
    let value = Self.parts(of: line)?.value.trimmed ?? ""
    let name = Self.fullName(of: typed)
    if let option = Commands.options.first(where: { $0.name == name }) { return try run(option, value: value) }
    guard let command = Commands.named(name) else {
      throw Failure(
        "unknown command '\(typed.abridged)'; did you mean :\(typed.nearest(among: Commands.typedNames) ?? "help")?")
    }
    try command.run(workspace, Command.Invocation(argument: Self.unquoted(value)))
  }

  /// The full name, and all that follows it. Nil while the name is not yet ended.
  static func parts(of line: String) -> (name: String, value: String)? {
    let typed = typedName(in: line)
    guard typed.endIndex < line.endIndex else { return nil }
    return (fullName(of: String(typed)), String(line[typed.endIndex...].dropFirst()))
  }

  private static func typedName(in line: String) -> Substring {
    line.drop { $0 == "-" }.prefix { $0 != " " && $0 != "=" }
  }

  private static func fullName(of typed: String) -> String {
    if let name = shortNames[typed] { return name }
    let candidates = Commands.typedNames.filter { $0.hasPrefix(typed) }
    return candidates.count == 1 ? candidates[0] : typed
  }

  private func run(_ option: Option, value: String) throws {
    switch option.name {
    case "sheet" where !value.isEmpty: try workspace.switching.showSheet(Self.unquoted(value))
    case "find": try workspace.finding.find(value)
    case "frequency" where value.isEmpty: workspace.panels.showFrequency(of: window.column)
    case "where": try carryOut(settings(applying: option, value: value))
    case "sql", "concat":
      // They are about files, which a panel has none of.
      while workspace.panels.close() {}
      fallthrough
    default: try carryOut(settings(applying: option, value: Self.unquoted(value)))
    }
  }

  /// Without a value, a switch is flipped and any other option goes back to its default.
  private func settings(applying option: Option, value: String) throws -> Settings {
    var asked = Settings()
    asked.view = window.options
    let isSwitch = option.value == .none
    guard !isSwitch || value.isEmpty else { throw Failure(":\(option.name) takes no value") }
    let isOn = !option.spell(asked.view).isEmpty
    if value.isEmpty, let reset = option.reset, !isSwitch || isOn {
      reset(&asked.view)
      return asked
    }
    do { try option.apply(&asked, value) } catch { throw Failure(":\(option.name): \(error)") }
    if isSwitch, asked.view == window.options { option.reset?(&asked.view) }
    return asked
  }

  private func carryOut(_ asked: Settings) throws {
    let before = window.options
    try workspace.changing.change { $0 = asked.view }
    if before.query.matching != asked.view.query.matching, let text = before.find { try workspace.finding.find(text) }
    if before.liveness != .follow, asked.view.liveness == .follow { window.viewport.holdToEnd() }
    workspace.moving.go(to: asked.goto, alignment: asked.alignment)
    if let offset = asked.offset { workspace.moving.scroll(to: offset) }
    switch asked.action {
    case .help: try workspace.panels.toggleHelp()
    case .statistics: workspace.panels.showStatistics()
    case .frequency(let name): workspace.panels.showFrequency(of: try grid.schema.column(named: name))
    case .count: workspace.moving.withRows(.max) { say(grid.positionCount.counted("row")) }
    default: break
    }
  }

  /// People quote values out of habit from the shell.
  private static func unquoted(_ text: String) -> String {
    guard text.count > 2, let quote = text.first, quote == "'" || quote == "\"", text.last == quote else { return text }
    return String(text.dropFirst().dropLast())
  }
}
