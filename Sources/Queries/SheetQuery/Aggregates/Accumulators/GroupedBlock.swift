import SheetTable

/// A block, and the group that each of its rows belongs to.
@usableFromInline package struct GroupedBlock {
  /// The group of a row that does not count.
  @inlinable @inline(__always) package static var noGroup: UInt32 { .max }

  @usableFromInline package let block: Block
  @usableFromInline package let groups: UnsafePointer<UInt32>
  /// Every group so far is below it.
  package let groupCount: Int

  package init(block: Block, groups: UnsafePointer<UInt32>, groupCount: Int) {
    self.block = block
    self.groups = groups
    self.groupCount = groupCount
  }

  /// Visits the rows that count.
  @inlinable @inline(__always) package func forEachRow(_ body: (_ row: Int, _ group: Int) -> Void) {
    let groups = groups
    for row in 0..<block.count where groups[row] != Self.noGroup { body(row, Int(groups[row])) }
  }

  func counts(_ row: Int) -> Bool { groups[row] != Self.noGroup }
}
