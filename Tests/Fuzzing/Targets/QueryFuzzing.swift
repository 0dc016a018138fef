import SheetSQL
import SheetSQLite
import SheetTable
import SheetValues

/// A query that SQLite takes as it was typed must still be one after it is rewritten. None is run, since one may never end.
enum QueryFuzzing {
  static func fault(in query: String) -> String? {
    let table = MemoryTable(
      columns: [("n", .number), ("d", ValueType(.date)), ("b", ValueType(.boolean)), ("s", .text)],
      rows: [["1.5", "2025-03-01", "Yes", "x"]])
    let file = QueryFile(path: "t", table: table, source: nil, index: 0)
    do {
      _ = try SQLQuery.prepare(query, over: [file], options: ReadingOptions(), FuzzTarget.work)
      return nil
    } catch {
      // The mistakes of the typed query come as a `Failure`.
      return error is SQLiteError ? "rewritten wrongly: \(error)" : nil
    }
  }
}
