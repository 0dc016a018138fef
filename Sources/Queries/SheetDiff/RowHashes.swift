import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// A hash of each row, and of each row's key.
struct RowHashes {
  let rows: Buffer<UInt64>
  let keys: Buffer<UInt64>

  init(_ table: any Table, rows count: Int, columns: [ColumnID], key: [ColumnID], usesValues: Bool, _ work: WorkHandle)
    throws
  {
    let rows = Buffer<UInt64>(capacity: count)
    let keys = key.isEmpty ? rows : Buffer<UInt64>(capacity: count)
    rows.count = count
    keys.count = count
    self.rows = rows
    self.keys = keys
    var scan = Scan(table, columns: nil, work)
    scan.rows = 0..<count
    let rowHasher = Hasher(columns, usesValues: usesValues)
    let keyHasher = Hasher(key, usesValues: usesValues)
    try scan.forEachBlock { block in
      // Each table guesses its own spellings of the empty value, which must not make equal cells differ.
      block.nullSpellings = nil
      rowHasher.hash(block, into: rows)
      if !key.isEmpty { keyHasher.hash(block, into: keys) }
    }
  }

  /// Empty cells add nothing to a hash.
  var emptyKeyCount: Int { keys.contents.count { $0 == 0 } }

  /// A row's hash is a sum over its filled cells, so those that a short row lacks need not be visited.
  private struct Hasher {
    /// Arbitrary, with about half of its bits set.
    private static var seedStep: UInt64 { 0xD6E8_FEB8_6659_FD93 }

    private let columns: [ColumnID]
    private let ragged: RaggedColumns
    private let usesValues: Bool

    init(_ columns: [ColumnID], usesValues: Bool) {
      self.columns = columns
      self.usesValues = usesValues
      ragged = RaggedColumns(columns)
    }

    func hash(_ block: Block, into hashes: Buffer<UInt64>) {
      let target = hashes.base + block.firstRow
      target.update(repeating: 0, count: block.count)
      let common = ragged.commonOffsets(in: block) { offset, row in
        let column = columns[offset].index
        target[row] &+= Self.term(block.cell(row, column), seed: Self.textSeed(offset))
        if usesValues { target[row] &+= Self.term(block.value(row, column), seed: ~Self.textSeed(offset)) }
      }
      for offset in common {
        let column = columns[offset].index
        let seed = Self.textSeed(offset)
        block.forEachCell(in: column) { row, cell in target[row] &+= Self.term(cell, seed: seed) }
        guard usesValues else { continue }
        block.forEachCell(in: column, usesValues: true) { row, cell in target[row] &+= Self.term(cell, seed: ~seed) }
      }
    }

    /// Each column has its own, so that cells which trade columns change the sum. Stored values take its complement.
    private static func textSeed(_ offset: Int) -> UInt64 { UInt64(offset + 1) &* seedStep }

    /// The cell's hash is stirred once more, since those of similar cells could differ by amounts that cancel.
    @inline(__always) private static func term(_ cell: Bytes, seed: UInt64) -> UInt64 {
      guard !cell.isEmpty else { return 0 }
      let product = cell.hash(seed: seed).multipliedFullWidth(by: .goldenRatio)
      return product.high ^ product.low
    }
  }
}
