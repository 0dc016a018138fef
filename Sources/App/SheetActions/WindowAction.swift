import SheetGrid
import SheetTable
import SheetWindow

/// Something that acts on the window on screen. Its other stored properties are all else that it can touch.
protocol WindowAction {
  var tabs: Tabs { get }
}

extension WindowAction {
  var window: Window { tabs.window }
  var grid: ViewGrid { window.grid }

  /// Nil where there are no cells.
  var cursorColumn: ColumnID? { grid.isEmpty ? nil : window.column }
}
