import SheetBase
import SheetTable

/// A block, and the group that each of its rows belongs to.
struct GroupedBlock {
  /// The group of a row that does not count.
  @inline(__always) static var noGroup: UInt32 { .max }

  let block: Block
  let groups: UnsafePointer<UInt32>
  /// Every group so far is below it.
  let groupCount: Int

  /// Visits the rows that count.
  @inline(__always) func forEachRow(_ body: (_ row: Int, _ group: Int) -> Void) {
    let groups = groups
    for row in 0..<block.count where groups[row] != Self.noGroup { body(row, Int(groups[row])) }
  }

  /// Visits the cells that count in one column. With `usesValues`, they are as `Block.value` gives them.
  @inline(__always) func forEachCell(
    in column: ColumnID, usesValues: Bool = true, _ body: (_ row: Int, _ group: Int, Bytes) -> Void
  ) {
    let groups = groups
    block.forEachCell(in: column.index, usesValues: usesValues) { row, cell in
      if groups[row] != Self.noGroup { body(row, Int(groups[row]), cell) }
    }
  }
}
