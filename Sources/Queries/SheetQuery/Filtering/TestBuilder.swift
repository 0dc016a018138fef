import SheetBase
import SheetTable
import SheetText
import SheetValues

/// Turns expressions into tests for one thread, by reading their literals as the types of what they are compared with.
struct TestBuilder {
  let checker: TypeChecker
  private let claims: Operand.Claims = Operand.Claims()

  init(types: OperandTypes) { checker = TypeChecker(types: types) }

  var matching: TextPattern.Options { checker.types.matching }

  func test(for expression: Expression) throws -> any RowTest {
    switch expression.form {
    case .all(let parts):
      return CombinedTest(try parts.map(test(for:)), needsAll: true)
    case .any(let parts):
      return CombinedTest(try parts.map(test(for:)), needsAll: false)
    case .not(let part):
      return NegatedTest(try test(for: part))
    case .isEmpty(let subject):
      return try test(of: subject, emptinessTest)
    case .among(let subject, let literals):
      return try test(of: subject, beside: literals) {
        try membershipTest(of: $0, literals: literals, subject: subject)
      }
    case .compare(let subject, let comparison, let other):
      guard other.literal != nil else { return try pairTest(subject, comparison, other) }
      return try test(of: subject, beside: [other]) { try test(of: $0, comparison, other, subject: subject) }
    case .holds(let value):
      try checker.require(value, toBe: .boolean, by: "a test")
      return try test(of: value) { TextTest($0.column, emptiesNulls: true) { Word.truth($0.trimmed) ?? false } }
    case .column, .literal, .negative, .arithmetic, .call, .window:
      preconditionFailure("the parser has let a value stand as a test")
    }
  }

  /// A column with no values yet is read as whatever is wanted of it.
  func operand(_ column: ColumnID, as kind: ValueType.Kind) -> Operand {
    var type = checker.types[column]
    if type.kind != kind { type = ValueType(kind) }
    type.spelling.decimal = checker.types[column].spelling.decimal
    return Operand(column, type: type, claims: claims)
  }

  /// A computed subject is made a column first, so that it is tested just as one that `--add` has named.
  private func test(of subject: Expression, beside literals: [Expression] = [], _ make: (Operand) throws -> any RowTest)
    throws -> any RowTest
  {
    let declared = try checker.declaredType(of: subject)?.kind ?? .text
    if let column = subject.column { return try make(operand(column, as: checker.types[column].kind)) }
    guard declared == .text else { return try ComputedTest([subject], as: declared, tests: self) { try make($0[0]) } }
    let type = try checker.type(of: subject) ?? Self.type(shownBy: literals)
    // Only its first rows have given it that type, and it may well hold any text further down.
    return try (try? ComputedTest(text: subject, as: type, tests: self, make: make))
      ?? ComputedTest(text: subject, as: .text, tests: self, make: make)
  }

  private static func type(shownBy literals: [Expression]) -> ValueType {
    var evidence = TypeEvidence()
    for text in literals.compactMap(\.literal) { text.withBytes { evidence.add($0.trimmed) } }
    return evidence.guess().type
  }

  private func pairTest(_ left: Expression, _ comparison: Expression.Operator, _ right: Expression) throws
    -> any RowTest
  {
    guard comparison != .matches else { throw right.fault("expected a pattern in quotes") }
    guard comparison.isTyped else {
      return try ComputedTest([left, right], as: .text, tests: self) {
        SpellingPairTest($0[0].column, needsWhole: comparison == .spelled, $0[1].column, matching: matching)
      }
    }
    if left.literal != nil, try checker.type(of: right)?.unit.isPercent ?? false {
      return try test(for: Expression(.compare(right, comparison.mirrored, left), text: left.text))
    }
    try checker.types.refuseIfAmbiguous(left, beside: right)
    if let leftColumn = left.column, let rightColumn = right.column {
      if let refusal = checker.types.refusal(leftColumn) ?? checker.types.refusal(rightColumn) { throw refusal }
      let leftKind = checker.types[leftColumn].kind
      let kind = leftKind == checker.types[rightColumn].kind ? leftKind : .text
      return ColumnPairTest(
        operand(leftColumn, as: kind), Outcomes(comparison), operand(rightColumn, as: kind),
        ignoresCase: matching.ignoresCase)
    }
    return try ComputedTest([left, right], as: checker.kind(comparing: left, with: right), tests: self) {
      ColumnPairTest($0[0], Outcomes(comparison), $0[1], ignoresCase: matching.ignoresCase)
    }
  }

  private func emptinessTest(of operand: Operand) -> any RowTest {
    guard operand.type.kind != .text else { return TextTest(operand.column, emptiesNulls: true) { $0.trimmed.isEmpty } }
    return TextTest(operand.column, emptiesNulls: true) { Word.isMissing($0.trimmed) }
  }

  private func test(of operand: Operand, _ comparison: Expression.Operator, _ other: Expression, subject: Expression)
    throws -> any RowTest
  {
    let literal = other.literal ?? ""
    let column = operand.column
    let isText = operand.type.kind == .text
    switch comparison {
    case .matches, .contains:
      var options = matching
      options.isRegex = comparison == .matches
      let matcher = Matcher(try other.readingLiteral { try TextPattern($0, options: options) })
      return TextTest(column) { try !$0.trimmed.isEmpty && matcher.matches($0) }
    case .spelled:
      return spellingTest(of: column, literals: [literal], foldsCase: false)
    case .equal where isText || literal.trimmed.isEmpty:
      return spellingTest(of: column, literals: [literal], foldsCase: matching.ignoresCase)
    case .unequal where isText || literal.trimmed.isEmpty:
      return NegatedTest(spellingTest(of: column, literals: [literal], foldsCase: matching.ignoresCase))
    default:
      guard !isText else { return textOrderTest(of: operand, Outcomes(comparison), literal: literal) }
      if let time = TimeOfDayTest.time(literal, for: operand) {
        return TimeOfDayTest(operand, Outcomes(comparison), time: time)
      }
      switch try typed(other, for: operand, subject: subject) {
      case .days(let days): return DayTest(operand, Outcomes(comparison), days: days)
      case .value(let value): return ValueTest(operand, Outcomes(comparison), bound: value)
      }
    }
  }

  /// It passes what `=` would pass for any of the literals.
  private func membershipTest(of operand: Operand, literals: [Expression], subject: Expression) throws -> any RowTest {
    var spellings: [String] = []
    var values: [TypedLiteral] = []
    var times: Set<Int> = []
    for literal in literals {
      try literal.readingLiteral { text in
        guard operand.type.kind != .text, !text.trimmed.isEmpty else { return spellings.append(text) }
        if let time = TimeOfDayTest.time(text, for: operand) {
          times.insert(time)
        } else {
          values.append(try typed(literal, for: operand, subject: subject))
        }
      }
    }
    var tests: [any RowTest] = values.isEmpty ? [] : [ValueSetTest(operand, among: values)]
    if !times.isEmpty { tests.append(TimeOfDayTest(operand, among: times)) }
    if !spellings.isEmpty {
      tests.append(spellingTest(of: operand.column, literals: spellings, foldsCase: matching.ignoresCase))
    }
    return CombinedTest(tests, needsAll: false)
  }

  private func typed(_ literal: Expression, for operand: Operand, subject: Expression) throws -> TypedLiteral {
    var type = operand.type
    if type.kind == .date { type.spelling.dateOrder = try checker.types.dateOrder(of: literal, beside: subject) }
    if type.kind == .number {
      try checker.types.refuseIfAmbiguous(literal, beside: subject)
      try checker.types.refuseIfNegative(literal, beside: subject)
    }
    return try literal.readingLiteral { try TypedLiteral($0, type: type, zone: checker.types.zone) }
  }

  private func spellingTest(of column: ColumnID, literals: [String], foldsCase: Bool) -> TextTest {
    let normalizer = TextNormalizer()
    func normalized(_ text: Bytes) -> Bytes { foldsCase ? normalizer.lowercased(text) : normalizer.canonical(text) }
    guard literals.count == 1 else {
      let wanted = TextIndex(literals.map { $0.withBytes { Array(normalized($0)) } })
      return TextTest(column) { wanted.contains(normalized($0)) }
    }
    let wanted = Buffer<UInt8>()
    literals[0].withBytes { wanted.append(normalized($0)) }
    return TextTest(column) { normalized($0).equals(wanted.contents) }
  }

  private func textOrderTest(of operand: Operand, _ outcomes: Outcomes, literal: String) -> TextTest {
    let bound = Buffer<UInt8>()
    literal.trimmed.withBytes { bound.append(operand.sortKey(of: $0) ?? .none) }
    return TextTest(operand.column, emptiesNulls: true) { cell in
      guard let key = operand.sortKey(of: cell) else { return outcomes.unordered }
      return outcomes[key.compare(bound.contents)]
    }
  }
}
