import SheetBase
import SheetTable
import SheetValues

/// Finds the type of a value, and refuses operands that do not go together.
struct TypeChecker {
  typealias Kind = ValueType.Kind

  let types: OperandTypes

  /// Nil for what has no value to go by, and so passes for any type: `''`, and a column that is all empty.
  func kind(of expression: Expression) throws -> Kind? {
    switch expression.form {
    case .all, .any, .not, .isEmpty, .compare, .among, .holds:
      return .boolean
    case .column(let column):
      let guess = types.guess(column)
      return guess.basis == .nothing && guess.type.kind == .text ? nil : guess.type.kind
    case .literal(let text, let kind):
      return text.isEmpty ? nil : kind
    case .negative(let operand):
      try require(operand, toBe: .number, by: "-")
      return .number
    case .arithmetic(let left, let sign, let right):
      return try kinds(of: left, sign, right).result
    case .call(let function, let arguments):
      return try kind(ofCallTo: function, arguments)
    }
  }

  /// What each side is read as, and what comes of them.
  func kinds(of left: Expression, _ sign: Expression.Arithmetic, _ right: Expression) throws
    -> (left: Kind, right: Kind, result: Kind)
  {
    var readings: [(left: Kind, right: Kind, result: Kind)] = [(.number, .number, .number)]
    if sign == .plus || sign == .minus { readings.append((.date, .number, .date)) }
    if sign == .plus { readings.append((.number, .date, .date)) }
    if sign == .minus { readings.append((.date, .date, .number)) }
    let leftKind = try kind(of: left)
    let rightKind = try kind(of: right)
    let reading = readings.first { passes(left, leftKind, for: $0.left) && passes(right, rightKind, for: $0.right) }
    if let reading { return reading }
    let leftSide = described(left, leftKind)
    let rightSide = described(right, rightKind)
    let attempt =
      switch sign {
      case .plus: "add \(leftSide) and \(rightSide)"
      case .minus: "subtract \(rightSide) from \(leftSide)"
      case .times: "multiply \(leftSide) by \(rightSide)"
      case .over, .remainder: "divide \(leftSide) by \(rightSide)"
      }
    let isLeftUsable = readings.contains { passes(left, leftKind, for: $0.left) }
    throw (isLeftUsable ? right : left).fault("cannot \(attempt)")
  }

  /// The type by which two values are compared.
  func kind(comparing left: Expression, with right: Expression) throws -> Kind {
    let leftKind = try kind(of: left)
    let rightKind = try kind(of: right)
    if let shared = sharedKind(of: [left, right], [leftKind, rightKind]) { return shared }
    throw right.fault("cannot compare \(described(left, leftKind)) with \(described(right, rightKind))")
  }

  func require(_ expression: Expression, toBe wanted: Kind, by user: String) throws {
    let kind = try kind(of: expression)
    guard !passes(expression, kind, for: wanted) else { return }
    throw expression.fault("\(user) needs a \(wanted.rawValue), not \(described(expression, kind))")
  }

  /// The period that the second argument of `bin` names; nil where it is no text.
  func period(namedBy width: Expression) throws -> Period? {
    guard case .literal(let name, .text) = width.form else { return nil }
    if let period = Period(rawValue: name.lowercased()) { return period }
    throw width.fault("expected a number, or one of " + Period.allCases.map { "'\($0)'" }.joined(separator: " "))
  }

  private func kind(ofCallTo function: Function, _ arguments: [Expression]) throws -> Kind? {
    switch function {
    case .bin where try period(namedBy: arguments[1]) != nil:
      try require(arguments[0], toBe: .date, by: "bin by \(arguments[1].excerpt)")
      return .date
    case .bin:
      for argument in arguments { try require(argument, toBe: .number, by: "bin by \(arguments[1].excerpt)") }
      return .number
    case .abs, .round, .floor, .ceil:
      for argument in arguments { try require(argument, toBe: .number, by: function.rawValue) }
      return .number
    case .year, .quarter, .month, .day, .hour, .minute, .weekday:
      try require(arguments[0], toBe: .date, by: function.rawValue)
      return .number
    case .length:
      return .number
    case .lower, .upper, .trim, .concat, .replace, .extract:
      return .text
    case .if, .coalesce:
      let choices = function == .if ? Array(arguments.dropFirst()) : arguments
      let kinds = try choices.map(kind(of:))
      guard kinds.contains(where: { $0 != nil }) else { return nil }
      return sharedKind(of: choices, kinds) ?? .text
    }
  }

  private func sharedKind(of expressions: [Expression], _ kinds: [Kind?]) -> Kind? {
    let candidates: [Kind] = [.text, .number, .date, .boolean]
    return candidates.first { wanted in zip(expressions, kinds).allSatisfy { passes($0, $1, for: wanted) } }
  }

  /// A date in quotes is a date where one is wanted.
  private func passes(_ expression: Expression, _ kind: Kind?, for wanted: Kind) -> Bool {
    if kind == nil || kind == wanted { return true }
    guard wanted == .date, kind == .text, let literal = expression.literal else { return false }
    return Moment(literal: literal) != nil
  }

  private func described(_ expression: Expression, _ kind: Kind?) -> String {
    "\(expression.excerpt) (\(kind?.rawValue ?? "empty"))"
  }
}
