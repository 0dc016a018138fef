import SheetTable

/// Takes the words and signs of an expression from its start. It always stands after any spaces.
struct ExpressionScanner {
  private(set) var rest: Substring
  /// Between a function's parentheses or those of `in`, where a comma ends a word.
  var isInList: Bool = false

  init(_ source: String) { rest = source.drop(while: \.isWhitespace) }

  var next: Character? { rest.first }

  var isAtQuote: Bool { next == "'" || next == "\"" }

  /// What has been taken since `rest` was `start`.
  func taken(since start: Substring) -> Substring { start[..<rest.startIndex] }

  func fault(_ cause: String) -> Expression.Fault { Expression.Fault(cause, at: rest) }

  /// `part` is the start of `rest`.
  mutating func advance(past part: Substring) { rest = rest[part.endIndex...].drop(while: \.isWhitespace) }

  mutating func take(_ symbol: String) -> Bool {
    guard rest.hasPrefix(symbol) else { return false }
    advance(past: rest.prefix(symbol.count))
    return true
  }

  var nextWord: Substring { rest.prefix { !endsValue($0) && !"([]=!<>~'\"".contains($0) } }

  private func endsValue(_ character: Character) -> Bool {
    character.isWhitespace || character == ")" || (isInList && character == ",")
  }

  mutating func take(word: String) -> Bool {
    let found = nextWord
    guard found.lowercased() == word else { return false }
    advance(past: found)
    return true
  }

  /// A word, or a name with its brackets.
  mutating func takeName() -> Substring {
    let name = ColumnName.bracketed(at: rest) ?? nextWord
    advance(past: name)
    return name
  }

  mutating func takeOperator() -> Expression.Operator? {
    if take("==") { return .equal }
    if take("<>") { return .unequal }
    return Expression.Operator.allCases.first {
      $0.isWord ? take(word: $0.rawValue) : take($0.rawValue)
    }
  }

  /// Whether the operator of a test comes next.
  var isAtTest: Bool {
    var ahead = self
    return ahead.takeOperator() != nil || ["not", "in", "between"].contains(nextWord.lowercased())
  }

  /// After a literal, a sign that runs on into a word is part of that word.
  var nextArithmetic: Expression.Arithmetic? {
    let following = rest.dropFirst().first ?? " "
    guard following.isWhitespace || following == "(" || following == "[" else { return nil }
    return next.flatMap(Expression.Arithmetic.init)
  }

  mutating func takeArithmetic(among wanted: [Expression.Arithmetic]) -> Expression.Arithmetic? {
    guard let sign = next.flatMap(Expression.Arithmetic.init), wanted.contains(sign) else { return nil }
    advance(past: rest.prefix(1))
    return sign
  }

  /// Text in quotes, or all up to the next space.
  mutating func takeLiteral() throws -> String {
    if isAtQuote { return try takeQuotedText() }
    let word = rest.prefix { !endsValue($0) }
    guard let first = word.first, !"(=<>!".contains(first) else { throw fault("expected a value") }
    advance(past: word)
    return String(word)
  }

  /// A doubled quote stands for one.
  private mutating func takeQuotedText() throws -> String {
    let quote = next
    var text = ""
    var inside = rest.dropFirst()
    while let close = inside.firstIndex(where: { $0 == quote }) {
      text += inside[..<close]
      inside = inside[close...].dropFirst()
      guard inside.first == quote else {
        rest = inside.drop(while: \.isWhitespace)
        return text
      }
      text += inside.prefix(1)
      inside = inside.dropFirst()
    }
    throw fault("this quote never closes")
  }
}
