import SheetTable
import SheetWork

/// Columns that only a long row past the sample has. They are known once that row has been read.
package enum LateColumns {
  /// Whether reading the whole table might do away with `error`.
  package static func mayMend(_ error: any Error) -> Bool {
    let unknown = (error as? Expression.Fault)?.unknownColumn ?? error as? UnknownColumn
    return unknown?.mayComeLate ?? false
  }

  /// Runs `lookUp`. Where it misses a column that may come late, the tables are read and it runs again.
  package static func finding<Result>(in tables: any Table..., work: WorkHandle, _ lookUp: () throws -> Result) throws
    -> Result
  {
    do {
      return try lookUp()
    } catch  where mayMend(error) {
      for table in tables { try table.findAllColumns(work) }
      return try lookUp()
    }
  }
}
