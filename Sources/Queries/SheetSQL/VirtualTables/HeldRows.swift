import SheetBase
import SheetPlatform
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

  fileprivate static var endOfChain: Int { -1 }

  let columnCount: Int
  let order: InstantOrder
  private(set) var batches: [Batch] = []
  /// Those of each batch.
  let cells: Buffer<Batch.Cells> = Buffer()
  private let entries: Buffer<Entry> = Buffer()
  /// The first entry of each chain.
  private var chains: HashTable = HashTable()

  private(set) var isIndexed: Bool = false

  init(_ stream: BatchStream, columnCount: Int, order: InstantOrder, budget: MemoryBudget, idle: () throws -> Void)
    throws
  {
    self.columnCount = columnCount
    self.order = order
    while let batch = try stream.next(idle: idle) {
      try budget.take(batch.size)
      batches.append(batch)
      cells.append(batch.cells)
      try idle()
    }
  }

  /// `hash` is asked for each row in turn, and is nil for a key that equals nothing.
  func index(budget: MemoryBudget, by hash: (Batch.Cells, _ row: Int) throws -> KeyHash?) throws {
    let bytesPerEntry = MemoryLayout<Entry>.stride + MemoryLayout<Int>.stride
    for (number, batch) in batches.enumerated() {
      try budget.take(batch.rowCount * bytesPerEntry)
      for row in 0..<batch.rowCount {
        if let hash = try hash(batch.cells, row) {
          entries.append(Entry(hash: hash.bits, batch: Int32(number), row: Int32(row)))
        }
      }
    }
    linkEntries()
    isIndexed = true
  }

  subscript(entry: Int) -> Entry { entries[entry] }

  /// The others with that hash follow it in the table's order.
  @inline(__always) func firstEntry(with hash: UInt64) -> Int? { chain(of: hash).entry }

  @inline(__always) func entry(after previous: Int) -> Int? {
    entries[previous].next == Self.endOfChain ? nil : entries[previous].next
  }

  /// Whether its rows are so few that asking the cache ahead would gain nothing.
  var fitsCache: Bool { chains.fitsCache }

  /// Asks the cache for the first row with each hash. Each step is taken for all before the next needs it.
  func prefetch(_ hashes: UnsafeBufferPointer<UInt64>) {
    let finder = chains.finder
    func forEachEntry(_ body: (UnsafePointer<Entry>) -> Void) {
      for hash in hashes {
        if let entry = finder.find(hash, isSame: { _ in true }).entry { body(entries.base + entry) }
      }
    }
    for hash in hashes { finder.prefetch(hash) }
    forEachEntry { Memory.prefetch($0) }
    forEachEntry { cells[Int($0.pointee.batch)].prefetchValues(row: Int($0.pointee.row), columnCount: columnCount) }
    forEachEntry { cells[Int($0.pointee.batch)].prefetchTexts(row: Int($0.pointee.row), columnCount: columnCount) }
  }

  private func linkEntries() {
    chains = HashTable(expecting: entries.count)
    let lead = 8
    for index in (0..<entries.count).reversed() {
      if index >= lead { chains.finder.prefetch(entries[index - lead].hash) }
      let found = chain(of: entries[index].hash)
      entries[index].next = found.entry ?? Self.endOfChain
      chains.put(index, hash: entries[index].hash, at: found)
    }
  }

  private func chain(of hash: UInt64) -> HashTable.Found { chains.finder.find(hash) { entries[$0].hash == hash } }
}
