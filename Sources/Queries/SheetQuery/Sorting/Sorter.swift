import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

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
  let work: WorkHandle

  private struct NeedsExactKeys: Error {}

  /// The column to group by comes first, in the direction that the sort gives it.
  static func keys(for query: Query, in table: any Table) throws -> [Key] {
    let find = { try table.schema.column(named: $0) }
    let keys = try query.sort.map { Key(column: try find($0.column), isDescending: $0.isDescending) }
    guard let group = try query.group.map(find) else { return keys }
    let isDescending = keys.first { $0.column == group }?.isDescending ?? false
    return [Key(column: group, isDescending: isDescending, isGroup: true)] + keys.filter { $0.column != group }
  }

  func sort(by keys: [Key], types: ColumnTypes, misfits: inout Misfits) throws -> Result {
    var result: Result?
    if keys.count == 1, !keys[0].isGroup, types[keys[0].column].kind != .text {
      do {
        result = Result(order: try sortByWords(keys[0], type: types[keys[0].column], misfits: &misfits))
      } catch is NeedsExactKeys {}
    }
    let sorted = try result ?? sortByBytes(keys, types: types, misfits: &misfits)
    if let kept {
      let rows = Buffer<UInt32>(capacity: kept.count)
      kept.forEachMember { rows.append(UInt32($0)) }
      for position in 0..<kept.count { sorted.order[position] = rows[Int(sorted.order[position])] }
    }
    return sorted
  }

  /// Tells `budget` of `count` more rows, which make `total`.
  private func admit(_ count: Int, total: Int, _ budget: MemoryBudget) throws {
    guard total <= UInt32.max else { throw Failure("a sort takes at most \(Int(UInt32.max).grouped) rows") }
    try budget.take(count * 30)
  }

  private func sortByWords(_ key: Key, type: ColumnType, misfits: inout Misfits) throws -> Buffer<UInt32> {
    let (words, budget) = (Buffer<UInt64>(), MemoryBudget(for: "this sort"))
    let flip: UInt64 = key.isDescending ? .max : 0
    let parts = try Scan(table, columns: [key.column], only: kept, work).inOrder(Misfits.init) { misfits, block in
      let keys = Buffer<UInt64>(capacity: block.count)
      block.plainKeys(of: key.column, as: type, into: keys)
      var count = 0
      try block.forEachRow(in: kept) { row in
        let bits = keys[row] != 0 ? keys[row] : try bits(of: block.value(row, key.column.index), key, type, &misfits)
        keys[count] = bits.map { $0 ^ flip } ?? .max
        count &+= 1
      }
      keys.count = count
      return keys
    } take: { _, keys in
      guard let keys else { return }
      try admit(keys.count, total: words.count + keys.count, budget)
      words.append(keys.contents)
    }
    for part in parts { misfits.add(part) }
    return try RadixSort.order(of: words, work)
  }

  /// Nil for a value that is empty or unreadable.
  private func bits(of value: Bytes, _ key: Key, _ type: ColumnType, _ misfits: inout Misfits) throws -> UInt64? {
    guard let found = type.key(value.trimmed) else {
      misfits.note(value.trimmed, in: key.column)
      return nil
    }
    guard found.isExact else { throw NeedsExactKeys() }
    return found.bits
  }

  private func sortByBytes(_ keys: [Key], types: ColumnTypes, misfits: inout Misfits) throws
    -> Result
  {
    let budget = MemoryBudget(for: "this sort")
    let store = ByteKeys(budget: budget)
    let typed = keys.map { (key: $0, type: types[$0.column]) }
    let parts = try Scan(table, columns: keys.map(\.column), only: kept, work).inOrder {
      (misfits: Misfits(), writer: KeyWriter(), batch: ByteKeys.Batch(), spaces: keys.map { _ in Buffer<Bytes>() })
    } make: {
      state, block in
      let (writer, bytes) = (state.writer, state.batch.bytes)
      let values = zip(keys, state.spaces).map { block.cells(in: $0.column.index, usesValues: true, space: $1) }
      block.forEachRow(in: kept) { row in
        state.batch.add {
          var groupLength = 0
          for (rank, (key, type)) in typed.enumerated() {
            let (start, value) = (bytes.count, values[rank][row].trimmed)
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
      return state.batch.take()
    } take: { _, packed in
      guard let packed else { return }
      try admit(packed.count, total: store.count + packed.count, budget)
      try store.append(packed)
    }
    let count = store.count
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
