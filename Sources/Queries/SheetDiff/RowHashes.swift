import SheetBase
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
    try scan.forEachBlock { block in
      Self.hash(columns, of: block, usesValues: usesValues, into: rows)
      if !key.isEmpty { Self.hash(key, of: block, usesValues: usesValues, into: keys) }
    }
  }

  private static func hash(_ columns: [ColumnID], of block: Block, usesValues: Bool, into hashes: Buffer<UInt64>) {
    let target = hashes.base + block.firstRow
    target.update(repeating: 0, count: block.count)
    // Down each column, so that no hash waits for the one before it.
    for column in columns {
      block.forEachCell(in: column.index) { row, cell in target[row] = cell.hash(seed: target[row]) }
      guard usesValues else { continue }
      block.forEachCell(in: column.index, usesValues: true) { row, cell in target[row] = cell.hash(seed: target[row]) }
    }
  }
}
