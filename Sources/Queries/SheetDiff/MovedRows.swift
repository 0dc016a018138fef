import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// What the old table has of the rows that moved, copied in one pass.
///
/// The other old rows are met in their own order, but seeking for each of these would read a block for each.
/// Cells are kept only where the new row does not have them all; of the other rows, only the number is.
struct MovedRows: Sendable {
  /// Its block is only read once it is filled.
  private struct Part: @unchecked Sendable {
    let firstRank: Int
    let block: Block
  }

  /// For a row's number, and where its cells start.
  private static let bytesPerRow: Int = 12

  /// By their index in the old table.
  private let members: RowSet
  private let parts: [Part]

  init(_ comparison: Comparison, _ work: WorkHandle) throws {
    let pairing = comparison.pairing
    let members = RowSet(pairing.olds.indices.lazy.filter { pairing.isMoved[$0] }.map { Int(pairing.olds[$0]) })
    let hasDroppedColumns = !comparison.columns.dropped.isEmpty
    let budget = MemoryBudget(for: "this comparison")
    let parts = Locked<[Part]>([])
    try Scan(comparison.old, columns: nil, only: members, work).forEachBlock { block in
      // The copy is of what the file has, and no spelling in it is taken for the empty value.
      block.nullSpellings = nil
      let copy = Block()
      copy.hasStoredValues = block.hasStoredValues
      block.forEachRow(in: members) { row in
        let original = LocatedRow(block: block, row: row)
        let isUpdated = comparison.kinds(ofNewRow: Int(pairing.news[block.firstRow + row])).contains(.updated)
        if isUpdated || hasDroppedColumns {
          for column in 0..<original.width { original.appendCell(column, to: copy) }
        }
        copy.endRow(number: original.number)
      }
      let cellBytes = copy.bytes.capacity + copy.starts.capacity * MemoryLayout<UInt32>.stride
      try budget.take(cellBytes + copy.count * Self.bytesPerRow)
      guard copy.count > 0 else { return }
      parts.with { $0.append(Part(firstRank: members.rank(block.firstRow), block: copy)) }
    }
    self.members = members
    self.parts = parts.current.sorted { $0.firstRank < $1.firstRank }
  }

  /// Nil for a row of the old table that has not moved.
  func row(at index: Int) -> LocatedRow? {
    guard members.contains(index) else { return nil }
    let rank = members.rank(index)
    let part = parts[parts.indices.firstIndex { parts[$0].firstRank > rank } - 1]
    return LocatedRow(block: part.block, row: rank - part.firstRank)
  }
}
