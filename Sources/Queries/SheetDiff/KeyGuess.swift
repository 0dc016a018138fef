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
  private static let keyWords: Set<Substring> = ["id", "key", "uuid", "sku", "code", "no", "number"]

  /// Likeliest first, and those with gaps last.
  static func candidates(old: any Table, new: any Table, columns: [Comparison.ColumnPair]) -> [Candidate] {
    guard columns.count > 1 else { return [] }
    let samples = Sides(old: sample(of: old), new: sample(of: new))
    let schema = new.schema
    let namedLikeKeys = columns.filter { isNamedLikeKey(schema[$0.new].name) }
    let others = columns.filter { !isNamedLikeKey(schema[$0.new].name) }
    let tried = (namedLikeKeys + others).prefix(mostColumnsTried)
    return [false, true].flatMap { hasGaps in
      let alike = tried.lazy.filter { Self.hasGaps($0, samples: samples) == hasGaps }
      let fitting = alike.filter { couldBeKey($0, samples: samples, newSchema: schema) }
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

  private static func isNamedLikeKey(_ name: String) -> Bool {
    let words = name.lowercased().split { !$0.isLetter }
    guard let lastWord = words.last else { return false }
    return keyWords.contains(lastWord)
  }

  private static func couldBeKey(_ pair: Comparison.ColumnPair, samples: Sides<[Row]>, newSchema: Schema) -> Bool {
    guard let oldValues = uniqueValues(of: pair.old, in: samples.old) else { return false }
    guard let newValues = uniqueValues(of: pair.new, in: samples.new) else { return false }
    let column = newSchema[pair.new]
    if isNamedLikeKey(column.name) { return true }
    // Amounts may happen to be unique, but they are what changes.
    let isAmount = column.type.kind == .number && newValues.contains { $0.contains { $0 == "." || $0 == "," } }
    guard !isAmount else { return false }
    let mostlyOverlap = oldValues.intersection(newValues).count * 2 >= min(oldValues.count, newValues.count)
    let mayOverlapLater = samples.old.count == sampleSize
    return mostlyOverlap || mayOverlapLater
  }

  /// Nil where a value is repeated, or many are empty.
  private static func uniqueValues(of column: ColumnID, in rows: [Row]) -> Set<String>? {
    let filled = rows.map { $0[column.index] }.filter { !$0.isEmpty }
    let values = Set(filled)
    return values.count == filled.count && areFew(rows.count - filled.count, among: rows.count) ? values : nil
  }
}
