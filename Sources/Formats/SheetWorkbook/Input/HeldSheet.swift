import SheetBase
import SheetFormula
import SheetPlatform

/// A sheet's cells, kept in memory, for a format that has to be read to its end before its sheets are known.
package struct HeldSheet: Sendable {
  /// How a cell's text is meant. These are as in `SheetCell.Value`.
  package enum Meaning: Sendable {
    case empty, text, spelledNumber, isoDate, error
    case shownNumber(Double)
    case boolean(Bool)
  }

  fileprivate struct Cell {
    let meaning: Meaning
    let textLength: Int32
    let formulaLength: Int32
    let style: Int32
    /// Negative for a cell that is left out.
    var column: Int32
  }

  package var outline: SheetOutline = SheetOutline()
  package var arrays: [ArrayFormula] = []
  /// What ended the sheet early. It is thrown after the rows.
  package var damage: Failure?
  /// Each cell's text and then its formula.
  fileprivate var bytes: [UInt8] = []
  fileprivate var cells: [Cell] = []
  /// Each with the index of the cell after its last.
  fileprivate var rows: [(stated: SheetRow, end: Int)] = []

  /// About what the width, the style or the hiding of one column takes.
  private static let columnFactSize: Int = 32

  package init() {
    outline.hasAllMerges = true
    outline.isSoundUntilDamage = true
  }

  package var cellCount: Int { cells.count }

  /// The bytes of memory that it takes.
  package var size: Int {
    let columnFacts = outline.design.widths.count + outline.design.hiddenColumns.count + outline.columnStyles.count
    let records = cells.count * MemoryLayout<Cell>.stride + rows.count * MemoryLayout<(SheetRow, Int)>.stride
    return bytes.count + records + columnFacts * Self.columnFactSize
  }

  /// A stream of its own for each opening.
  package var stream: any SheetStream { HeldStream(self) }

  /// `row` is the number of its row.
  package mutating func add(_ meaning: Meaning, text: Bytes, formula: Bytes, column: Int, style: Int, row: Int) throws {
    guard text.count + formula.count <= Limit.rowBytes else { throw Limit.rowTooLong(row: row) }
    guard column < Limit.columns else { throw Limit.tooManyColumns(row: row) }
    bytes += text
    bytes += formula
    cells.append(
      Cell(
        meaning: meaning, textLength: Int32(text.count), formulaLength: Int32(formula.count), style: Int32(style),
        column: Int32(column)))
  }

  package mutating func endRow(_ row: SheetRow) { rows.append((row, cells.count)) }

  /// Cells are counted in the order that they were added. With no column, the cell is left out.
  package mutating func move(cell index: Int, to column: Int?) { cells[index].column = Int32(column ?? -1) }
}

private final class HeldStream: SheetStream {
  private static let rowsPerRead: Int = 256

  private let sheet: HeldSheet
  private var nextRow: Int = 0
  private var nextCell: Int = 0
  private var nextByte: Int = 0

  init(_ sheet: HeldSheet) { self.sheet = sheet }

  var outline: SheetOutline { sheet.outline }

  var progress: Double { Double(nextRow) / Double(max(1, sheet.rows.count)) }

  func read(into rows: RowPacker) throws -> Bool {
    if nextRow == 0 { sheet.arrays.forEach(rows.note) }
    try sheet.bytes.withUnsafeBufferPointer { bytes in
      for row in sheet.rows[nextRow...].prefix(Self.rowsPerRead) {
        while nextCell < row.end {
          if let cell = takeCell(from: bytes) { try rows.add(cell, row: row.stated.number) }
        }
        try rows.endRow(row.stated)
        nextRow += 1
      }
    }
    guard nextRow == sheet.rows.count else { return true }
    if let damage = sheet.damage { throw damage }
    return false
  }

  private func takeCell(from bytes: Bytes) -> SheetCell? {
    func take(_ length: Int32) -> Bytes {
      defer { nextByte += Int(length) }
      return bytes.part(nextByte, nextByte + Int(length))
    }
    let held = sheet.cells[nextCell]
    nextCell += 1
    let value = Self.value(of: take(held.textLength), meaning: held.meaning)
    var cell = SheetCell(value, column: Int(held.column), style: Int(held.style))
    cell.formula = take(held.formulaLength)
    return held.column < 0 ? nil : cell
  }

  private static func value(of text: Bytes, meaning: HeldSheet.Meaning) -> SheetCell.Value {
    switch meaning {
    case .empty: .empty
    case .text: .text(text)
    case .spelledNumber: .spelledNumber(text)
    case .isoDate: .isoDate(text)
    case .error: .error(text)
    case .shownNumber(let number): .shownNumber(number, text: text)
    case .boolean(let isTrue): .boolean(isTrue)
    }
  }
}
