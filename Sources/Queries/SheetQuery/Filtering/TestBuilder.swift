import SheetBase
import SheetTable
import SheetText
import SheetValues

/// Turns expressions into tests for one thread, by reading their literals as the types of what they are compared with.
struct TestBuilder {
  let checker: TypeChecker
  let matching: TextPattern.Options
  private let claims: Operand.Claims = Operand.Claims()

  init(types: OperandTypes, matching: TextPattern.Options) {
    checker = TypeChecker(types: types)
    self.matching = matching
  }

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
      return try test(of: subject) { try membershipTest(of: $0, literals: literals, subject: subject) }
    case .compare(let subject, let comparison, let other):
      guard other.literal != nil else { return try pairTest(subject, comparison, other) }
      return try test(of: subject) { operand in
        try other.readingLiteral { try test(of: operand, comparison, literal: $0, subject: subject) }
      }
    case .holds(let value):
      try checker.require(value, toBe: .boolean, by: "a test")
      return try test(of: value) { TextTest($0.column, emptiesNulls: true) { Word.truth($0.trimmed) ?? false } }
    case .column, .literal, .negative, .arithmetic, .call:
      preconditionFailure("the parser has let a value stand as a test")
    }
  }

  /// A column with no values yet is read as whatever is wanted of it.
  func operand(_ column: ColumnID, as kind: ValueType.Kind) -> Operand {
    var type = checker.types[column]
    type.kind = kind
    return Operand(column, type: type, claims: claims)
  }

  /// A computed subject is made a column first, so that it is tested just as one that `--add` has named.
  private func test(of subject: Expression, _ make: (Operand) throws -> any RowTest) throws -> any RowTest {
    if let column = subject.column { return try make(operand(column, as: checker.types[column].kind)) }
    return try ComputedTest([subject], as: checker.kind(of: subject) ?? .text, tests: self) { try make($0[0]) }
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
    if let leftColumn = left.column, let rightColumn = right.column {
      let leftKind = checker.types[leftColumn].kind
      let kind = leftKind == checker.types[rightColumn].kind ? leftKind : .text
      return ColumnPairTest(operand(leftColumn, as: kind), Outcomes(comparison), operand(rightColumn, as: kind))
    }
    return try ComputedTest([left, right], as: checker.kind(comparing: left, with: right), tests: self) {
      ColumnPairTest($0[0], Outcomes(comparison), $0[1])
    }
  }

  private func emptinessTest(of operand: Operand) -> any RowTest {
    guard operand.type.kind != .text else { return TextTest(operand.column, emptiesNulls: true) { $0.trimmed.isEmpty } }
    return TextTest(operand.column, emptiesNulls: true) { Word.isMissing($0.trimmed) }
  }

  private func test(of operand: Operand, _ comparison: Expression.Operator, literal: String, subject: Expression) throws
    -> any RowTest
  {
    let column = operand.column
    let isText = operand.type.kind == .text
    switch comparison {
    case .matches, .contains:
      var options = matching
      options.isRegex = comparison == .matches
      let matcher = Matcher(try TextPattern(literal, options: options))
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
      switch try typed(literal, for: operand, subject: subject) {
      case .day(let day): return DayTest(operand, Outcomes(comparison), day: day)
      case .value(let key, let exact): return ValueTest(operand, Outcomes(comparison), bound: key, exactBound: exact)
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
          values.append(try typed(text, for: operand, subject: subject))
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

  private func typed(_ literal: String, for operand: Operand, subject: Expression) throws -> TypedLiteral {
    var type = operand.type
    if type.kind == .date { type.dateOrder = checker.types.dateOrder(of: literal, beside: subject.columns) }
    return try TypedLiteral(checker.types.stored(literal, beside: subject.columns), type: type)
  }

  private func spellingTest(of column: ColumnID, literals: [String], foldsCase: Bool) -> TextTest {
    let normalizer = TextNormalizer()
    func normalized(_ text: Bytes) -> Bytes { foldsCase ? normalizer.lowercased(text) : normalizer.canonical(text) }
    guard literals.count == 1 else {
      let wanted = ByteSet(literals.map { $0.withBytes { Array(normalized($0)) } })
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
      guard let key = operand.sortKey(of: cell.trimmed) else { return outcomes.unordered }
      return outcomes[key.compare(bound.contents)]
    }
  }
}
