import SheetBase
import SheetDocument
import SheetFormats
import SheetGrid
import SheetQuery
import SheetSteps
import SheetTable

/// The rows of a database's table that a foreign key ties to one row.
package struct RowLink: Sendable {
  /// The table, and its columns that have the key.
  package let end: ForeignKey.End
  /// Keeps those rows.
  package let test: String
}

extension ViewGrid {
  /// The row that the cell of `column` at `place` names. Nil unless that is a foreign key, and filled.
  package func parent(ofRowAt place: Int, in column: ColumnID) -> RowLink? {
    guard let own = result.shown.origin.column(behind: column) else { return nil }
    let keys = foreignKeys.filter { $0.child.table == nameOfTable && columns(of: $0.child)?.contains(own) == true }
    return keys.lazy.compactMap { self.link(from: $0.child, to: $0.parent, at: place) }.first
  }

  /// For each foreign key that may name the row at `place`, the rows that do.
  package func children(ofRowAt place: Int) -> [RowLink] {
    foreignKeys.filter { $0.parent.table == nameOfTable }.compactMap { link(from: $0.parent, to: $0.child, at: place) }
  }

  /// None where a step has made rows of its own.
  private var foreignKeys: [ForeignKey] {
    result.shown.origin.table === document.base ? document.opened.source?.foreignKeys ?? [] : []
  }

  private var nameOfTable: String? { document.opened.entries[ifPresent: document.opened.index]?.name }

  private func columns(of end: ForeignKey.End) -> [ColumnID]? {
    try? end.columns.map { try document.base.schema.column(named: ColumnName.written($0)) }
  }

  private func link(from own: ForeignKey.End, to other: ForeignKey.End, at place: Int) -> RowLink? {
    let table = document.base
    guard let position = position(at: place), let row = table.row(at: relation.rowIndex(at: position)),
      let columns = columns(of: own), columns.allSatisfy({ !row[$0.index].isEmpty })
    else { return nil }
    let schema = table.schema
    let tests = zip(columns, other.columns).map { column, name in
      row.withSpelledValue(column.index, nulls: schema.nullSpellings) {
        Expression.keeping($0, column: ColumnName.writtenAsOperand(name), type: schema[column].type)
      }
    }
    return RowLink(end: other, test: tests.joined(separator: " and "))
  }
}

extension Tabs {
  /// Where Enter leads from the cursor. A record has a line for each column, and then one for each kind of child.
  package var rowLinkAtCursor: RowLink? {
    let grid = window.grid
    guard case .record(let place) = window.role else {
      return window.column.flatMap { grid.parent(ofRowAt: window.cursor.row, in: $0) }
    }
    guard let line = window.rowIndexAtCursor else { return nil }
    let source = windowBelow.grid
    if let column = source.columns[ifPresent: line] { return source.parent(ofRowAt: place, in: column) }
    return source.children(ofRowAt: place)[ifPresent: line - source.columns.count]
  }
}
