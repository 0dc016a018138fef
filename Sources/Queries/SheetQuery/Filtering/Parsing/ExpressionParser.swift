import SheetBase
import SheetTable

/// Reads an expression by recursive descent: `or` binds loosest, then `and`, `not`, the tests, sums and products.
struct ExpressionParser {
  /// Each is a level of recursion to whatever walks the expression.
  private static var mostOperations: Int { 1000 }

  /// What an expression is worked out for, which decides whether it may read other rows.
  enum Scope {
    case row
    /// An added column, which may have windows.
    case column
    /// A group, which has only figures.
    case group
  }

  let schema: Schema
  var scope: Scope
  var scanner: ExpressionScanner
  /// Whether `abs(` after a test's operator opens a call, and is not the start of a bare literal.
  private let findsCallsInOperands: Bool
  private var depth: Int = 0
  private var operations: Int = 0

  static func parse(_ source: String, schema: Schema, needsTest: Bool, scope: Scope = .row) throws -> Expression {
    try parse(source, schema: schema, scope: scope) { try $0.parseWhole(needsTest: needsTest) }
  }

  /// A bare literal may hold a `(`, so `note contains if(` is read as that wherever the whole then makes sense.
  static func parse<Result>(
    _ source: String, schema: Schema, scope: Scope, by read: (inout ExpressionParser) throws -> Result
  ) throws -> Result {
    func parse(findsCalls: Bool) throws -> Result {
      var parser = ExpressionParser(schema: schema, scope: scope, source: source, findsCallsInOperands: findsCalls)
      return try read(&parser)
    }
    return try (try? parse(findsCalls: false)) ?? parse(findsCalls: true)
  }

  private init(schema: Schema, scope: Scope, source: String, findsCallsInOperands: Bool) {
    self.scope = scope
    self.schema = schema
    self.findsCallsInOperands = findsCallsInOperands
    scanner = ExpressionScanner(source)
  }

  private mutating func parseWhole(needsTest: Bool) throws -> Expression {
    let parsed = try parseAny()
    return try finishing(parsed, needsTest: needsTest)
  }

  /// Throws unless `parsed` is all that there is.
  func finishing(_ parsed: Expression, needsTest: Bool) throws -> Expression {
    if scanner.next == ")" { throw scanner.fault("this ) closes nothing") }
    let expression = needsTest ? try asTest(parsed) : parsed
    guard scanner.next != nil else { return expression }
    let expected = expression.isTest ? "'and' or 'or'" : "an operator"
    throw fault(expecting: "\(expected); text with spaces needs quotes")
  }

  /// What has been read since `start`.
  func made(_ form: Expression.Form, from start: Substring) -> Expression {
    Expression(form, text: scanner.taken(since: start))
  }

  func fault(expecting expected: String) -> Expression.Fault {
    guard let sign = scanner.next, Expression.Arithmetic(rawValue: sign) != nil else {
      return scanner.fault("expected \(expected)")
    }
    return scanner.fault("\(sign) needs a space on each side")
  }

  mutating func countOperations(_ count: Int) throws {
    operations += count
    guard operations > Self.mostOperations else { return }
    throw scanner.fault("over the limit of \(Self.mostOperations.grouped) operations in an expression")
  }

  /// Only a value that may be a boolean can stand as a test.
  func asTest(_ expression: Expression) throws -> Expression {
    switch expression.form {
    case .column(let column) where schema[column].type.kind == .boolean: break
    case .call(let call) where call.function.choosesAmongValues: break
    case .window(let window) where window.function.picksValue: break
    default:
      guard expression.isTest else { throw missingOperator }
      return expression
    }
    return Expression(.holds(expression), text: expression.text)
  }

  private var missingOperator: Expression.Fault {
    fault(expecting: "one of = != < <= > >= ~ contains in between, or 'is empty'")
  }

  mutating func parseAny() throws -> Expression {
    try parseSeries(word: "or", symbol: "||", Expression.Form.any) { parser in
      try parser.parseSeries(word: "and", symbol: "&&", Expression.Form.all) { try $0.parseTerm() }
    }
  }

  private mutating func parseSeries(
    word: String, symbol: String, _ join: ([Expression]) -> Expression.Form,
    parsePart: (inout ExpressionParser) throws -> Expression
  ) throws -> Expression {
    let start = scanner.rest
    let first = try parsePart(&self)
    guard scanner.nextWord.lowercased() == word || scanner.rest.hasPrefix(symbol) else { return first }
    var parts = [try asTest(first)]
    while scanner.take(word: word) || scanner.take(symbol) { parts.append(try asTest(parsePart(&self))) }
    return made(join(parts), from: start)
  }

  private mutating func parseTerm() throws -> Expression {
    guard depth <= Limit.depth else {
      throw scanner.fault("over the limit of \(Limit.depth) levels in an expression")
    }
    depth += 1
    defer { depth -= 1 }
    let start = scanner.rest
    guard scanner.take(word: "not") else { return try parseTest() }
    return made(.not(try asTest(parseTerm())), from: start)
  }

  /// Or a value, where no test's operator follows it.
  private mutating func parseTest() throws -> Expression {
    let start = scanner.rest
    let operationsBefore = operations
    let subject = try takeTestedColumn() ?? parseSum()
    guard scanner.isAtTest else { return subject }
    // What `between` and `in` spend each time that they use the subject again.
    let cost = subject.parts.isEmpty ? 0 : operations - operationsBefore + 1
    var isNegated = scanner.take(word: "not")
    let form: Expression.Form
    if scanner.take(word: "in") {
      form = try parseMembership(of: subject, cost: cost)
    } else if scanner.take(word: "between") {
      try countOperations(cost)
      form = try parseRange(of: subject)
    } else {
      guard let comparison = scanner.takeOperator() else { throw missingOperator }
      if comparison == .spelled, scanner.take(word: "not") { isNegated.toggle() }
      let asksIfEmpty = comparison == .spelled && (scanner.take(word: "empty") || scanner.take(word: "null"))
      form =
        asksIfEmpty
        ? .isEmpty(subject) : .compare(subject, comparison, try parseOperand(of: comparison, beside: subject))
    }
    let test = made(form, from: start)
    // With no column at all, `"ship to" = x` and `2024 > 5` are slips in a column's name.
    if subject.literal != nil, test.columns.isEmpty, test.windows.isEmpty {
      let hint = subject.quotedColumn(in: schema).map { ", which is written \($0)" } ?? ""
      throw subject.fault("expected a column\(hint)")
    }
    return isNegated ? made(.not(test), from: start) : test
  }

  /// Alone before a test's operator, any word that names a column is that column, even `2024` or `-`.
  private mutating func takeTestedColumn() -> Expression? {
    var ahead = scanner
    let name = ahead.takeName()
    guard scope != .group, !name.isEmpty, ahead.isAtTest, let column = try? schema.column(named: String(name)) else {
      return nil
    }
    scanner = ahead
    return Expression(.column(column), text: name)
  }

  private mutating func parseRange(of subject: Expression) throws -> Expression.Form {
    let lowest = try parseOperand(of: .atLeast, beside: subject)
    guard scanner.take(word: "and") else { throw fault(expecting: "'and'") }
    let highest = try parseOperand(of: .atMost, beside: subject)
    let ends: [Expression.Form] = [.compare(subject, .atLeast, lowest), .compare(subject, .atMost, highest)]
    return .all(ends.map { made($0, from: subject.text.base[subject.text.startIndex...]) })
  }

  private mutating func parseMembership(of subject: Expression, cost: Int) throws -> Expression.Form {
    let members = try parseList { parser, _ in try parser.parseOperand(of: .equal, beside: subject) }
    let literals = members.filter { $0.literal != nil }
    let others = members.filter { $0.literal == nil }
    guard !others.isEmpty else { return .among(subject, literals: literals) }
    try countOperations(cost * others.count)
    var tests = others.map { Expression(.compare(subject, .equal, $0), text: $0.text) }
    if !literals.isEmpty { tests.append(Expression(.among(subject, literals: literals), text: subject.text)) }
    return .any(tests)
  }

  /// One item or more, in parentheses.
  mutating func parseList(of parseItem: (inout ExpressionParser, _ index: Int) throws -> Expression) throws
    -> [Expression]
  {
    guard scanner.take("(") else { throw scanner.fault("expected (") }
    let wasInList = scanner.isInList
    scanner.isInList = true
    defer { scanner.isInList = wasInList }
    var items: [Expression] = []
    repeat { items.append(try parseItem(&self, items.count)) } while scanner.take(",")
    guard scanner.take(")") else { throw fault(expecting: "a comma or )") }
    return items
  }

  /// What follows a test's operator: a literal, unless it is plainly more.
  private mutating func parseOperand(of comparison: Expression.Operator, beside subject: Expression) throws
    -> Expression
  {
    let opensValue = comparison.isTyped && (scanner.next == "[" || scanner.next == "(")
    if opensValue || (findsCallsInOperands && isAtCall(ofAnyName: comparison.isTyped)) { return try parseSum() }
    if comparison.isTyped, let sum = takeUnspacedSum(beside: subject) { return sum }
    let start = scanner
    let literal = try scanner.takeLiteral()
    guard scanner.nextArithmetic == nil else {
      scanner = start
      return try parseSum()
    }
    let operand = made(.literal(literal, .text), from: start.rest)
    if !start.isAtQuote, comparison != .matches { try refuseIfColumn(operand, after: comparison) }
    return operand
  }

  /// In `total > price*2` the right side is no number, and so has to be arithmetic. Beside a text it is a literal.
  private mutating func takeUnspacedSum(beside subject: Expression) -> Expression? {
    let isNumeric =
      if case .arithmetic = subject.form { true } else { subject.column.map { schema[$0].type.kind } == .number }
    guard isNumeric, let operand = operandBeforeSign(in: scanner.nextWord) else { return nil }
    var ahead = self
    guard let sum = try? ahead.parseSum(), sum.text.count > operand.count, !sum.columns.isEmpty else { return nil }
    self = ahead
    return sum
  }

  /// In `old != new`, the writer may mean the column or the word.
  private func refuseIfColumn(_ bare: Expression, after comparison: Expression.Operator) throws {
    guard let word = bare.literal, Self.kind(ofBare: word[...]) == nil else { return }
    let lowered = word.lowercased()
    guard let name = schema.columns.lazy.map(\.name).first(where: { $0.lowercased() == lowered }) else { return }
    let column = comparison.isTyped ? ColumnName.inBrackets(name) : "trim(\(ColumnName.writtenAsOperand(name)))"
    let quoted = Expression.quoted(word)
    throw bare.ambiguity(
      "\(word.abridged) is also a column; write \(column) for the column, or \(quoted) for the text",
      asLiteral: quoted + bare.text.dropFirst(word.count))
  }

  private func isAtCall(ofAnyName: Bool) -> Bool {
    let word = scanner.nextWord
    guard !word.isEmpty, scanner.rest[word.endIndex...].first == "(" else { return false }
    let name = word.drop { $0 == "-" }
    return ofAnyName ? name.allSatisfy(\.isLetter) : Function.named(name) != nil || WindowFunction.named(name) != nil
  }
}
