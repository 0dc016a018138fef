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
  /// Whether its table tells an empty text from a null, and bytes and lists from text.
  private let hasForms: Bool
  /// Whether its values are months, or lists and objects.
  private var hasMonths: Bool = false
  private var mayBeNested: Bool = false
  /// Whether it has `true` and `false`, which are 1 and 0 in SQL. Other words for them stay words.
  private var hasTruths: Bool = false

  /// `sample` has the table's first rows.
  init(_ column: ColumnID, type: ValueType, hasForms: Bool, sample: Block) {
    self.column = column
    self.type = type
    self.hasForms = hasForms
    let cells = (0..<sample.count).lazy.map { sample.value($0, column.index).trimmed }
    switch type.kind {
    case .number: break
    case .date: hasMonths = cells.contains { type.moment($0)?.isMonth ?? false }
    case .boolean: hasTruths = cells.contains { Self.truth($0) != nil }
    case .text:
      let kinds =
        hasForms ? (0..<sample.count).map { sample.form($0, column.index) }.filter(\.hasValue).map(\.kind) : [.text]
      mayBeNested = kinds.isEmpty || kinds.contains(.nested)
    }
  }

  /// It makes SQLite read a literal as it would the column, so that `zip = 10115` and `qty = '5'` hold.
  var declaredType: String {
    switch type.kind {
    case .number: "NUMERIC"
    case .date: "TEXT COLLATE " + InstantOrder.name
    case .boolean: hasTruths ? DeclaredColumn.typeOfTruths : "TEXT COLLATE " + OwnFunctions.collationOfTruths
    case .text: mayBeNested ? DeclaredColumn.typeOfNested : "TEXT"
    }
  }

  func trait(hasMisfits: Bool) -> QueryRewriter.Trait {
    switch type.kind {
    case .number: .number(isSeconds: type.unit == .seconds, hasMisfits: hasMisfits)
    case .date: .date(isMonth: hasMonths, hasMisfits: hasMisfits)
    case .boolean: .boolean(isWords: !hasTruths)
    case .text: .text
    }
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
    case .text where hasForms && block.vector(column.index) != nil:
      appendTypedTexts(values.cells, of: block, to: batch)
    case .text:
      for cell in values.cells { batch.values.append(cell.trimmed.isEmpty ? .null : batch.keep(cell)) }
    }
    var misfit: String?
    values.forEachUnreadCell { row, text in
      guard type.isFilled(text) else { return }
      misfit = misfit ?? text.string.abridged
      batch.values[start + row] = batch.keep(text)
    }
    return misfit
  }

  private func appendNumbers(_ numbers: NumberVector, to batch: Batch, longNumbers: LongNumbers) {
    for row in 0..<numbers.count {
      let short = numbers.short(at: row)
      if let (digits, exponent) = short, let value = SQLValue(digits: digits, exponent: exponent) {
        batch.values.append(value)
        continue
      }
      let exact = short.map { BigDecimal(Int128($0.digits), exponent: $0.exponent) } ?? numbers.long(at: row)
      batch.values.append(exact.map { SQLValue($0, keepingDigitsIn: longNumbers) } ?? .null)
    }
  }

  /// False unless the block has the column in binary, so that no text has to be made and read again.
  private func appendStoredNumbers(from block: Block, to batch: Batch) -> Bool {
    guard type.kind == .number, type.spelling.measure.takesBareNumbers, let vector = block.exactVector(column.index)
    else { return false }
    switch vector.encoding {
    case .decimals(places: 0):
      for row in 0..<block.count {
        batch.values.append(vector.isNull(row) ? .null : .integer(vector.integers[row]))
      }
    case .floats:
      for row in 0..<block.count { batch.values.append(vector.isNull(row) ? .null : .float(vector.floats[row])) }
    default:
      return false
    }
    return true
  }

  private func appendTypedTexts(_ cells: UnsafeBufferPointer<Bytes>, of block: Block, to batch: Batch) {
    guard let vector = block.vector(column.index) else { return }
    for (row, cell) in cells.enumerated() {
      let form = vector.form(row)
      let isWordForNull = cell.isEmpty && !vector.cells[row].isEmpty
      guard form.hasValue, !isWordForNull else {
        batch.values.append(.null)
        continue
      }
      batch.values.append(form.kind == .bytes ? batch.keepBlob(spelled: cell) : batch.keep(cell))
    }
  }

  private func date(_ moment: Moment, spelled text: Bytes, in batch: Batch) -> SQLValue {
    let startsAsISO = text.starts(with: Self.isoStart) { $0.isDigit ? $1.isDigit : $0 == $1 }
    if startsAsISO, text.count == Self.isoStart.count || Self.hasISOClock(text.part(from: Self.isoStart.count + 1)) {
      return batch.keep(text)
    }
    return moment.inSQL.withBytes(batch.keep(_:))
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
