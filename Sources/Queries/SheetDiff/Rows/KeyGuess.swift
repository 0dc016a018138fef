import SheetBase
import SheetTable

/// Finds columns that might tell rows apart, from the first rows of both tables.
enum KeyGuess {
  struct Candidate {
    /// Empty for whole rows.
    let columns: [Comparison.ColumnPair]
    /// Whether some rows have no value in it, as subtotals have none. Those are paired in order.
    var hasGaps: Bool = false

    /// Whether it tells all rows apart, by the hashes of their keys, of which `duplicates` repeat an earlier one.
    func holds(for hashes: Sides<RowHashes>, duplicates: Int) -> Bool {
      guard duplicates > 0 else { return true }
      guard hasGaps else { return false }
      let gaps = max(hashes.old.emptyKeyCount, hashes.new.emptyKeyCount)
      return duplicates < gaps && KeyGuess.areFew(gaps, among: max(hashes.old.keys.count, hashes.new.keys.count))
    }
  }

  private static let leastRowsPerGap: Int = 4
  private static let sampleSize: Int = 1000
  private static let mostColumnsTried: Int = 20
  private static let mostCandidates: Int = 2

  /// Likeliest first, and those with gaps last.
  static func candidates(_ tables: Sides<any Table>, by comparer: RowComparer) -> [Candidate] {
    let columns = comparer.columns.shared
    guard columns.count > 1 else { return [] }
    let samples = tables.map(sample(of:))
    let schema = tables.new.schema
    let namedLikeKeys = columns.filter { ColumnName.suggestsKey(schema[$0.new].name) }
    let others = columns.filter { !ColumnName.suggestsKey(schema[$0.new].name) }
    let tried = (namedLikeKeys + others).prefix(mostColumnsTried)
    return [false, true].flatMap { hasGaps in
      let alike = tried.lazy.filter { Self.hasGaps($0, samples: samples) == hasGaps }
      let fitting = alike.filter { couldBeKey($0, comparer.readings(of: $0), samples: samples, newSchema: schema) }
      return Array(fitting.prefix(mostCandidates)).map { Candidate(columns: [$0], hasGaps: hasGaps) }
    }
  }

  private static func hasGaps(_ pair: Comparison.ColumnPair, samples: Sides<[Row]>) -> Bool {
    samples.old.contains { $0[pair.old.index].isEmpty } || samples.new.contains { $0[pair.new.index].isEmpty }
  }

  private static func areFew(_ gaps: Int, among rows: Int) -> Bool { gaps * leastRowsPerGap <= rows }

  private static func sample(of table: any Table) -> [Row] {
    (0..<min(table.extent.rows, sampleSize)).compactMap(table.row)
  }

  private static func couldBeKey(
    _ pair: Comparison.ColumnPair, _ readings: Sides<CellReading>, samples: Sides<[Row]>, newSchema: Schema
  ) -> Bool {
    guard let oldValues = uniqueValues(of: pair.old, in: samples.old, by: readings.old) else { return false }
    guard let newValues = uniqueValues(of: pair.new, in: samples.new, by: readings.new) else { return false }
    let column = newSchema[pair.new]
    if ColumnName.suggestsKey(column.name) { return true }
    // Amounts may happen to be unique, but they are what changes.
    let isAmount =
      column.type.kind == .number && samples.new.contains { $0[pair.new.index].contains { $0 == "." || $0 == "," } }
    guard !isAmount else { return false }
    let mostlyOverlap = oldValues.intersection(newValues).count * 2 >= min(oldValues.count, newValues.count)
    let mayOverlapLater = samples.old.count == sampleSize
    return mostlyOverlap || mayOverlapLater
  }

  /// Nil where a value is repeated, or many are empty.
  private static func uniqueValues(of column: ColumnID, in rows: [Row], by reading: CellReading) -> Set<[UInt8]>? {
    let space = Buffer<UInt8>()
    let meanings = rows.map { row in
      row.withCell(column.index) { text in
        row.withValue(column.index) {
          Array(reading.meaning(of: ComparedCell(text: text, value: $0, isNull: true), space: space))
        }
      }
    }
    let filled = meanings.filter { !$0.isEmpty }
    let values = Set(filled)
    return values.count == filled.count && areFew(rows.count - filled.count, among: rows.count) ? values : nil
  }
}
