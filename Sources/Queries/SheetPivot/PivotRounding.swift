import SheetTable
import SheetWork

extension PivotTable: RoundingTable {
  /// A key is spelled as its source has it. The figures in a block have all their digits.
  package func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    let rounded = try plan.table.roundedColumns(work)
    return Set(plan.rowKeys.indices.filter { rounded.contains(plan.rowKeys[$0].column) }.map(ColumnID.init))
  }
}
