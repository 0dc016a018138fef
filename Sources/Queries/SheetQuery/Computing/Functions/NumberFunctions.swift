import SheetBase
import SheetValues

extension Function {
  static let ofNumbers: [Function] = [
    ofOneNumber("abs", "the number without its sign") { try $0.magnitude($1) },
    Function(
      name: "round", parameters: "number[, places]", summary: "the number rounded, with halves away from zero",
      argumentCounts: 1...2, type: typeOfFirstNumber
    ) {
      call, _, builder in
      let places = try call.arguments[ifPresent: 1].map(builder.numbers(of:)) ?? builder.constant(.zero)
      return .numbers(
        builder.combine(try builder.numbers(of: call[0]), places) { try builder.calculator.rounded($0, places: $1) })
    },
    ofOneNumber("floor", "the whole number at or below it") { try $0.multiple(of: .one, atOrBelow: $1) },
    ofOneNumber("ceil", "the whole number at or above it") {
      try $0.negative($0.multiple(of: .one, atOrBelow: $0.negative($1)))
    },
  ]

  private static func ofOneNumber(
    _ name: String, _ summary: String, _ work: @escaping @Sendable (Calculator, Number) throws -> Number
  )
    -> Function
  {
    Function(name: name, parameters: "number", summary: summary, argumentCounts: 1...1, type: typeOfFirstNumber) {
      call, _, builder in
      .numbers(builder.map(try builder.numbers(of: call[0])) { try work(builder.calculator, $0) })
    }
  }

  /// The result has the unit of the first argument.
  private static func typeOfFirstNumber(_ call: Call, _ checker: TypeChecker) throws -> ValueType? {
    let types = try call.arguments.map { try checker.require($0, toBe: .number, by: call.function.name) }
    return types[0].plain
  }
}
