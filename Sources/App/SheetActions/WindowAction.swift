import SheetGrid
import SheetTable
import SheetWindow
import SheetWork

/// Something that acts on the window on screen. Its other stored properties are all else that it can touch.
protocol WindowAction {
  var tabs: Tabs { get }
}

extension WindowAction {
  var window: Window { tabs.window }
  var grid: ViewGrid { window.grid }

  /// Works something out on another thread, and goes on with it unless the user has left the window by then.
  func startPanelJob<Value: Sendable>(
    in jobs: Jobs, _ label: String, _ body: @escaping @Sendable (WorkHandle) throws -> Value,
    then: @escaping (Value) throws -> Void
  ) {
    let source = window
    jobs.start(.panel, for: source, label: label, body: body) { if source === window { try then($0.get()) } }
  }

  /// Nil where there are no cells.
  var cursorColumn: ColumnID? { grid.isEmpty ? nil : window.column }
}
