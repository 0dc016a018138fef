import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// What one thread has found in its share of a pivot's rows.
final class Tally {
  /// About what a group takes while the threads' groups are joined and sorted.
  private static var bytesToJoinGroup: Int { 96 }

  let grouper: Grouper
  let accumulators: Accumulators

  init(keys: [ColumnID], accumulators: Accumulators) {
    grouper = Grouper(keys: keys)
    self.accumulators = accumulators
  }

  /// By group.
  var rowCounts: UnsafeBufferPointer<Int> { accumulators.rowCounts }

  func add(_ block: Block, kept: RowSet?) throws {
    let rows = grouper.group(block, kept: kept)
    guard rows.groupCount < Accumulators.mostGroups / Machine.cores else {
      throw Failure("a pivot takes at most \(Accumulators.mostGroups.grouped) groups")
    }
    try accumulators.add(rows, bytesBeside: grouper.byteCount + rows.groupCount * Self.bytesToJoinGroup)
  }
}
