import SheetTable

/// Turns `RowRecord`s into the rows of a block, or into a `Row` with all that the screen shows of its cells.
struct RowDecoder {
  private let styles: Styles
  private let strings: SharedStrings.Snapshot
  private let formatsText: Bool

  /// Serves the records that were made before it.
  init(_ context: CellContext) {
    styles = context.styles
    strings = context.strings.snapshot
    formatsText = !context.showsStoredValues
  }

  func append(_ record: RowRecord, number: Int, to block: Block) {
    let width = Int(record.header.width)
    var column = 0
    record.forEachCell { cell in
      guard cell.column < width else { return }
      let fieldsPerCell = 2
      for _ in 0..<fieldsPerCell * (cell.column - column) { block.endField() }
      column = cell.column + 1
      let text = cell.kind == .sharedText ? strings[cell.stringIndex] : cell.text
      let isText = cell.kind == .text || cell.kind == .sharedText
      if isText, formatsText, !text.isEmpty, styles[cell.style].format.changesText {
        styles[cell.style].format.write(text: text, to: block.bytes)
        block.endField()
        block.append(field: text)
      } else {
        block.append(field: text)
        block.append(field: cell.stored)
      }
    }
    block.endRow(number: number)
  }

  func row(_ record: RowRecord, number: Int, sharedFormula: (Int) -> SharedFormula?) -> Row {
    let block = Block()
    block.hasStoredValues = true
    append(record, number: number, to: block)
    var row = block.row(0)
    record.forEachCell { cell in
      let style = styles[cell.style]
      var detail = row.details[cell.column] ?? CellDetail()
      detail.alignment = style.alignment ?? Self.usualAlignment(of: cell.kind)
      detail.isBold = style.isBold
      detail.isItalic = style.isItalic
      detail.wraps = style.wraps
      if cell.formula.isEmpty {
        detail.formula = cell.sharedFormula.flatMap(sharedFormula)?.text(row: number, column: cell.column)
      } else {
        detail.formula = cell.formula.string
      }
      if detail != CellDetail() { row.details[cell.column] = detail }
    }
    return row
  }

  private static func usualAlignment(of kind: CellRecord.Kind) -> CellDetail.Alignment? {
    switch kind {
    case .number: .right
    case .word: .center
    case .text, .sharedText: nil
    }
  }
}
