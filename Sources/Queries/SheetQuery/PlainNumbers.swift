import SheetBase
import SheetTable
import SheetText
import SheetValues

/// Reads the plain short numbers that most cells hold, a column of a block at a time. One thread at a time.
package final class PlainNumbers {
  private let kernels: Kernels
  private let space: Buffer<Bytes> = Buffer()
  private let keys: Buffer<UInt64> = Buffer()
  private let digits: Buffer<Int64> = Buffer()
  private let exponents: Buffer<Int64> = Buffer()

  /// A column's cells, and what `Number.short` gives for each.
  package struct Reading {
    package let cells: UnsafeBufferPointer<Bytes>
    package let digits: UnsafePointer<Int64>
    /// `Kernels.notShort` for the cells that are left to `ValueType.number`.
    package let exponents: UnsafePointer<Int64>
  }

  package init(kernels: Kernels = .best) { self.kernels = kernels }

  /// The bits of each row's `ValueKey`, or 0 where that is left to `ValueType.key`. They live until the next call.
  package func keys(of column: ColumnID, in block: Block, as type: ValueType) -> UnsafeBufferPointer<UInt64> {
    if !Self.arePlain(type) {
      keys.resize(to: block.count).update(repeating: 0, count: block.count)
    } else if !fillKeys(fromNumbersOf: column, in: block) {
      let cells = block.cells(in: column.index, usesValues: true, space: space)
      fillKeys(from: cells, mark: type.decimal.byte)
    }
    return keys.contents
  }

  /// It lives until the next call.
  package func read(_ column: ColumnID, in block: Block, as type: ValueType) -> Reading {
    let cells = block.cells(in: column.index, usesValues: true, space: space)
    let mark = type.decimal.byte
    let arePlain = Self.arePlain(type)
    if !arePlain || !kernels.readNumbers(of: cells, mark: mark, digits: digits, exponents: exponents) {
      let digits = digits.resize(to: cells.count)
      let exponents = exponents.resize(to: cells.count)
      for (row, cell) in cells.enumerated() {
        let short = arePlain ? Number.short(cell, mark: mark) : nil
        digits[row] = Int64(short?.digits ?? 0)
        exponents[row] = short.map { Int64($0.exponent) } ?? Kernels.notShort
      }
    }
    return Reading(cells: cells, digits: digits.base, exponents: exponents.base)
  }

  private static func arePlain(_ type: ValueType) -> Bool { type.kind == .number && type.measure.takesBareNumbers }

  private func fillKeys(from cells: UnsafeBufferPointer<Bytes>, mark: UInt8) {
    guard !kernels.readKeys(of: cells, mark: mark, into: keys) else { return }
    let target = keys.resize(to: cells.count)
    for (row, cell) in cells.enumerated() { target[row] = Number.plainKey(cell, mark: mark) }
  }

  /// False where the block holds the column as text.
  private func fillKeys(fromNumbersOf column: ColumnID, in block: Block) -> Bool {
    guard block.nullSpellings == nil, let vector = block.vector(column.index) else { return false }
    let target = keys.resize(to: block.count)
    switch vector.encoding {
    case .decimals(let places):
      Number.writePlainKeys(ofDecimals: vector.integers.contents, places: places, to: target)
    case .floats:
      for (row, value) in vector.floats.contents.enumerated() { target[row] = Number.plainKey(float: value) }
    case .text, .dictionary:
      return false
    }
    for (row, isNull) in vector.nulls.contents.enumerated() where isNull { target[row] = 0 }
    return true
  }
}
