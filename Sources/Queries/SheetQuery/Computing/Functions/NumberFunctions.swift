import SheetBase
import SheetValues

extension Function {
  static let ofNumbers: [Function] = [
    ofOneNumber("abs") { try $0.magnitude($1) },
    Function(name: "round", parameters: "number[, places]", argumentCounts: 1...2, type: typeOfFirstNumber) {
      call, _, builder in
      let places = try call.arguments[ifPresent: 1].map(builder.numbers(of:)) ?? builder.constant(.zero)
      return .numbers(
        builder.combine(try builder.numbers(of: call[0]), places) { try builder.calculator.rounded($0, places: $1) })
    },
    ofOneNumber("floor") { try $0.multiple(of: .one, atOrBelow: $1) },
    ofOneNumber("ceil") { try $0.negative($0.multiple(of: .one, atOrBelow: $0.negative($1))) },
    Function(
      name: "bin", parameters: "number, width) or bin(date, 'month'", argumentCounts: 2...2, type: typeOfBin,
      build: buildBin),
  ]

  private static func ofOneNumber(_ name: String, _ work: @escaping @Sendable (Calculator, Number) throws -> Number)
    -> Function
  {
    Function(name: name, parameters: "number", argumentCounts: 1...1, type: typeOfFirstNumber) { call, _, builder in
      .numbers(builder.map(try builder.numbers(of: call[0])) { try work(builder.calculator, $0) })
    }
  }

  /// The result has the unit of the first argument.
  private static func typeOfFirstNumber(_ call: Call, _ checker: TypeChecker) throws -> ValueType? {
    let types = try call.arguments.map { try checker.require($0, toBe: .number, by: call.function.name) }
    return types[0].plain
  }

  private static func typeOfBin(_ call: Call, _ checker: TypeChecker) throws -> ValueType? {
    let user = "bin by \(call[1].excerpt)"
    guard try period(namedBy: call[1]) == nil else { return try checker.require(call[0], toBe: .date, by: user).plain }
    try checker.require(call[1], toBe: .number, by: user)
    return try checker.require(call[0], toBe: .number, by: user).plain
  }

  private static func buildBin(_ call: Call, _ wanted: ValueType.Kind, _ builder: EvaluatorBuilder) throws -> Evaluation
  {
    guard let period = try period(namedBy: call[1]) else {
      return .numbers(
        builder.combine(try builder.numbers(of: call[0]), try builder.numbers(of: call[1])) {
          try builder.calculator.multiple(of: $1, atOrBelow: $0)
        })
    }
    let clockOffset = [.hour, .minute].contains(period) ? builder.checker.types.clockOffset(of: call[0]) : nil
    return .dates(builder.map(try builder.dates(of: call[0])) { $0?.start(of: period, clockOffset: clockOffset) })
  }

  /// Nil where the width is no text.
  private static func period(namedBy width: Expression) throws -> Period? {
    guard case .literal(let name, .text) = width.form else { return nil }
    if let period = Period(rawValue: name.lowercased()) { return period }
    throw width.fault("expected a number, or one of " + Period.allCases.map { "'\($0)'" }.joined(separator: " "))
  }
}
