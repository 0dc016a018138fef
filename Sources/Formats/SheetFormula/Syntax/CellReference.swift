import SheetBase
import SheetTable

/// `A1`, or one end of `A:C` or `1:3`.
package struct CellReference: Sendable {
  package static var gridColumns: Int { 16384 }
  package static var gridRows: Int { 1 << 20 }

  package var column: (index: Int, isFixed: Bool)?
  package var row: (number: Int, isFixed: Bool)?

  init?(_ word: Bytes) {
    var index = 0
    /// Of letters, or else of digits.
    @inline(__always) func take(letters: Bool) -> (value: Int, isFixed: Bool)? {
      let isFixed = index < word.count && word[index] == "$"
      var (end, value) = (index + (isFixed ? 1 : 0), 0)
      let start = end
      while end < word.count, letters ? word[end].isLetter : word[end].isDigit, value <= Self.gridRows {
        value =
          letters
          ? value * 26 + Int(word[end].lowercased - UInt8(ascii: "a")) + 1 : value * 10 + Int(word[end].digitValue)
        end += 1
      }
      guard end > start else { return nil }
      index = end
      return (value, isFixed)
    }
    if let (rank, isFixed) = take(letters: true) {
      guard rank <= Self.gridColumns else { return nil }
      column = (rank - 1, isFixed)
    }
    if let (number, isFixed) = take(letters: false) {
      guard (1...Self.gridRows).contains(number) else { return nil }
      row = (number, isFixed)
    }
    guard index == word.count, index > 0 else { return nil }
  }

  init?(_ token: FormulaText.Token) {
    guard let reference = token.withUnsafeBufferPointer({ CellReference($0) }) else { return nil }
    self = reference
  }

  var isCell: Bool { column != nil && row != nil }

  /// The parts without `$` move along, off the grid too.
  func shifted(rows: Int, columns: Int) -> CellReference {
    var moved = self
    if let column, !column.isFixed { moved.column?.index += columns }
    if let row, !row.isFixed { moved.row?.number += rows }
    return moved
  }

  /// Brought back into the grid from its other side.
  var wrapped: CellReference {
    var inside = self
    inside.column?.index &= Self.gridColumns - 1
    if let row { inside.row?.number = (row.number - 1) & (Self.gridRows - 1) + 1 }
    return inside
  }

  var text: String {
    guard column?.index ?? 0 >= 0, row?.number ?? 1 >= 1 else { return "#REF!" }
    var text = ""
    if let column { text += (column.isFixed ? "$" : "") + ColumnID(column.index).letters }
    if let row { text += (row.isFixed ? "$" : "") + String(row.number) }
    return text
  }
}

extension CellRange {
  /// What two ends that are stated for A1 mean in `cell`.
  /// A reference that leaves the grid comes in at its other side, which is how a name refers to the cell on the left.
  init(from first: CellReference, to last: CellReference, in cell: Cell) {
    func corner(_ reference: CellReference, edge: Int) -> Address {
      let moved = reference.shifted(rows: cell.number - 1, columns: cell.column)
      let row = (moved.row.map { $0.number - 1 } ?? edge) & (CellReference.gridRows - 1)
      return Address(number: row + 1, column: ColumnID((moved.column?.index ?? edge) & (CellReference.gridColumns - 1)))
    }
    self.init(corner(first, edge: 0), corner(last, edge: -1))
  }

  /// As a workbook states it: with or without `$`, and whole columns or rows as in `A:C`.
  package init?(reference: some StringProtocol) {
    if let plain = CellRange(String(reference.filter { $0 != "$" })) {
      self = plain
      return
    }
    let ends = Array(reference.utf8).split(separator: UInt8(ascii: ":")).compactMap { CellReference($0) }
    guard ends.count == 2 else { return nil }
    let lastColumn = ends[1].column?.index ?? CellReference.gridColumns - 1
    self.init(
      Address(number: ends[0].row?.number ?? 1, column: ColumnID(ends[0].column?.index ?? 0)),
      Address(number: ends[1].row?.number ?? CellReference.gridRows, column: ColumnID(lastColumn)))
  }
}
