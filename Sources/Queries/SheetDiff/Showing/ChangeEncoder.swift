import SheetBase
import SheetExport
import SheetTable

/// Spells the changes of one comparison as lines of a `ChangeList`.
struct ChangeEncoder: Sendable {
  private static let comma: UInt8 = UInt8(ascii: ",")

  private let diff: DiffTable
  private let keyColumns: [Int]
  /// Those that a deleted row, and an inserted one, is written with.
  private let columnsOfOld: [Int]
  private let columnsOfNew: [Int]
  /// With the column `sheet`, where there is one.
  private let lineEnd: String

  init(_ diff: DiffTable, sheet: String?) {
    lineEnd = sheet.map { "," + CellWriter.csvLine([$0]) + "\n" } ?? "\n"
    self.diff = diff
    columnsOfOld = diff.columnsOfOld.compactMap(\.self)
    columnsOfNew = Array(0..<diff.comparison.columns.widths.new)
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
    let columns = change.kinds.contains(.deleted) ? columnsOfOld : columnsOfNew
    encode(change, of: row, key: key.contents, wholeRow: columns, naming: { diff.schema[$0].name }, to: output)
  }

  /// Such a row has no key, and its cells go by their letters.
  func encode(outer pairs: [RowPair], to output: Buffer<UInt8>) {
    for row in pairs.map(\.asRow) {
      guard let change = row.change else { continue }
      encode(change, of: LocatedRow(row), key: .none, wholeRow: Array(0..<row.count), naming: \.letters, to: output)
    }
  }

  func encode(_ kind: String, of column: Column, values: Sides<String>? = nil, to output: Buffer<UInt8>) {
    output.append(CellWriter.csvLine([kind, "", "", "", column.name, values?.old ?? "", values?.new ?? ""]) + lineEnd)
  }

  private func encode(
    _ change: RowChange, of row: LocatedRow, key: Bytes, wholeRow: [Int], naming name: (ColumnID) -> String,
    to output: Buffer<UInt8>
  ) {
    func line(_ kind: String, column: String = "", values: (old: String, new: String) = ("", "")) {
      output.append(kind)
      appendField(key, to: output)
      appendField(number: change.oldNumber, to: output)
      appendField(number: change.kinds.contains(.deleted) ? nil : row.number, to: output)
      column.withBytes { appendField($0, to: output) }
      values.old.withBytes { appendField($0, to: output) }
      values.new.withBytes { appendField($0, to: output) }
      output.append(lineEnd)
    }
    if change.kinds.contains(.deleted) { return line("delete", values: (csvLine(wholeRow, of: row), "")) }
    if change.kinds.contains(.inserted) { return line("insert", values: ("", csvLine(wholeRow, of: row))) }
    for (column, oldValue) in change.oldCells.sorted(by: { $0.key < $1.key }) {
      let newValue = change.newValues[column] ?? row.block.cell(row.row, column).string
      line("update", column: name(ColumnID(column)), values: (oldValue, newValue))
    }
    for column in change.formulas.keys.sorted() {
      guard let formulas = change.formulas(in: column, showing: row.block.cell(row.row, column).string) else {
        continue
      }
      line("formula", column: name(ColumnID(column)), values: formulas)
    }
    if change.kinds.contains(.moved) { line("move") }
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
    return line.string
  }
}
