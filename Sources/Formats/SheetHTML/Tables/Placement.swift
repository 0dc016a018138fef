import SheetBase
import SheetTable
import SheetWork

/// Gives the cells of a table their columns, and makes merges of their spans.
struct Placement {
  struct Cell {
    let columnSpan: Int32
    let rowSpan: Int32
    let isHidden: Bool
    /// Nil for a hidden cell that takes no room.
    fileprivate(set) var column: Int32?
  }

  private(set) var cells: [Cell] = []
  /// The indexes of each row's cells.
  private(set) var rows: [(cells: Range<Int>, isHidden: Bool)] = []
  private(set) var merges: [CellRange] = []
  private(set) var hiddenColumns: [ColumnID] = []

  mutating func addCell(columnSpan: Int, rowSpan: Int, isHidden: Bool) {
    cells.append(Cell(columnSpan: Int32(columnSpan), rowSpan: Int32(rowSpan), isHidden: isHidden))
  }

  mutating func endRow(isHidden: Bool) { rows.append(((rows.last?.cells.upperBound ?? 0)..<cells.count, isHidden)) }

  /// Hidden cells that make up whole columns stay, as hidden columns. Otherwise they take no room, as in a browser.
  mutating func settle(_ work: WorkHandle) throws {
    try place(keepingHidden: true, work)
    guard cells.contains(where: \.isHidden) else { return }
    var hidden: Set<Int32> = []
    var shown: Set<Int32> = []
    for row in rows where !row.isHidden {
      for cell in cells[row.cells] {
        guard let column = cell.column else { continue }
        if cell.isHidden {
          hidden.insert(column)
        } else if cell.columnSpan == 1 {
          shown.insert(column)
        }
      }
    }
    guard hidden.isDisjoint(with: shown) else { return try place(keepingHidden: false, work) }
    hiddenColumns = hidden.map { ColumnID(Int($0)) }
  }

  private mutating func place(keepingHidden: Bool, _ work: WorkHandle) throws {
    var cover = Cover()
    merges = []
    for (row, number) in zip(rows, 1...) {
      try work.check()
      var column = 0
      for index in row.cells {
        let cell = cells[index]
        cells[index].column = nil
        guard keepingHidden || !cell.isHidden else { continue }
        while cover.covers(column, inRow: number) { column += 1 }
        let end = column + Int(cell.columnSpan)
        guard end <= Limit.columns else { throw Limit.tooManyColumns(row: number) }
        cells[index].column = Int32(column)
        // Merges cannot overlap, so one that runs into a cell from above stops short of it.
        let free = (column..<end).prefix { !cover.covers($0, inRow: number) }
        let range = CellRange(numbers: number...number + Int(cell.rowSpan) - 1, columns: column...free.upperBound - 1)
        if !range.isSingleCell { merges.append(range) }
        try cover.add(range)
        column = end
      }
    }
  }
}

/// The places that cells from earlier rows reach down into.
private struct Cover {
  /// By column: the number of the last row that is covered.
  private var lastNumbers: [Int] = []
  private var count: Int = 0

  func covers(_ column: Int, inRow number: Int) -> Bool { column < lastNumbers.count && lastNumbers[column] >= number }

  mutating func add(_ range: CellRange) throws {
    count += range.numbers.count * range.columns.count - 1
    guard count <= HTMLLimit.coveredPlaces else { throw HTMLLimit.tooManyCovered }
    guard range.numbers.count > 1 else { return }
    lastNumbers += repeatElement(0, count: max(0, range.columns.upperBound + 1 - lastNumbers.count))
    for column in range.columns { lastNumbers[column] = range.numbers.upperBound }
  }
}
