import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// What one thread has found in its share of a pivot's rows.
final class Tally {
  /// About what a group takes while the threads' groups are joined and sorted.
  private static var bytesToJoinGroup: Int { 96 }
  /// Spellings that differ only in their spaces are joined after the pass, so it gives up only well past the limit.
  private static var mostUnjoinedColumns: Int { 16 * PivotPlan.mostColumns }

  let grouper: Grouper
  let accumulators: Accumulators
  let budget: MemoryBudget
  /// The index after that of the last row that it has seen.
  private(set) var endRow: Int = 0
  private let acrossCount: Int

  /// The keys across come first, so that it soon shows if they make too many columns.
  init(keys: [ColumnID], plan: PivotPlan, types: ColumnTypes, positions: Buffer<UInt32>?, budget: MemoryBudget) throws {
    grouper = Grouper(keys: keys)
    accumulators = try Accumulators(for: plan.parts, types: types, positions: positions, budget: budget)
    acrossCount = plan.acrossKeys.count
    self.budget = budget
  }

  /// By group.
  var rowCounts: UnsafeBufferPointer<Int> { accumulators.rowCounts }

  func add(_ block: Block, kept: RowSet?) throws {
    let rows = grouper.group(block, kept: kept)
    guard grouper.groupCount(byFirst: acrossCount) <= Self.mostUnjoinedColumns else {
      throw PivotPlan.tooWide("over \(Self.mostUnjoinedColumns.grouped)")
    }
    try accumulators.add(rows, bytesBeside: grouper.byteCount + rows.groupCount * Self.bytesToJoinGroup)
    endRow = max(endRow, block.rows.upperBound)
  }
}
