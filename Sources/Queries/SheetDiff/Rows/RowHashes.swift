import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// A hash of each row, and of each row's key.
struct RowHashes {
  typealias ReadColumn = (id: ColumnID, reading: CellReading)

  let rows: HashColumn
  let keys: HashColumn
  let emptyKeyCount: Int

  /// `visit` sees each block too, on any thread.
  init(
    _ table: any Table, rows count: Int, columns: [ReadColumn], key: [ReadColumn], spills: Bool, _ work: WorkHandle,
    visit: @Sendable (Block) -> Void
  ) throws {
    let rows = HashColumn(count: count, spills: spills)
    let keys = key.isEmpty ? rows : HashColumn(count: count, spills: spills)
    self.rows = rows
    self.keys = keys
    var scan = Scan(table, columns: nil, work)
    scan.rows = 0..<count
    let rowHasher = Hasher(columns)
    let keyHasher = Hasher(key)
    let states = try scan.reduce {
      (hashes: Buffer<UInt64>(), emptyCount: 0)
    } visit: { state, block in
      block.nullSpellings = nil
      rowHasher.hash(block, into: state.hashes)
      try rows.set(state.hashes, from: block.firstRow)
      if !key.isEmpty {
        keyHasher.hash(block, into: state.hashes)
        try keys.set(state.hashes, from: block.firstRow)
      }
      // Empty cells add nothing to a hash.
      state.emptyCount += state.hashes.contents.count { $0 == 0 }
      visit(block)
    }
    emptyKeyCount = states.map(\.emptyCount).reduce(0, +)
  }

  /// A row's hash is a sum over its filled cells, so those that a short row lacks need not be visited.
  private struct Hasher {
    /// Arbitrary, with about half of its bits set.
    private static var seedStep: UInt64 { 0xD6E8_FEB8_6659_FD93 }

    private let columns: [ReadColumn]
    private let ragged: RaggedColumns

    init(_ columns: [ReadColumn]) {
      self.columns = columns
      ragged = RaggedColumns(columns.map(\.id))
    }

    func hash(_ block: Block, into hashes: Buffer<UInt64>) {
      let target = hashes.resize(to: block.count)
      target.update(repeating: 0, count: block.count)
      let space = Buffer<UInt8>()
      func add(offset: Int, row: Int) {
        let cell = LocatedRow(block: block, row: row).cell(columns[offset].id.index)
        target[row] &+= Self.term(columns[offset].reading.meaning(of: cell, space: space), seed: Self.seed(offset))
      }
      for offset in ragged.commonOffsets(in: block, visitRare: add) {
        guard columns[offset].reading.isBySpelling else {
          for row in 0..<block.count { add(offset: offset, row: row) }
          continue
        }
        let seed = Self.seed(offset)
        block.forEachCell(in: columns[offset].id.index) { row, cell in target[row] &+= Self.term(cell, seed: seed) }
      }
    }

    /// Each column has its own, so that cells which trade columns change the sum.
    private static func seed(_ offset: Int) -> UInt64 { UInt64(offset + 1) &* seedStep }

    /// The cell's hash is stirred once more, since those of similar cells could differ by amounts that cancel.
    @inline(__always) private static func term(_ cell: Bytes, seed: UInt64) -> UInt64 {
      guard !cell.isEmpty else { return 0 }
      let product = cell.hash(seed: seed).multipliedFullWidth(by: .goldenRatio)
      return product.high ^ product.low
    }
  }
}
