import SheetBase
import SheetFormula
import SheetTable
import SheetWorkbook

/// Turns the records of cells into `SheetCell`s.
struct CellReader {
  /// What a formula's result is where its eight bytes are no number.
  private enum ResultKind: UInt8 { case text, boolean, error, emptyText }

  private static let resultSize: Int = 8
  /// No number ends in these two bytes.
  private static let otherResultMark: UInt16 = 0xFFFF

  let globals: Globals
  let formulas: FormulaDecoder.Context
  /// The offsets of the shared and array formulas.
  let masters: [Place: Int]

  func read(_ record: Record, in stream: Bytes, into rows: RowPacker) throws {
    var fields = record.fields
    let place = try Place(from: &fields)
    if record.kind == .blanks || record.kind == .shortNumbers {
      return try readRun(&fields, from: place, hasNumbers: record.kind == .shortNumbers, into: rows)
    }
    let hasOwnFormat = globals.version < .biff5 && (record.kind?.isOfBIFF2 ?? false)
    let style = globals.styles[try hasOwnFormat ? Self.format(inAttributes: &fields) : fields.word()]
    func add(_ value: SheetCell.Value, formula: String? = nil) throws {
      var cell = SheetCell(value, column: place.column, style: style)
      try (formula ?? "").withBytes { text in
        cell.formula = text
        try rows.add(cell, row: place.row + 1)
      }
    }
    switch record.kind {
    case .number, .number2: try add(.number(fields.double()))
    case .integer2: try add(.number(Double(fields.word())))
    case .shortNumber: try add(.number(Self.number(ofShort: fields.long())))
    case .label, .richLabel: try add(.text(formulas.decoder.text(.word, from: &fields)))
    case .label2: try add(.text(formulas.decoder.text(.byte, from: &fields)))
    case .sharedLabel:
      guard let text = globals.strings[try fields.long()] else { throw StringTable.Missing(place: place) }
      try add(.text(text))
    case .booleanOrError, .booleanOrError2:
      let code = try fields.byte()
      try add(fields.byte() == 0 ? .boolean(code != 0) : .error(ErrorCode.text(ofCode: code)))
    case .formula, .formula3, .formula4:
      let result = try fields.take(Self.resultSize)
      let formula = formulaText(&fields, at: place, in: stream) ?? StoredFormula.unreadable
      if let range = arrayRange(from: place, in: stream) { rows.note(ArrayFormula(range, spills: false)) }
      try add(value(ofResult: result, of: record), formula: formula)
    default: try add(.empty)
    }
  }

  /// Neighbours in one record, which ends with the last one's column.
  private func readRun(_ fields: inout Fields, from place: Place, hasNumbers: Bool, into rows: RowPacker) throws {
    var column = place.column
    while fields.rest.count > MemoryLayout<UInt16>.size {
      let style = globals.styles[try fields.word()]
      let value: SheetCell.Value = hasNumbers ? .number(Self.number(ofShort: try fields.long())) : .empty
      try rows.add(SheetCell(value, column: column, style: style), row: place.row + 1)
      column += 1
    }
  }

  /// An RK number: 30 bits of an integer or of the top of a `Double`, which may count hundredths.
  static func number(ofShort stated: Int) -> Double {
    let countsHundredths = stated.bit(0)
    let isInteger = stated.bit(1)
    let payload = Int32(truncatingIfNeeded: stated) >> 2
    let value = isInteger ? Double(payload) : Double(bitPattern: UInt64(truncatingIfNeeded: payload) << 34)
    return countsHundredths ? value / 100 : value
  }

  /// Of the three bytes that a cell of BIFF2 has in place of a style.
  private static func format(inAttributes fields: inout Fields) throws -> Int {
    Int(try fields.take(3)[1]).bits(0...5)
  }

  private func value(ofResult result: Bytes, of record: Record) throws -> SheetCell.Value {
    guard result.integer(UInt16.self, at: Self.resultSize - 2) == Self.otherResultMark else {
      return .number(Double(bitPattern: result.integer(UInt64.self, at: 0)))
    }
    let code = Int(result[2])
    switch ResultKind(rawValue: result[0]) {
    case .text: return try text(after: record).map(SheetCell.Value.text) ?? .empty
    case .boolean: return .boolean(code != 0)
    case .error: return .error(try ErrorCode.text(ofCode: code))
    case .emptyText: return .text(.none)
    case nil: throw Fields.Malformed()
    }
  }

  /// A result that is text has a record of its own, which a shared formula may precede.
  private func text(after formula: Record) throws -> Bytes? {
    let mostBetween = 4
    for record in sequence(first: formula, next: \.next).dropFirst().prefix(mostBetween + 1) {
      var fields = record.fields
      switch record.kind {
      case .formulaText: return try formulas.decoder.text(.word, from: &fields)
      case .formulaText2: return try formulas.decoder.text(.byte, from: &fields)
      case .sharedFormula, .arrayFormula, .continuation, nil: continue
      default: return nil
      }
    }
    return nil
  }

  private func arrayRange(from place: Place, in stream: Bytes) -> CellRange? {
    guard let record = masters[place].flatMap({ Record(at: $0, in: stream) }), record.kind == .arrayFormula else {
      return nil
    }
    var fields = record.fields
    guard let rows = try? (fields.word(), fields.word()), let columns = try? (fields.byte(), fields.byte()) else {
      return nil
    }
    return CellRange(place.address, Place(row: max(rows.1, place.row), column: max(columns.1, place.column)).address)
  }

  /// Whether a formula's record has a result that only a calculation gives. Other programs store 0, or an empty text.
  static func isCalculated(_ record: Record) -> Bool {
    let placeAndStyleSize = 6
    let result = record.body.dropFirst(placeAndStyleSize).prefix(resultSize)
    let isEmptyText = result.first == ResultKind.emptyText.rawValue && result.suffix(2).allSatisfy { $0 == 0xFF }
    return !isEmptyText && result.contains { $0 != 0 }
  }

  private func formulaText(_ fields: inout Fields, at place: Place, in stream: Bytes) -> String? {
    let flagsAndChainSize = 6
    guard globals.version >= .biff5, var formula = try? StoredFormula(from: &fields, after: flagsAndChainSize) else {
      return nil
    }
    if let master = formula.master {
      guard let record = masters[master].flatMap({ Record(at: $0, in: stream) }) else { return nil }
      guard let common = try? StoredFormula(common: record) else { return nil }
      formula = common
    }
    return FormulaDecoder.text(of: formula, at: place, in: formulas)
  }
}
