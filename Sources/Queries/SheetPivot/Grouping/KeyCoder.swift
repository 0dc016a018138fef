import SheetBase
import SheetTable

/// Codes one key of a pivot on one thread. Rows are told apart by the text that they show, as sections are.
final class KeyCoder {
  let coder: ColumnCoder
  /// By code, the value that the spelling stands for. Empty unless the table has stored values.
  private(set) var storedValues: [[UInt8]] = []
  private let column: ColumnID

  init(_ column: ColumnID) {
    self.column = column
    coder = ColumnCoder(column, usesValues: false)
  }

  func code(_ rows: GroupedBlock) {
    coder.code(rows)
    guard rows.block.hasStoredValues else { return }
    rows.forEachCell(in: column) { row, _, value in storedValues.offer(value, at: Int(coder.codes[row])) }
  }
}

extension [[UInt8]] {
  /// Appends `value` or puts it at `index`. Of several, the first by its bytes stays, however the threads ran.
  mutating func offer(_ value: some Collection<UInt8>, at index: Int) {
    if index >= count { self += repeatElement([UInt8](value), count: index + 1 - count) }
    if value.lexicographicallyPrecedes(self[index]) { self[index] = [UInt8](value) }
  }
}
