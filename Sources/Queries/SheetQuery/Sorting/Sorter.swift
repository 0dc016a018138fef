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

  /// Thrown for a value that 64 bits cannot tell from its neighbours.
  private struct NeedsExactKeys: Error {}

  /// About what the radix sort takes.
  private static var bytesPerRow: Int { 30 }

  /// The column to group by comes first, in the direction that the sort gives it.
  static func keys(for query: Query, in table: any Table) throws -> [Key] {
    let find = { try table.schema.column(named: $0) }
    let keys = try query.sort.map { Key(column: try find($0.column), isDescending: $0.isDescending) }
    guard let group = try query.group.map(find) else { return keys }
    let isDescending = keys.first { $0.column == group }?.isDescending ?? false
    return [Key(column: group, isDescending: isDescending, isGroup: true)] + keys.filter { $0.column != group }
  }

  func sort(by keys: [Key], types: ColumnTypes, misfits: inout Misfits) throws -> Result {
    let sorted = try sortRanks(by: keys, types: types, misfits: &misfits)
    if let kept {
      let rows = Buffer<UInt32>(capacity: kept.count)
      kept.forEachMember { rows.append(UInt32($0)) }
      for position in 0..<kept.count { sorted.order[position] = rows[Int(sorted.order[position])] }
    }
    return sorted
  }

  /// The order holds ranks among the kept rows, not yet row indexes.
  private func sortRanks(by keys: [Key], types: ColumnTypes, misfits: inout Misfits) throws -> Result {
    let type = types[keys[0].column]
    let mayFitWords = keys.count == 1 && !keys[0].isGroup && type.kind != .text
    guard mayFitWords else { return try sortByBytes(keys, types: types, misfits: &misfits) }
    do {
      return Result(order: try sortByWords(keys[0], type: type, misfits: &misfits))
    } catch is NeedsExactKeys {
      return try sortByBytes(keys, types: types, misfits: &misfits)
    }
  }

  /// Tells `budget` of `count` more rows, which make `total`.
  private func admit(_ count: Int, total: Int, _ budget: MemoryBudget) throws {
    guard total <= UInt32.max else { throw Failure("a sort takes at most \(Int(UInt32.max).grouped) rows") }
    try budget.take(count * Self.bytesPerRow)
  }

  private func sortByWords(_ key: Key, type: ColumnType, misfits: inout Misfits) throws -> Buffer<UInt32> {
    let words = Buffer<UInt64>()
    let budget = MemoryBudget(for: "this sort")
    let flip: UInt64 = key.isDescending ? .max : 0
    let parts = try Scan(table, columns: [key.column], only: kept, work).inOrder(Misfits.init) { misfits, block in
      let keys = Buffer<UInt64>(capacity: block.count)
      block.plainKeys(of: key.column, as: type, into: keys)
      var count = 0
      try block.forEachRow(in: kept) { row in
        let isPlain = keys[row] != 0
        let bits = isPlain ? keys[row] : try bits(of: block.value(row, key.column.index), key, type, &misfits)
        // What is empty or unreadable goes last in both directions.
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

  private func sortByBytes(_ keys: [Key], types: ColumnTypes, misfits: inout Misfits) throws -> Result {
    let budget = MemoryBudget(for: "this sort")
    let store = ByteKeys(budget: budget)
    let typed = keys.map { (key: $0, type: types[$0.column]) }
    let parts = try Scan(table, columns: keys.map(\.column), only: kept, work).inOrder {
      RowKeyMaker(keys: typed)
    } make: { maker, block in
      maker.makeKeys(for: block, kept: kept)
    } take: { _, packed in
      guard let packed else { return }
      try admit(packed.count, total: store.count + packed.count, budget)
      try store.append(packed)
    }
    for part in parts { misfits.add(part.misfits) }
    let order = try store.order(work)
    return keys[0].isGroup ? grouped(order, by: store) : Result(order: order)
  }

  private func grouped(_ order: Buffer<UInt32>, by store: ByteKeys) -> Result {
    let count = store.count
    var result = Result(order: order)
    var start = 0
    while start < count {
      let group = store.group(Int(order[start]))
      result.groupStarts.append(start)
      result.groupIdentities.append(KeyWriter.identity(in: group))
      // Galloping finds the end of a large group without looking at each of its rows.
      var reach = 1
      let isPast = { (position: Int) in !store.group(Int(order[position])).equals(group) }
      while start + reach < count, !isPast(start + reach) { reach *= 2 }
      let possibleEnds = (start + reach / 2 + 1)..<min(count, start + reach)
      start = possibleEnds.firstIndex(past: isPast)
    }
    result.groupStarts.append(count)
    return result
  }
}

/// Joins each row's values into one key of bytes, on one thread.
private struct RowKeyMaker {
  private(set) var misfits: Misfits = Misfits()
  private let keys: [(key: Sorter.Key, type: ColumnType)]
  private let writer: KeyWriter = KeyWriter()
  private let batch: ByteKeys.Batch = ByteKeys.Batch()
  /// For each key, room for the cells of its column.
  private let spaces: [Buffer<Bytes>]

  init(keys: [(key: Sorter.Key, type: ColumnType)]) {
    self.keys = keys
    spaces = keys.map { _ in Buffer<Bytes>() }
  }

  mutating func makeKeys(for block: Block, kept: RowSet?) -> ByteKeys.Packed {
    let keys = keys
    let writer = writer
    let bytes = batch.bytes
    let values = zip(keys, spaces).map { block.cells(in: $0.key.column.index, usesValues: true, space: $1) }
    block.forEachRow(in: kept) { row in
      batch.add {
        var groupLength = 0
        for (rank, (key, type)) in keys.enumerated() {
          let value = values[rank][row].trimmed
          let isReadable: Bool
          if key.isGroup {
            let start = bytes.count
            let spelling = block.cell(row, key.column.index).trimmed
            isReadable = writer.appendDistinct(
              spelling, value: value, type: type, isDescending: key.isDescending, to: bytes)
            groupLength = bytes.count - start
          } else {
            isReadable = writer.append(value, type: type, isDescending: key.isDescending, to: bytes)
          }
          if !isReadable { misfits.note(value, in: key.column) }
        }
        return groupLength
      }
    }
    return batch.take()
  }
}
