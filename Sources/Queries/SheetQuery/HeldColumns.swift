import SheetBase
import SheetPlatform
import SheetTable
import SheetWork

/// Some columns of a table, in memory: four bytes for each cell, and each different cell once.
package struct HeldColumns: Sendable {
  package let dictionary: CellDictionary
  /// Row by row.
  package let codes: Buffer<UInt32> = Buffer()

  /// `cell` gives what is to be held, and may use the buffer that it is given for that until its next call.
  package init(
    _ columns: [ColumnID], of table: any Table, budget: MemoryBudget, _ work: WorkHandle,
    cell: @Sendable (Block, _ row: Int, ColumnID, _ scratch: Buffer<UInt8>) -> BorrowedCell
  ) throws {
    let builder = CellDictionary.Builder()
    let budgeted = Locked(0)
    try Scan(table, columns: columns, work).inOrder {
      Buffer<UInt8>()
    } make: { scratch, block in
      let batch = CellDictionary.Batch()
      for row in 0..<block.count {
        for column in columns { batch.append(cell(block, row, column, scratch)) }
      }
      return batch
    } take: { [codes] _, batch in
      if let batch { builder.appendCodes(of: batch, to: codes) }
      let bytes = builder.byteCount + codes.capacity * MemoryLayout<UInt32>.stride
      try budgeted.with { try budget.grow(&$0, to: bytes) }
    }
    dictionary = CellDictionary(builder)
  }
}
