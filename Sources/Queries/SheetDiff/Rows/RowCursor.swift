import SheetPlatform
import SheetTable

/// A row where it lies in a block.
struct LocatedRow {
  let block: Block
  let row: Int
  /// For a copy of a typed row, since a block of records cannot tell a null from an empty text.
  var forms: [CellForm] = []

  var width: Int { block.width(row) }
  var number: Int { block.number(row) }

  /// Its block has no spellings of the empty value, since each table guesses its own.
  @inline(__always) func cell(_ column: Int) -> ComparedCell {
    let text = block.cell(row, column)
    let isNull =
      text.isEmpty && (block.hasVectors ? block.isNull(row, column) : forms[ifPresent: column]?.hasValue != true)
    return ComparedCell(
      text: text, value: block.mayStoreValues(in: column) ? block.value(row, column) : text, isNull: isNull)
  }

  /// Appends the cell in `column`, or else an empty one, to the row that `target` is being filled with.
  func appendCell(_ column: Int?, to target: Block) {
    target.append(field: column.map { block.cell(row, $0) } ?? .none)
    guard target.hasStoredValues else { return }
    target.append(field: column.map { block.value(row, $0) } ?? .none)
  }
}

extension LocatedRow {
  init(_ row: Row) {
    let block = Block()
    block.hasStoredValues = !row.details.isEmpty
    block.append(row)
    self.init(block: block, row: 0, forms: row.forms)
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
