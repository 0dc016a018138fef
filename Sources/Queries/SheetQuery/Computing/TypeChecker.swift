import SheetBase
import SheetTable
import SheetValues

/// Finds the type of a value, with its unit, and refuses operands that do not go together.
struct TypeChecker {
  typealias Kind = ValueType.Kind

  let types: OperandTypes

  /// Nil for what has no value to go by, and so passes for any type: `''`, and a column that is all empty.
  /// A computed text has the type that its values show, as a column of a text file does.
  func type(of expression: Expression) throws -> ValueType? {
    try type(of: expression, declaredAs: declaredType(of: expression))
  }

  private func type(of expression: Expression, declaredAs declared: ValueType?) throws -> ValueType? {
    guard declared?.kind == .text, expression.call != nil else { return declared }
    return try types.guess(ofText: expression).knownType
  }

  /// The same, but a computed text is text.
  func declaredType(of expression: Expression) throws -> ValueType? {
    switch expression.form {
    case .all, .any, .not, .isEmpty, .compare, .among, .holds:
      return ValueType(.boolean)
    case .column(let column):
      if let refusal = types.refusal(column) { throw refusal }
      return types.guess(column).knownType
    case .literal(let text, let kind):
      let isPercent = kind == .number && text.hasSuffix("%")
      return text.isEmpty ? nil : ValueType(kind, unit: isPercent ? .percent(isSpelled: false) : .none)
    case .negative(let operand):
      return try require(operand, toBe: .number, by: "-").plain
    case .arithmetic(let left, let sign, let right):
      return try type(of: left, sign, right)
    case .call(let call):
      return try call.function.type(call, self)
    case .window(let window):
      return try type(of: window)
    }
  }

  /// What each side is read as.
  func kinds(of left: Expression, _ sign: Expression.Arithmetic, _ right: Expression) throws -> (Kind, Kind) {
    try kinds(of: left, try type(of: left), sign, right, try type(of: right))
  }

  /// The kind by which two values are compared.
  func kind(comparing left: Expression, with right: Expression) throws -> Kind {
    let types = try [left, right].map(type(of:))
    if let shared = sharedKind(of: [left, right], types) { return shared }
    // Whatever its values look like, a computed text can be compared with text.
    if sharedKind(of: [left, right], try [left, right].map(declaredType(of:))) == .text { return .text }
    throw right.fault("cannot compare \(described(left, types[0])) with \(described(right, types[1]))")
  }

  @discardableResult func require(_ expression: Expression, toBe wanted: Kind, by user: String) throws -> ValueType {
    let type = try type(of: expression)
    guard passes(expression, type, for: wanted) else {
      throw expression.fault("\(user) needs a \(wanted.rawValue), not \(described(expression, type))")
    }
    return type.flatMap { $0.kind == wanted ? $0 : nil } ?? ValueType(wanted)
  }

  /// That of a choice among `values`. Several kinds make text.
  func sharedType(of values: [Expression]) throws -> ValueType? {
    let declared = try values.map(declaredType(of:))
    guard declared.contains(where: { $0 != nil }) else { return nil }
    // Texts alone keep their spelling.
    guard sharedKind(of: values, declared) != .text else { return .text }
    let types = try zip(values, declared).map(type(of:declaredAs:))
    guard let kind = sharedKind(of: values, types) else { return .text }
    return ValueType(kind, unit: Unit(sharedBy: types.compactMap { $0?.unit }))
  }

  private func type(of left: Expression, _ sign: Expression.Arithmetic, _ right: Expression) throws -> ValueType {
    let leftType = try type(of: left)
    let rightType = try type(of: right)
    switch try kinds(of: left, leftType, sign, right, rightType) {
    case (.date, .date): return .number
    case (.date, _), (_, .date): return ValueType(.date)
    default: break
    }
    try types.refuseIfAmbiguous(left, beside: right)
    try types.refuseIfAmbiguous(right, beside: left)
    let leftUnit = leftType?.unit ?? .none
    let rightUnit = rightType?.unit ?? .none
    let areTwoCurrencies = leftUnit.currency != .none && rightUnit.currency != .none && leftUnit != rightUnit
    if areTwoCurrencies, sign == .plus || sign == .minus {
      throw right.fault("\(Calculator.mismatch(leftUnit.currency, rightUnit.currency))")
    }
    if sign == .plus || sign == .minus, let (one, other) = leftUnit.mismatch(with: rightUnit) {
      throw right.fault("\(one) and \(other) cannot be added or subtracted; number(x) takes a value without its unit")
    }
    // It changes no value, so all that it can be meant for is to show a ratio as a percent.
    if sign == .times, leftUnit == .none, right.literal == "100%" { return ValueType(.number, unit: rightUnit) }
    return ValueType(.number, unit: Unit(of: leftUnit, sign, rightUnit))
  }

  private func kinds(
    of left: Expression, _ leftType: ValueType?, _ sign: Expression.Arithmetic, _ right: Expression,
    _ rightType: ValueType?
  ) throws -> (Kind, Kind) {
    var readings: [(left: Kind, right: Kind)] = [(.number, .number)]
    if sign == .plus || sign == .minus { readings.append((.date, .number)) }
    if sign == .plus { readings.append((.number, .date)) }
    if sign == .minus { readings.append((.date, .date)) }
    let reading = readings.first { passes(left, leftType, for: $0.left) && passes(right, rightType, for: $0.right) }
    if let reading { return reading }
    let leftSide = described(left, leftType)
    let rightSide = described(right, rightType)
    let attempt =
      switch sign {
      case .plus: "add \(leftSide) and \(rightSide)"
      case .minus: "subtract \(rightSide) from \(leftSide)"
      case .times: "multiply \(leftSide) by \(rightSide)"
      case .over, .remainder: "divide \(leftSide) by \(rightSide)"
      }
    let isLeftUsable = readings.contains { passes(left, leftType, for: $0.left) }
    throw (isLeftUsable ? right : left).fault("cannot \(attempt)")
  }

  private func sharedKind(of expressions: [Expression], _ types: [ValueType?]) -> Kind? {
    let candidates: [Kind] = [.text, .number, .date, .boolean]
    return candidates.first { wanted in zip(expressions, types).allSatisfy { passes($0, $1, for: wanted) } }
  }

  /// A date in quotes is a date where one is wanted.
  private func passes(_ expression: Expression, _ type: ValueType?, for wanted: Kind) -> Bool {
    guard let kind = type?.kind, kind != wanted else { return true }
    guard wanted == .date, kind == .text, let literal = expression.literal else { return false }
    return Moment(literal: literal) != nil
  }

  private func described(_ expression: Expression, _ type: ValueType?) -> String {
    if let name = expression.quotedColumn(in: types.schema) {
      return "\(expression.excerpt) (text; the column is \(name))"
    }
    let hasCodes = expression.column.map { types.guess($0).exampleOfCode != nil } ?? false
    return "\(expression.excerpt) (\(hasCodes ? "codes, which number(x) reads" : type?.kind.rawValue ?? "empty"))"
  }
}

extension TypeGuess {
  /// Nil where no value has been seen.
  fileprivate var knownType: ValueType? { basis == .nothing && type.kind == .text ? nil : type }
}

extension Unit {
  /// Their names, where they measure different things. Currencies are told apart amount by amount.
  fileprivate func mismatch(with other: Unit) -> (String, String)? {
    guard !isPercent, !other.isPercent, !(isMoney && other.isMoney), let name, let otherName = other.name else {
      return nil
    }
    return name.lowercased() == otherName.lowercased() ? nil : (name, otherName)
  }

  /// That of a choice among numbers, or of their sum. A number without one takes that of the others.
  fileprivate init(sharedBy units: [Unit]) {
    let named = Set(units).subtracting([.none])
    if named.count > 1, named.allSatisfy(\.isPercent) {
      self = .percent(isSpelled: true)
    } else if named == [.bytes(isDecimal: true), .bytes(isDecimal: false)] {
      self = .bytes(isDecimal: false)
    } else if named.count > 1 {
      self = named.allSatisfy(\.isMoney) ? .currencies : .none
    } else {
      self = named.first ?? .none
    }
  }

  /// Only money stays what it is when it is multiplied, since a factor mostly turns any other unit into another.
  fileprivate init(of left: Unit, _ sign: Expression.Arithmetic, _ right: Unit) {
    switch sign {
    case .plus, .minus:
      // `1 + rate` is a factor.
      self = left.isPercent == right.isPercent ? Unit(sharedBy: [left, right]) : .none
    case .times: self = [left, right].first(where: \.isMoney) ?? .none
    case .over: self = left.isMoney && !right.isMoney ? left : .none
    case .remainder: self = left.isMoney ? left : .none
    }
  }
}
