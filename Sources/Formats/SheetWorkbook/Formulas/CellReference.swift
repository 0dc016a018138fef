import SheetBase
import SheetTable

/// `A1`, or one end of `A:C` or `1:3`.
package struct CellReference: Sendable {
  static let gridColumns: Int = 16384
  static let gridRows: Int = 1 << 20

  package var column: (index: Int, isFixed: Bool)?
  package var row: (number: Int, isFixed: Bool)?

  init?(_ word: ArraySlice<UInt8>) {
    var rest = word
    func take(_ belongs: (UInt8) -> Bool) -> (text: String, isFixed: Bool)? {
      let isFixed = rest.first == UInt8(ascii: "$")
      let run = rest.dropFirst(isFixed ? 1 : 0).prefix(while: belongs)
      guard !run.isEmpty else { return nil }
      rest = rest[run.endIndex...]
      return (String(decoding: run, as: UTF8.self), isFixed)
    }
    if let (letters, isFixed) = take(\.isCapital) {
      guard let index = ColumnID(letters: letters)?.index, index < Self.gridColumns else { return nil }
      column = (index, isFixed)
    }
    if let (digits, isFixed) = take(\.isDigit) {
      guard let number = Int(digits), (1...Self.gridRows).contains(number) else { return nil }
      row = (number, isFixed)
    }
    guard rest.isEmpty, !word.isEmpty else { return nil }
  }

  var isCell: Bool { column != nil && row != nil }

  /// The parts without `$` move along, off the grid too.
  func shifted(rows: Int, columns: Int) -> CellReference {
    var moved = self
    if let column, !column.isFixed { moved.column?.index += columns }
    if let row, !row.isFixed { moved.row?.number += rows }
    return moved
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
  /// As a workbook states it: with or without `$`, and whole columns or rows as in `A:C`.
  package init?(reference: some StringProtocol) {
    if let plain = CellRange(String(reference.filter { $0 != "$" })) {
      self = plain
      return
    }
    let ends = Array(reference.utf8).split(separator: UInt8(ascii: ":")).compactMap(CellReference.init)
    guard ends.count == 2 else { return nil }
    let lastColumn = ends[1].column?.index ?? CellReference.gridColumns - 1
    self.init(
      Address(number: ends[0].row?.number ?? 1, column: ColumnID(ends[0].column?.index ?? 0)),
      Address(number: ends[1].row?.number ?? CellReference.gridRows, column: ColumnID(lastColumn)))
  }
}
