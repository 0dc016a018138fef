import SheetBase
import SheetDocument
import SheetExport
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetText
import SheetWork

/// `-F`: printing a table that fits, in place of showing it.
struct OneScreen: Actions {
  private struct TooLarge: Error {}

  /// What a terminal's cell can take, with accents and colour codes.
  private static let mostBytesInCell: Int = 32

  unowned let workspace: Workspace

  func start() {
    let settings = workspace.settings
    let needsScreen = settings.action != nil || !settings.keys.isEmpty || settings.view.liveness != nil
    workspace.mayPrintInstead = settings.quitsIfOneScreen && workspace.isInteractive && !needsScreen
  }

  /// Ends the viewer once the whole table is known to fit.
  func update() {
    guard workspace.mayPrintInstead, workspace.script.isDone, !jobs.isBusy, window.pending.options == nil else {
      return
    }
    // A comparison prints only its changes.
    let isTooLong = grid.positionCount >= workspace.size.y && grid.result.diff == nil
    let isWhole = grid.extent.phase == .done && !grid.schema.isProvisional && !grid.document.canBeRevised
    guard isTooLong || isWhole else { return }
    workspace.mayPrintInstead = false
    guard !isTooLong, isAllInPrint, let text = try? printedText() else { return }
    // The routine ones would be noise under each result of a database's shell.
    let notices = window.notices.filter { !$0.isRoutine }
    let noticeLines = notices.map { "sheetview: \(grid.document.name): \($0)".displayWidth / workspace.size.x + 1 }
    let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
    // The last line is empty, and is the shell's.
    let isShortEnough = lines.count + noticeLines.reduce(0, +) <= workspace.size.y
    guard isShortEnough, lines.allSatisfy({ String($0).displayWidth <= workspace.size.x }) else { return }
    workspace.feedback.end(.fitted(text, notices: notices))
  }

  /// Whether a printed table would lack nothing that the screen has.
  private var isAllInPrint: Bool {
    let options = window.options
    let hasOneTable = workspace.tabs.all.count == 1 && grid.document.opened.entries.count <= 1
    return hasOneTable && options.steps.sort?.sections == nil && options.plot.isEmpty
      && workspace.feedback.firstError == nil
  }

  private func printedText() throws -> String {
    try grid.result.checkWhole()
    let work = WorkHandle(signal: jobs.signal)
    var export = Export(grid.relation, as: .table, columns: try grid.options.shownColumns(of: grid.table))
    guard (grid.result.diff?.changedRows.count ?? 0) < workspace.size.y else { throw TooLarge() }
    if let changes = try ListedChanges(of: grid.result, options: grid.options, work) {
      export = Export(Relation(changes.table), as: .table)
    }
    let limit = workspace.size.x * workspace.size.y * Self.mostBytesInCell
    let table = Buffer<UInt8>()
    try export.write(work) { bytes in
      guard table.count + bytes.count <= limit else { throw TooLarge() }
      CellWriter.visible(bytes, keepsLayout: true, colours: .dropped, to: table)
    }
    let caption = grid.schema.caption.map { $0.printable + "\n" }
    let notes = grid.extent.notes.map { $0.asLine.printable + "\n" }
    return caption.joined() + withExtendedLifetime(table) { table.contents.string } + notes.joined()
  }
}
