import SheetBase

@usableFromInline package enum DecimalMark: String, CaseIterable, Sendable {
  case point, comma

  @inlinable package var byte: UInt8 { self == .point ? 46 : 44 }
  var groupByte: UInt8 { self == .point ? 44 : 46 }
}

@usableFromInline package enum DateOrder: String, CaseIterable, Sendable { case ymd, dmy, mdy }

/// How a column's values are read. It decides alignment, order and sums, and never the spelling.
@usableFromInline package struct ColumnType: Equatable, Sendable {
  @usableFromInline package enum Kind: String, CaseIterable, Sendable { case number, date, boolean, text }

  @usableFromInline package var kind: Kind
  @usableFromInline package var decimal: DecimalMark = .point
  @usableFromInline package var dateOrder: DateOrder = .mdy
  /// The unit that the numbers carry, as `Bytes.packed` gives it. A number with another unit is unreadable.
  @usableFromInline package var unit: UInt64 = 0

  package init(_ kind: Kind) { self.kind = kind }

  package static var text: ColumnType { ColumnType(.text) }
  package static var number: ColumnType { ColumnType(.number) }

  /// `text` is trimmed.
  @inlinable @inline(__always) package func number(_ text: Bytes) -> Number? {
    guard let number = Number(text, decimal: decimal), number.unit == 0 || number.unit == unit else { return nil }
    return number
  }

  /// `text` is trimmed. Nil for a text column, and for a value that is empty or unreadable.
  @inlinable @inline(__always) package func key(_ text: Bytes) -> ValueKey? {
    switch kind {
    case .number: number(text)?.key
    case .date: Moment(text, order: dateOrder)?.key
    case .boolean: Word.truth(text).map { ValueKey(bits: $0 ? 2 : 1, isExact: true) }
    case .text: nil
    }
  }

  /// Appends bytes that order exactly as the readable value `text` does. No such key is a prefix of another.
  package func appendExactKey(_ text: Bytes, to key: Buffer<UInt8>) {
    switch kind {
    case .number: number(text)?.appendExactKey(from: text, to: key)
    case .date: Moment(text, order: dateOrder)?.appendExactKey(to: key)
    case .boolean: key.append(Word.truth(text) == true ? 2 : 1)
    case .text: break
    }
  }
}

/// A value as 64 bits that order as it does. They are never 0 or all ones.
@usableFromInline package struct ValueKey: Sendable {
  @usableFromInline package var bits: UInt64
  /// False where digits were cut, so that equal bits do not prove equal values.
  @usableFromInline package var isExact: Bool

  @inlinable init(bits: UInt64, isExact: Bool) { (self.bits, self.isExact) = (bits, isExact) }
}

/// A column's type, and how sure it is.
package struct TypeGuess: Equatable, Sendable {
  package enum Basis: Sendable {
    /// No value was seen.
    case nothing
    /// Nothing seen tells day from month, or what the mark in `1,234` means.
    case ambiguous
    case seen
    /// Not a guess at all.
    case given
  }

  package var type: ColumnType
  package var basis: Basis
  /// What a later decision must keep to.
  package var rules: TypeRules = TypeRules()
  var mixesCurrencies: Bool = false

  package init(_ type: ColumnType, basis: Basis) {
    self.type = type
    self.basis = basis
  }

  /// Names an ambiguous choice, and the flag that changes it.
  package func notice(column: String) -> Notice? {
    let name = column.abridged
    guard basis == .ambiguous else {
      guard mixesCurrencies else { return nil }
      return Notice("\(name): several currencies are compared and summed as if they were one")
    }
    if type.kind == .date {
      let isDayFirst = type.dateOrder == .dmy
      let reading = isDayFirst ? "day/month" : "month/day"
      let other: DateOrder = isDayFirst ? .mdy : .dmy
      return Notice("\(name): dates read as \(reading)", remedy: "--date-order \(other) swaps them")
    }
    let example = type.decimal == .point ? "1,234" : "1.234"
    let other: DecimalMark = type.decimal == .point ? .comma : .point
    return Notice(
      "\(name): \(type.decimal.rawValue) taken as the decimal mark, so \(example) is 1234",
      remedy: "--decimal \(other) changes that")
  }
}

/// What flags fix about a column's type, and what the rest of the file suggests.
package struct TypeRules: Equatable, Sendable {
  package var kind: ColumnType.Kind?
  package var decimal: DecimalMark?
  package var dateOrder: DateOrder?
  package var likelyDecimal: DecimalMark = .point
  package var likelyDateOrder: DateOrder = .mdy

  package init() {}
}
