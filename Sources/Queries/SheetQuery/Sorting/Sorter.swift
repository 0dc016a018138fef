import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// Orders a table's rows. One column of numbers or dates sorts as 64-bit keys; anything else as keys of bytes.
struct Sorter: Sendable {
  struct Key: Equatable, Sendable {
    var column: ColumnID
    var isDescending: Bool
    /// Set for a key of sections. It tells apart two expressions that were each computed as the same column.
    var groupName: String?

    var isGroup: Bool { groupName != nil }
  }

  struct Result {
    /// It holds ranks among the rows that were sorted, not row indexes.
    let order: Buffer<UInt32>
    /// Nil where they did not fit in memory.
    var keys: RowKeys?
    /// Where each section starts, if there are no `keys` to tell.
    var sections: [(start: Int, identity: UInt64)] = []
  }

  typealias KeyedOrder = (order: Buffer<UInt32>, keys: RowKeys)

  let table: any Table
  let kept: RowSet?
  /// Not empty.
  let keys: [Key]
  let types: ColumnTypes
  let work: WorkHandle
  /// The rows before it are left out.
  var firstRow: Int = 0
  var mayUseWords: Bool = true

  /// Thrown for a value that 64 bits cannot tell from its neighbours.
  private struct NeedsExactKeys: Error {}

  /// About what the radix sort takes.
  private static var bytesPerRow: Int { 30 }

  static func checkLimit(rows: Int) throws {
    guard rows <= UInt32.max else { throw Failure("a sort takes at most \(Int(UInt32.max).grouped) rows") }
  }

  func sort(misfits: inout Misfits) throws -> Result {
    do {
      let (order, keys) = try sortInMemory(misfits: &misfits, within: .trial())
      return Result(order: order, keys: keys)
    } catch is MemoryBudget.Shortage {
      return try sortBySpilling(misfits: &misfits)
    }
  }

  func sortInMemory(misfits: inout Misfits, within budget: MemoryBudget) throws -> KeyedOrder {
    let type = types[keys[0].column]
    let mayFitWords = mayUseWords && keys.count == 1 && !keys[0].isGroup && type.kind != .text
    guard mayFitWords else { return try sortByBytes(misfits: &misfits, budget) }
    do {
      return try sortByWords(keys[0], type: type, misfits: &misfits, budget)
    } catch is NeedsExactKeys {
      try budget.take(-budget.bytes)
      return try sortByBytes(misfits: &misfits, budget)
    }
  }

  var scan: Scan {
    var scan = Scan(table, columns: keys.map(\.column), only: kept, work)
    scan.rows = scan.rows.clamped(to: firstRow..<Int.max)
    return scan
  }

  /// Tells `budget` of `count` more rows, which make `total`.
  private func admit(_ count: Int, total: Int, _ budget: MemoryBudget) throws {
    try Self.checkLimit(rows: total)
    try budget.take(count * Self.bytesPerRow)
  }

  private func sortByWords(_ key: Key, type: ValueType, misfits: inout Misfits, _ budget: MemoryBudget) throws
    -> KeyedOrder
  {
    let words = Buffer<UInt64>()
    let flip: UInt64 = key.isDescending ? .max : 0
    let parts = try scan.inOrder {
      (misfits: Misfits(), values: ValueVector(key.column, type: type))
    } make: { state, block in
      let own = state.values.decode(block).keys
      guard !state.values.hasInexactKeys else { throw NeedsExactKeys() }
      state.values.noteMisfits(in: &state.misfits) { kept?.contains(block.firstRow + $0) ?? true }
      let keys = Buffer<UInt64>(capacity: block.count)
      let target = keys.base
      var count = 0
      block.forEachRow(in: kept) { row in
        // What is empty or unreadable goes last in both directions.
        target[count] = own[row] == 0 ? .max : own[row] ^ flip
        count &+= 1
      }
      keys.count = count
      return keys
    } take: { _, keys in
      guard let keys else { return }
      try admit(keys.count, total: words.count + keys.count, budget)
      words.append(keys.contents)
    }
    for part in parts { misfits.add(part.misfits) }
    return (try RadixSort.order(of: words, work), RowKeys(.words(words)))
  }

  private func sortByBytes(misfits: inout Misfits, _ budget: MemoryBudget) throws -> KeyedOrder {
    let store = ByteKeys(budget: budget)
    let typed = keys.map { (key: $0, type: types[$0.column]) }
    let parts = try scan.inOrder {
      RowKeyMaker(keys: typed)
    } make: { maker, block in
      maker.makeKeys(for: block, kept: kept)
    } take: { _, packed in
      guard let packed else { return }
      try admit(packed.count, total: store.count + packed.count, budget)
      try store.append(packed)
    }
    for part in parts { misfits.add(part.misfits) }
    return (try store.order(work), RowKeys(.bytes(store)))
  }
}
