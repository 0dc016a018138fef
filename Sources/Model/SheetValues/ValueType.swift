import SheetBase

@usableFromInline package enum DecimalMark: String, CaseIterable, Sendable {
  case point, comma

  @inlinable package var byte: UInt8 { self == .point ? UInt8(ascii: ".") : UInt8(ascii: ",") }
  package var other: DecimalMark { self == .point ? .comma : .point }
  var groupByte: UInt8 { self == .point ? UInt8(ascii: ",") : UInt8(ascii: ".") }
}

@usableFromInline package enum DateOrder: String, CaseIterable, Sendable { case ymd, dmy, mdy }

/// How a column's values are read. It decides alignment, order and sums, and never the spelling.
@usableFromInline package struct ValueType: Equatable, Sendable {
  @usableFromInline package enum Kind: String, CaseIterable, Sendable { case number, date, boolean, text }

  @usableFromInline package var kind: Kind
  @usableFromInline package var decimal: DecimalMark = .point
  @usableFromInline package var dateOrder: DateOrder = .mdy
  @usableFromInline package var measure: Measure = .plain
  /// Whether a number that only the other decimal mark can read is read by that.
  package var takesEitherMark: Bool = false
  /// Set for a literal, where `5` means five of the column's unit.
  package var isLiteral: Bool = false
  /// Whether a count of seconds or milliseconds since 1970 is a date. Only the user can tell one from a number.
  @usableFromInline package var takesEpochs: Bool = false

  package init(_ kind: Kind) { self.kind = kind }

  package static var text: ValueType { ValueType(.text) }
  package static var number: ValueType { ValueType(.number) }

  /// `text` is trimmed.
  @inlinable @inline(__always) package func number(_ text: Bytes) -> Number? {
    let number = Number(text, decimal: decimal)
    if case .plain = measure, let number, number.unit == 0 { return number }
    return unusualNumber(text, parsed: number)
  }

  @usableFromInline @inline(never) func unusualNumber(_ text: Bytes, parsed: Number?) -> Number? {
    var parsed = parsed
    if parsed == nil, takesEitherMark { parsed = Number(text, decimal: decimal.other) }
    guard let number = parsed else { return measure == .duration ? DurationParser.parse(text) : nil }
    guard number.unit == 0 else { return measure.value(of: number) }
    return measure.takesBareNumbers || isLiteral || number.mantissa == 0 ? number : nil
  }

  /// `text` is trimmed.
  @inlinable @inline(__always) package func moment(_ text: Bytes) -> Moment? {
    if takesEpochs, let moment = Moment(epoch: text) { return moment }
    return Moment(text, order: dateOrder)
  }

  /// Takes the kind that the user has named.
  package mutating func impose(_ given: Kind) {
    kind = given
    takesEpochs = given == .date
  }

  /// `text` is trimmed. Nil for a text column, and for a value that is empty or unreadable.
  @inlinable @inline(__always) package func key(_ text: Bytes) -> ValueKey? {
    switch kind {
    case .number: number(text)?.key
    case .date: moment(text)?.key
    case .boolean: Word.truth(text).map { ValueKey(bits: $0 ? 2 : 1, isExact: true) }
    case .text: nil
    }
  }

  /// Appends bytes that order exactly as the readable value `text` does. No such key is a prefix of another.
  package func appendExactKey(_ text: Bytes, to key: Buffer<UInt8>) {
    switch kind {
    case .number: number(text)?.appendExactKey(from: text, to: key)
    case .date: moment(text)?.appendExactKey(to: key)
    case .boolean:
      let isTrue = Word.truth(text) ?? false
      key.append(isTrue ? 2 : 1)
    case .text: break
    }
  }
}

/// A value as 64 bits that order as it does. They are never 0 or all ones.
@usableFromInline package struct ValueKey: Sendable {
  @usableFromInline package var bits: UInt64
  /// False where digits were cut, so that equal bits do not prove equal values.
  @usableFromInline package var isExact: Bool

  @inlinable init(bits: UInt64, isExact: Bool) {
    self.bits = bits
    self.isExact = isExact
  }
}
