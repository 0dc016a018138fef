import SheetBase
import SheetTable

/// Reads an expression by recursive descent: `or` binds loosest, then `and`, then `not`.
struct ExpressionParser {
  private let source: String
  private let schema: Schema
  private var rest: Substring
  private var depth: Int = 0

  init(source: String, schema: Schema) {
    self.source = source
    self.schema = schema
    rest = source[...]
  }

  mutating func parse() throws -> Expression {
    let expression = try parseAny()
    guard rest.isEmpty else {
      throw fault(rest.first == ")" ? "this ) closes nothing" : "expected 'and' or 'or'; text with spaces needs quotes")
    }
    return expression
  }

  mutating func startsLikeComparison() -> Bool {
    while take("(") || take(word: "not") {}
    let isBracketed = rest.first == "["
    let name = takeName()
    let isKnown = (try? schema.column(named: name)) != nil
    guard !name.isEmpty, let comparison = takeOperator() else { return false }
    // An unknown name before `>` is more likely a slip than text to look for.
    let isLikelySlip = !comparison.isWord && source.contains(" ")
    return isKnown || isBracketed || isLikelySlip
  }

  /// How many characters have been read.
  private var offset: Int { source.distance(from: source.startIndex, to: rest.startIndex) }

  private func fault(_ cause: String) -> Expression.Fault {
    Expression.Fault(source: source, place: offset, cause: cause)
  }

  private mutating func skipSpaces() { rest = rest.drop(while: \.isWhitespace) }

  private mutating func advance(by count: Int) {
    rest = rest.dropFirst(count)
    skipSpaces()
  }

  private mutating func take(_ symbol: String) -> Bool {
    skipSpaces()
    guard rest.hasPrefix(symbol) else { return false }
    advance(by: symbol.count)
    return true
  }

  private var nextWord: Substring { rest.prefix { !$0.isWhitespace && !"()[]=!<>~'\"".contains($0) } }

  private mutating func take(word: String) -> Bool {
    skipSpaces()
    guard nextWord.lowercased() == word else { return false }
    advance(by: word.count)
    return true
  }

  private mutating func parseAny() throws -> Expression {
    var parts = [try parseAll()]
    while take(word: "or") || take("||") { parts.append(try parseAll()) }
    return parts.count == 1 ? parts[0] : .any(parts)
  }

  private mutating func parseAll() throws -> Expression {
    var parts = [try parseTerm()]
    while take(word: "and") || take("&&") { parts.append(try parseTerm()) }
    return parts.count == 1 ? parts[0] : .all(parts)
  }

  private mutating func parseTerm() throws -> Expression {
    guard depth <= Limit.depth else { throw fault("over the limit of \(Limit.depth) levels in an expression") }
    depth += 1
    defer { depth -= 1 }
    if take(word: "not") { return .not(try parseTerm()) }
    guard take("(") else { return try parseComparison() }
    let inner = try parseAny()
    guard take(")") else { throw fault("expected )") }
    return inner
  }

  private mutating func takeName() -> String {
    let name = ColumnName.bracketed(at: rest) ?? nextWord
    advance(by: name.count)
    return String(name)
  }

  private mutating func parseColumn() throws -> ColumnID {
    let start = rest
    let name = takeName()
    guard !name.isEmpty else { throw fault(rest.first == "[" ? "this [ never closes" : "expected a column") }
    do {
      return try schema.column(named: name)
    } catch let unknown as UnknownColumn {
      rest = start
      var fault = fault(unknown.description)
      fault.unknownColumn = unknown
      throw fault
    }
  }

  private mutating func takeOperator() -> Expression.Operator? {
    if take("==") { return .equal }
    if take("<>") { return .unequal }
    return Expression.Operator.allCases.first {
      $0.isWord ? take(word: $0.rawValue) : take($0.rawValue)
    }
  }

  private mutating func parseComparison() throws -> Expression {
    let column = try parseColumn()
    var isNegated = take(word: "not")
    guard let comparison = takeOperator() else {
      throw fault("expected one of = != < <= > >= ~ contains, or 'is empty'")
    }
    if comparison == .spelled, take(word: "not") { isNegated.toggle() }
    let test: Expression
    if comparison == .spelled, take(word: "empty") {
      test = .isEmpty(column)
    } else if rest.first == "[", comparison.isTyped {
      test = .compareColumns(column, comparison, try parseColumn())
    } else {
      let start = offset
      test = .compare(column, comparison, literal: try parseLiteral(), offset: start)
    }
    return isNegated ? .not(test) : test
  }

  private mutating func parseLiteral() throws -> String {
    if let quote = rest.first, quote == "'" || quote == "\"" { return try parseText(enclosedBy: quote) }
    let word = rest.prefix { !$0.isWhitespace && $0 != ")" }
    guard let first = word.first, !"(=<>!".contains(first) else { throw fault("expected a value") }
    advance(by: word.count)
    return String(word)
  }

  /// A doubled quote stands for one.
  private mutating func parseText(enclosedBy quote: Character) throws -> String {
    var text = ""
    var inside = rest.dropFirst()
    while let close = inside.firstIndex(of: quote) {
      text += inside[..<close]
      inside = inside[close...].dropFirst()
      guard inside.first == quote else {
        rest = inside.drop(while: \.isWhitespace)
        return text
      }
      text.append(quote)
      inside = inside.dropFirst()
    }
    throw fault("this quote never closes")
  }
}
