import SheetPlatform
import SheetTable

/// A row where it lies in a block.
struct LocatedRow {
  let block: Block
  let row: Int

  var width: Int { block.width(row) }
  var number: Int { block.number(row) }
  var copy: Row { block.row(row) }

  /// Appends the cell in `column`, or else an empty one, to the row that `target` is being filled with.
  func appendCell(_ column: Int?, to target: Block) {
    target.append(field: column.map { block.cell(row, $0) } ?? .none)
    guard target.hasStoredValues else { return }
    target.append(field: column.map { block.value(row, $0) } ?? .none)
  }
}

/// Finds a table's rows by rising index, and loads each of its blocks once. It is for one thread.
struct RowCursor {
  private let table: any Table
  private let block: Block = Block()

  init(_ table: any Table) { self.table = table }

  /// The result holds until the next call.
  func row(at index: Int) throws -> LocatedRow {
    if !block.rows.contains(index) {
      let span = table.span(from: index).clamped(to: 0..<table.extent.rows)
      guard try table.load(span, into: block, for: nil), block.rows.contains(index) else { throw Failure.inputChanged }
    }
    return LocatedRow(block: block, row: index - block.firstRow)
  }
}
