import SheetBase
import SheetFormula
import SheetGrid
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// Applies an option that is typed after `:`.
package struct OptionActions: WindowAction {
  let tabs: Tabs
  let changer: ViewChanger
  let panels: PanelStack
  let moves: MoveActions
  let search: SearchActions
  let sheets: TabActions
  let steps: StepActions
  let joins: JoinActions
  let info: InfoPanels
  let reports: ReportActions
  let jumps: CellJumps
  let formulas: FormulaActions

  package func run(_ option: Option, _ command: CommandText) throws {
    switch option.name {
    case "sheet" where command.hasValue: try sheets.showSheet(command.value)
    case "check": reports.check()
    case TraceStep.precedentsFlag.name: try formulas.showTree(.precedents, of: command.value)
    case TraceStep.dependentsFlag.name: try formulas.showTree(.dependents, of: command.value)
    case "set" where command.hasValue: try formulas.set(command.value)
    case "find": try search.find(command.written)
    case "frequency" where !command.hasValue: info.showFrequencyAtCursor()
    case "sql", "concat", "diff":
      // They are about files, which only another view of the document has among the panels.
      if !window.role.isOtherView { panels.closeAll() }
      fallthrough
    default:
      if let flag = StepFlag.named(option.name) {
        let parts = StepText(command).parts
        return parts.count == 1 ? try run(flag, value: command.value) : try steps.put(parts)
      }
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
    if flag.isValueOptional, value.isEmpty { isRemoved = window.options.steps.last[flag] == [""] }
    guard !isRemoved else { return try changer.change { $0.removeLast(flag) } }
    let values = try flag.values(in: value)
    switch flag.name {
    case FilterStep.whereFlag.name: try steps.keepRows(passing: value)
    case AddStep.flag.name: try steps.add(ColumnDefinition(parsing: value))
    case JoinStep.flag.name: joins.proposeKeys(for: try JoinActions.input(named: value))
    default: try changer.change { $0.put(values, for: flag) }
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
    try changer.change { $0 = asked.view }
    if before.matching != asked.view.matching, let text = before.find { try search.find(text) }
    if before.liveness != .follow, asked.view.liveness == .follow { moves.holdToNewest() }
    jumps.go(asIn: asked)
    switch asked.action {
    case .statistics: info.showStatistics()
    case .frequency(let name): info.showFrequency(of: try grid.schema.column(named: name))
    case .count: info.sayCount()
    default: break
    }
  }
}
