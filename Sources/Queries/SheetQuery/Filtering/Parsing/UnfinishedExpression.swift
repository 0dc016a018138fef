import SheetTable

/// The start of an expression, up to a caret, and what may go on from there.
package struct UnfinishedExpression {
  package enum Expected {
    case value
    /// After a test's operator, where a bare word is a literal and a column needs its brackets.
    case operand
    /// A word such as `and` or `between`.
    case keyword
    /// Text in quotes, or a pattern.
    case text
  }

  /// What is being typed: a word, or all since a quote or a bracket that is still open.
  package let word: Substring
  package private(set) var expected: Expected = .text
  /// How the innermost call is written whose parentheses are still open.
  package private(set) var usage: String?

  package init(_ text: String) {
    var scanner = ExpressionScanner(text)
    scanner.isInList = true
    var previous: Substring = ""
    // The word before each parenthesis that is open.
    var callers: [String] = []
    var last = text[text.endIndex...]
    while scanner.next != nil {
      let token = Self.takeToken(from: &scanner)
      let isSign = token.count == 1 && token.allSatisfy { "(),=!<>~".contains($0) }
      guard token.endIndex < text.endIndex || isSign else {
        last = token
        break
      }
      if token == "(" { callers.append(previous.lowercased()) }
      if token == ")" { _ = callers.popLast() }
      previous = token
    }
    word = last
    usage = callers.compactMap { Function.named($0)?.usage ?? WindowFunction.named($0)?.usage }.last
    let isQuoted = word.first == "'" || word.first == "\""
    if !isQuoted { expected = Self.expected(after: previous.lowercased(), isInMembers: callers.last == "in") }
  }

  /// A quote or a bracket that never closes takes all the rest.
  private static func takeToken(from scanner: inout ExpressionScanner) -> Substring {
    let start = scanner.rest
    if scanner.isAtQuote {
      guard (try? scanner.takeLiteral()) != nil else { return start }
      let taken = scanner.taken(since: start)
      return taken.dropLast(taken.reversed().prefix(while: \.isWhitespace).count)
    }
    let name = scanner.takeName()
    guard name.isEmpty else { return name }
    guard scanner.next != "[" else { return start }
    _ = scanner.take(String(start.prefix(1)))
    return start.prefix(1)
  }

  private static func expected(after previous: String, isInMembers: Bool) -> Expected {
    switch previous {
    case "(", ",": isInMembers ? .operand : .value
    case "", "+", "-", "*", "/", "%", "and", "or", "not", "per", "&&", "||": .value
    case "=", "<", ">", "between": .operand
    case "~", "contains": .text
    default: .keyword
    }
  }
}
