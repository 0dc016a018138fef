import SheetBase
import SheetDiff
import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable

/// Finds a place of one grid again in the next.
struct Relocation {
  let old: ViewGrid
  let new: ViewGrid
  let hasSameRows: Bool

  init(from old: ViewGrid, to new: ViewGrid) {
    self.old = old
    self.new = new
    hasSameRows =
      old.table === new.table && old.result.asksSame(as: new.result) && old.positionCount == new.positionCount
  }

  /// Whether the user has asked for other rows, so that the first of them is of more interest than the one at `row`.
  func startsAfresh(from row: Int) -> Bool {
    let order = new.steps.sort
    let hasSameOrder = old.steps.sort?.keys == order?.keys && old.steps.sort?.sections == order?.sections
    let isNewOrder = order != nil && !hasSameOrder
    let isNewFilter = new.steps.all(FilterStep.self).count > old.steps.all(FilterStep.self).count
    let hasOtherRows = !old.steps.stepsWithOwnRows.equals(new.steps.stepsWithOwnRows)
    return isNewOrder || hasOtherRows || old.body.isEmpty || (isNewFilter && !keeps(row))
  }

  /// Whether the cursor was on the newest row, and so is not to sink with that as newer ones come above it.
  func staysAtTop(from row: Int) -> Bool {
    new.growsAtTop && old.result.asksSame(as: new.result) && isAtGrowingTop(row)
  }

  /// Whether it was there, and the newest row is now the last again.
  func turnsToEnd(from row: Int) -> Bool {
    new.options.liveness == .follow && new.steps.sort == nil && new.steps.pivot == nil && isAtGrowingTop(row)
  }

  private func isAtGrowingTop(_ row: Int) -> Bool {
    old.growsAtTop && old.positionCount > 0 && row <= old.place(ofPosition: 0)
  }

  var keepsSelection: Bool {
    old.result.asksSame(as: new.result) && (old.columns.count == new.columns.count || old.table !== new.table)
  }

  func place(_ place: Place) -> Place { Place(row: row(place.row), column: column(place.column)) }

  private func keeps(_ row: Int) -> Bool {
    guard let index = rowIndex(row) else { return false }
    return new.relation.kept?.contains(index) ?? true
  }

  private func column(_ column: Int) -> Int {
    let name = old.columns[ifPresent: column].map { old.schema[$0].name }
    let nameNow = new.columns[ifPresent: column].map { new.schema[$0].name }
    guard nameNow != name else { return column }
    return new.columns.firstIndex { new.schema[$0].name == name } ?? column
  }

  private func row(_ row: Int) -> Int {
    if row < old.head.count { return row }
    if row >= old.body.upperBound { return new.body.upperBound + row - old.body.upperBound }
    if hasSameRows { return rowAfterFolding(row) }
    guard let index = rowIndex(row), new.positionCount > 0 else { return row }
    let position = min(new.relation.position(ofRow: index), new.positionCount - 1)
    if old.isBand(row), let section = new.relation.sections?.section(at: position) {
      return new.place(ofSection: section)
    }
    return new.place(ofPosition: position)
  }

  private func rowAfterFolding(_ row: Int) -> Int {
    if old.position(at: row) == nil, let section = old.section(at: row) {
      if old.body == new.body { return row }
      if row == old.place(ofSection: section) { return new.place(ofSection: section) }
    }
    return new.place(ofPosition: old.firstPosition(at: row).clamped(0, new.positionCount - 1))
  }

  /// The new table's index of the record at a place of the old grid, or of the next one that is still there.
  private func rowIndex(_ row: Int) -> Int? {
    guard old.body.contains(row), old.positionCount > 0 else { return nil }
    let position = min(old.firstPosition(at: row), old.positionCount - 1)
    let index = old.relation.rowIndex(at: position)
    let origin = old.result.shown.origin.table
    guard origin !== new.result.shown.origin.table else { return index }
    if let marks = new.result.marks, marks.old === origin {
      let survivor = marks.pairing.news.dropFirst(index).first { $0 >= 0 }
      return survivor.map(Int.init) ?? new.extent.rows
    }
    return old.row(atPosition: position).map { new.table.index(ofNumber: $0.number) } ?? index
  }
}
