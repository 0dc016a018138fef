import SheetBase
import SheetDocument
import SheetGrid
import SheetLayout
import SheetQuery
import SheetTable

/// What is being looked for in a window.
package struct Search {
  package let matcher: Matcher
  /// Nil until they have been counted for the grid as it is now.
  package var matches: Matches?

  package init(matcher: Matcher) { self.matcher = matcher }

  /// The places of the columns whose cell matches in the row at `place`.
  package func matchingColumns(at place: Int, in grid: ViewGrid) -> [Int] {
    guard let row = grid.row(at: place) else { return [] }
    // The marks of a watched file show no old text.
    let change = grid.showsOldValues ? row.change : nil
    return grid.columns.indices.filter { column in
      let index = grid.columns[column].index
      let behind = [
        change?.oldCells[index], row.details[index]?.stored,
        grid.design?.notes[Address(number: row.number, column: ColumnID(index))],
      ]
      return row.withCell(index) { (try? matcher.matches($0, orAnyOf: behind.compactMap(\.self))) ?? false }
    }
  }

  /// The matches in the head, the footer and the notes.
  package func placesOutsideData(in grid: ViewGrid) -> [Place] {
    let rows = Array(0..<grid.head.count) + Array(grid.body.upperBound..<grid.rowCount)
    return rows.flatMap { row in matchingColumns(at: row, in: grid).map { Place(row: row, column: $0) } }
  }

  /// As in "3 of 120".
  package func summary(cursor: Place, in grid: ViewGrid) -> String? {
    guard let matches else { return nil }
    let columns = matchingColumns(at: cursor.row, in: grid)
    if let position = grid.position(at: cursor.row), let rank = columns.firstIndex(of: cursor.column) {
      return "\((matches.count(before: position) + rank + 1).grouped) of \(matches.total.grouped)"
    }
    if matches.total > 0 { return matches.total.counted("match", plural: "matches") }
    // The header and the footer can match too, but are not counted.
    return columns.isEmpty ? "no match" : nil
  }
}
