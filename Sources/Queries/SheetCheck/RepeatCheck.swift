import SheetBase
import SheetTable
import SheetValues
import SheetWork

/// Finds the rows that repeat another, and the repeated values of a key. It holds one hash of each for every row.
struct RepeatCheck: Sendable {
  /// Only one thread at a time has them.
  struct Hashes: @unchecked Sendable {
    let rows: Buffer<UInt64> = Buffer()
    /// Zero for an empty key.
    let keys: Buffer<UInt64> = Buffer()

    func add(_ later: Hashes) {
      rows.append(later.rows.contents)
      keys.append(later.keys.contents)
    }
  }

  private static let sampledRows: Int = 1000

  private let table: any Table
  private let columns: [ColumnID]
  private let key: ColumnID?
  /// How many rows the sample's values could make, if each went with each.
  private let combinations: Double
  /// Whether some column tells the sample's different rows apart, so that equal ones are no chance.
  private let hasTellingColumn: Bool

  init(of table: any Table, columns: [ColumnID], _ work: WorkHandle) throws {
    self.table = table
    self.columns = columns
    var values = columns.map { _ in Set<UInt64>() }
    var rows: [UInt64] = []
    try table.forEachFirstBlock(rows: Self.sampledRows, columns: columns, work) { block in
      var hashes = [UInt64](repeating: 0, count: block.count)
      for (index, column) in columns.enumerated() {
        block.forEachCell(in: column.index, usesValues: true) { row, cell in
          values[index].insert(cell.trimmed.hash())
          hashes[row] = cell.trimmed.hash(seed: hashes[row])
        }
      }
      rows += hashes
    }
    let distinct = Set(rows).count
    combinations = values.reduce(1) { $0 * Double($1.count) }
    hasTellingColumn = distinct * 5 >= rows.count * 2 && values.contains { $0.count * 50 >= distinct * 49 }
    key = columns.indices.first { index in
      values[index].count >= distinct - Self.mostRepeatedKeys(among: distinct)
        && Self.mayBeKey(table.schema[columns[index]], isFirst: index == 0, rowCount: distinct)
    }.map { columns[$0] }
  }

  private static func mostRepeatedKeys(among rowCount: Int) -> Int { rowCount < 20 ? 1 : max(2, rowCount / 50) }

  /// By its name, or as the first column of a longer table. Times and amounts may well repeat.
  private static func mayBeKey(_ column: Column, isFirst: Bool, rowCount: Int) -> Bool {
    let isWhole = column.type.kind == .number && column.type.spelling.mayHaveCodes
    guard column.type.kind == .text || isWhole else { return false }
    let isNamedSo = ColumnName.suggestsKey(column.name) || column.name.lowercased().hasSuffix("email")
    return isNamedSo ? rowCount >= 4 : isFirst && !isWhole && rowCount >= 50
  }

  func hashes(of block: Block) -> Hashes {
    let hashes = Hashes()
    let rows = hashes.rows.resize(to: block.count)
    rows.update(repeating: 0, count: block.count)
    for column in columns {
      block.forEachCell(in: column.index, usesValues: true) { rows[$0] = $1.trimmed.hash(seed: rows[$0]) }
    }
    guard let key else { return hashes }
    let keys = hashes.keys.resize(to: block.count)
    block.forEachCell(in: key.index, usesValues: true) { keys[$0] = $1.trimmed.isEmpty ? 0 : $1.trimmed.hash() }
    return hashes
  }

  func findings(in hashes: Hashes) -> Findings {
    var findings = Findings()
    let count = hashes.rows.count
    let rows = Self.repeats(among: hashes.rows.contents)
    let isRare = rows.count <= max(1, count / 100) && combinations * 2 >= Double(count) * Double(count)
    if key != nil || (columns.count > 1 && (hasTellingColumn || isRare)) {
      for pair in rows { findings.add(.duplicate) { finding(pair, in: columns) { "repeats row \($1.number)" } } }
    }
    guard let key else { return findings }
    let whole = Set(rows.map(\.row))
    let keys = Self.repeats(among: hashes.keys.contents).filter { !whole.contains($0.row) }
    guard keys.count <= Self.mostRepeatedKeys(among: count) else { return findings }
    for pair in keys {
      findings.add(.duplicate) {
        finding(pair, in: [key]) {
          "\(table.schema[key].name.abridged) '\($0[key.index].trimmed.abridged)' is also in row \($1.number)"
        }
      }
    }
    return findings
  }

  /// Nil where only the hashes are equal, or a row has nothing but a label.
  private func finding(_ pair: (row: Int, first: Int), in compared: [ColumnID], detail: (Row, _ first: Row) -> String)
    -> Finding?
  {
    guard let row = table.row(at: pair.row), let first = table.row(at: pair.first),
      compared.allSatisfy({ row.value($0.index).trimmed == first.value($0.index).trimmed }),
      compared.count(where: { !row[$0.index].trimmed.isEmpty }) >= min(2, compared.count)
    else { return nil }
    return Finding(.duplicate, number: row.number, column: compared[0], detail(row, first))
  }

  /// The index of each hash but zero that has come before, with that of its first time.
  /// A bit for each of many buckets rules out most hashes, so that only the others need a hash table.
  private static func repeats(among hashes: UnsafeBufferPointer<UInt64>) -> [(row: Int, first: Int)] {
    let bucketsPerHash = 16
    let wordCount = UInt64(hashes.count * bucketsPerHash / UInt64.bitWidth + 1)
    let buckets = Buffer<(once: UInt64, twice: UInt64)>(repeating: (0, 0), count: Int(wordCount))
    func place(of hash: UInt64) -> (word: Int, bit: UInt64) {
      (Int(truncatingIfNeeded: hash.multipliedFullWidth(by: wordCount).high), 1 &<< hash)
    }
    for hash in hashes {
      let (word, bit) = place(of: hash)
      buckets[word].twice |= buckets[word].once & bit
      buckets[word].once |= bit
    }
    let index = WordIndex()
    var firstRows: [Int] = []
    var repeats: [(row: Int, first: Int)] = []
    for (row, hash) in hashes.enumerated() where hash != 0 {
      let (word, bit) = place(of: hash)
      guard buckets[word].twice & bit != 0 else { continue }
      let number = Int(index.number(of: hash))
      if number == firstRows.count { firstRows.append(row) } else { repeats.append((row, firstRows[number])) }
    }
    return repeats
  }
}
