/// A piece of a query's text. It is read only to warn of likely slips: what the query means is SQLite's to say.
enum QueryToken: Equatable {
  /// A bare word in lower case, which may be a keyword, a function or a column.
  case word(String)
  /// A quoted name, in lower case.
  case name(String)
  case text(String)
  case number(String)
  case symbol(String)

  private static let closingQuotes: [Character: Character] = ["\"": "\"", "`": "`", "[": "]"]
  private static let comparisonSigns: String = "<>=!"

  /// Without blanks and comments, and without the table of a `table.column`.
  static func all(in query: String) -> [QueryToken] {
    var tokens: [QueryToken] = []
    var rest = QueryText.withoutLeadingBlanks(query[...])
    while let token = take(from: &rest) {
      if token == .symbol(".") { _ = tokens.popLast() } else { tokens.append(token) }
      rest = QueryText.withoutLeadingBlanks(rest)
    }
    return tokens
  }

  private static func take(from rest: inout Substring) -> QueryToken? {
    guard let first = rest.first else { return nil }
    func take(while belongs: (Character) -> Bool) -> String {
      let taken = rest.prefix(while: belongs)
      rest = rest[taken.endIndex...]
      return String(taken)
    }
    if first == "'" { return .text(takeQuoted(from: &rest, until: first)) }
    if let closing = closingQuotes[first] { return .name(takeQuoted(from: &rest, until: closing).lowercased()) }
    let startsNumber = rest.drop { $0 == "." }.first?.isWholeNumber ?? false
    if startsNumber { return .number(take { $0.isWholeNumber || $0 == "." }) }
    if isInWord(first) { return .word(take(while: isInWord).lowercased()) }
    if comparisonSigns.contains(first) { return .symbol(take(while: comparisonSigns.contains)) }
    return .symbol(String(rest.removeFirst()))
  }

  private static func isInWord(_ character: Character) -> Bool {
    character.isLetter || character.isNumber || character == "_" || !character.isASCII
  }

  private static func takeQuoted(from rest: inout Substring, until closing: Character) -> String {
    var content = ""
    rest.removeFirst()
    while let character = rest.popFirst() {
      if character == closing {
        // A doubled quote stands for one.
        guard rest.first == closing else { break }
        rest.removeFirst()
      }
      content.append(character)
    }
    return content
  }

  var isComparison: Bool {
    guard case .symbol(let signs) = self else { return false }
    return signs.allSatisfy(Self.comparisonSigns.contains)
  }

  /// Whether it is a keyword or a symbol among `spellings`.
  func isAmong(_ spellings: Set<String>) -> Bool {
    switch self {
    case .word(let spelling), .symbol(let spelling): spellings.contains(spelling)
    case .name, .text, .number: false
    }
  }
}
