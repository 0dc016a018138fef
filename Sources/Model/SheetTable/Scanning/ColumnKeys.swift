import SheetBase
import SheetValues

extension Block {
  /// The bits of each row's `ValueKey` in a column of numbers, for the plain short ones that most cells hold.
  /// Other rows get 0, and are left to `ColumnType.key`.
  package func plainKeys(of column: ColumnID, as type: ColumnType, into keys: Buffer<UInt64>) {
    keys.count = 0
    keys.append(0, times: count)
    guard type.kind == .number, type.measure.takesBareNumbers else { return }
    let target = keys.base
    guard nullSpellings == nil, let vector = vector(column.index), fill(target, fromNumbersOf: vector) else {
      let mark = type.decimal.byte
      return forEachCell(in: column.index, usesValues: true) { row, cell in
        target[row] = Number.plainKey(cell, mark: mark)
      }
    }
    for (row, isNull) in vector.nulls.contents.enumerated() where isNull { target[row] = 0 }
  }

  /// False where the vector holds text.
  private func fill(_ keys: UnsafeMutablePointer<UInt64>, fromNumbersOf vector: ColumnVector) -> Bool {
    switch vector.encoding {
    case .decimals(let places):
      for (row, value) in vector.integers.contents.enumerated() {
        keys[row] = Number.plainKey(decimal: value, places: places)
      }
      return true
    case .floats:
      for (row, value) in vector.floats.contents.enumerated() { keys[row] = Number.plainKey(float: value) }
      return true
    case .text, .dictionary:
      return false
    }
  }
}
