import SheetBase
import SheetWork

/// What gives a sheet's cells their text.
struct CellContext: Sendable {
  let styles: Styles
  let strings: SharedStrings
  let showsStoredValues: Bool
}

/// The rows of one piece of a sheet, and what was noticed among them.
struct RowBatch {
  let records: Buffer<UInt8> = Buffer()
  var sharedFormulas: [Int: SharedFormula] = [:]
  var formulasWithoutResult: Int = 0
  var lostStrings: Int = 0
  var zeroResults: Int = 0
  var hasOtherResults: Bool = false
}

/// Turns cells as the XML states them into `RowRecord`s.
final class RowEncoder {
  /// The `t` attribute of a cell.
  enum ValueType {
    case number, sharedString, text, boolean, error, date

    init(_ name: Bytes) {
      switch name {
      case "n": self = .number
      case "s": self = .sharedString
      case "b": self = .boolean
      case "e": self = .error
      case "d": self = .date
      default: self = .text
      }
    }
  }

  private let context: CellContext
  private let work: WorkHandle
  private var batch: RowBatch = RowBatch()
  private var strings: SharedStrings.Snapshot = SharedStrings.Snapshot()
  private let cells: Buffer<UInt8> = Buffer()
  private let shown: Buffer<UInt8> = Buffer()
  private let stored: Buffer<UInt8> = Buffer()
  private var header: RowRecord.Header = RowRecord.Header(number: 0)
  /// The bytes of text in the row so far.
  private(set) var rowSize: Int = 0
  private var lastColumn: Int = -1
  private var isInOrder: Bool = true
  /// Where the last record of the batch starts.
  private var lastRow: (number: Int, offset: Int)?

  /// What two empty fields take in a `Block`.
  private static let cellWeight: Int = 10

  init(_ context: CellContext, work: WorkHandle) {
    self.context = context
    self.work = work
  }

  func takeBatch() -> RowBatch {
    defer { batch = RowBatch() }
    lastRow = nil
    return batch
  }

  /// `stated` has its column, its style and its formula; `value` is what the XML holds.
  func add(_ stated: CellRecord, type: ValueType, value: Buffer<UInt8>, row: Int) throws {
    var cell = stated
    let format = context.styles[cell.style].format
    try fill(&cell, type: type, value: value, format: format)
    let text = cell.kind == .sharedText ? strings[cell.stringIndex] : cell.text
    let hasValue = !text.isEmpty || !cell.stored.isEmpty
    guard hasValue || cell.hasFormula else { return }
    if let id = cell.sharedFormula, !cell.formula.isEmpty {
      batch.sharedFormulas[id] = SharedFormula(text: Array(cell.formula), row: row, column: cell.column)
    }
    if value.count == 0, type == .number { batch.formulasWithoutResult += 1 }
    if cell.hasFormula, value.count > 0 {
      if "0" ~= value.contents { batch.zeroResults += 1 } else { batch.hasOtherResults = true }
    }
    if hasValue { header.width = max(header.width, UInt32(cell.column + 1)) }
    if header.isBlank { header.isBlank = text.trimmed.isEmpty && cell.stored.isEmpty }
    rowSize += text.count + cell.stored.count + cell.formula.count
    if format.changesText { rowSize += format.shownSize(ofText: text.count) }
    guard rowSize <= Limit.rowBytes, cells.count <= 2 * Limit.rowBytes else { throw Limit.rowTooLong(row: row) }
    isInOrder = isInOrder && cell.column > lastColumn
    lastColumn = cell.column
    cell.write(to: cells)
  }

  /// A row with no cell leaves no record.
  func endRow(number: Int, isHidden: Bool) {
    if cells.count > 0 {
      if let last = lastRow, last.number == number { reopenRow(at: last.offset) }
      if !isInOrder { sortCells() }
      lastRow = (number: number, offset: batch.records.count)
      header.number = UInt32(number)
      header.size = UInt32(cells.count)
      header.isHidden = isHidden
      header.weight = UInt32(rowSize + Int(header.width) * Self.cellWeight)
      RowRecord(header: header, cells: cells.contents).write(to: batch.records)
    }
    header = RowRecord.Header(number: 0)
    cells.count = 0
    rowSize = 0
    lastColumn = -1
    isInOrder = true
  }

  @inline(__always)
  private func fill(_ cell: inout CellRecord, type: ValueType, value: Buffer<UInt8>, format: NumberFormat) throws {
    if type == .text {
      value.decodeEscapes()
      cell.text = value.contents
      return
    }
    // A value that is not what its type says is kept as text.
    cell.text = value.contents.trimmed
    guard !cell.text.isEmpty else { return }
    switch type {
    case .number:
      if let number = DecimalDigits(cell.text) { fill(&cell, with: number, by: format.section(for: number)) }
    case .sharedString:
      guard let index = cell.text.wholeNumber else { return }
      if index >= strings.count { strings = try context.strings.snapshot(including: index, work: work) }
      if index >= strings.count { batch.lostStrings += 1 }
      cell.kind = .sharedText
      cell.stringIndex = index
    case .boolean:
      cell.kind = .word
      cell.text = Bytes(literal: cell.text.isTrue ? "TRUE" : "FALSE")
    case .date:
      cell.kind = .number
      guard let serial = context.styles.dateSystem.serial(ofISO: cell.text), let number = DecimalDigits(serial) else {
        return
      }
      let section = format.section(for: number)
      guard section.showsDates else { return }
      fill(&cell, with: number, by: section)
    case .error, .text: cell.kind = .word
    }
  }

  private func fill(_ cell: inout CellRecord, with number: DecimalDigits, by section: FormatSection) {
    stored.count = 0
    // A spreadsheet compares and adds 15 digits; the rest is the noise of binary fractions.
    section.writeStored(context.showsStoredValues || number.exponent >= 0 ? number : number.significant, to: stored)
    cell.kind = .number
    cell.text = stored.contents
    guard !context.showsStoredValues, !section.keepsSpelling(length: stored.count) else { return }
    shown.count = 0
    section.write(number, to: shown)
    guard !shown.contents.equals(stored.contents) else { return }
    cell.text = shown.contents
    cell.stored = stored.contents
  }

  /// Some programs write a row in several elements. Cells that do not lie to the right of the earlier ones start a new row.
  private func reopenRow(at offset: Int) {
    var rest = cells.contents
    let firstColumn = CellRecord(taking: &rest).column
    RowRecord.forEach(in: batch.records.contents.part(from: offset)) { earlier in
      guard firstColumn >= earlier.header.width, Int(earlier.header.weight) + rowSize <= Limit.rowBytes else {
        return false
      }
      let later = Array(cells.contents)
      cells.count = 0
      cells.append(earlier.cells)
      later.withUnsafeBufferPointer { cells.append($0) }
      header.width = max(header.width, earlier.header.width)
      header.isBlank = header.isBlank && earlier.header.isBlank
      rowSize += Int(earlier.header.weight) - Int(earlier.header.width) * Self.cellWeight
      batch.records.count = offset
      return false
    }
  }

  /// Of two cells with one address, the later stays.
  private func sortCells() {
    Array(cells.contents).withUnsafeBufferPointer { copy in
      var byColumn: [Int: CellRecord] = [:]
      RowRecord(header: header, cells: copy).forEachCell { byColumn[$0.column] = $0 }
      cells.count = 0
      for column in byColumn.keys.sorted() { byColumn[column]?.write(to: cells) }
    }
  }
}
