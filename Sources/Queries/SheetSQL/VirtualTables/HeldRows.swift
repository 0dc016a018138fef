import SheetBase
import SheetWork

/// The used columns of a table that a query goes through again and again, in memory, and indexed by its keys.
///
/// SQLite makes no index of its own on a virtual table, so without this a join would be quadratic.
final class HeldRows {
  /// A row, as a link in the chain of those that have its hash.
  struct Entry: BitwiseCopyable {
    let hash: UInt64
    let batch: Int32
    let row: Int32
    fileprivate var next: Int = HeldRows.endOfChain
  }

  fileprivate static let endOfChain: Int = -1

  private(set) var batches: [Batch] = []
  private let entries: Buffer<Entry> = Buffer()
  /// The first entry of each chain.
  private var chains: HashTable = HashTable()

  /// `keys` are places among the used columns. Without any there is no index.
  init(_ stream: BatchStream, keys: [Int], order: InstantOrder, budget: MemoryBudget, idle: () throws -> Void) throws {
    let bytesPerEntry = MemoryLayout<Entry>.stride + MemoryLayout<Int>.stride
    while let batch = try stream.next(idle: idle) {
      try budget.take(batch.size + (keys.isEmpty ? 0 : batch.rowCount * bytesPerEntry))
      if !keys.isEmpty { addEntries(for: batch, keys: keys, order: order) }
      batches.append(batch)
      try idle()
    }
    linkEntries()
  }

  subscript(entry: Int) -> Entry { entries[entry] }

  /// The next entry that has `hash`, in the table's order.
  func entry(with hash: UInt64, after previous: Int?) -> Int? {
    guard let previous else { return chain(of: hash).entry }
    return entries[previous].next == Self.endOfChain ? nil : entries[previous].next
  }

  private func addEntries(for batch: Batch, keys: [Int], order: InstantOrder) {
    for row in 0..<batch.rowCount {
      var hash = KeyHash(order: order)
      var hasNull = false
      for place in keys {
        let value = batch.value(row: row, place: place)
        if case .null = value { hasNull = true }
        hash.add(value, of: batch)
      }
      // NULL equals nothing.
      if !hasNull { entries.append(Entry(hash: hash.bits, batch: Int32(batches.count), row: Int32(row))) }
    }
  }

  private func linkEntries() {
    chains = HashTable(expecting: entries.count)
    for index in (0..<entries.count).reversed() {
      let found = chain(of: entries[index].hash)
      entries[index].next = found.entry ?? Self.endOfChain
      chains.put(index, hash: entries[index].hash, at: found)
    }
  }

  private func chain(of hash: UInt64) -> HashTable.Found { chains.finder.find(hash) { entries[$0].hash == hash } }
}
