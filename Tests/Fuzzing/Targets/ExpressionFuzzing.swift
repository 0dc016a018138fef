import SheetQuery
import SheetTable
import SheetValues

/// Reads its input as a filter and as a computed column, and holds the ways of working it out to each other.
enum ExpressionFuzzing {
  private static let table: MemoryTable = MemoryTable(
    columns: [("n", .number), ("t", .text), ("d", ValueType(.date)), ("b c", ValueType(.boolean))],
    rows: [
      ["1.5", "Émile", "2025-03-01", "yes"], ["", "a10", "12:30", "n/a"], ["1e400", "", "soon", "no"],
      ["-9223372036854775808", " ß ", "0001-01-01T00:00:00.5+14:00", ""], ["0", "1e-30", "9999-12-31", "y"],
    ])

  static func fault(in input: [UInt8]) -> String? {
    let source = String(decoding: input, as: UTF8.self)
    _ = (Expression.isIntended(by: source, table: table), Expression.split(source), Expression.call(in: source))
    _ = try? ColumnDefinition(parsing: source)
    _ = keptRows(of: table, by: .text(source))
    let kept = keptRows(of: table, by: .expression(source))
    let definition = ColumnDefinition(name: "result", source: source)
    let windowed = try? WindowedColumn(definition, in: table, matching: .init(), FuzzTarget.work)?
      .table(over: Relation(table), FuzzTarget.work).table
    _ = try? FigureArithmetic(source, after: [], in: table.schema, matching: .init())
      .check(ColumnTypes(table), FuzzTarget.work)
    guard
      let computed = windowed ?? (try? ComputedTable(table, adding: [definition], matching: .init(), FuzzTarget.work)),
      let scanned = try? results(of: computed)
    else { return nil }
    let place = computed.addedColumns[0].index
    let shown = (0..<table.extent.rows).map { computed.row(at: $0)?.value(place) }
    guard shown == scanned else { return "a scan gives \(scanned), and the screen \(shown)" }
    guard let kept, let passing = keptRows(of: computed, by: .expression("result = true")) else { return nil }
    // A test of an empty operand has no value, though a filter has to decide.
    let decided = kept.filter { !scanned[$0].isEmpty }
    return decided == passing ? nil : "a filter keeps \(kept), and its column is \(scanned)"
  }

  private static func results(of computed: ComputedTable) throws -> [String] {
    let block = Block()
    _ = try computed.load(0..<table.extent.rows, into: block, for: ScanRequest(columns: computed.addedColumns))
    return (0..<block.count).map { block.value($0, computed.addedColumns[0].index).string }
  }

  /// Nil where it is refused.
  private static func keptRows(of table: any Table, by test: RowFilter.Test) -> [Int]? {
    var matching = TextPattern.Options()
    if case .text(let text) = test { matching.isRegex = text.utf8.count % 2 == 0 }
    do {
      let rows = Relation(table)
      let filter = try RowFilter([test], matching: matching, over: rows, FuzzTarget.work)
      let kept = try rows.filtered(by: filter, FuzzTarget.work)
      return (0..<kept.count).map(kept.rowIndex)
    } catch {
      _ = "\(error)"
      return nil
    }
  }
}
