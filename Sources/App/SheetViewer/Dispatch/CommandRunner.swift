import SheetActions
import SheetKeys
import SheetOptions
import SheetSteps
import SheetTable
import SheetWindow

/// Runs what is bound to a key or typed after `:`: a command, a row, a cell or an option.
struct CommandRunner {
  private static let highestRow: Int = 1 << 48

  let actions: Actions

  /// `count` is the number that was typed before its key.
  func run(_ text: CommandText, count: Int? = nil) throws {
    let line = text.description
    guard !line.isEmpty else { return }
    let name = Commands.catalog.fullName(of: text.name)
    if let command = Commands.named(name) {
      let invocation = Command.Invocation(count: count, argument: text.value)
      guard try !actions.charts.handleInChart(command: name, times: invocation.times) else { return }
      guard try !actions.stepsPanel.handle(command: name, times: invocation.times) else { return }
      return try run(takingRecords: Commands.takesRecords(name)) { try command.run(actions, invocation) }
    }
    if let number = Int(line), number > 0 { return actions.moves.go(toNumber: min(number, Self.highestRow)) }
    if let address = Address(line) { return actions.moves.go(to: address, alignment: nil) }
    if text.namesCellOfSheet, CommandCatalog.option(named: name) == nil {
      return actions.jumps.go(toCellNamed: line, alignment: nil)
    }
    guard let option = CommandCatalog.option(named: name) else { throw Commands.catalog.unknown(text.name) }
    var command = text
    command.name = name
    let kind = StepFlag.named(name)?.kind
    let takesRecords =
      kind.map { $0.effect != .opensInput && !$0.seesEveryRow } ?? CommandCatalog.summaries.contains(name)
    try run(takingRecords: takesRecords) { [command] in try actions.options.run(option, command) }
  }

  private func run(takingRecords: Bool, _ command: @escaping () throws -> Void) throws {
    if takingRecords { try actions.reports.onCursorsTable(command) } else { try command() }
  }

  /// What a line of the help or of the command palette stands for.
  func run(entry action: HelpEntry.Action) throws {
    switch action {
    case .run(let command): try run(command)
    case .start(let text): actions.workspace.input.open(.command, text: text)
    }
  }
}
