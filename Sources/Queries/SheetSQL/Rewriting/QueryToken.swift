/// A piece of a query's text.
struct QueryToken {
  enum Kind {
    /// A keyword, a function or a column.
    case word
    case quotedName, text
    /// A number, a blob or a parameter.
    case constant
    case symbol
  }

  private static let closingQuotes: [Unicode.Scalar: Unicode.Scalar] = ["\"": "\"", "`": "`", "[": "]"]
  /// The longest first.
  private static let longSymbols: [String] = ["->>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>"]

  let kind: Kind
  let source: String
  /// Without its quotes, and but for a text in lower case.
  let content: String

  /// Without blanks and comments. It goes by scalars, since a combining mark would hide the quote before it.
  static func all(in query: String) -> [QueryToken] {
    var tokens: [QueryToken] = []
    var rest = Array(query.unicodeScalars)[...]
    while let first = rest.first {
      let start = rest
      guard !skipBlank(in: &rest) else { continue }
      let (kind, unquoted) = take(from: &rest, first: first)
      let source = String(scalars: start[..<rest.startIndex])
      let content = unquoted ?? source
      tokens.append(QueryToken(kind: kind, source: source, content: kind == .text ? content : content.lowercased()))
    }
    return tokens
  }

  /// Whether it is a keyword or a symbol among `spellings`.
  func isAmong(_ spellings: Set<String>) -> Bool { (kind == .word || kind == .symbol) && spellings.contains(content) }

  private typealias Scalars = ArraySlice<Unicode.Scalar>

  private static func skipBlank(in rest: inout Scalars) -> Bool {
    if rest.starts(with: "--".unicodeScalars) {
      rest = rest.drop { $0 != "\n" }
    } else if rest.starts(with: "/*".unicodeScalars) {
      rest = rest[(rest.dropFirst(2).firstRange(of: "*/".unicodeScalars)?.upperBound ?? rest.endIndex)...]
    } else {
      guard let first = rest.first, first.isASCII, first.properties.isWhitespace else { return false }
      rest.removeFirst()
    }
    return true
  }

  private static func take(from rest: inout Scalars, first: Unicode.Scalar) -> (Kind, unquoted: String?) {
    let second = rest.dropFirst().first ?? " "
    if first == "'" { return (.text, takeQuoted(from: &rest, until: first)) }
    if let closing = closingQuotes[first] { return (.quotedName, takeQuoted(from: &rest, until: closing)) }
    if "xX".unicodeScalars.contains(first), second == "'" {
      rest.removeFirst()
      return (.constant, takeQuoted(from: &rest, until: second))
    }
    if isDigit(first) || (first == "." && isDigit(second)) {
      takeNumber(from: &rest)
      return (.constant, nil)
    }
    if "?:@$#".unicodeScalars.contains(first) {
      takeParameter(from: &rest)
      return (.constant, nil)
    }
    if isInWord(first) {
      rest = rest.drop(while: isInWord)
      return (.word, nil)
    }
    rest.removeFirst(longSymbols.first { rest.starts(with: $0.unicodeScalars) }?.count ?? 1)
    return (.symbol, nil)
  }

  private static func takeNumber(from rest: inout Scalars) {
    let digits = rest.prefix { isInWord($0) || $0 == "." }
    rest = rest.dropFirst(digits.count)
    let isHexadecimal = digits.contains { $0 == "x" || $0 == "X" }
    guard digits.last == "e" || digits.last == "E", !isHexadecimal, rest.first == "+" || rest.first == "-" else {
      return
    }
    rest = rest.dropFirst().drop(while: isDigit)
  }

  /// One with a name may go on as in Tcl: `$a::b(c)`.
  private static func takeParameter(from rest: inout Scalars) {
    guard rest.popFirst() != "?" else {
      rest = rest.drop(while: isDigit)
      return
    }
    rest = rest.drop { isInWord($0) || $0 == ":" }
    if rest.first == "(" { rest = rest.drop { $0 != ")" }.dropFirst() }
  }

  private static func isDigit(_ scalar: Unicode.Scalar) -> Bool { ("0"..."9").contains(scalar) }

  private static func isInWord(_ scalar: Unicode.Scalar) -> Bool {
    !scalar.isASCII || scalar.properties.isAlphabetic || isDigit(scalar) || scalar == "_" || scalar == "$"
  }

  private static func takeQuoted(from rest: inout Scalars, until closing: Unicode.Scalar) -> String {
    var content = ""
    rest.removeFirst()
    while let scalar = rest.popFirst() {
      if scalar == closing {
        // A doubled quote stands for one.
        guard rest.first == closing, closing != "]" else { break }
        rest.removeFirst()
      }
      content.unicodeScalars.append(scalar)
    }
    return content
  }
}

extension String {
  fileprivate init(scalars: ArraySlice<Unicode.Scalar>) { self.init(UnicodeScalarView(scalars)) }
}

extension QueryToken {
  static let comma: QueryToken = QueryToken(kind: .symbol, source: ",", content: ",")

  init(word: String) { self.init(kind: .word, source: word, content: word) }
}
