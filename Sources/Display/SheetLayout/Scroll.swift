/// Where an axis is scrolled to: which cell is at the edge of the frozen ones, and how far into it.
///
/// A global offset would need the size of every cell before it; this needs only those on screen.
package struct Scroll: Equatable, Sendable {
  /// Nil for the first cell that scrolls.
  package var cell: Int?
  /// Any distance will do, until `Axis.normalized` has brought it within the cell and its gap.
  package var line: Int

  package init(cell: Int? = nil, line: Int = 0) {
    self.cell = cell
    self.line = line
  }
}
