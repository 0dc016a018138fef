import SheetPivot
import SheetQuery
import SheetTable
import SheetWork

/// A pivot, and the rows that `--having` and a sort leave of it.
struct PivotedRows: Sendable {
  let table: PivotTable
  /// How many of the source's rows it has surely seen.
  let coveredRows: Int
  private(set) var relation: Relation

  /// Rows in `excluded` do not count.
  init(_ query: Query, of source: Relation, without excluded: RowSet?, _ work: WorkHandle) throws {
    let plan = try LateColumns.finding(in: source.table, work: work) { try PivotPlan(query, over: source.table, work) }
    table = try PivotTable(plan, of: source.without(excluded), work)
    coveredRows = source.kept == nil ? table.countedRows + (excluded?.count ?? 0) : source.coveredRows
    relation = Relation(table)
  }

  mutating func apply(_ query: Query, _ work: WorkHandle) throws {
    relation = try Relation(table).applying(query, work)
  }

  /// Only sums and counts of rows can be added up again.
  mutating func sumSections(_ work: WorkHandle) throws {
    try relation.sumSections(of: table.additiveColumns, excluding: nil, work)
  }
}
