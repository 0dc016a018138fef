import SheetGrid
import SheetLayout
import SheetWindow

/// Selecting cells.
package struct SelectionActions: WindowAction {
  let tabs: Tabs
  let moves: MoveActions

  package func select(_ mode: Selection.Mode) {
    guard !grid.isEmpty else { return }
    window.selection.toggle(mode, at: window.cursor)
    if mode == .columns { moves.withRows(.max) {} }
  }

  package func selectAll() {
    moves.withRows(.max) {
      window.selection = Selection(kept: [Region(rows: 0..<grid.tableEnd, columns: grid.columns.indices)])
    }
  }

  package func keepBlock() {
    if !grid.isEmpty { window.selection.keepBlock(cursor: window.cursor, in: grid) }
  }
}
