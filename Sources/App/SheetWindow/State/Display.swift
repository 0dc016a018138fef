import SheetGrid
import SheetLayout
import SheetQuery
import SheetTable

/// What the viewer knows of where its frames go.
package final class Display {
  /// Without a terminal nothing is watched, and a table is read only as far as the frame needs.
  package let isInteractive: Bool
  package var size: Pair<Int>
  /// False too while the terminal's background is not known.
  package var isDark: Bool = false

  init(size: Pair<Int>, isInteractive: Bool) {
    self.size = size
    self.isInteractive = isInteractive
  }
}

extension ViewGrid {
  /// The view's rows. On a terminal, an open pipe is not waited for, and gives those that have come.
  package func availableRows(on display: Display) -> Relation {
    let wouldWait = display.isInteractive && relation.isWhole && extent.isOpenPipe
    return wouldWait ? relation.subset([0..<extent.settledRows]) : relation
  }
}
