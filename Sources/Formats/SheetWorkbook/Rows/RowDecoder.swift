import SheetBase
import SheetFormula
import SheetTable

/// Turns `RowRecord`s into the rows of a block, or into a `Row` with all that the screen shows of its cells.
struct RowDecoder {
  let styles: StyleSheet.Snapshot
  private let sheet: StyleSheet
  private let strings: TextPages
  private let formatsText: Bool
  /// Set where formulas stand in the place of their results: those that blocks of cells share.
  var shownFormulas: [Int: SharedFormula]?

  /// As modellers write their inputs.
  private static let colourOfTypedNumbers: RGB = RGB(0x2060FF)

  /// Serves the records that were made before it.
  init(_ context: CellContext) {
    sheet = context.styles
    styles = sheet.snapshot
    strings = context.strings?.snapshot ?? TextPages()
    formatsText = !context.showsStoredValues
  }

  @inline(__always) private func text(of cell: CellRecord) -> Bytes {
    cell.kind == .sharedText ? strings[cell.stringIndex] : cell.text
  }

  func append(_ record: RowRecord, number: Int, to block: Block) {
    let width = Int(record.header.width)
    var column = 0
    record.forEachCell { cell in
      guard cell.kind != .blank, cell.column >= column, cell.column < width else { return }
      let fieldsPerCell = 2
      for _ in 0..<fieldsPerCell * (cell.column - column) { block.endField() }
      column = cell.column + cell.repeats
      if let shownFormulas, let formula = formula(of: cell, number: number, shared: { shownFormulas[$0] }) {
        for _ in 0..<cell.repeats { append(formula, of: cell, to: block) }
        return
      }
      for _ in 0..<cell.repeats { append(cell, to: block) }
    }
    block.endRow(number: number)
  }

  /// Its value stays its result.
  private func append(_ formula: String, of cell: CellRecord, to block: Block) {
    ("=" + formula).withBytes { block.append(field: $0) }
    block.append(field: cell.stored.isEmpty ? text(of: cell) : cell.stored)
  }

  @inline(__always) private func append(_ cell: CellRecord, to block: Block) {
    let text = text(of: cell)
    if cell.isText, formatsText, !text.isEmpty, styles[cell.style].format.changesText {
      styles[cell.style].format.write(text: text, to: block.bytes)
      block.endField()
      block.append(field: text)
    } else {
      block.append(field: text)
      block.append(field: cell.stored)
    }
  }

  /// Its empty cells have no look until `addBackdrop`.
  func row(_ record: RowRecord, number: Int, sharedFormula: (Int) -> SharedFormula?) -> Row {
    let block = Block()
    block.hasStoredValues = true
    append(record, number: number, to: block)
    var row = block.row(0)
    record.forEachCell { cell in
      guard cell.kind != .blank else { return }
      var detail = styles[cell.style].look
      detail.stored = row.details[cell.column]?.stored
      detail.alignment = detail.alignment ?? Self.usualAlignment(of: cell.kind)
      detail.formula = formula(of: cell, number: number, shared: sharedFormula)
      if cell.kind == .number, formatsText { detail.numberFormat = styles[cell.style].format.code }
      if shownFormulas != nil {
        if detail.formula != nil { detail.alignment = .left }
        detail.colour = detail.formula == nil && cell.kind == .number ? Self.colourOfTypedNumbers : nil
      }
      guard detail != CellDetail() else { return }
      for column in cell.columns { row.details[column] = detail }
    }
    return row
  }

  func formula(of cell: CellRecord, number: Int, shared: (Int) -> SharedFormula?) -> String? {
    guard cell.formula.isEmpty else { return FormulaText(cell.formula).shown }
    return cell.sharedFormula.flatMap(shared)?.text(in: Address(number: number, column: ColumnID(cell.column)))
  }

  /// Gives the empty cells among the first `width` their fills and borders: their own, their row's or their column's.
  func addBackdrop(of record: RowRecord, to row: inout Row, width: Int, columnStyles: [Int: Int]) {
    var numbers = [Int](repeating: Int(record.header.style ?? 0), count: width)
    if record.header.style == nil, !columnStyles.isEmpty {
      numbers = numbers.indices.map { columnStyles[$0] ?? StyleSheet.plain }
    }
    func set(_ columns: Range<Int>, to style: Int) {
      for column in columns.clamped(to: 0..<width) { numbers[column] = style }
    }
    record.forEachCell { if $0.kind == .blank { set($0.columns, to: $0.style) } }
    record.forEachCell { if $0.kind != .blank { set($0.columns, to: StyleSheet.plain) } }
    for (column, style) in numbers.enumerated() {
      if let backdrop = styles[style].backdrop { row.details[column] = backdrop }
    }
  }

  /// The colours that number formats ask for, by column. They win over all others.
  func formatColours(of record: RowRecord) -> [(columns: Range<Int>, colour: RGB)] {
    var colours: [(columns: Range<Int>, colour: RGB)] = []
    record.forEachCell { cell in
      let format = styles[cell.style].format
      guard format.hasColours, cell.kind != .blank else { return }
      var index = cell.isText ? format.textColour : nil
      if let number = value(of: cell).number.flatMap({ DecimalDigits($0) }) {
        index = format.section(for: number).colour
      }
      if let index, let colour = sheet.palette[index] { colours.append((cell.columns, colour)) }
    }
    return colours
  }

  func value(of cell: CellRecord) -> FormulaValue {
    switch cell.kind {
    case .blank, .uncalculated: return .blank
    case .bits: return .number(UnsafeRawBufferPointer(cell.text).loadUnaligned(as: Double.self))
    case .text, .sharedText: return .text(text(of: cell).string)
    case .word:
      let word = cell.text.string
      return Bool(word.lowercased()).map { .boolean($0) } ?? .error(ErrorValue(rawValue: word) ?? .value)
    case .number:
      let stored = cell.stored.isEmpty ? cell.text : cell.stored
      let number = stored.spelledNumber ?? sheet.dateSystem.serial(ofStored: stored)
      return number.map { .number($0) } ?? .text(stored.string)
    }
  }

  private static func usualAlignment(of kind: CellRecord.Kind) -> CellDetail.Alignment? {
    switch kind {
    case .number, .bits: .right
    case .word: .center
    case .text, .sharedText, .blank, .uncalculated: nil
    }
  }
}
