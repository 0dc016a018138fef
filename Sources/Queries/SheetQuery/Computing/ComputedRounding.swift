import SheetTable
import SheetWork

extension ComputedTable: RoundingTable {
  /// An added column is computed from stored values, and has all its digits.
  package func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    let rounded = try base.roundedColumns(work)
    let added = addedColumns
    guard let firstAdded = added.first else { return rounded }
    return Set(rounded.map { $0 < firstAdded ? $0 : ColumnID($0.index + added.count) })
  }
}
