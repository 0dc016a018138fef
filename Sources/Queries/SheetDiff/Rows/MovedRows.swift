import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// What the old table has of the rows that moved, copied in one pass.
///
/// The other old rows are met in their own order, but seeking for each of these would read a block for each.
struct MovedRows: Sendable {
  /// Its block is only read once it is filled.
  private struct Part: @unchecked Sendable {
    let firstRank: Int
    let block: Block
    /// By row, of a typed table.
    let forms: [[CellForm]]
  }

  /// By index in the new table. Only those of moved rows are set.
  private let oldNumbers: Buffer<Int>
  /// By index in the old table, the rows whose cells are kept: those that have some which the new row lacks.
  private let copied: RowSet
  private let parts: [Part]

  /// `needsCells` is asked by index in the new table.
  init(of old: any Table, _ pairing: Pairing, needsCells: (Int) -> Bool, _ work: WorkHandle) throws {
    let isMoved = pairing.isMoved
    let movedNews = pairing.olds.indices.filter { isMoved[$0] }
    let copiedNews = movedNews.filter(needsCells)
    let moved = RowSet(movedNews.map { Int(pairing.olds[$0]) })
    let copied = RowSet(copiedNews.map { Int(pairing.olds[$0]) })
    let oldNumbers = Buffer<Int>(repeating: 0, count: moved.count > 0 ? pairing.olds.count : 0)
    let budget = MemoryBudget(for: "this comparison")
    let parts = Locked<[Part]>([])
    try Scan(old, columns: nil, only: moved, work).forEachBlock { block in
      block.forEachRow(in: moved) { oldNumbers[Int(pairing.news[block.firstRow + $0])] = block.number($0) }
      guard copied.overlaps(block.rows) else { return }
      let copy = Self.copy(copied, from: block)
      var forms: [[CellForm]] = []
      if block.hasVectors {
        block.forEachRow(in: copied) { row in forms.append((0..<block.width(row)).map { block.form(row, $0) }) }
      }
      let bytesPerField = MemoryLayout<UInt32>.stride + MemoryLayout<CellForm>.stride
      try budget.take(copy.bytes.capacity + copy.starts.capacity * bytesPerField)
      parts.with { $0.append(Part(firstRank: copied.rank(block.firstRow), block: copy, forms: forms)) }
    }
    self.oldNumbers = oldNumbers
    self.copied = copied
    self.parts = parts.current.sorted { $0.firstRank < $1.firstRank }
  }

  /// `index` is that of a moved row in the new table.
  func oldNumber(ofNewRow index: Int) -> Int { oldNumbers[index] }

  /// By index in the old table. Nil for a row that has not moved, or whose cells are all in the new row.
  func row(at index: Int) -> LocatedRow? {
    guard copied.contains(index) else { return nil }
    let rank = copied.rank(index)
    let part = parts[parts.indices.firstIndex { parts[$0].firstRank > rank } - 1]
    let row = rank - part.firstRank
    return LocatedRow(block: part.block, row: row, forms: part.forms[ifPresent: row] ?? [])
  }

  private static func copy(_ rows: RowSet, from block: Block) -> Block {
    // The copy is of what the file has, and no spelling in it is taken for the empty value.
    block.nullSpellings = nil
    let copy = Block()
    copy.hasStoredValues = block.hasStoredValues || block.hasVectors
    block.forEachRow(in: rows) { row in
      let original = LocatedRow(block: block, row: row)
      for column in 0..<original.width { original.appendCell(column, to: copy) }
      copy.endRow(number: original.number)
    }
    return copy
  }
}
