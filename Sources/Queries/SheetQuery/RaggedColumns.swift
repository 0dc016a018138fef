import SheetTable

/// Some columns, parted for each block so that one long row costs only its own cells.
///
/// Going down a column is the quickest way through a block, but costs as much where hardly any row reaches it.
/// So only the *common* columns are gone down, and the cells of the others are found by going along the long rows.
package struct RaggedColumns: Sendable {
  private let columns: [ColumnID]
  /// The offsets in `columns`, from the leftmost column to the rightmost.
  private let offsets: [Int]

  package init(_ columns: [ColumnID]) {
    self.columns = columns
    offsets = columns.indices.sorted { columns[$0] < columns[$1] }
  }

  /// Gives `visitRare` each cell that a row has outside the common columns, and returns the offsets of those.
  package func commonOffsets(in block: Block, visitRare: (_ offset: Int, _ row: Int) throws -> Void) rethrows
    -> ArraySlice<Int>
  {
    var cellCount = 0
    var widest = 0
    for row in 0..<block.count {
      let width = block.width(row)
      cellCount &+= width
      widest = max(widest, width)
    }
    // Going down these visits at most twice as many cells as the block has.
    let commonWidth = min(widest, 2 * cellCount / max(1, block.count))
    let commonCount = count(within: commonWidth)
    guard commonCount < count(within: widest) else { return offsets[..<commonCount] }
    for row in 0..<block.count where block.width(row) > commonWidth {
      for offset in offsets[commonCount..<count(within: block.width(row))] { try visitRare(offset, row) }
    }
    return offsets[..<commonCount]
  }

  /// How many of the columns a row of `width` cells reaches.
  private func count(within width: Int) -> Int { offsets.indices.firstIndex { columns[offsets[$0]].index >= width } }
}
