import SheetBase
import SheetValues

/// The functions that take a value apart from its unit.
extension Function {
  static let conversions: [Function] = [
    Function(name: "number", parameters: "value", argumentCounts: 1...1) { call, checker in
      guard try checker.type(of: call[0])?.kind == .date else { return .number }
      throw call[0].fault("a date is no number; one date less another is days")
    } build: { call, _, builder in
      .numbers(builder.map(try builder.numbers(of: call[0])) { $0.with(.none) })
    },
    Function(name: "currency", parameters: "amount", argumentCounts: 1...1) { call, checker in
      try checker.require(call[0], toBe: .number, by: "currency")
      return .text
    } build: { call, _, builder in
      .texts(
        builder.map(try builder.numbers(of: call[0])) { amount in
          amount.isEmpty ? .none : try builder.arena.text { $0.append(amount.currency.description) }
        })
    },
  ]
}
