import SheetBase
import SheetWork

/// A table's rows in the order of a GROUP BY, with each group's keys held once.
///
/// SQLite can group only by sorting every row, which takes several times as long as hashing them.
final class GroupedRows {
  struct Key {
    /// Among the used columns.
    let place: Int
    let isDescending: Bool
    /// Set for a column of dates.
    let dates: InstantOrder?
  }

  private static let rowsPerBatch: Int = 1024

  private let keys: [Key]
  /// The places of the columns that are no keys.
  private let others: [Int]
  /// Group after group, and row after row. Their texts are in `texts`.
  private let keyValues: Buffer<SQLValue> = Buffer()
  private let otherValues: Buffer<SQLValue> = Buffer()
  private let texts: Batch = Batch(firstRow: 0, rowCount: 0, columnCount: 0)
  private let groupOfRow: Buffer<Int32> = Buffer()
  private let sizes: Buffer<Int> = Buffer()
  private var order: Buffer<Int32> = Buffer()

  /// There is at least one key.
  init(_ stream: BatchStream, keys: [Key], columnCount: Int, budget: MemoryBudget, idle: () throws -> Void) throws {
    self.keys = keys
    others = (0..<columnCount).filter { place in !keys.contains { $0.place == place } }
    let groups = HashTable()
    while let batch = try stream.next(idle: idle) {
      try budget.take(batch.size)
      for row in 0..<batch.rowCount { add(row, of: batch, among: groups) }
      try idle()
    }
    putInOrder()
  }

  /// Nil after the last.
  func batch(at number: Int) -> Batch? {
    let start = number * Self.rowsPerBatch
    guard start < order.count else { return nil }
    let rows = order.contents[start..<min(order.count, start + Self.rowsPerBatch)]
    let batch = Batch(rearranging: rows.map { Int($0) }, columnCount: keys.count + others.count, textsOf: texts)
    for place in 0..<keys.count + others.count {
      if let key = keys.firstIndex(where: { $0.place == place }) {
        for row in rows { batch.values.append(keyValues[Int(groupOfRow[Int(row)]) * keys.count + key]) }
      } else if let other = others.firstIndex(of: place) {
        for row in rows { batch.values.append(otherValues[Int(row) * others.count + other]) }
      }
    }
    return batch
  }

  private func add(_ row: Int, of batch: Batch, among groups: HashTable) {
    let group = group(of: row, in: batch, among: groups)
    groupOfRow.append(Int32(group))
    sizes[group] += 1
    for place in others { otherValues.append(texts.copy(batch.value(row: row, place: place), of: batch)) }
  }

  private func group(of row: Int, in batch: Batch, among groups: HashTable) -> Int {
    var hash: UInt64 = 0
    for key in keys { hash = batch.value(row: row, place: key.place).hash(in: batch, seed: hash, dates: key.dates) }
    let found = groups.finder.find(hash) { group in
      keys.indices.allSatisfy { key in
        let value = batch.value(row: row, place: keys[key].place)
        return value.compare(in: batch, with: keyValues[group * keys.count + key], in: texts, dates: keys[key].dates)
          == 0
      }
    }
    if let group = found.entry { return group }
    groups.insert(sizes.count, hash: hash, at: found.slot)
    sizes.append(0)
    for key in keys { keyValues.append(texts.copy(batch.value(row: row, place: key.place), of: batch)) }
    return sizes.count - 1
  }

  /// Within a group, rows keep the table's order.
  private func putInOrder() {
    var nextPlaces = [Int](repeating: 0, count: sizes.count)
    var start = 0
    for group in (0..<sizes.count).sorted(by: precedes) {
      nextPlaces[group] = start
      start += sizes[group]
    }
    order = Buffer(repeating: 0, count: groupOfRow.count)
    for row in 0..<groupOfRow.count {
      let group = Int(groupOfRow[row])
      order[nextPlaces[group]] = Int32(row)
      nextPlaces[group] += 1
    }
  }

  private func precedes(_ left: Int, _ right: Int) -> Bool {
    for (index, key) in keys.enumerated() {
      let value = keyValues[left * keys.count + index]
      let sign = value.compare(in: texts, with: keyValues[right * keys.count + index], in: texts, dates: key.dates)
      if sign != 0 { return key.isDescending ? sign > 0 : sign < 0 }
    }
    return false
  }
}
