import SheetBase
import SheetExport
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// A comparison as lines of CSV, one for each change.
package enum ChangeList {
  private static let bytesPerEmit: Int = 64 << 10

  /// Lists the changes to the rows that `projection`, which is of `diff`, keeps, in its order.
  package static func write(
    _ diff: DiffTable, projection: Projection, _ work: WorkHandle, to emit: (Bytes) throws -> Void
  ) throws {
    let comparison = diff.comparison
    let output = Buffer<UInt8>()
    func add(_ lines: [[String]]) throws {
      for line in lines { output.append(CellWriter.csvLine(line) + "\n") }
      guard output.count > bytesPerEmit else { return }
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
    if !projection.footer.isEmpty {
      for (old, new) in comparison.footer { try add(lines(from: old, to: new, isMoved: false, comparison)) }
    }
    try add(comparison.columns.added.map { ["add-column", "", "", "", comparison.new.schema[$0].name, "", ""] })
    try add(comparison.columns.dropped.map { ["drop-column", "", "", "", comparison.old.schema[$0].name, "", ""] })
    try withExtendedLifetime(output) { try emit(output.contents) }
  }

  private static func lines(from old: Row?, to new: Row?, isMoved: Bool, _ comparison: Comparison) -> [[String]] {
    let keyCells = comparison.key.map { pair in new?[pair.new.index] ?? old?[pair.old.index] ?? "" }
    let key = keyCells.count == 1 ? keyCells[0] : CellWriter.csvLine(keyCells)
    func line(_ change: String, column: String = "", oldValue: String = "", newValue: String = "") -> [String] {
      [change, key, number(of: old), number(of: new), column, oldValue, newValue]
    }
    let widths = comparison.columns.widths
    guard let new else { return [line("delete", oldValue: csvLine(of: old, width: widths.old))] }
    guard let old else { return [line("insert", newValue: csvLine(of: new, width: widths.new))] }
    var lines: [[String]] = []
    if let change = comparison.columns.change(from: old, to: new) {
      for (index, oldValue) in change.oldCells.sorted(by: { $0.key < $1.key }) {
        let name = comparison.new.schema[ColumnID(index)].name
        lines.append(line("update", column: name, oldValue: oldValue, newValue: change.newValues[index] ?? new[index]))
      }
    }
    if isMoved { lines.append(line("move")) }
    return lines
  }

  private static func number(of row: Row?) -> String { row.map { String($0.number) } ?? "" }

  private static func csvLine(of row: Row?, width: Int) -> String {
    guard let row else { return "" }
    return CellWriter.csvLine((0..<width).map { row[$0] })
  }
}
