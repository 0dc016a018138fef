import SheetCore

/// Orders a table's rows. One column of numbers or dates sorts as 64-bit keys; anything else as keys of bytes.
struct Sorter: Sendable {
  struct Key: Sendable {
    var column: ColumnID
    var isDescending: Bool
    var isGroup: Bool = false
  }

  struct Result {
    var order: Buffer<UInt32>
    /// The position at which each group starts, and then the count.
    var groupStarts: [Int] = []
    var groupIdentities: [UInt64] = []
  }

  let table: any Table
  let kept: RowSet?
  let rowCount: Int
  let work: Work
  var memoryLimit: Int = Machine.memory / 2

  private struct NeedsExactKeys: Error {}

  /// The column to group by comes first, in the direction that the sort gives it.
  static func keys(for query: Query, in table: any Table) throws -> [Key] {
    let find = { try table.schema.column(named: $0, width: table.extent.columns) }
    let keys = try query.sort.map { Key(column: try find($0.column), isDescending: $0.isDescending) }
    guard let group = try query.group.map(find) else { return keys }
    let isDescending = keys.first { $0.column == group }?.isDescending ?? false
    return [Key(column: group, isDescending: isDescending, isGroup: true)] + keys.filter { $0.column != group }
  }

  private var count: Int { kept?.count ?? rowCount }

  private var scan: Scan {
    var scan = Scan(table, only: kept, work)
    scan.rows = scan.rows.clamped(to: 0..<rowCount)
    return scan
  }

  func sort(by keys: [Key], types: ColumnTypes, misfits: inout Misfits) throws -> Result {
    guard rowCount <= UInt32.max else { throw Failure("a sort takes at most \(Int(UInt32.max).grouped) rows") }
    let budget = MemoryBudget(for: "this sort", limit: memoryLimit)
    try budget.take(count * 30)
    var result: Result?
    if keys.count == 1, !keys[0].isGroup, types[keys[0].column].kind != .text {
      do {
        result = Result(order: try sortByWords(keys[0], type: types[keys[0].column], misfits: &misfits))
      } catch is NeedsExactKeys {}
    }
    let sorted = try result ?? sortByBytes(keys, types: types, budget: budget, misfits: &misfits)
    if let kept {
      let rows = Buffer<UInt32>(capacity: kept.count)
      kept.forEach { rows.append(UInt32($0)) }
      for position in 0..<count { sorted.order[position] = rows[Int(sorted.order[position])] }
    }
    return sorted
  }

  private func sortByWords(_ key: Key, type: ColumnType, misfits: inout Misfits) throws -> Buffer<UInt32> {
    let words = Buffer<UInt64>(capacity: count)
    words.count = count
    let flip: UInt64 = key.isDescending ? .max : 0
    let parts = try scan.reduce(Misfits.init) { misfits, block in
      var place = kept?.rank(block.firstRow) ?? block.firstRow
      try block.forEachRow(in: kept) { row in
        let text = block.value(row, key.column.index).trimmed
        if let value = type.key(text) {
          guard value.isExact else { throw NeedsExactKeys() }
          words[place] = value.bits ^ flip
        } else {
          words[place] = .max
          misfits.note(text, in: key.column)
        }
        place &+= 1
      }
    }
    for part in parts { misfits.add(part) }
    return try RadixSort.order(of: words, work)
  }

  private func sortByBytes(_ keys: [Key], types: ColumnTypes, budget: MemoryBudget, misfits: inout Misfits) throws
    -> Result
  {
    let store = try ByteKeys(count: count, budget: budget)
    let typed = keys.map { (key: $0, type: types[$0.column]) }
    let parts = try scan.reduce({ (misfits: Misfits(), writer: KeyWriter(), batch: ByteKeys.Batch()) }) {
      state, block in
      let (writer, bytes) = (state.writer, state.batch.bytes)
      block.forEachRow(in: kept) { row in
        state.batch.add {
          var groupLength = 0
          for (key, type) in typed {
            let (start, value) = (bytes.count, block.value(row, key.column.index).trimmed)
            let isReadable =
              key.isGroup
              ? writer.appendDistinct(
                block.cell(row, key.column.index).trimmed, value: value, type: type, isDescending: key.isDescending,
                to: bytes)
              : writer.append(value, type: type, isDescending: key.isDescending, to: bytes)
            if !isReadable { state.misfits.note(value, in: key.column) }
            if key.isGroup { groupLength = bytes.count - start }
          }
          return groupLength
        }
      }
      try store.store(state.batch, from: kept?.rank(block.firstRow) ?? block.firstRow)
    }
    for part in parts { misfits.add(part.misfits) }
    var result = Result(order: try store.order(work))
    guard keys[0].isGroup else { return result }
    var start = 0
    while start < count {
      let group = store.group(Int(result.order[start]))
      result.groupStarts.append(start)
      result.groupIdentities.append(KeyWriter.identity(in: group))
      // Galloping finds the end of a large group without looking at each of its rows.
      var reach = 1
      let isPast = { (position: Int) in !store.group(Int(result.order[position])).equals(group) }
      while start + reach < count, !isPast(start + reach) { reach *= 2 }
      start = (start + reach / 2 + 1..<min(count, start + reach)).firstIndex(past: isPast)
    }
    result.groupStarts.append(count)
    return result
  }
}
