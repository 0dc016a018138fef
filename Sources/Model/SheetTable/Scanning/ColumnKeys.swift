import SheetBase
import SheetValues

extension Block {
  /// The bits of each row's `ValueKey` in a column of numbers, for the plain short ones that most cells hold.
  /// Other rows get 0, and are left to `ColumnType.key`.
  package func plainKeys(column: Int, type: ColumnType, into keys: Buffer<UInt64>) {
    keys.count = 0
    keys.append(0, times: count)
    guard type.kind == .number else { return }
    let (target, mark) = (keys.base, type.decimal.byte)
    forEachCell(in: column, usesValues: true) { row, cell in target[row] = Number.plainKey(cell, mark: mark) }
  }
}
