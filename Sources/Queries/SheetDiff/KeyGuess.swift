import SheetTable

/// Finds columns that might tell rows apart, from the first rows of both tables.
enum KeyGuess {
  private static let sampleSize: Int = 1000
  private static let mostColumnsTried: Int = 20
  private static let mostCandidates: Int = 2
  private static let keyWords: Set<Substring> = ["id", "key", "uuid", "sku", "code", "no", "number"]

  /// Likeliest first.
  static func candidates(old: any Table, new: any Table, columns: [Comparison.ColumnPair]) -> [Comparison.ColumnPair] {
    guard columns.count > 1 else { return [] }
    let samples = Sides(old: sample(of: old), new: sample(of: new))
    let schema = new.schema
    let namedLikeKeys = columns.filter { isNamedLikeKey(schema[$0.new].name) }
    let others = columns.filter { !isNamedLikeKey(schema[$0.new].name) }
    let tried = (namedLikeKeys + others).prefix(mostColumnsTried)
    let fitting = tried.lazy.filter { couldBeKey($0, samples: samples, newSchema: schema) }
    return Array(fitting.prefix(mostCandidates))
  }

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
    let mayOverlapLater = oldValues.count == sampleSize
    return mostlyOverlap || mayOverlapLater
  }

  /// Nil where a value is empty or repeated.
  private static func uniqueValues(of column: ColumnID, in rows: [Row]) -> Set<String>? {
    let values = Set(rows.map { $0[column.index] })
    return values.count == rows.count && !values.contains("") ? values : nil
  }
}
