import SheetDocument
import SheetQuery
import SheetTable

/// The rows that a grid has lately read, by their positions.
package final class RecentRows {
  private struct Entry {
    let row: Row
    /// Nil where it has every cell.
    let columns: Set<ColumnID>?
  }

  /// The columns on screen. Of a table that is read by column, a row has these unless all are asked for.
  package var focus: Set<ColumnID> = []
  private let result: QueryResult
  private let readsByColumn: Bool
  private let capacity: Int
  private var entries: [Int: Entry] = [:]

  init(of result: QueryResult, schema: Schema) {
    self.result = result
    readsByColumn = schema.traits.readsByColumn && result.marks == nil
    let areRowsHuge = schema.columns.count > 500
    capacity = areRowsHuge ? 128 : 1024
  }

  package func forget() { entries = [:] }

  package func whole(at position: Int) -> Row? {
    if let entry = entries[position], entry.columns == nil { return entry.row }
    return read(position, columns: nil)
  }

  /// It has its number, and the cell of `column`. Its other cells may be left empty.
  func part(at position: Int, with column: ColumnID?) -> Row? {
    guard readsByColumn else { return whole(at: position) }
    let known = entries[position]
    if let known {
      guard let column, let columns = known.columns, !columns.contains(column) else { return known.row }
    }
    var columns = focus
    if let column { columns.insert(column) }
    // A column off screen that was asked for once, such as a section's, will be again.
    if let earlier = known?.columns, earlier.count <= 2 * columns.count { columns.formUnion(earlier) }
    return read(position, columns: columns)
  }

  private func read(_ position: Int, columns: Set<ColumnID>?) -> Row? {
    let index = result.relation.rowIndex(at: position)
    let table = result.table
    guard var row = columns.map({ table.row(at: index, showing: $0.sorted()) }) ?? table.row(at: index) else {
      return nil
    }
    if result.marks != nil { row.change = result.markedChange(ofRow: index, row) }
    let keptDistance = 64
    if entries.count >= capacity { entries = entries.filter { abs($0.key - position) < keptDistance } }
    entries[position] = Entry(row: row, columns: columns)
    return row
  }
}
