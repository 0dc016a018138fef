import SheetBase
import SheetExport
import SheetTable

/// Spells the changes of one comparison as lines of a `ChangeList`.
struct ChangeEncoder: Sendable {
  private static let comma: UInt8 = UInt8(ascii: ",")

  private let diff: DiffTable
  private let keyColumns: [Int]
  /// With the column `sheet`, where there is one.
  private let lineEnd: String

  init(_ diff: DiffTable, sheet: String?) {
    lineEnd = sheet.map { "," + CellWriter.csvLine([$0]) + "\n" } ?? "\n"
    self.diff = diff
    keyColumns = diff.comparison.key.map(\.new.index)
  }

  /// `row` is one of the `DiffTable`'s. `key` is working space.
  func encode(_ change: RowChange, of row: LocatedRow, key: Buffer<UInt8>, to output: Buffer<UInt8>) {
    key.count = 0
    if keyColumns.count == 1 {
      key.append(row.block.cell(row.row, keyColumns[0]))
    } else {
      appendCells(keyColumns, of: row, to: key)
    }
    func line(_ kind: String, column: String = "", oldValue: String = "", newValue: String = "") {
      output.append(kind)
      appendField(key.contents, to: output)
      appendField(number: change.oldNumber, to: output)
      appendField(number: change.kinds.contains(.deleted) ? nil : row.number, to: output)
      column.withBytes { appendField($0, to: output) }
      oldValue.withBytes { appendField($0, to: output) }
      newValue.withBytes { appendField($0, to: output) }
      output.append(lineEnd)
    }
    if change.kinds.contains(.deleted) { return line("delete", oldValue: csvLine(diff.columnsOfOld, of: row)) }
    if change.kinds.contains(.inserted) {
      return line("insert", newValue: csvLine(0..<diff.comparison.columns.widths.new, of: row))
    }
    if change.kinds.contains(.updated) {
      for (column, oldValue) in change.oldCells.sorted(by: { $0.key < $1.key }) {
        let newValue = change.newValues[column] ?? row.block.cell(row.row, column).string
        line("update", column: diff.schema[ColumnID(column)].name, oldValue: oldValue, newValue: newValue)
      }
    }
    if change.kinds.contains(.moved) { line("move") }
  }

  func encode(_ kind: String, of column: Column, to output: Buffer<UInt8>) {
    output.append(CellWriter.csvLine([kind, "", "", "", column.name, "", ""]) + lineEnd)
  }

  private func appendField(_ text: Bytes, to output: Buffer<UInt8>) {
    output.append(Self.comma)
    CellWriter.delimited(text, delimiter: Self.comma, to: output)
  }

  private func appendField(number: Int?, to output: Buffer<UInt8>) {
    output.append(Self.comma)
    if let number { output.append(decimal: Int64(number), places: 0) }
  }

  private func appendCells(_ columns: some Sequence<Int>, of row: LocatedRow, to output: Buffer<UInt8>) {
    for (offset, column) in columns.enumerated() {
      if offset > 0 { output.append(Self.comma) }
      CellWriter.delimited(row.block.cell(row.row, column), delimiter: Self.comma, to: output)
    }
  }

  private func csvLine(_ columns: some Sequence<Int>, of row: LocatedRow) -> String {
    let line = Buffer<UInt8>()
    appendCells(columns, of: row, to: line)
    return withExtendedLifetime(line) { line.contents.string }
  }
}
