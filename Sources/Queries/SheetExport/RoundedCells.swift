import SheetBase
import SheetTable

/// Gives the stored values of the columns whose formats hide digits, and the texts of the others.
struct RoundedCells: Sendable {
  /// By column index. Empty for most tables.
  private let isRounded: [Bool]

  init(_ columns: Set<ColumnID>) {
    let width = columns.max().map { $0.index + 1 } ?? 0
    isRounded = (0..<width).map { columns.contains(ColumnID($0)) }
  }

  @inline(__always) func text(_ block: Block, row: Int, column: Int) -> Bytes {
    column < isRounded.count && isRounded[column] ? stored(block, row: row, column: column) : block.cell(row, column)
  }

  /// A spelling of the empty value stays as it is.
  @inline(never) private func stored(_ block: Block, row: Int, column: Int) -> Bytes {
    let value = block.value(row, column)
    return value.isEmpty ? block.cell(row, column) : value
  }
}
