import SheetBase
import SheetExport
import SheetLayout
import SheetQuery
import SheetTable

/// Turns a grid's places into the rows and columns of an export, which lacks titles, sections' lines and notes.
struct ExportedPlaces {
  let columns: [ColumnID]
  private let grid: ViewGrid
  private let headerCount: Int
  private let positions: [Range<Int>]
  /// How many positions the ranges before each have, and then all of them.
  private var positionCounts: [Int] = [0]
  private let footerNumbers: Set<Int>
  /// The same for the grid's columns.
  private var columnCounts: [Int] = [0]

  init(_ grid: ViewGrid, export: Export, positions: [Range<Int>]?) {
    self.grid = grid
    self.positions = positions ?? [0..<export.relation.count]
    columns = export.columns ?? grid.schema.columnIDs
    headerCount = export.header.count
    footerNumbers = Set((export.footer ?? export.relation.footer).map(\.number))
    var count = 0
    for range in self.positions {
      count += range.count
      positionCounts.append(count)
    }
    count = 0
    for column in grid.columns {
      if columns[ifPresent: count] == column { count += 1 }
      columnCounts.append(count)
    }
  }

  func merge(_ region: Region) -> ExportLayout.Merge {
    ExportLayout.Merge(
      rows: rows(before: region.rows.lowerBound)..<rows(before: region.rows.upperBound),
      columns: columns(before: region.columns.lowerBound)..<columns(before: region.columns.upperBound))
  }

  /// For a merge whose first written cell is empty, because its label is in a cell that has moved or is left out.
  func substitutes(in region: Region) -> [ExportLayout.Substitute] {
    guard let anchor = grid.statedMerge(at: region.first)?.first,
      let top = region.rows.first(where: isWritten(row:)),
      let left = region.columns.first(where: isWritten(column:))
    else { return [] }
    let column = grid.columns[left]
    let isInPlace = grid.number(at: top) == anchor.number && column == anchor.column
    // A value of the cell's own is data, which an export never drops.
    guard !isInPlace, let own = grid.row(at: top, with: column), own[column.index].isEmpty,
      let holder = grid.row(numbered: anchor.number)
    else { return [] }
    let label = ExportLayout.Substitute(
      row: rows(before: top), column: columns(before: left), source: (holder, anchor.column))
    // A copy left under the merge would be counted twice.
    guard let oldRow = region.rows.first(where: { grid.number(at: $0) == anchor.number }), isWritten(row: oldRow),
      let oldColumn = region.columns.first(where: { grid.columns[$0] == anchor.column }), isWritten(column: oldColumn)
    else { return [label] }
    return [label, ExportLayout.Substitute(row: rows(before: oldRow), column: columns(before: oldColumn), source: nil)]
  }

  private func isWritten(row place: Int) -> Bool { rows(before: place + 1) > rows(before: place) }

  private func isWritten(column place: Int) -> Bool { columns(before: place + 1) > columns(before: place) }

  func columns(before place: Int) -> Int { columnCounts[place.clamped(0, columnCounts.count - 1)] }

  func rows(before place: Int) -> Int {
    let body = grid.body
    guard place > body.lowerBound else { return (place - grid.schema.titleRows.count).clamped(0, headerCount) }
    guard place >= body.upperBound else { return headerCount + positions(before: grid.firstPosition(at: place)) }
    let footerCount = grid.footer.prefix(place - body.upperBound).count { footerNumbers.contains($0.number) }
    return headerCount + positions(before: .max) + footerCount
  }

  private func positions(before position: Int) -> Int {
    let index = positions.indices.firstIndex { positions[$0].upperBound > position }
    let within = positions[ifPresent: index].map { max(0, position - $0.lowerBound) } ?? 0
    return positionCounts[index] + within
  }
}
