import SheetSQL
import SheetTable
import SheetValues
import SheetWork

/// Bytes that are read as a database, and also run as a query.
enum SQLiteFuzzing {
  private static let signature: [UInt8] = Array("SQLite format 3\0".utf8)

  static func fault(in input: [UInt8]) -> String? {
    if input.starts(with: signature) { FuzzTarget.read(input) } else { query(String(decoding: input, as: UTF8.self)) }
    return nil
  }

  private static func query(_ text: String) {
    // Such a query may rightly run for ever.
    guard !text.lowercased().contains("with") else { return }
    let table = MemoryTable(
      columns: [("n", .number), ("s", .text), ("d", ValueType(.date)), ("b c", ValueType(.boolean))],
      rows: [["1.5", "Émile", "2025-03-01", "true"], ["", "10", "12:30", "n/a"], ["1e400", "", "soon", "no"]])
    let file = QueryFile(path: "a.csv", table: table, source: nil, index: 0)
    _ = try? SQLQuery.prepare(text, over: [file], options: ReadingOptions(), FuzzTarget.work)().table.finish(
      FuzzTarget.work)
  }
}
