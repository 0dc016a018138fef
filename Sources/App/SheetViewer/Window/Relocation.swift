import SheetBase
import SheetLayout

/// Finds a place of one view again in the next.
struct Relocation {
  let old: SheetView
  let new: SheetView
  let hasSameRows: Bool

  init(from old: SheetView, to new: SheetView, hasSameRows: Bool) {
    (self.old, self.new, self.hasSameRows) = (old, new, hasSameRows)
  }

  func keeps(_ row: Int) -> Bool { rowIndex(row).map { new.projection.kept?.contains($0) ?? true } ?? false }

  func place(_ place: Place) -> Place {
    let name = old.columns[ifPresent: place.column].map { old.schema[$0].name }
    let isSame = new.columns[ifPresent: place.column].map { new.schema[$0].name } == name
    let column = isSame ? nil : new.columns.firstIndex { new.schema[$0].name == name }
    return Place(row: row(place.row), column: column ?? place.column)
  }

  private func row(_ row: Int) -> Int {
    guard old.body.contains(row) else {
      return row < old.head.count ? row : new.body.upperBound + row - old.body.upperBound
    }
    if hasSameRows, old.position(at: row) == nil, let section = old.section(at: row),
      old.body == new.body || row == old.head.count + old.outline.header(of: section)
    {
      return old.body == new.body ? row : new.head.count + new.outline.header(of: section)
    }
    if hasSameRows {
      return new.place(ofPosition: old.positions(in: row..<row + 1).lowerBound.clamped(0, new.positionCount - 1))
    }
    guard let index = rowIndex(row), new.positionCount > 0 else { return row }
    let position = min(new.projection.position(ofRow: index), new.positionCount - 1)
    if old.isBand(row), let section = new.projection.sections?.section(at: position) {
      return new.head.count + new.outline.header(of: section)
    }
    return new.place(ofPosition: position)
  }

  /// The new table's index of the record at a place of the old view, or of the next one that is still there.
  private func rowIndex(_ row: Int) -> Int? {
    guard old.body.contains(row), old.positionCount > 0 else { return nil }
    let position = min(old.positions(in: row..<row + 1).lowerBound, old.positionCount - 1)
    let index = old.projection.rowIndex(at: position)
    guard old.table !== new.table else { return index }
    if let marks = new.document.marks, marks.old === old.table {
      return marks.pairing.news.dropFirst(index).first { $0 >= 0 }.map(Int.init) ?? new.extent.rows
    }
    return old.row(atPosition: position).map { new.table.index(ofNumber: $0.number) } ?? index
  }
}
