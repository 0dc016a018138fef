import SheetBase
import SheetFormula
import SheetTable
import SheetWork

/// Turns cells as a file states them into `RowRecord`s. Add a row's cells, best from the left, and then end it.
package final class RowPacker {
  /// The number of the last row that was ended.
  private(set) var lastNumber: Int = 0
  /// The bytes of text in the row so far.
  package private(set) var rowSize: Int = 0

  private let context: CellContext
  private let work: WorkHandle
  private let values: ValueWriter
  private var batch: RowBatch = RowBatch()
  private var styles: StyleSheet.Snapshot
  private var strings: TextPages = TextPages()
  private let cells: Buffer<UInt8> = Buffer()
  private var header: RowRecord.Header = RowRecord.Header(number: 0)
  /// Empty cells of one look, which the next may continue.
  private var blanks: CellRecord?
  /// The row's cells whose formats hide digits.
  private var roundedColumns: [Range<Int>] = []
  private var firstColumn: Int = .max
  private var lastColumn: Int = -1
  private var isInOrder: Bool = true
  /// The last record of the batch.
  private var lastRow: (number: Int, offset: Int, lastColumn: Int)?

  package static let highestRow: Int = 1 << 31
  /// What two empty fields take in a `Block`.
  private static let cellWeight: Int = 10

  package init(_ context: CellContext, work: WorkHandle) {
    self.context = context
    self.work = work
    values = ValueWriter(context)
    styles = context.styles.snapshot
  }

  package func takeBatch() -> RowBatch {
    defer { batch = RowBatch() }
    lastRow = nil
    return batch
  }

  /// `row` is the number of its row. An empty cell past the limit of columns is dropped, and any other is refused.
  package func add(_ stated: SheetCell, row: Int) throws {
    let format = format(ofStyle: stated.style)
    var cell = CellRecord(column: stated.column, style: stated.style)
    cell.repeats = stated.repeats.clamped(1, Limit.columns + 1)
    cell.formula = stated.formula
    cell.sharedFormula = stated.sharedFormula
    values.write(stated.value, by: format, into: &cell)
    if cell.hasFormula { noteFormula(of: cell, result: stated.value, row: row) }
    try add(cell, by: format, row: row)
  }

  /// For a cell of a row that is packed anew.
  func add(packed cell: CellRecord, row: Int) throws { try add(cell, by: format(ofStyle: cell.style), row: row) }

  /// For a whole row that stays as it is.
  func add(packed record: RowRecord) {
    record.write(to: batch.records)
    lastRow = nil
  }

  /// What a cell of that style would show.
  func text(of value: SheetCell.Value, style: Int) -> String {
    var cell = CellRecord(column: 0, style: style)
    values.write(value, by: format(ofStyle: style), into: &cell)
    return cell.text.string
  }

  @inline(__always) private func format(ofStyle style: Int) -> NumberFormat {
    if style >= styles.count { context.styles.update(&styles) }
    return styles[style].format
  }

  @inline(__always) private func add(_ cell: CellRecord, by format: NumberFormat, row: Int) throws {
    let text = cell.kind == .sharedText ? try sharedText(at: cell.stringIndex) : cell.text
    let hasValue = !text.isEmpty || !cell.stored.isEmpty
    // To a formula, an empty text is no empty cell.
    let isEmptyText = cell.isText && context.purpose == .formulas
    guard hasValue || cell.hasFormula || isEmptyText else { return addBlanks(cell.columns, style: cell.style) }
    let end = cell.column + cell.repeats
    guard end <= Limit.columns else { throw Limit.tooManyColumns(row: row) }
    if cell.isRounded { roundedColumns.append(cell.columns) }
    if hasValue { header.width = max(header.width, UInt32(end)) }
    if header.isBlank { header.isBlank = text.trimmed.isEmpty && cell.stored.isEmpty }
    header.hasOnlyLooks = false
    var size = text.count + cell.stored.count + cell.formula.count
    if format.changesText { size += format.shownSize(ofText: text.count) }
    rowSize += size * cell.repeats
    guard rowSize <= Limit.rowBytes, cells.count <= 2 * Limit.rowBytes else { throw Limit.rowTooLong(row: row) }
    isInOrder = isInOrder && cell.column > lastColumn
    firstColumn = min(firstColumn, cell.column)
    lastColumn = end - 1
    cell.write(to: cells)
  }

  /// Rows come in order. An empty one need not be stated, and costs the same however often it repeats.
  package func endRow(_ row: SheetRow) throws {
    let repeats = row.repeats.clamped(1, Self.highestRow)
    guard row.number >= 0, row.number <= Self.highestRow - repeats + 1 else {
      throw Refusal.damaged("it has a row numbered over \(Self.highestRow.grouped)")
    }
    lastNumber = row.number + repeats - 1
    if row.level > 0 {
      batch.levels.extend(with: LevelRun(members: row.number...lastNumber, level: row.level, isHidden: row.isHidden))
    }
    for columns in roundedColumns {
      batch.roundedCells.append(RowBatch.RoundedCell(columns: columns, number: lastNumber, isHidden: row.isHidden))
    }
    roundedColumns.removeAll(keepingCapacity: true)
    blanks?.write(to: cells)
    if cells.count > 0 || row.style != nil { writeRecord(of: row, repeats: repeats) }
    header = RowRecord.Header(number: 0)
    cells.count = 0
    blanks = nil
    rowSize = 0
    firstColumn = .max
    lastColumn = -1
    isInOrder = true
  }

  /// Its formula is that of its first cell.
  package func note(_ array: ArrayFormula) { batch.arrays.append(array) }

  /// For a formula that `range` shares. That of a single cell is looked at when the cell is added.
  package func noteLink(in formula: Bytes, over range: CellRange) {
    guard let target = FormulaText.linkTarget(of: formula) else { return }
    batch.links.append(SheetDesign.Link(range: range, target: target))
  }

  @inline(__always) private func sharedText(at index: Int) throws -> Bytes {
    if index >= strings.count {
      strings = try context.strings?.snapshot(including: index, work: work) ?? strings
      if index >= strings.count { batch.lostStrings += 1 }
    }
    return strings[index]
  }

  /// Those with no look are kept too, since they make a hole in the look of their row or column.
  private func addBlanks(_ columns: Range<Int>, style stated: Int) {
    guard columns.lowerBound < Limit.columns, cells.count <= Limit.rowBytes else { return }
    let style = styles[stated].backdrop == nil ? StyleSheet.plain : stated
    if let run = blanks, run.style == style, run.columns.upperBound == columns.lowerBound {
      blanks?.repeats += columns.count
      return
    }
    blanks?.write(to: cells)
    blanks = CellRecord(column: columns.lowerBound, style: style)
    blanks?.kind = .blank
    blanks?.repeats = columns.count
  }

  private func noteFormula(of cell: CellRecord, result: SheetCell.Value, row: Int) {
    if let id = cell.sharedFormula, !cell.formula.isEmpty {
      batch.sharedFormulas[id] = SharedFormula(
        FormulaText(cell.formula), in: Address(number: row, column: ColumnID(cell.column)))
    }
    noteLink(in: cell.formula, over: CellRange(numbers: row...row, columns: ClosedRange(cell.columns)))
    switch result {
    case .empty: batch.lacksResults = true
    case .number(0), .shownNumber(0, _), .boolean(false), .text("0"), .text(""): batch.hasPlaceholders = true
    case .spelledNumber(let text) where text.first == "0" && text.allSatisfy({ $0 == "0" || $0 == "." }):
      batch.hasPlaceholders = true
    default: break
    }
  }

  private func writeRecord(of row: SheetRow, repeats: Int) {
    if let last = lastRow, last.number == row.number { reopenRow(at: last.offset, lastColumn: last.lastColumn) }
    if !isInOrder { sortCells() }
    lastRow = (number: row.number, offset: batch.records.count, lastColumn: lastColumn)
    header.number = UInt32(row.number)
    header.rows = UInt32(repeats)
    header.size = UInt32(cells.count)
    header.style = row.style.map(UInt32.init(clamping:))
    header.isHidden = row.isHidden
    header.weight = UInt32(rowSize + Int(header.width) * Self.cellWeight)
    RowRecord(header: header, cells: cells.contents).write(to: batch.records)
  }

  /// Some programs write a row in several elements. Cells that do not lie to the right of the earlier ones start a new row.
  private func reopenRow(at offset: Int, lastColumn earlierColumn: Int) {
    RowRecord.forEach(in: batch.records.contents.part(from: offset)) { earlier in
      guard firstColumn >= earlier.header.width, Int(earlier.header.weight) + rowSize <= Limit.rowBytes else {
        return false
      }
      let later = Array(cells.contents)
      cells.count = 0
      cells.append(earlier.cells)
      later.withUnsafeBufferPointer { cells.append($0) }
      isInOrder = isInOrder && firstColumn > earlierColumn
      lastColumn = max(lastColumn, earlierColumn)
      header.width = max(header.width, earlier.header.width)
      header.isBlank = header.isBlank && earlier.header.isBlank
      header.hasOnlyLooks = header.hasOnlyLooks && earlier.header.hasOnlyLooks
      rowSize += Int(earlier.header.weight) - Int(earlier.header.width) * Self.cellWeight
      batch.records.count = offset
      return false
    }
  }

  /// Of two cells with one address, the later stays, unless it is blank.
  private func sortCells() {
    Array(cells.contents).withUnsafeBufferPointer { copy in
      var byColumn: [Int: CellRecord] = [:]
      RowRecord(header: header, cells: copy).forEachCell { cell in
        if cell.kind != .blank || byColumn[cell.column] == nil { byColumn[cell.column] = cell }
      }
      cells.count = 0
      for column in byColumn.keys.sorted() { byColumn[column]?.write(to: cells) }
    }
  }
}
