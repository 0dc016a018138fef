import SheetBase
import SheetPlatform
import SheetTable
import SheetValues

/// A literal, read by the type of what it is compared with.
enum TypedLiteral {
  struct Value {
    let key: ValueKey
    /// As `ValueType.appendExactKey` writes it.
    let exact: [UInt8]
    let currency: Currency

    /// An amount is neither more nor less than one of another currency. `own` is as `ValueVector.currencies` has it.
    func isComparable(with own: Currency, in type: ValueType) -> Bool {
      own.or(type.unit.currency).or(currency) == currency
    }
  }

  /// A date with no time stands for its whole day, and a month for all of its days.
  case days(ClosedRange<Int>)
  case value(Value)

  init(_ given: String, type: ValueType, zone: TimeZone?) throws {
    var literal = given.trimmed
    if let zone, type.kind == .date, let moment = literal.withBytes(type.moment) {
      literal = zone.instant(meantBy: moment).description
    }
    // As databases store them.
    if type.kind == .boolean { literal = ["1": "true", "0": "false"][literal] ?? literal }
    let isBare = literal.last?.isNumber ?? false
    if type.unit == .percent(isSpelled: true), isBare, !literal.lowercased().contains("e") { literal += "%" }
    self = try literal.withBytes { text in
      let literalType = Self.type(ofLiteral: text, inColumnOf: type)
      guard let key = literalType.key(text) else {
        let startsLikeName = given.first?.isLetter ?? false
        let hint = startsLikeName ? "; a column is written [\(given.abridged)] here" : ""
        throw Failure("'\(given.abridged)' is not a \(type.kind.rawValue) like \(Self.example(of: type.kind))\(hint)")
      }
      if type.kind == .date, let moment = literalType.moment(text), !moment.hasTime { return .days(moment.days) }
      let currency = type.kind == .number ? literalType.number(text)?.currency ?? .none : .none
      guard currency.or(type.unit.currency) == type.unit.currency.or(currency) else {
        throw Failure("'\(given.abridged)' is in another currency than the column, which is in \(type.unit.currency)")
      }
      let exact = Buffer<UInt8>()
      literalType.appendExactKey(text, to: exact)
      return withExtendedLifetime(exact) { .value(Value(key: key, exact: Array(exact.contents), currency: currency)) }
    }
  }

  /// Those of all that equals it, and perhaps more.
  var keys: ClosedRange<UInt64> {
    switch self {
    case .days(let days): Moment.keys(around: days)
    case .value(let value): value.key.bits...value.key.bits
    }
  }

  /// A literal is plain, but may also be spelled as the column spells its values.
  private static func type(ofLiteral text: Bytes, inColumnOf type: ValueType) -> ValueType {
    guard type.kind == .number else { return type }
    var spelled = type
    spelled.spelling.mayHaveCodes = false
    let hasColumnsComma = type.spelling.decimal == .comma && text.contains(UInt8(ascii: ","))
    var withPoint = spelled
    withPoint.spelling.decimal = .point
    var bare = ValueType.number
    bare.spelling.decimal = type.spelling.decimal
    // A result is plain, though it is still a length of time or a size.
    var withUnit = ValueType.number
    if type.unit == .seconds { withUnit.spelling.measure = .duration }
    if case .bytes = type.unit { withUnit.spelling.measure = .size }
    let readings = hasColumnsComma ? [spelled, bare] : [.number, withPoint, spelled, bare, withUnit]
    return readings.first { $0.key(text) != nil } ?? spelled
  }

  private static func example(of kind: ValueType.Kind) -> String {
    switch kind {
    case .number: "1234.5"
    case .date: "2025-03-01"
    case .boolean, .text: "true"
    }
  }
}

extension Expression {
  /// A plain number as a literal that means just that beside a column of `type`.
  package static func literal(for number: BigDecimal, beside type: ValueType) -> String {
    let digits = (type.unit.isPercent ? number.shifted(by: 2) : number).description
    let placesOfGroup = 3
    let readsAsGrouped = type.spelling.decimal == .comma && digits.drop { $0 != "." }.count == placesOfGroup + 1
    return digits + (readsAsGrouped ? "0" : "") + (type.unit.isPercent && !number.isInfinite ? "%" : "")
  }

  /// The same for a cell. Nil for text, and for what is empty or unreadable.
  package static func literal(for cell: SpelledValue, beside type: ValueType) -> String? {
    guard type.key(cell.value) != nil else { return nil }
    guard type.kind == .number, let number = type.number(cell.value) else { return type.plainText(cell.value) }
    let digits = literal(for: number.exact(from: cell.value), beside: type)
    let currency = cell.currency(of: number)
    guard currency != .none, currency != type.unit.currency else { return digits }
    return quoted(currency.stored(with: digits))
  }

  package static func keeping(valueOf column: ColumnID, in row: Row, types: ColumnTypes) -> String {
    row.withSpelledValue(column.index, nulls: types.schema.nullSpellings) {
      keeping($0, column: ColumnName.written(types.schema[column].name), type: types[column])
    }
  }

  /// The test that keeps the rows which have the same value as `cell`. `column` is as an expression writes it.
  package static func keeping(_ cell: SpelledValue, column: String, type: ValueType) -> String {
    literal(for: cell, beside: type).map { "\(column) = \($0)" } ?? "\(column) is \(quoted(cell.shown.string))"
  }
}
