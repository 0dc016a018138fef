import SheetTable

/// A cell of a workbook. Sheets and columns count from 0.
package struct Cell: Hashable, Sendable {
  package var sheet: Int
  package var number: Int
  package var column: Int

  package init(sheet: Int, number: Int, column: Int) {
    self.sheet = sheet
    self.number = number
    self.column = column
  }

  package init(sheet: Int, _ address: Address) {
    self.init(sheet: sheet, number: address.number, column: address.column.index)
  }

  package var address: Address { Address(number: number, column: ColumnID(column)) }

  func moved(rows: Int, columns: Int) -> Cell { Cell(sheet: sheet, number: number + rows, column: column + columns) }
}

/// A rectangle of one sheet.
package struct Area: Hashable, Sendable {
  package let sheet: Int
  package var range: CellRange

  package init(sheet: Int, _ range: CellRange) {
    self.sheet = sheet
    self.range = range
  }

  package init(_ cell: Cell) {
    self.init(sheet: cell.sheet, CellRange(numbers: cell.number...cell.number, columns: cell.column...cell.column))
  }

  /// Nil unless it has cells, and all of them are in the grid.
  init?(from corner: Cell, rows: Int, columns: Int) {
    let last = corner.moved(rows: rows - 1, columns: columns - 1)
    guard rows > 0, columns > 0, corner.number >= 1, corner.column >= 0, last.number <= CellReference.gridRows,
      last.column < CellReference.gridColumns
    else { return nil }
    self.init(sheet: corner.sheet, CellRange(corner.address, last.address))
  }

  package var first: Cell { Cell(sheet: sheet, number: range.numbers.lowerBound, column: range.columns.lowerBound) }
  var rows: Int { range.numbers.upperBound - range.numbers.lowerBound + 1 }
  var columns: Int { range.columns.upperBound - range.columns.lowerBound + 1 }
  var isCell: Bool { rows == 1 && columns == 1 }

  package func contains(_ cell: Cell) -> Bool {
    cell.sheet == sheet && range.numbers.contains(cell.number) && range.columns.contains(cell.column)
  }

  /// By offsets from its first cell. They are within it, and not none.
  func part(rows: Range<Int>, columns: Range<Int>) -> Area {
    let last = first.moved(rows: rows.upperBound - 1, columns: columns.upperBound - 1)
    return Area(
      sheet: sheet, CellRange(first.moved(rows: rows.lowerBound, columns: columns.lowerBound).address, last.address))
  }
}
