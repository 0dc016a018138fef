import SheetBase
import SheetDiff
import SheetDocument
import SheetExport
import SheetFormats
import SheetGrid
import SheetLayout
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetText
import SheetWindow
import SheetWork

/// `-F`: printing a table that fits, in place of showing it.
package final class OneScreen: WindowAction {
  private struct TooLarge: Error {}

  /// What a terminal's cell can take, with accents and colour codes.
  private static let mostBytesInCell: Int = 32

  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let display: Display
  let script: Script
  /// True until it is known whether the table fits, or the user has begun to browse.
  package private(set) var mayPrint: Bool

  init(for settings: Settings, tabs: Tabs, jobs: Jobs, feedback: Feedback, display: Display, script: Script) {
    self.tabs = tabs
    self.jobs = jobs
    self.feedback = feedback
    self.display = display
    self.script = script
    let needsScreen = settings.action != nil || !settings.keys.isEmpty || settings.view.liveness != nil
    mayPrint = settings.quitsIfOneScreen && display.isInteractive && !needsScreen
  }

  package func giveUp() { mayPrint = false }

  /// Ends the viewer once the whole table is known to fit.
  package func update() {
    guard mayPrint, script.isDone, !jobs.isBusy, window.pending.options == nil else {
      return
    }
    // A comparison prints only its changes.
    let isTooLong = grid.positionCount >= display.size.y && grid.result.diff == nil
    let isWhole = grid.extent.phase == .done && !grid.schema.isProvisional && !grid.document.canBeRevised
    guard isTooLong || isWhole else { return }
    mayPrint = false
    guard !isTooLong, isAllInPrint, let text = try? printedText() else { return }
    // The routine ones would be noise under each result of a database's shell.
    let notices = window.notices.filter { !$0.isRoutine }
    let noticeLines = notices.map { "sheetview: \(grid.document.name): \($0)".displayWidth / display.size.x + 1 }
    let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
    // The last line is empty, and is the shell's.
    let isShortEnough = lines.count + noticeLines.reduce(0, +) <= display.size.y
    guard isShortEnough, lines.allSatisfy({ String($0).displayWidth <= display.size.x }) else { return }
    feedback.end(.fitted(text, notices: notices))
  }

  /// Whether a printed table would lack nothing that the screen has.
  private var isAllInPrint: Bool {
    let options = window.options
    let hasOneTable = tabs.all.count == 1 && grid.document.opened.entries.count <= 1
    return hasOneTable && options.steps.sort?.sections == nil && options.plot.isEmpty
      && feedback.firstError == nil
  }

  private func printedText() throws -> String {
    try grid.result.checkWhole()
    let work = WorkHandle(signal: jobs.signal)
    var export = Export(grid.relation, as: .table, columns: try grid.options.shownColumns(of: grid.table))
    guard (grid.result.diff?.changedRows.count ?? 0) < display.size.y else { throw TooLarge() }
    if let changes = try ListedChanges(of: grid.result, options: grid.options, work) {
      export = Export(Relation(changes.table), as: .table)
    }
    let limit = display.size.x * display.size.y * Self.mostBytesInCell
    let table = Buffer<UInt8>()
    try export.write(work) { bytes in
      guard table.count + bytes.count <= limit else { throw TooLarge() }
      CellWriter.visible(bytes, keepsLayout: true, colours: .dropped, to: table)
    }
    let caption = grid.schema.caption.map { $0.printable + "\n" }
    let notes = grid.extent.notes.map { $0.asLine.printable + "\n" }
    return caption.joined() + table.string + notes.joined()
  }
}
