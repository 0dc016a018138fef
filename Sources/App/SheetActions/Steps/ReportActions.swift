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
    let source = window
    jobs.start(.panel, for: source, label: "tidying") {
      [options = source.options, base = source.settledGrid.result] work in
      try Tidying(options, from: base, work)
    } done: { result in
      let tidying = try result.get()
      guard source === window else { return }
      guard tidying.options != source.options else { return feedback.say(tidying.summary) }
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

  /// Opens what was checked over the findings, at the cursor's. False where the cursor is on none.
  func goToFinding() -> Bool {
    guard let findings = grid.result.shown.findings, let position = grid.position(at: window.cursor.row),
      let check = grid.steps.steps.lastIndex(where: { $0 is CheckStep })
    else { return false }
    let finding = findings[grid.relation.rowIndex(at: position)]
    var options = grid.options.replacingSteps(by: Array(grid.steps.steps[..<check]))
    let opened = grid.document.opened
    if let sheet = finding.sheet, sheet != opened.entries[ifPresent: opened.index]?.name {
      options.reading.forgetSheet()
      options.reading.sheet = sheet
    }
    drillDown.open(options: options, titled: finding.sheet ?? finding.kind.rawValue) {
      moves.go(to: finding.address, alignment: Pair(x: .nearest, y: .center))
      feedback.say(finding.detail)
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
