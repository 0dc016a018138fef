import SheetBase
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable

/// Runs what is typed after `:`: a row, a cell, an option or a command.
struct TypedCommand: Actions {
  private static let highestRow: Int = 1 << 48

  unowned let workspace: Workspace

  /// `count` is the number that was typed before its key.
  func run(_ text: CommandText, count: Int? = nil) throws {
    let line = text.description
    guard !line.isEmpty else { return }
    let name = Commands.fullName(of: text.name)
    if let command = Commands.named(name) {
      let invocation = Command.Invocation(count: count, argument: text.value)
      guard try !workspace.picturing.handleInChart(command, times: invocation.times) else { return }
      return try command.run(workspace, invocation)
    }
    if let number = Int(line), number > 0 { return workspace.moving.go(toNumber: min(number, Self.highestRow)) }
    if let address = Address(line) { return workspace.moving.go(to: address, alignment: nil) }
    guard let option = Commands.option(named: name) else { throw Commands.unknown(text.name) }
    var command = text
    command.name = name
    try run(option, command)
  }

  /// The full name, and all that follows it. Nil while the name is not yet ended.
  static func parts(of line: String) -> (name: String, value: String)? {
    let typed = CommandText.name(in: line)
    guard typed.endIndex < line.endIndex else { return nil }
    return (Commands.fullName(of: String(typed)), String(line[typed.endIndex...].dropFirst()))
  }

  private func run(_ option: Option, _ command: CommandText) throws {
    switch option.name {
    case "sheet" where command.hasValue: try workspace.switching.showSheet(command.value)
    case "find": try workspace.finding.find(command.written)
    case "frequency" where !command.hasValue: workspace.panels.showFrequency(of: window.column)
    case "sql", "concat", "diff":
      // They are about files, which only another view of the document has among the panels.
      if !window.role.isOtherView { workspace.panels.closeAll() }
      fallthrough
    default:
      if let flag = StepFlag.named(option.name) { return try run(flag, value: command.value) }
      try carryOut(settings(applying: option, value: command.value))
    }
  }

  /// Without a value, a switch is flipped and any other step is taken away.
  private func run(_ flag: StepFlag, value: String) throws {
    var isRemoved = value.isEmpty
    if case .none = flag.value {
      guard value.isEmpty else { throw Failure(":\(flag.name) takes no value") }
      isRemoved = window.options.steps.stages.contains { !$0[flag].isEmpty }
    }
    guard !isRemoved else { return try workspace.changing.change { $0.removeLast(flag) } }
    let values: [String]
    do { values = try flag.read(value) } catch { throw Failure(":\(flag.name): \(error)") }
    switch flag.name {
    case FilterStep.whereFlag.name: try workspace.drillingDown.keepRows(passing: value)
    case AddStep.flag.name: try workspace.drillingDown.add(ColumnDefinition(parsing: value))
    default: try workspace.changing.change { $0.put(values, for: flag) }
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
    if before.matching != asked.view.matching, let text = before.find { try workspace.finding.find(text) }
    if before.liveness != .follow, asked.view.liveness == .follow { workspace.moving.holdToNewest() }
    workspace.moving.go(asIn: asked)
    switch asked.action {
    case .statistics: workspace.panels.showStatistics()
    case .frequency(let name): workspace.panels.showFrequency(of: try grid.schema.column(named: name))
    case .count: workspace.moving.withRows(.max) { say(grid.positionCount.counted("row")) }
    default: break
    }
  }
}
