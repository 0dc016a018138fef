import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// The first few rows of each group, or of all.
package struct FirstRows: Sendable {
  let count: Int
  let columns: [ColumnID]
  /// The source, with a further column for each key that is an expression.
  let table: any Table

  /// Rows are of one group where `columns` have the same values. Empty cells are all alike.
  package init(_ count: Int, per columns: [ColumnID], of table: any Table) {
    self.count = count
    self.columns = columns
    self.table = table
  }
}

extension Relation {
  /// In the same order. `earlier` is what the same choice left of this relation before it grew.
  /// `early` is given the first rows that are sure to be kept.
  package func keeping(
    _ first: FirstRows, earlier: Relation? = nil, _ work: WorkHandle, early: (@Sendable (Relation) -> Void)? = nil
  ) throws -> Relation {
    guard isWhole || !first.columns.isEmpty else {
      let rows = RowSet((0..<min(first.count, count)).lazy.map(rowIndex))
      return keeping(RowFilter.Result(kept: rows, coveredRows: coveredRows), types: types)
    }
    let pool = try withoutRows(droppedBy: earlier, work)
    var keyedTypes = types.carried(to: first.table)
    // Texts are told apart by their spelling, and the end of a pipe is not waited for to settle a doubt.
    let isOpenPipe = table.extent.isOpenPipe
    let typed = first.columns.filter {
      keyedTypes.guess($0).basis == .seen ? keyedTypes[$0].kind != .text : !isOpenPipe
    }
    try keyedTypes.schema.checkUsable(first.columns)
    let (found, _) = try keyedTypes.reading(typed, work) { types, misfits in
      try GroupCounter(first, in: pool, types: types).run(work, misfits: &misfits) {
        early?(keeping($0, types: self.types))
      }
    }
    var result = keeping(found, types: keyedTypes.carried(to: table))
    if !pool.isWhole { result.cover(pool.coveredRows) }
    return result
  }

  /// A row that was not among the first never comes to be, so only those that were, and the new ones, are left.
  func withoutRows(droppedBy earlier: Relation?, _ work: WorkHandle) throws -> Relation {
    guard let earlier, var rows = earlier.kept, types.agree(with: earlier.types) else { return self }
    if isWhole, earlier.coveredRows == .max { return earlier }
    guard !isWhole || !table.extent.isOpenPipe else { return self }
    if isWhole { try table.wait(forRows: .max, work) }
    let end = isWhole ? table.extent.settledRows : coveredRows
    let last = min(end, table.extent.rows)
    for row in min(earlier.coveredRows, last)..<last where kept?.contains(row) ?? true { rows.append(row) }
    return keeping(RowFilter.Result(kept: rows, coveredRows: end), types: types)
  }
}
