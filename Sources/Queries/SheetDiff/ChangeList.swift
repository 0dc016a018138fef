import SheetBase
import SheetExport
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// A comparison as lines of CSV, one for each change.
package enum ChangeList {
  /// Lists the changes to the rows that `projection`, which is of `diff`, keeps, in its order.
  package static func write(
    _ diff: DiffTable, projection: Projection, _ work: WorkHandle, to emit: (Bytes) throws -> Void
  )
    throws
  {
    let (comparison, output) = (diff.comparison, Buffer<UInt8>())
    func add(_ lines: [[String]]) throws {
      for line in lines { output.append(CellWriter.csvLine(line) + "\n") }
      guard output.count > 64 << 10 else { return }
      try work.check()
      try emit(output.contents)
      output.count = 0
    }
    try add([["change", "key", "old_row", "new_row", "column", "old_value", "new_value"]])
    for position in 0..<projection.count {
      let index = projection.rowIndex(at: position)
      guard diff.changedRows.contains(index) else { continue }
      let (old, new) = diff.sides(at: index)
      guard old != nil || new != nil else { throw Failure.inputChanged }
      try add(lines(from: old, to: new, isMoved: diff.kinds(at: index).contains(.moved), comparison))
    }
    for (old, new) in projection.footer.isEmpty ? [] : comparison.footer {
      try add(lines(from: old, to: new, isMoved: false, comparison))
    }
    try add(comparison.columns.added.map { ["add-column", "", "", "", comparison.new.schema[$0].name, "", ""] })
    try add(comparison.columns.dropped.map { ["drop-column", "", "", "", comparison.old.schema[$0].name, "", ""] })
    try withExtendedLifetime(output) { try emit(output.contents) }
  }

  private static func lines(from old: Row?, to new: Row?, isMoved: Bool, _ comparison: Comparison) -> [[String]] {
    let keyCells = comparison.key.map { new?[$1.index] ?? old?[$0.index] ?? "" }
    let key = keyCells.count == 1 ? keyCells[0] : CellWriter.csvLine(keyCells)
    let start = [key] + [old, new].map { $0.map { String($0.number) } ?? "" }
    guard let new, old != nil else {
      let whole = zip([old, new], comparison.columns.widths).map { row, width in
        row.map { row in CellWriter.csvLine((0..<width).map { row[$0] }) } ?? ""
      }
      return [[new == nil ? "delete" : "insert"] + start + [""] + whole]
    }
    let change = comparison.columns.change(from: old, to: new)
    let changed = change?.oldCells.sorted { $0.key < $1.key } ?? []
    let updates = changed.map {
      ["update"] + start + [comparison.new.schema[ColumnID($0)].name, $1, change?.newValues[$0] ?? new[$0]]
    }
    return updates + (isMoved ? [["move"] + start + ["", "", ""]] : [])
  }
}
