import SheetBase
import SheetValues

/// The functions that give a value another type, or take it apart from its unit.
extension Function {
  static let conversions: [Function] = [
    Function(
      name: "number", parameters: "value", summary: "the number of a value, without its unit", argumentCounts: 1...1
    ) { call, checker in
      guard try checker.type(of: call[0])?.kind == .date else { return .number }
      throw call[0].fault("a date is no number; one date less another is days")
    } build: { call, _, builder in
      .numbers(builder.map(try builder.numbers(of: call[0])) { $0.with(.none) })
    },
    Function(
      name: "text", parameters: "value", summary: "the value as it is shown, which stays text", argumentCounts: 1...1,
      takesText: true, keepsText: true
    ) { _, _ in
      .text
    } build: { call, _, builder in
      .texts(try builder.texts(of: call[0]))
    },
    Function(
      name: "date", parameters: "value[, '%d.%m.%Y']", summary: "the date or the instant that a text spells",
      argumentCounts: 1...2, type: { _, _ in ValueType(.date) },
      build: buildDate),
    Function(name: "currency", parameters: "amount", summary: "the currency of an amount", argumentCounts: 1...1) {
      call, checker in
      try checker.require(call[0], toBe: .number, by: "currency")
      return .text
    } build: { call, _, builder in
      .texts(
        builder.map(try builder.numbers(of: call[0])) { amount in
          amount.isEmpty ? .none : try builder.arena.text { $0.append(amount.currency.description) }
        })
    },
  ]

  /// A value that is a date already gives its day, as in SQL.
  private static func buildDate(_ call: Call, _ wanted: ValueType.Kind, _ builder: EvaluatorBuilder) throws
    -> Evaluation
  {
    let kind = try builder.checker.declaredType(of: call[0])?.kind
    guard call.arguments.count > 1 || kind != .date else {
      return .dates(builder.map(try builder.dates(of: call[0])) { $0?.start(of: .days(1), clockOffset: nil) })
    }
    let zone = builder.checker.types.zone
    let texts = try builder.texts(of: call[0])
    let moments =
      try call.arguments[ifPresent: 1].map { try dates(in: texts, madeBy: call[0], pattern: $0) }
      ?? builder.reading(texts, madeBy: call[0], as: .date) { Array($0.moments) }
    return .dates(builder.map(moments) { $0.map { zone?.showing($0) ?? $0 } })
  }

  private static func dates(in texts: @escaping Evaluator<Bytes>, madeBy source: Expression, pattern: Expression) throws
    -> Evaluator<Moment?>
  {
    let reader = try pattern.readingLiteral(needed: "a pattern in quotes", DatePattern.init)
    let name = "\(source.excerpt) by \(pattern.excerpt)"
    return { block, misfits in
      try texts(block, &misfits).map { text in
        let moment = reader.moment(text.trimmed)
        if moment == nil, !text.trimmed.isEmpty { misfits.note(text.trimmed, madeBy: name, as: .date) }
        return moment
      }
    }
  }
}
