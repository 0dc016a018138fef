import SheetBase

/// What a column's values are, and how they are read from its cells. It never changes how a cell is shown.
@usableFromInline package struct ValueType: Equatable, Sendable {
  /// Days, months, instants and times of day are all `date`s, and each `Moment` says which it is.
  /// A duration is a `number` whose unit is seconds.
  @usableFromInline package enum Kind: String, CaseIterable, Sendable { case number, date, boolean, text }

  @usableFromInline package var kind: Kind
  @usableFromInline package var unit: Unit = .none
  @usableFromInline package var spelling: Spelling = Spelling()

  package init(_ kind: Kind, unit: Unit = .none) {
    self.kind = kind
    self.unit = unit
  }

  package static var text: ValueType { ValueType(.text) }
  package static var number: ValueType { ValueType(.number) }

  /// The type of the same values once they are written plainly, as all results are.
  package var plain: ValueType { ValueType(kind, unit: unit) }

  /// Takes the kind that the user has named.
  package mutating func impose(_ given: Kind) {
    if given != .number { unit = .none }
    kind = given
    spelling.takesEpochs = given == .date
    spelling.mayHaveCodes = false
  }

  /// `text` is trimmed.
  @inlinable @inline(__always) package func number(_ text: Bytes) -> Numeral? {
    let number = Numeral(text, decimal: spelling.decimal)
    if spelling.mayHaveCodes, text.isCode { return nil }
    if case .plain = spelling.measure, let number, number.unit == 0, !spelling.bracketsAreMarks { return number }
    return unusualNumber(text, parsed: number)
  }

  @usableFromInline @inline(never) func unusualNumber(_ text: Bytes, parsed: Numeral?) -> Numeral? {
    if spelling.bracketsAreMarks, text.count > 2, text.first == "(", text.last == ")" {
      return number(text.part(1, text.count - 1).trimmed)
    }
    var parsed = parsed
    if parsed == nil, spelling.takesEitherMark { parsed = Numeral(text, decimal: spelling.decimal.other) }
    if let parsed { return spelling.measure.value(of: parsed) }
    if spelling.measure == .duration,
      let duration = DurationParser.parse(text, clocksHaveHours: spelling.clocksHaveHours)
    {
      return duration
    }
    return Numeral(infinity: text) ?? text.beforeRemark.flatMap { number($0) }
  }

  /// `text` is trimmed.
  @inlinable @inline(__always) package func moment(_ text: Bytes) -> Moment? {
    if spelling.takesEpochs, let moment = Moment(epoch: text) { return moment }
    return Moment(text, order: spelling.dateOrder) ?? Moment(infinity: text)
  }

  /// `text` is trimmed. Nil for a text column, and for a value that is empty or unreadable.
  @inlinable @inline(__always) package func key(_ text: Bytes) -> ValueKey? {
    switch kind {
    case .number: number(text)?.key
    case .date: moment(text)?.key
    case .boolean: Word.truth(text).map(ValueKey.init)
    case .text: nil
    }
  }

  /// Appends bytes that order exactly as the readable value `text` does. No such key is a prefix of another.
  package func appendExactKey(_ text: Bytes, to key: Buffer<UInt8>) {
    switch kind {
    case .number: number(text)?.appendExactKey(from: text, to: key)
    case .date: moment(text)?.appendExactKey(to: key)
    case .boolean: if let isTrue = Word.truth(text) { key.append(isTrue ? 2 : 1) }
    case .text: break
    }
  }

  /// Whether trimmed `text` counts as a value. A word such as `n/a` does only in a column of text.
  package func isFilled(_ text: Bytes) -> Bool { kind == .text ? !text.isEmpty : !Word.isMissing(text) }

  /// A trimmed value as results are written: `-1234.5`, `2025-03-01`, `true`. Empty where it cannot be read.
  package func plainText(_ text: Bytes) -> String {
    switch kind {
    case .number: number(text)?.exact(from: text).description ?? ""
    case .date: moment(text)?.description ?? ""
    case .boolean: Word.truth(text).map(String.init) ?? ""
    case .text: text.string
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

  @inlinable package init(_ truth: Bool) { self.init(bits: truth ? 2 : 1, isExact: true) }
}
