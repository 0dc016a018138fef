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
    let isDate: Bool
  }

  private static let rowsPerBatch: Int = 1024

  private let keys: [Key]
  private let dates: InstantOrder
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
  init(
    _ stream: BatchStream, keys: [Key], dates: InstantOrder, columnCount: Int, budget: MemoryBudget,
    idle: () throws -> Void
  ) throws {
    self.keys = keys
    self.dates = dates
    others = (0..<columnCount).filter { place in !keys.contains { $0.place == place } }
    let groups = HashTable()
    while let batch = try stream.next(idle: idle) {
      try budget.take(batch.size)
      withExtendedLifetime(batch) { add($0.cells, among: groups) }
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
    let (keyCount, otherCount) = (keys.count, others.count)
    let (keyValues, otherValues, groupOfRow) = (keyValues.base, otherValues.base, groupOfRow.base)
    var target = batch.values.resize(to: rows.count * (keyCount + otherCount))
    func put(_ value: SQLValue) {
      target.pointee = value
      target += 1
    }
    for place in 0..<keyCount + otherCount {
      if let key = keys.firstIndex(where: { $0.place == place }) {
        for row in rows { put(keyValues[Int(groupOfRow[Int(row)]) * keyCount + key]) }
      } else if let other = others.firstIndex(of: place) {
        for row in rows { put(otherValues[Int(row) * otherCount + other]) }
      }
    }
    return batch
  }

  private func add(_ cells: Batch.Cells, among groups: HashTable) {
    keys.withUnsafeBufferPointer { keys in
      for row in 0..<cells.rowCount {
        let group = group(of: row, in: cells, by: keys, among: groups)
        groupOfRow.append(Int32(group))
        sizes[group] += 1
      }
    }
    let target =
      otherValues.resize(to: groupOfRow.count * others.count) + (groupOfRow.count - cells.rowCount) * others.count
    for (other, place) in others.enumerated() {
      for row in 0..<cells.rowCount {
        target[row * others.count + other] = texts.copy(cells.value(row: row, place: place), of: cells)
      }
    }
  }

  @inline(__always) private func group(
    of row: Int, in cells: Batch.Cells, by keys: UnsafeBufferPointer<Key>, among groups: HashTable
  ) -> Int {
    var hash: UInt64 = 0
    for key in keys {
      let value = cells.value(row: row, place: key.place)
      if case .text(let start, let count) = value, !key.isDate {
        hash = hash.mixed(with: cells.text(start: start, count: count).hash())
      } else {
        hash = value.hash(in: cells, seed: hash, dates: key.isDate ? dates : nil)
      }
    }
    let (known, knownValues) = (texts.cells, keyValues.base)
    let found = groups.finder.find(hash) { group in
      keys.indices.allSatisfy { key in
        let (value, other) = (cells.value(row: row, place: keys[key].place), knownValues[group &* keys.count &+ key])
        if case .text(let start, let count) = value, case .text(let otherStart, let otherCount) = other,
          !keys[key].isDate
        {
          return cells.text(start: start, count: count).equalsInBuffer(known.text(start: otherStart, count: otherCount))
        }
        return value.compare(in: cells, with: other, in: known, dates: keys[key].isDate ? dates : nil) == 0
      }
    }
    if let group = found.entry { return group }
    groups.insert(sizes.count, hash: hash, at: found.slot)
    sizes.append(0)
    for key in keys { keyValues.append(texts.copy(cells.value(row: row, place: key.place), of: cells)) }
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
      let sign = value.compare(
        in: texts.cells, with: keyValues[right * keys.count + index], in: texts.cells, dates: key.isDate ? dates : nil)
      if sign != 0 { return key.isDescending ? sign > 0 : sign < 0 }
    }
    return false
  }
}
