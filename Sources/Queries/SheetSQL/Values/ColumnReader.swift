import SheetBase
import SheetSQLite
import SheetTable
import SheetValues

/// Turns the cells of one column into values: numbers as numbers, dates as ISO text, empty ones as NULL.
struct ColumnReader: Sendable {
  /// Enough of `2025-03-01` to know that a date is in ISO 8601.
  private static let isoStart: [UInt8] = Array("0000-00-00".utf8)

  let column: ColumnID
  let type: ValueType
  /// Whether whole numbers go in as floats too, so that `amount / 2` does not round only some rows down.
  private(set) var hasFractions: Bool = false
  /// Whether it has `true` and `false`, which are 1 and 0 in SQL. Other words for them stay words.
  private(set) var hasTruths: Bool = false

  /// `sample` has the table's first rows.
  init(_ column: ColumnID, type: ValueType, sample: Block) {
    self.column = column
    self.type = type
    let cells = (0..<sample.count).lazy.map { sample.value($0, column.index).trimmed }
    switch type.kind {
    case .number: hasFractions = cells.contains { (type.number($0)?.exponent ?? 0) < 0 }
    case .boolean: hasTruths = cells.contains { Self.truth($0) != nil }
    case .date, .text: break
    }
  }

  /// It makes SQLite read a literal as it would the column, so that `zip = 10115` and `qty = '5'` hold.
  var declaredType: String {
    if type.kind == .number { return "NUMERIC" }
    return hasTruths ? DeclaredColumn.typeOfTruths : "TEXT"
  }

  /// Returns the first cell that the type could not read, if there is one. Such cells stay text.
  func append(_ values: ValueVector, of block: Block, to batch: Batch, longNumbers: LongNumbers) -> String? {
    if appendStoredNumbers(from: block, to: batch) { return nil }
    let start = batch.values.count
    switch type.kind {
    case .number:
      appendNumbers(values.numbers, to: batch, longNumbers: longNumbers)
    case .date:
      for (moment, cell) in zip(values.moments, values.cells) {
        batch.values.append(moment.map { date($0, spelled: cell.trimmed, in: batch) } ?? .null)
      }
    case .boolean where hasTruths:
      for key in values.keys { batch.values.append(key == 0 ? .null : .integer(key == ValueKey(true).bits ? 1 : 0)) }
    case .boolean:
      for cell in values.cells { batch.values.append(type.isFilled(cell.trimmed) ? batch.keep(cell.trimmed) : .null) }
    case .text:
      for cell in values.cells { batch.values.append(cell.trimmed.isEmpty ? .null : batch.keep(cell)) }
    }
    var stray: String?
    values.forEachUnreadCell { row, text in
      guard type.isFilled(text) else { return }
      stray = stray ?? text.string.abridged
      batch.values[start + row] = batch.keep(text)
    }
    return stray
  }

  private func appendNumbers(_ numbers: NumberVector, to batch: Batch, longNumbers: LongNumbers) {
    for row in 0..<numbers.count {
      let short = numbers.short(at: row)
      if let (digits, exponent) = short, let value = SQLValue(digits: digits, exponent: exponent) {
        batch.values.append(fit(value))
        continue
      }
      let exact = short.map { BigDecimal(Int128($0.digits), exponent: $0.exponent) } ?? numbers.long(at: row)
      batch.values.append(exact.map { fit(SQLValue($0, keepingDigitsIn: longNumbers)) } ?? .null)
    }
  }

  /// False unless the block has the column in binary, so that no text has to be made and read again.
  private func appendStoredNumbers(from block: Block, to batch: Batch) -> Bool {
    guard type.kind == .number, let vector = block.exactVector(column.index) else { return false }
    switch vector.encoding {
    case .decimals(places: 0):
      for row in 0..<block.count {
        batch.values.append(vector.isNull(row) ? .null : fit(.integer(vector.integers[row])))
      }
    case .floats:
      for row in 0..<block.count { batch.values.append(vector.isNull(row) ? .null : .float(vector.floats[row])) }
    default:
      return false
    }
    return true
  }

  @inline(__always) private func fit(_ number: SQLValue) -> SQLValue { hasFractions ? number.floating : number }

  private func date(_ moment: Moment, spelled text: Bytes, in batch: Batch) -> SQLValue {
    let startsAsISO = text.starts(with: Self.isoStart) { $0.isDigit ? $1.isDigit : $0 == $1 }
    if startsAsISO, text.count == Self.isoStart.count || Self.hasISOClock(text.part(from: Self.isoStart.count + 1)) {
      return batch.keep(text)
    }
    return moment.description.replacing("T", with: " ").withBytes(batch.keep)
  }

  /// As SQLite's own functions read one: `14:05`, perhaps with seconds, and then perhaps `Z` or `+01:00`.
  private static func hasISOClock(_ clock: Bytes) -> Bool {
    func fits(_ bytes: some Sequence<UInt8>, _ pattern: String) -> Bool {
      bytes.elementsEqual(pattern.utf8) { $0.isDigit ? $1.isDigit : $0 == $1 }
    }
    let hoursAndMinutes = "00:00"
    guard fits(clock.prefix(hoursAndMinutes.utf8.count), hoursAndMinutes) else { return false }
    let zone = clock.drop { $0.isDigit || $0 == ":" || $0 == "." }
    return zone.isEmpty || fits(zone, "Z") || fits(zone, "+00:00") || fits(zone, "-00:00")
  }

  private static func truth(_ text: Bytes) -> Bool? { Bool(text.string.lowercased()) }
}
