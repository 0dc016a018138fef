import SheetBase
import SheetText
import SheetValues

/// One column of a block as typed values, whatever form its reader gave it in. One thread at a time.
///
/// Filters, sorts, expressions, aggregates, charts and SQL all read cells through it, so that no two can disagree.
/// Each form is worked out when it is first asked for, and lives until the next `decode`.
package final class ValueVector {
  package let column: ColumnID
  package let type: ValueType

  private let kernels: Kernels
  private var block: Block?
  private var known: (cells: UnsafeBufferPointer<Bytes>?, numbers: Bool, keys: Bool, moments: Bool, formats: Bool) =
    (nil, false, false, false, false)
  private let cellSpace: Buffer<Bytes> = Buffer()
  private let digits: Buffer<Int64> = Buffer()
  private let exponents: Buffer<Int64> = Buffer()
  private var longNumbers: [BigDecimal] = []
  private let keySpace: Buffer<UInt64> = Buffer()
  private let momentSpace: Buffer<Moment?> = Buffer()
  private let foreignCurrencies: Buffer<Currency> = Buffer()
  /// The rows that have text, but no value.
  private let unreadRows: Buffer<Int> = Buffer()
  private var dictionary: TextDictionary?
  private let keysOfEntries: Buffer<UInt64> = Buffer()
  private var formatCurrencies: FormatCurrencies = FormatCurrencies()

  /// Whether two of `keys` may be equal though their values are not.
  package private(set) var hasInexactKeys: Bool = false

  package init(_ column: ColumnID, type: ValueType, kernels: Kernels = .best) {
    self.column = column
    self.type = type
    self.kernels = kernels
  }

  /// Turns to its column in `block`.
  @discardableResult package func decode(_ block: Block) -> ValueVector {
    self.block = block
    known = (nil, false, false, false, false)
    unreadRows.count = 0
    foreignCurrencies.count = 0
    hasInexactKeys = false
    return self
  }

  package var count: Int { block?.count ?? 0 }

  /// The text that each value is read from, not yet trimmed.
  package var cells: UnsafeBufferPointer<Bytes> {
    if let cells = known.cells { return cells }
    let cells = block?.cells(in: column.index, usesValues: true, space: cellSpace) ?? cellSpace.contents
    known.cells = cells
    return cells
  }

  /// Of a column of numbers, or of booleans, which count as 1 and 0.
  package var numbers: NumberVector {
    if !known.numbers { decodeNumbers() }
    return NumberVector(digits: digits.contents, exponents: exponents.base, longNumbers: longNumbers)
  }

  /// The bits of each row's `ValueKey`, or 0 where it has no value.
  package var keys: UnsafeBufferPointer<UInt64> {
    if !known.keys { decodeKeys() }
    return keySpace.contents
  }

  /// Of a column of dates.
  package var moments: UnsafeBufferPointer<Moment?> {
    if !known.moments { decodeMoments() }
    return momentSpace.contents
  }

  /// The column as its reader has it, if that is as whole numbers over one power of ten, and no row lacks one.
  package var decimals: (digits: UnsafeBufferPointer<Int64>, places: Int)? {
    guard let vector = binaryNumbers, vector.nulls.count == 0, case .decimals(let places) = vector.encoding else {
      return nil
    }
    return (vector.integers.contents, places)
  }

  /// Each row's, where it is not the one that the type names. Nil if that is so in no row.
  /// They are found while the numbers are read, or with `readAsKeys` the keys, unless either has been already.
  package func currencies(readAsKeys: Bool = false) -> UnsafeBufferPointer<Currency>? {
    guard type.kind == .number else { return nil }
    if readAsKeys, !known.numbers, !known.keys { decodeKeys() }
    if !known.numbers, !known.keys { decodeNumbers() }
    if !known.formats { findCurrenciesOfFormats() }
    return foreignCurrencies.count > 0 ? foreignCurrencies.contents : nil
  }

  /// Tells `misfits` of the cells that have been found unreadable, among the rows that count.
  package func noteMisfits(in misfits: inout Misfits, counting counts: (_ row: Int) -> Bool = { _ in true }) {
    forEachUnreadCell { row, text in
      if counts(row) { misfits.note(text, in: column) }
    }
  }

  /// Visits the cells that are filled, but have given no value to the last form that was asked for. They are trimmed.
  package func forEachUnreadCell(_ body: (_ row: Int, Bytes) -> Void) {
    for row in unreadRows.contents { body(row, cells[row].trimmed) }
  }

  /// Whether digits alone are values as they stand, which the vector loops can read.
  private var takesPlainDigits: Bool { type.kind == .number && type.spelling.measure.takesBareNumbers }

  /// Nil unless the reader has the column as numbers in binary, which mean what their text would.
  private var binaryNumbers: ColumnVector? {
    guard takesPlainDigits, let vector = block?.exactVector(column.index) else { return nil }
    switch vector.encoding {
    // Beside decimal commas, the point of a cached text parts the thousands.
    case .decimals(let places): return places == 0 || type.spelling.decimal == .point ? vector : nil
    case .floats: return vector
    case .text, .dictionary: return nil
    }
  }

  private func decodeNumbers() {
    known.numbers = true
    unreadRows.count = 0
    if !longNumbers.isEmpty { longNumbers = [] }
    let binary = binaryNumbers
    if let binary { copyNumbers(of: binary) } else { readShortNumbers() }
    let exponents = exponents.base
    forEachUnusualRow(checksCodes: binary == nil) {
      exponents[$0] == Kernels.notShort
    } visit: { row in
      exponents[row] = NumberVector.emptyExponent
      guard !(binary?.isNull(row) ?? false) else { return }
      let text = cells[row].trimmed
      guard let number = number(text, row: row) else { return }
      digits[row] = number.isShort ? number.signedMantissa : Int64(longNumbers.count)
      exponents[row] = number.isShort ? Int64(number.exponent) : NumberVector.longExponent
      if !number.isShort { longNumbers.append(number.exact(from: text)) }
    }
  }

  private func readShortNumbers() {
    let cells = cells
    let mark = type.spelling.decimal.byte
    if takesPlainDigits, kernels.readNumbers(of: cells, mark: mark, digits: digits, exponents: exponents) { return }
    let digits = digits.resize(to: cells.count)
    let exponents = exponents.resize(to: cells.count)
    for (row, cell) in cells.enumerated() {
      let short = takesPlainDigits ? Numeral.short(cell, mark: mark) : nil
      digits[row] = Int64(short?.digits ?? 0)
      exponents[row] = short.map { Int64($0.exponent) } ?? Kernels.notShort
    }
  }

  /// What has too many digits is left to its text.
  private func copyNumbers(of vector: ColumnVector) {
    let count = count
    let digits = digits.resize(to: count)
    let exponents = exponents.resize(to: count)
    if case .decimals(let places) = vector.encoding {
      let integers = vector.integers.base
      for row in 0..<count {
        digits[row] = integers[row]
        exponents[row] = integers[row].magnitude < NumberVector.digitsLimit ? Int64(0 &- places) : Kernels.notShort
      }
    } else {
      let floats = vector.floats.base
      for row in 0..<count {
        let hundredths = floats[row].digits(scaledBy: 1e2)
        let short = hundredths ?? floats[row].digits(scaledBy: 1e6)
        digits[row] = short ?? 0
        exponents[row] = short == nil ? Kernels.notShort : (hundredths == nil ? -6 : -2)
      }
    }
    for (row, isNull) in vector.nulls.contents.enumerated() where isNull { exponents[row] = Kernels.notShort }
  }

  private func decodeKeys() {
    known.keys = true
    let binary = binaryNumbers
    if binary != nil {
      let numbers = numbers
      Numeral.writeKeys(
        ofDigits: numbers.digits, exponents: numbers.exponents, leastExponent: NumberVector.longExponent + 1,
        to: keySpace.resize(to: count))
    } else if !copyKeysOfEntries() {
      readShortKeys()
    }
    unreadRows.count = 0
    let keys = keySpace.base
    forEachUnusualRow(checksCodes: binary == nil) {
      keys[$0] == 0
    } visit: { row in
      guard !(binary?.isNull(row) ?? false) else { return }
      let key = key(cells[row].trimmed, row: row)
      keys[row] = key?.bits ?? 0
      if key?.isExact == false { hasInexactKeys = true }
    }
  }

  private func readShortKeys() {
    guard takesPlainDigits else { return keySpace.resize(to: count).update(repeating: 0, count: count) }
    let cells = cells
    let mark = type.spelling.decimal.byte
    guard !kernels.readKeys(of: cells, mark: mark, into: keySpace) else { return }
    let keys = keySpace.resize(to: cells.count)
    for (row, cell) in cells.enumerated() { keys[row] = Numeral.plainKey(cell, mark: mark) }
  }

  /// The dates and booleans of a dictionary are read once for each entry. False for any other column.
  private func copyKeysOfEntries() -> Bool {
    guard type.kind != .number, let vector = block?.exactVector(column.index),
      case .dictionary(let shared) = vector.encoding
    else { return false }
    if dictionary !== shared {
      dictionary = shared
      keysOfEntries.count = 0
      for entry in shared.entries {
        keysOfEntries.append(type.key(entry.trimmed).flatMap { $0.isExact ? $0.bits : nil } ?? 0)
      }
    }
    let keys = keySpace.resize(to: count)
    for (row, code) in vector.codes.contents.enumerated() {
      keys[row] = vector.isNull(row) ? 0 : keysOfEntries[Int(code)]
    }
    return true
  }

  private func decodeMoments() {
    known.moments = true
    unreadRows.count = 0
    let type = type
    let moments = momentSpace.resize(to: count)
    for (row, cell) in cells.enumerated() {
      let text = cell.trimmed
      moments[row] = type.moment(text)
      if moments[row] == nil, !text.isEmpty { unreadRows.append(row) }
    }
  }

  /// Visits the rows that the quick loops have left, and those that they may have taken for numbers but are codes.
  @inline(__always) private func forEachUnusualRow(
    checksCodes: Bool, isLeft: (_ row: Int) -> Bool, visit: (_ row: Int) -> Void
  ) {
    guard checksCodes, type.spelling.mayHaveCodes else {
      for row in 0..<count where _slowPath(isLeft(row)) { visit(row) }
      return
    }
    for (row, cell) in cells.enumerated() where _slowPath(isLeft(row) || (cell[0] == "0" && cell.count > 2)) {
      visit(row)
    }
  }

  private func key(_ text: Bytes, row: Int) -> ValueKey? {
    guard type.kind != .number else { return number(text, row: row)?.key }
    let key = type.key(text)
    if key == nil, !text.isEmpty { unreadRows.append(row) }
    return key
  }

  @inline(never) private func number(_ text: Bytes, row: Int) -> Numeral? {
    guard !text.isEmpty else { return nil }
    let number = type.kind == .boolean ? Word.truth(text).map(Numeral.init) : type.number(text)
    if let number { note(number.currency, row: row) } else { unreadRows.append(row) }
    return number
  }

  private func note(_ currency: Currency, row: Int) {
    guard currency != .none, currency != type.unit.currency else { return }
    foreignCurrencies.append(.none, times: count - foreignCurrencies.count)
    foreignCurrencies[row] = currency
  }

  /// A workbook stores the number alone, and only its format says what it is of.
  private func findCurrenciesOfFormats() {
    known.formats = true
    guard let block, block.mayStoreValues(in: column.index) else { return }
    for (row, value) in cells.enumerated() where !value.isEmpty {
      let shown = block.cell(row, column.index)
      if !shown.equals(value) { note(formatCurrencies.currency(shownIn: shown), row: row) }
    }
  }
}

/// Most cells of a column have one format, so its currency is looked for again only where their signs differ.
private struct FormatCurrencies {
  private var last: (signs: UInt64, currency: Currency) = (0, .none)

  mutating func currency(shownIn text: Bytes) -> Currency {
    var signs: UInt64 = 0
    for byte in text where !byte.isDigit && byte != "," && byte != "." { signs = signs &* .goldenRatio &+ UInt64(byte) }
    if signs != last.signs { last = (signs, Currency(shownIn: text)) }
    return last.currency
  }
}
