import SheetBase
import SheetQuery
import SheetTable

/// The new table with the deleted rows where they were, and the dropped columns at the end.
package final class DiffTable: RowwiseTable {
  package let comparison: Comparison
  package let schema: Schema
  package let extent: Extent
  package let changedRows: RowSet
  package let deletedRows: RowSet
  /// For each row, a new row's index, or the complement of an old row's.
  private let entries: [Int32]
  /// For each column, where an old row has it.
  private let oldColumns: [Int?]

  package init(_ comparison: Comparison) {
    self.comparison = comparison
    let (pairing, columns) = (comparison.pairing, comparison.columns)
    var (entries, changed, deleted, nextOld) = ([Int32](), RowSet(), RowSet(), 0)
    func passDeleted() {
      while nextOld < pairing.news.count, pairing.news[nextOld] < 0 || pairing.isMoved[Int(pairing.news[nextOld])] {
        if pairing.news[nextOld] < 0 {
          changed.append(entries.count)
          deleted.append(entries.count)
          entries.append(~Int32(nextOld))
        }
        nextOld += 1
      }
    }
    passDeleted()
    for row in pairing.olds.indices {
      let kinds = comparison.kinds(ofNewRow: row)
      if kinds != .unchanged { changed.append(entries.count) }
      entries.append(Int32(row))
      guard pairing.olds[row] >= 0, !pairing.isMoved[row] else { continue }
      nextOld += 1
      passDeleted()
    }
    (self.entries, changedRows, deletedRows) = (entries, changed, deleted)

    let width = columns.widths[1]
    let sharedByNew = Dictionary(uniqueKeysWithValues: columns.shared.map { ($1.index, $0.index) })
    let oldColumns = (0..<width).map { sharedByNew[$0] } + columns.dropped.map(\.index)
    self.oldColumns = oldColumns
    var schema = comparison.new.schema
    schema.columns = (0..<width).map { schema[ColumnID($0)] } + columns.dropped.map { comparison.old.schema[$0] }
    if let last = schema.header.popLast() {
      let names = (0..<width).map { (sharedByNew[$0] == nil ? "+ " : "") + last[$0] }
      schema.header.append(Row(number: last.number, cells: names + schema.columns[width...].map { "- " + $0.name }))
    }
    schema.notices = comparison.notices + schema.notices
    schema.isProvisional = false
    schema.lateColumnCount = 0
    self.schema = schema
    var extent = Extent(rows: entries.count, columns: schema.columns.count, phase: .done)
    extent.notices = comparison.new.extent.notices
    extent.footer = comparison.footer.map {
      Self.combine(old: $0, new: $1, change: columns.change(from: $0, to: $1), oldColumns, width: width)
    }
    self.extent = extent
  }

  /// The two sides of a row; one is nil where it was inserted or deleted.
  package func sides(at index: Int) -> (old: Row?, new: Row?) {
    guard let entry = entries[ifPresent: index].map(Int.init) else { return (nil, nil) }
    guard entry >= 0 else { return (comparison.old.row(at: ~entry), nil) }
    return (comparison.old.row(at: Int(comparison.pairing.olds[entry])), comparison.new.row(at: entry))
  }

  package func kinds(at index: Int) -> RowChange.Kinds {
    entries[index] < 0 ? .deleted : comparison.kinds(ofNewRow: Int(entries[index]))
  }

  package func row(at index: Int) -> Row? {
    let (old, new) = sides(at: index)
    guard old != nil || new != nil else { return nil }
    var change = comparison.columns.change(from: old, to: new) ?? RowChange(kinds: [], oldNumber: old?.number)
    change.kinds = kinds(at: index)
    return Self.combine(old: old, new: new, change: change, oldColumns, width: comparison.columns.widths[1])
  }

  package func index(ofNumber number: Int) -> Int {
    entries.firstIndex(of: Int32(comparison.new.index(ofNumber: number))) ?? entries.count
  }

  private static func combine(old: Row?, new: Row?, change: RowChange?, _ oldColumns: [Int?], width: Int) -> Row {
    var row = new ?? Row(number: old?.number ?? 0, cells: [])
    if new == nil || oldColumns.count > width {
      let cells = oldColumns.enumerated().map { column, before in
        (column < width ? new?[column] : nil) ?? before.flatMap { old?[$0] } ?? ""
      }
      let details =
        new?.details
        ?? Dictionary(
          uniqueKeysWithValues: oldColumns.enumerated().compactMap { column, before in
            before.flatMap { old?.details[$0] }.map { (column, $0) }
          })
      row = Row(number: row.number, cells: cells)
      row.details = details
    }
    row.change = change ?? RowChange(kinds: [], oldNumber: old?.number)
    return row
  }
}
