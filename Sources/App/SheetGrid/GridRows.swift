import SheetBase
import SheetLayout
import SheetQuery
import SheetTable

/// The rows at a grid's places, and the places of the source's rows.
extension ViewGrid {
  /// Nil for a section's own lines, and for a row that can no longer be read.
  package func row(at place: Int) -> Row? { position(at: place).map(row(atPosition:)) ?? rowOutsideBody(at: place) }

  /// The same, but it may lack every cell except that of `column`, which is all that a frame can afford.
  package func row(at place: Int, with column: ColumnID?) -> Row? {
    guard let position = position(at: place) else { return rowOutsideBody(at: place) }
    return recentRows.part(at: position, with: column)
  }

  package func number(at place: Int) -> Int? { row(at: place, with: nil)?.number }

  package func row(atPosition position: Int) -> Row? { recentRows.whole(at: position) }

  private func rowOutsideBody(at place: Int) -> Row? {
    switch line(place) {
    case .head(let index): head[ifPresent: index]
    case .footer(let index): footer[ifPresent: index]
    case .note(let index): design == nil ? nil : notes[ifPresent: index]
    case .body: nil
    }
  }

  /// The source's row with this number, whether or not it is in view.
  package func row(numbered number: Int) -> Row? {
    if let outer = (head + footer + notes).first(where: { $0.number == number }) { return outer }
    let row = table.row(at: table.index(ofNumber: number))
    return row?.number == number ? row : nil
  }

  /// The position of the row with this number; where it is not in view, of the next one that is.
  package func position(ofNumber number: Int) -> Int {
    min(positionCount, relation.position(ofRow: table.index(ofNumber: number)))
  }

  /// The same as a place, which is `rowCount` past the end.
  package func place(ofNumber number: Int) -> Int {
    if let index = head.firstIndex(where: { $0.number >= number }) { return index }
    let position = position(ofNumber: number)
    guard position == positionCount else { return place(ofPosition: position) }
    return body.upperBound + ((footer + notes).firstIndex { $0.number >= number } ?? footer.count + notes.count)
  }

  /// A region's corners in the source. Lines that are no rows stand for the rows that they head.
  package func address(of region: Region) -> CellRange? {
    let covered = positions(in: region.rows)
    func number(atPosition position: Int) -> Int? { recentRows.part(at: position, with: nil)?.number }
    guard let first = self.number(at: region.first.row) ?? covered.first.flatMap(number(atPosition:)),
      let last = self.number(at: region.last.row) ?? covered.last.flatMap(number(atPosition:)),
      let left = columns[ifPresent: region.first.column],
      let right = columns[ifPresent: region.last.column]
    else { return nil }
    // All of a header that is no record of the file is row 0.
    return CellRange(Address(number: max(0, first), column: left), Address(number: max(0, last), column: right))
  }
}
