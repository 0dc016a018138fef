import SheetWork

/// A table with stored values that knows where its texts say less than those do.
package protocol RoundingTable: Table {
  /// The columns in which a number format hides a digit or a sign of some value. It may read the table to its end.
  func findRoundedColumns(_ work: WorkHandle) throws -> Set<ColumnID>
}

extension Table {
  /// The columns that lose nothing only if they are written by their stored values. Any may, unless the table can tell.
  package func roundedColumns(_ work: WorkHandle) throws -> Set<ColumnID> {
    guard schema.traits.hasStoredValues else { return [] }
    return try (self as? any RoundingTable)?.findRoundedColumns(work) ?? Set(schema.columnIDs)
  }
}

extension MemoryTable: RoundingTable {
  /// The program has made its texts, and no workbook's format has had a say.
  package func findRoundedColumns(_ work: WorkHandle) -> Set<ColumnID> { [] }
}
