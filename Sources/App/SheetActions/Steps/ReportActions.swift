import SheetBase
import SheetCheck
import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetSteps
import SheetTable
import SheetWindow

/// Tidying and checking a table, and choosing one of a sheet's several.
package struct ReportActions: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let bindings: Bindings
  let changer: ViewChanger
  let panels: PanelStack
  let moves: MoveActions
  let drillDown: DrillDown

  package func tidy() {
    startPanelJob(in: jobs, "tidying") { [options = window.options, base = window.settledGrid.result] work in
      try Tidying(options, from: base, work)
    } then: { tidying in
      guard tidying.options != window.options else { return feedback.say(tidying.summary) }
      try changer.change { $0 = tidying.options }
      feedback.say(
        "\(bindings.key(for: "steps")) lists the steps, \(bindings.key(for: "undo")) undoes them: \(tidying.summary)")
    }
  }

  /// The findings open over the table.
  package func check() {
    guard grid.result.shown.findings == nil else { return }
    let options = window.options.replacingSteps(by: window.options.steps.steps + [CheckStep()])
    drillDown.open(options: options, from: window.settledGrid.result, titled: "check") {
      guard grid.positionCount == 0 else { return }
      panels.close()
      feedback.say("nothing looks wrong")
    }
  }

  /// Opens the input over a check or a trace, at the cell that the cursor's row is about. False where it is about none.
  func goToSubject() -> Bool {
    guard let position = grid.position(at: window.cursor.row),
      let (sheet, address, remark) = grid.result.shown.subject(ofRow: grid.relation.rowIndex(at: position)),
      let step = grid.steps.steps.lastIndex(where: { $0 is CheckStep || $0 is TraceStep })
    else { return false }
    var options = grid.options.replacingSteps(by: Array(grid.steps.steps[..<step]))
    let own = grid.document.opened.name
    if let sheet, sheet != own {
      options.reading.forgetSheet(named: own)
      options.reading.sheet = sheet
    }
    drillDown.open(options: options, titled: sheet ?? address.description) {
      moves.go(to: address, alignment: Pair(x: .nearest, y: .center))
      if !remark.isEmpty { feedback.say(remark) }
    }
    return true
  }

  /// Runs a command that takes records, once the view has the table that the cursor is in.
  package func onCursorsTable(_ command: @escaping () throws -> Void) throws {
    guard let report = grid.report, let index = grid.areaIndex(at: window.cursor), index != report.main,
      let number = grid.number(at: window.cursor.row), let column = window.column
    else { return try command() }
    var options = window.options
    options.reading.table = index + 1
    changer.change(to: options) {
      moves.go(to: Address(number: max(number, (grid.head.last?.number ?? 0) + 1), column: column), alignment: nil)
      try command()
    }
  }
}
