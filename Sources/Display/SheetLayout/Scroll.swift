/// Where an axis is scrolled to: which cell is at the edge of the frozen ones, and how far into it.
///
/// A global offset would need the size of every cell before it; this needs only those on screen.
public struct Scroll: Equatable, Sendable {
  /// Nil for the first cell that scrolls.
  public var cell: Int?
  /// To scroll, add to it or take from it. Any distance will do: a layout brings it within a cell and its gap.
  public var line: Int

  /// Without arguments, the start of the axis.
  public init(cell: Int? = nil, line: Int = 0) {
    self.cell = cell
    self.line = line
  }
}
