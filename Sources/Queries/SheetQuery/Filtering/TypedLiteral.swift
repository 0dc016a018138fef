import SheetBase
import SheetPlatform
import SheetValues

/// A literal, read by the type of what it is compared with.
enum TypedLiteral {
  /// A date with no time stands for its whole day.
  case day(Int)
  /// `exact` is as `ValueType.appendExactKey` writes it.
  case value(ValueKey, exact: [UInt8])

  init(_ literal: String, type: ValueType) throws {
    self = try literal.trimmed.withBytes { text in
      let literalType = Self.type(ofLiteral: text, inColumnOf: type)
      guard let key = literalType.key(text) else {
        let startsLikeName = literal.first?.isLetter ?? false
        let hint = startsLikeName ? "; a column is written [\(literal.abridged)] here" : ""
        throw Failure("'\(literal.abridged)' is not a \(type.kind.rawValue) like \(Self.example(of: type.kind))\(hint)")
      }
      if type.kind == .date, let moment = Moment(text, order: type.dateOrder), !moment.hasTime {
        return .day(moment.day)
      }
      let exact = Buffer<UInt8>()
      literalType.appendExactKey(text, to: exact)
      return withExtendedLifetime(exact) { .value(key, exact: Array(exact.contents)) }
    }
  }

  /// Those of all that equals it, and perhaps more.
  var keys: ClosedRange<UInt64> {
    switch self {
    case .day(let day): Moment.keys(aroundDay: day)
    case .value(let key, _): key.bits...key.bits
    }
  }

  /// A literal is plain, but may also be spelled as the column spells its values.
  private static func type(ofLiteral text: Bytes, inColumnOf type: ValueType) -> ValueType {
    var type = type
    type.isLiteral = true
    var plain = type
    plain.decimal = .point
    let hasColumnsComma = type.decimal == .comma && text.contains(UInt8(ascii: ","))
    return plain.key(text) != nil && !hasColumnsComma ? plain : type
  }

  private static func example(of kind: ValueType.Kind) -> String {
    switch kind {
    case .number: "1234.5"
    case .date: "2025-03-01"
    case .boolean, .text: "true"
    }
  }
}
