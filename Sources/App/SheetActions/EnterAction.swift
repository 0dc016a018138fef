import SheetBase
import SheetDocument
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable
import SheetWindow

/// What Enter means, which depends on the window and on the line.
package struct EnterAction: WindowAction {
  let tabs: Tabs
  let feedback: Feedback
  let bindings: Bindings
  let changer: ViewChanger
  let panels: PanelStack
  let folds: FoldActions
  let records: RecordActions
  let drillDown: DrillDown
  let pivots: PivotActions
  let reports: ReportActions
  let formulas: FormulaActions
  let help: HelpActions
  /// What the command line asks for, which may be to pick rows.
  let purpose: Settings.Action?

  /// On a line of the help, it returns what that stands for, for the caller to run.
  package func run() throws -> HelpEntry.Action? {
    guard !grid.isEmpty else { return nil }
    guard try !formulas.followLink() else { return nil }
    let place = window.cursor.row
    let isOnBand =
      grid.isBand(place) || (grid.isHeading(place) && grid.rowGroup(at: place)?.summary == grid.number(at: place))
    if canPick, !isOnBand || !window.selection.isEmpty {
      try pick()
    } else if isOnBand {
      try folds.toggle()
    } else {
      return try enterRow()
    }
    return nil
  }

  private var canPick: Bool {
    if case .pick = purpose { window === tabs.fileWindow } else { false }
  }

  private func enterRow() throws -> HelpEntry.Action? {
    let index = window.rowIndexAtCursor
    // Once a step has made other rows of a list, they no longer stand for its entries.
    switch grid.result.shown.origin.table === grid.document.base ? window.role : .panel {
    case .file, .panel, .otherView:
      if !reports.goToSubject(), !drillDown.open() { try records.open() }
    case .help(let page):
      return index.flatMap { help.choose(page.entries[$0]) }
    case .choices(let choices):
      let indexes = window.chosenRowIndexes
      guard !indexes.isEmpty else { break }
      panels.close()
      try choices.pick(indexes)
    case .steps:
      break
    case .sourceColumns(let mark):
      try pivots.markListedColumn(as: mark)
    case .record(let place):
      try records.enterRecord(of: place)
    case .frequency(let table):
      guard let expression = table.expression(forRows: window.chosenRowIndexes) else { break }
      panels.close()
      try changer.change { $0.keepShownRows(passing: expression) }
    case .reading(let choices):
      guard let pick = index.flatMap({ choices[ifPresent: $0]?.pick }) else { break }
      panels.close()
      try changer.change { pick.apply(to: &$0.reading) }
      feedback.say("read again with \(pick.summary); \(bindings.key(for: "undo")) undoes it")
    case .statistics(let columns):
      guard let index else { break }
      panels.close()
      window.jump(toColumn: grid.columns.firstIndex(of: columns[index]) ?? 0)
    }
    return nil
  }

  private func pick() throws {
    let positions = window.chosenRegions.map { grid.positions(in: $0.rows) }
    let chosen = grid.relation.subset(positions.joinedWhereTouching)
    guard chosen.count > 0 else {
      return feedback.say("move to a data row to pick it, or press \(bindings.key(for: "back")) to pick nothing")
    }
    var columns = try grid.options.shownColumns(of: grid.table, isLenient: true)
    if case .pick(let name?) = purpose { columns = [try grid.schema.column(named: name)] }
    feedback.end(.picked(chosen, columns: columns))
  }
}
