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
    let interleaving = Interleaving(comparison)
    entries = interleaving.entries
    changedRows = interleaving.changed
    deletedRows = interleaving.deleted

    let columns = comparison.columns
    let width = columns.widths.new
    let oldByNew = Dictionary(uniqueKeysWithValues: columns.shared.map { ($0.new.index, $0.old.index) })
    let oldColumns = (0..<width).map { oldByNew[$0] } + columns.dropped.map(\.index)
    self.oldColumns = oldColumns
    schema = Self.schema(of: comparison, oldColumns: oldColumns)

    var extent = Extent(rows: entries.count, columns: schema.columns.count, phase: .done)
    extent.notices = comparison.new.extent.notices
    extent.footer = comparison.footer.map { old, new in
      Self.combine(old: old, new: new, change: columns.change(from: old, to: new), oldColumns, width: width)
    }
    self.extent = extent
  }

  /// The header marks added columns with `+` and dropped ones with `-`.
  private static func schema(of comparison: Comparison, oldColumns: [Int?]) -> Schema {
    let width = comparison.columns.widths.new
    let dropped = comparison.columns.dropped.map { comparison.old.schema[$0] }
    var schema = comparison.new.schema
    schema.columns = (0..<width).map { schema[ColumnID($0)] } + dropped
    if let last = schema.header.popLast() {
      let names = (0..<width).map { oldColumns[$0] == nil ? "+ " + last[$0] : last[$0] }
      schema.header.append(Row(number: last.number, cells: names + dropped.map { "- " + $0.name }))
    }
    schema.notices = comparison.notices + schema.notices
    schema.isProvisional = false
    schema.lateColumnCount = 0
    return schema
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
    return Self.combine(old: old, new: new, change: change, oldColumns, width: comparison.columns.widths.new)
  }

  package func index(ofNumber number: Int) -> Int {
    entries.firstIndex(of: Int32(comparison.new.index(ofNumber: number))) ?? entries.count
  }

  private static func combine(old: Row?, new: Row?, change: RowChange?, _ oldColumns: [Int?], width: Int) -> Row {
    var row = new ?? Row(number: old?.number ?? 0, cells: [])
    let needsOldCells = new == nil || oldColumns.count > width
    if needsOldCells {
      let cells: [String] = oldColumns.enumerated().map { column, oldColumn in
        if let new, column < width { return new[column] }
        guard let old, let oldColumn else { return "" }
        return old[oldColumn]
      }
      row = Row(number: row.number, cells: cells)
      if let new {
        row.details = new.details
      } else if let old {
        for (column, oldColumn) in oldColumns.enumerated() {
          row.details[column] = oldColumn.flatMap { old.details[$0] }
        }
      }
    }
    row.change = change ?? RowChange(kinds: [], oldNumber: old?.number)
    return row
  }
}

/// The new rows in order, with each deleted row after the unmoved row that it used to follow.
private struct Interleaving {
  /// As in `DiffTable`.
  private(set) var entries: [Int32] = []
  private(set) var changed: RowSet = RowSet()
  private(set) var deleted: RowSet = RowSet()
  private var nextOld: Int = 0

  init(_ comparison: Comparison) {
    let pairing = comparison.pairing
    appendDeleted(pairing)
    for row in pairing.olds.indices {
      if comparison.kinds(ofNewRow: row) != .unchanged { changed.append(entries.count) }
      entries.append(Int32(row))
      let hasStayed = pairing.olds[row] >= 0 && !pairing.isMoved[row]
      guard hasStayed else { continue }
      nextOld += 1
      appendDeleted(pairing)
    }
  }

  /// Goes through the old rows up to the next that has stayed.
  private mutating func appendDeleted(_ pairing: Pairing) {
    while nextOld < pairing.news.count {
      let newRow = Int(pairing.news[nextOld])
      if newRow < 0 {
        changed.append(entries.count)
        deleted.append(entries.count)
        entries.append(~Int32(nextOld))
      } else if !pairing.isMoved[newRow] {
        return
      }
      nextOld += 1
    }
  }
}
