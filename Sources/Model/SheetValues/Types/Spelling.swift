import SheetBase

@usableFromInline package enum DecimalMark: String, CaseIterable, Sendable {
  case point, comma

  @inlinable package var byte: UInt8 { self == .point ? UInt8(ascii: ".") : UInt8(ascii: ",") }
  package var other: DecimalMark { self == .point ? .comma : .point }
  var groupByte: UInt8 { self == .point ? UInt8(ascii: ",") : UInt8(ascii: ".") }
}

@usableFromInline package enum DateOrder: String, CaseIterable, Sendable { case ymd, dmy, mdy }

/// How a source's column writes its values. What is worked out from them is plain, which is the default.
@usableFromInline package struct Spelling: Equatable, Sendable {
  @usableFromInline package var decimal: DecimalMark = .point
  @usableFromInline package var dateOrder: DateOrder = .mdy
  @usableFromInline package var measure: Measure = .plain
  /// Whether a number that only the other decimal mark can read is read by that.
  package var takesEitherMark: Bool = false
  /// Whether `8:30`, as a length of time, is hours and minutes.
  package var clocksHaveHours: Bool = false
  /// Whether a count of seconds or milliseconds since 1970 is a date. Only the user can tell one from a number.
  @usableFromInline package var takesEpochs: Bool = false
  /// Set while only bare whole numbers have been seen, so that a `007` among them is no number, but a sign of codes.
  @usableFromInline package var mayHaveCodes: Bool = false

  /// Whether `(2.6)` is a figure with a mark, as a note has said, and no debit.
  @usableFromInline package var bracketsAreMarks: Bool = false

  package init() {}
}
