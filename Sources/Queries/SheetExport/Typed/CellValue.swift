import SheetBase
import SheetTable
import SheetValues

/// What a cell holds, for the formats that tell numbers from text. Its bytes live until the next cell is read.
enum CellValue {
  case absent, null
  case text(Bytes)
  /// As JSON spells one.
  case number(Bytes)
  case boolean(Bool)
  case moment(Moment)
  /// A list or an object, as compact JSON.
  case nested(Bytes)

  /// As the file of a typed table states it, but for an epoch in a column that the user has said is of dates.
  init(_ text: Bytes, form: CellForm, type: ValueType) {
    if type.kind == .date, text.isJSONNumber, let moment = type.moment(text) {
      self = .moment(moment)
      return
    }
    switch form.kind {
    case .absent: self = .absent
    case .null: self = .null
    case .text, .bytes: self = .text(text)
    case .number: self = text.isJSONNumber ? .number(text) : .text(text)
    case .boolean: self = .boolean(text.first == "t")
    case .nested: self = .nested(text)
    }
  }

  /// As its column's type reads it. What does not fit that type stays text.
  init(_ text: Bytes, value: Bytes, type: ValueType, scratch: Buffer<UInt8>) {
    let isEmpty = type.kind == .text ? value.isEmpty : Word.isMissing(value.trimmed)
    guard !isEmpty else {
      self = .null
      return
    }
    self = Self.read(value.trimmed, as: type, scratch: scratch) ?? .text(text)
  }

  private static func read(_ text: Bytes, as type: ValueType, scratch: Buffer<UInt8>) -> CellValue? {
    switch type.kind {
    case .text: nil
    case .number: plainNumber(text, type: type, scratch: scratch).map(CellValue.number)
    case .boolean: Word.truth(text).map(CellValue.boolean)
    case .date: type.moment(text).map(CellValue.moment)
    }
  }

  /// With every digit and every decimal place that it has.
  private static func plainNumber(_ text: Bytes, type: ValueType, scratch: Buffer<UInt8>) -> Bytes? {
    if type.spelling.decimal == .point, type.spelling.measure == .plain, text.isJSONNumber { return text }
    guard !text.hasLeadingZero, let number = type.number(text), !number.isInfinite else { return nil }
    let exact = number.exact(from: text)
    // A length of time is worked out to nanoseconds, which are no places that it was written with.
    let places = type.spelling.measure == .duration ? 0 : exact.places
    scratch.count = 0
    scratch.append(exact.spelled(decimal: .point, isGrouped: false, places: places))
    return scratch.contents
  }
}
