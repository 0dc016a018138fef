import SheetDocument
import SheetGrid
import SheetTable
import SheetWindow

/// What Esc and Ctrl-C end.
package struct CancelAction: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let script: Script
  let panels: PanelStack
  let search: SearchActions

  /// Ends the first of these that there is: running work, the selection, lit cells, the search, a panel, a query of a database.
  package func run() throws {
    if stopWork() { return }
    if !window.selection.isEmpty {
      window.selection = Selection()
    } else if window.litCells != nil {
      window.litCells = nil
    } else if window.search != nil {
      try search.find("")
    } else if !panels.close() {
      (grid.result.sourceTable as? any DatabaseTable)?.stopComputing()
    }
  }

  /// Stops what the user is waiting for, and returns whether there was any.
  package func stopWork() -> Bool {
    guard jobs.isBusy else { return false }
    for window in tabs.windows {
      if jobs.isRunning(.view, for: window) { window.abandonChange() }
      if jobs.isRunning(.move, for: window) { window.viewport.letGoOfEnd() }
    }
    jobs.stopAllThatWereAskedFor()
    script.abandon()
    feedback.say("stopped")
    return true
  }
}
