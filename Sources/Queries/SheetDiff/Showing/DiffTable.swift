import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// The new table with the deleted rows where they were, and the dropped columns at the end.
package final class DiffTable: Table {
  /// A run of deleted rows can be far longer than a block should be.
  private static let longestSpan: Int = 16_384

  package let comparison: Comparison
  package let schema: Schema
  package let extent: Extent
  package let changedRows: RowSet
  package let deletedRows: RowSet
  /// For each column of the old table, where this one has it.
  let columnsOfOld: [Int?]
  /// For each row, a new row's index, or the complement of an old row's.
  private let entries: [Int32]
  /// For each column, where an old row has it.
  private let oldColumns: [Int?]
  private let moved: MovedRows

  package init(_ comparison: Comparison, _ work: WorkHandle) throws {
    self.comparison = comparison
    let interleaving = Interleaving(comparison)
    entries = interleaving.entries
    changedRows = interleaving.changed
    deletedRows = interleaving.deleted
    let columns = comparison.columns
    let needsCells = { !columns.dropped.isEmpty || comparison.kinds(ofNewRow: $0).contains(.updated) }
    moved = try MovedRows(of: comparison.old, comparison.pairing, needsCells: needsCells, work)

    let width = columns.widths.new
    let oldColumns = columns.oldColumns + columns.dropped.map(\.index)
    self.oldColumns = oldColumns
    var columnsOfOld = [Int?](repeating: nil, count: columns.widths.old)
    for case (let column, let oldColumn?) in oldColumns.enumerated() { columnsOfOld[oldColumn] = column }
    self.columnsOfOld = columnsOfOld
    schema = Self.schema(of: comparison)

    var extent = Extent(rows: entries.count, columns: schema.columns.count, phase: .done)
    extent.notices = comparison.new.extent.notices
    extent.footer = comparison.footer.map {
      Self.combine(old: $0.old, new: $0.new, change: $0.change, oldColumns, width: width)
    }
    extent.notes = comparison.outer.notes.map(\.asNote)
    self.extent = extent
  }

  /// The header marks added columns with `+` and dropped ones with `-`.
  private static func schema(of comparison: Comparison) -> Schema {
    let width = comparison.columns.widths.new
    let dropped = comparison.columns.dropped.map { comparison.old.schema[$0] }
    var schema = comparison.new.schema
    schema.columns = (0..<width).map { schema[ColumnID($0)] } + dropped
    // An empty file has no header of its own.
    if width == 0, schema.header.isEmpty { schema.header = comparison.old.schema.header.suffix(1) }
    if let last = schema.header.popLast() {
      let added = Set(comparison.columns.added)
      let names = (0..<width).map { added.contains(ColumnID($0)) ? "+ " + last[$0] : last[$0] }
      schema.header.append(Row(number: last.number, cells: names + dropped.map { "- " + $0.name }))
    }
    for (index, row) in schema.header.enumerated() {
      schema.header[index].change = comparison.outer.header.first { $0.new?.number == row.number }?.change
    }
    if comparison.alignment != nil { schema.titleRows = comparison.outer.titles.map(\.asRow) }
    schema.notices = comparison.notices + schema.notices
    schema.isProvisional = false
    schema.lateColumnCount = 0
    return schema
  }

  /// The two sides of a row; one is nil where it was inserted or deleted.
  private func sides(at index: Int) -> (old: Row?, new: Row?) {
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
    var change =
      comparison.change(from: old.map(LocatedRow.init), to: new.map(LocatedRow.init))
      ?? RowChange(kinds: [], oldNumber: old?.number)
    change.kinds = kinds(at: index)
    return Self.combine(old: old, new: new, change: change, oldColumns, width: comparison.columns.widths.new)
  }

  package func index(ofNumber number: Int) -> Int {
    entries.firstIndex(of: Int32(comparison.new.index(ofNumber: number))) ?? entries.count
  }

  /// It ends where a span of the new table does, so that each of those is loaded once.
  package func span(from start: Int) -> Range<Int> {
    func newRows(before index: Int) -> Int { index - deletedRows.rank(index) }
    let longest = start..<min(start + Self.longestSpan, entries.count)
    guard newRows(before: start) < comparison.pairing.olds.count else { return longest }
    let newEnd = comparison.new.span(from: newRows(before: start)).upperBound
    return start..<longest.dropFirst().firstIndex { newRows(before: $0) >= newEnd }
  }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    block.reset()
    block.firstRow = rows.lowerBound
    block.hasStoredValues = schema.traits.hasStoredValues
    let cursors = Sides(old: RowCursor(comparison.old), new: RowCursor(comparison.new))
    let wantsUpdates = request?.columns == nil
    let lastWantedColumn = request?.columns?.last?.index ?? oldColumns.count - 1
    let wantsDroppedCells = !comparison.columns.dropped.isEmpty && lastWantedColumn >= comparison.columns.widths.new
    for index in rows {
      let entry = Int(entries[index])
      guard entry >= 0 else {
        append(deleted: try cursors.old.row(at: ~entry), to: block)
        continue
      }
      let new = try cursors.new.row(at: entry)
      let ownWidth = min(new.width, comparison.columns.widths.new)
      for column in 0..<ownWidth { new.appendCell(column, to: block) }
      let oldIndex = Int(comparison.pairing.olds[entry])
      let notesUpdate = wantsUpdates && kinds(at: index).contains(.updated)
      if oldIndex >= 0, notesUpdate || wantsDroppedCells {
        let old = try moved.row(at: oldIndex) ?? cursors.old.row(at: oldIndex)
        if wantsDroppedCells { appendDroppedCells(of: old, after: ownWidth, to: block) }
        if notesUpdate { block.updates[index] = comparison.change(from: old, to: new) }
      }
      block.endRow(number: new.number)
    }
    return true
  }

  /// How a row differs, in a block of whole rows that this table has filled.
  func change(of row: Int, in block: Block) -> RowChange {
    let index = block.firstRow + row
    let kinds = kinds(at: index)
    if kinds.contains(.deleted) { return RowChange(kinds: kinds, oldNumber: block.number(row)) }
    let movedFrom = kinds.contains(.moved) ? moved.oldNumber(ofNewRow: Int(entries[index])) : nil
    var change = block.updates[index] ?? RowChange(kinds: kinds, oldNumber: movedFrom)
    change.kinds = kinds
    return change
  }

  private func append(deleted old: LocatedRow, to block: Block) {
    let width = columnsOfOld.prefix(old.width).compactMap(\.self).max().map { $0 + 1 } ?? 0
    for oldColumn in oldColumns.prefix(width) { old.appendCell(oldColumn, to: block) }
    block.endRow(number: old.number)
  }

  /// The row has `filled` cells so far.
  private func appendDroppedCells(of old: LocatedRow, after filled: Int, to block: Block) {
    let reached = comparison.columns.dropped.prefix { $0.index < old.width }
    guard !reached.isEmpty else { return }
    for _ in filled..<comparison.columns.widths.new { old.appendCell(nil, to: block) }
    for column in reached { old.appendCell(column.index, to: block) }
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

extension RowPair {
  /// As it is now, or else as it was.
  var asRow: Row {
    var row = new ?? old ?? Row(number: 0, cells: [])
    row.change = change
    return row
  }

  /// A note is drawn as a line of text, so that has to say what has changed.
  fileprivate var asNote: Row {
    let row = asRow
    guard let change else { return row }
    let width = max(row.count, (Array(change.oldCells.keys) + change.formulas.keys).max().map { $0 + 1 } ?? 0)
    let sign = new == nil ? "-" : (old == nil ? "+" : "~")
    let cells = (0..<width).map { column in
      change.texts(in: column, showing: row[column]).map { "\($0.old) → \($0.new)" } ?? row[column]
    }
    return Row(number: row.number, cells: [Row(number: row.number, cells: [sign] + cells).asLine])
  }
}
