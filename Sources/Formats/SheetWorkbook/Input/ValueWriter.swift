import SheetBase
import SheetValues

/// Gives a cell's record the text of its value. That text lasts until the next cell's is written.
struct ValueWriter {
  private let dateSystem: DateSystem
  private let showsStoredValues: Bool
  private let storesMidnight: Bool
  private let keepsBits: Bool
  private let shown: Buffer<UInt8> = Buffer()
  private let stored: Buffer<UInt8> = Buffer()

  init(_ context: CellContext) {
    dateSystem = context.styles.dateSystem
    showsStoredValues = context.showsStoredValues
    storesMidnight = context.storesMidnight
    keepsBits = context.purpose == .formulas
  }

  @inline(__always) func write(_ value: SheetCell.Value, by format: NumberFormat, into cell: inout CellRecord) {
    if keepsBits, let number = number(of: value) { return write(bitsOf: number, into: &cell) }
    switch value {
    case .empty: cell.kind = cell.hasFormula ? .uncalculated : .blank
    case .text(let text): cell.text = text
    case .sharedText(let index):
      cell.kind = .sharedText
      cell.stringIndex = index
    case .number(let value):
      guard let number = DecimalDigits(value) else { return write(word: Bytes(literal: "#NUM!"), into: &cell) }
      write(number, by: format.section(for: number), into: &cell)
    case .spelledNumber(let text):
      cell.text = text
      if let number = DecimalDigits(text) { write(number, by: format.section(for: number), into: &cell) }
    case .shownNumber(let value, let text):
      guard let number = DecimalDigits(value) else { return write(word: text, into: &cell) }
      let section = format.section(for: number)
      write(number, by: section, into: &cell)
      guard !showsStoredValues else { return }
      if !section.showsDates { cell.isRounded = !number.isSpelledWhole(in: text) }
      cell.text = text
      cell.stored = text.equals(stored.contents) ? .none : stored.contents
    case .isoDate(let text):
      cell.kind = .number
      cell.text = text
      guard let serial = dateSystem.serial(ofISO: text), let number = DecimalDigits(serial) else { return }
      let section = format.section(for: number)
      if section.showsDates { write(number, by: section, into: &cell) }
    case .boolean(let isTrue): write(word: Bytes(literal: isTrue ? "TRUE" : "FALSE"), into: &cell)
    case .error(let text): write(word: text, into: &cell)
    }
  }

  private func number(of value: SheetCell.Value) -> Double? {
    switch value {
    case .number(let number), .shownNumber(let number, _): number.isFinite ? number : nil
    case .spelledNumber(let text): text.spelledNumber
    case .isoDate(let text): dateSystem.serial(ofISO: text)
    case .empty, .text, .sharedText, .boolean, .error: nil
    }
  }

  private func write(bitsOf number: Double, into cell: inout CellRecord) {
    stored.count = 0
    stored.append(bitsOf: number)
    cell.kind = .bits
    cell.text = stored.contents
  }

  private func write(word: Bytes, into cell: inout CellRecord) {
    cell.kind = .word
    cell.text = word
  }

  private func write(_ number: DecimalDigits, by section: FormatSection, into cell: inout CellRecord) {
    stored.count = 0
    section.writeStored(showsStoredValues ? number : number.kept, withMidnight: storesMidnight, to: stored)
    cell.kind = .number
    cell.text = stored.contents
    guard !section.keepsSpelling(length: stored.count) else { return }
    shown.count = 0
    guard !showsStoredValues else {
      // With its format gone, only this says what the amount is in.
      if section.currency != .none { shown.append(section.currency.stored(with: stored.contents.string)) }
      cell.stored = shown.contents
      return
    }
    let isWhole = section.write(number, to: shown)
    guard !shown.contents.equals(stored.contents) else { return }
    cell.isRounded = !isWhole
    cell.text = shown.contents
    cell.stored = stored.contents
  }
}
