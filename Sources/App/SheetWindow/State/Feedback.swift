import SheetBase
import SheetDocument
import SheetGrid
import SheetQuery
import SheetTable
import SheetWork

/// All that goes out of the viewer but for frames: messages, requests to the terminal, and how it has ended.
package final class Feedback {
  /// What only the terminal can do.
  package enum Effect: Equatable {
    case copy(String)
    case suspend, redraw
  }

  package enum Ending {
    case quit
    /// The rows chosen under `--pick`, and the columns in view.
    case picked(Relation, columns: [ColumnID]?)
    /// Under `-F`, what is to be printed in place of the screen.
    case fitted(String, notices: [Notice])
    case failed(any Error)
  }

  /// It stays in the status line until the next key.
  package struct Message: Equatable {
    package let text: String
    package let isError: Bool
  }

  package private(set) var ending: Ending?
  package private(set) var message: Message?
  package private(set) var firstError: (any Error)?
  private(set) var effects: [Effect] = []
  /// True while an action runs that the command line asked for.
  package private(set) var isFailureFatal: Bool = false
  private let tabs: Tabs
  private let isInteractive: Bool

  init(tabs: Tabs, isInteractive: Bool) {
    self.tabs = tabs
    self.isInteractive = isInteractive
  }

  package func request(_ effect: Effect) { effects.append(effect) }

  package func takeEffects() -> [Effect] {
    defer { effects = [] }
    return effects
  }

  /// Runs an action, and says why it failed if it did. The failure of one that `isVital` ends the program.
  package func attempt(isVital: Bool = false, _ action: () throws -> Void) {
    let wasFatal = isFailureFatal
    isFailureFatal = isVital
    defer { isFailureFatal = wasFatal }
    do { try action() } catch { report(error) }
  }

  package func say(_ text: String) { message = Message(text: text, isError: false) }

  package func clearMessage() { message = nil }

  package func end(_ ending: Ending) { self.ending = ending }

  private func report(_ error: any Error) {
    guard !(error is WorkHandle.Stopped) else { return }
    let grid = tabs.fileWindow.grid
    // A column that a slow pipe has not sent yet may still come.
    let mayMend = isInteractive && grid.schema.isProvisional
    if isFailureFatal, !mayMend { return end(.failed(Document.named(error, grid.document.name))) }
    message = Message(text: "\(error)", isError: true)
    firstError = firstError ?? error
  }
}
