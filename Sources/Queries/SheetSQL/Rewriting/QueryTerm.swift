import SheetBase
import SheetPlatform

/// A part of a query. Only values are taken apart: what the clauses around them mean is SQLite's to say.
indirect enum QueryTerm: Sendable {
  /// A keyword, an alias, or a sign that is not of arithmetic.
  case mark(QueryToken)
  /// A column or a table, by its last part in lower case.
  case name(String, source: String)
  case literal(QueryToken)
  /// What follows the arguments is a filter or a window.
  case call(QueryToken, arguments: [QueryTerm], rest: [QueryTerm])
  case parentheses([QueryTerm])
  /// What stands between CASE and END.
  case choice([QueryTerm])
  /// With signs before it, or a collation after it.
  case modified(before: String, QueryTerm, after: String)
  /// Operands that bind equally tightly, with a sign before each but the first.
  case chain([QueryTerm], signs: [String])

  static func all(in query: String) throws -> [QueryTerm] {
    var parser = TermParser(rest: QueryToken.all(in: query)[...])
    return try parser.terms(until: nil)
  }

  var parts: [QueryTerm] {
    switch self {
    case .mark, .name, .literal: []
    case .call(_, let arguments, let rest): arguments + rest
    case .parentheses(let inner), .choice(let inner), .chain(let inner, _): inner
    case .modified(_, let inner, _): [inner]
    }
  }

  /// Itself and all that lies in it.
  var flattened: [QueryTerm] { [self] + parts.flatMap(\.flattened) }

  var name: String? {
    if case .name(let name, _) = self { return name }
    return nil
  }

  func isMark(among spellings: Set<String>) -> Bool {
    if case .mark(let token) = self { return token.isAmong(spellings) }
    return false
  }

  func isCall(among names: Set<String>) -> Bool {
    if case .call(let function, _, _) = self { return names.contains(function.content) }
    return false
  }
}

private struct TermParser {
  /// The loosest first.
  private static let levels: [Set<String>] = [["+", "-"], ["*", "/", "%"], ["||", "->", "->>"]]
  /// The keywords that may stand where a value could, and so would pass for names. After a value, every word is one.
  private static let keywords: Set<String> = [
    "all", "and", "as", "between", "by", "distinct", "else", "except", "exists", "from", "group", "having", "in",
    "intersect", "is", "join", "limit", "not", "on", "or", "order", "select", "then", "union", "using", "values",
    "when",
    "where",
  ]
  private static let operatorsAfterNot: Set<String> = ["like", "glob", "regexp", "match"]

  var rest: ArraySlice<QueryToken>
  var depth: Int = 0

  mutating func terms(until closer: String?) throws -> [QueryTerm] {
    guard depth <= Limit.depth else { throw Failure("the query is over the limit of \(Limit.depth) levels") }
    depth += 1
    defer { depth -= 1 }
    var terms: [QueryTerm] = []
    var followsValue = false
    var isAfterNegatedOperand = false
    while let next = rest.first {
      if let closer, take(among: [closer]) != nil { break }
      let isOperator =
        next.kind == .word && (followsValue || (isAfterNegatedOperand && next.isAmong(Self.operatorsAfterNot)))
      isAfterNegatedOperand = followsValue && next.isAmong(["not"])
      if terms.last?.isMark(among: ["in"]) ?? false, take(among: ["("]) != nil {
        terms.append(.parentheses(try self.terms(until: ")")))
        followsValue = true
      } else if !isOperator, startsValue(rest) {
        terms.append(try chain(level: 0))
        followsValue = true
      } else {
        terms.append(.mark(rest.removeFirst()))
        followsValue = next.isAmong(["*", "isnull", "notnull"])
      }
    }
    return terms
  }

  private func startsValue(_ tokens: ArraySlice<QueryToken>) -> Bool {
    guard let first = tokens.first(where: { !$0.isAmong(["+", "-", "~"]) }) else { return false }
    return first.kind == .symbol ? first.content == "(" : !first.isAmong(Self.keywords)
  }

  private mutating func take(among spellings: Set<String>) -> QueryToken? {
    rest.first?.isAmong(spellings) ?? false ? rest.removeFirst() : nil
  }

  private mutating func chain(level: Int) throws -> QueryTerm {
    guard let allowed = Self.levels[ifPresent: level] else { return try modified() }
    var operands = [try chain(level: level + 1)]
    var signs: [String] = []
    while startsValue(rest.dropFirst()), let sign = take(among: allowed) {
      signs.append(sign.source)
      operands.append(try chain(level: level + 1))
    }
    return signs.isEmpty ? operands[0] : .chain(operands, signs: signs)
  }

  private mutating func modified() throws -> QueryTerm {
    var before = ""
    while let sign = take(among: ["+", "-", "~"]) { before += sign.source + " " }
    let value = try plainValue()
    var after = ""
    while take(among: ["collate"]) != nil, let name = rest.popFirst() { after += " COLLATE " + name.source }
    return before.isEmpty && after.isEmpty ? value : .modified(before: before, value, after: after)
  }

  /// A value comes next.
  private mutating func plainValue() throws -> QueryTerm {
    var token = rest.removeFirst()
    if token.isAmong(["("]) { return .parentheses(try terms(until: ")")) }
    if token.isAmong(["case"]) { return .choice(try terms(until: "end")) }
    if token.kind == .constant || (token.kind == .text && !(rest.first?.isAmong(["."]) ?? false)) {
      return .literal(token)
    }
    if take(among: ["("]) != nil { return .call(token, arguments: try terms(until: ")"), rest: try windowClauses()) }
    var source = token.source
    while take(among: ["."]) != nil, let part = rest.popFirst() {
      source += "." + part.source
      token = part
    }
    return .name(token.content, source: source)
  }

  private mutating func windowClauses() throws -> [QueryTerm] {
    var clauses: [QueryTerm] = []
    for keyword in ["filter", "over"] {
      guard let first = rest.first, first.isAmong([keyword]), startsValue(rest.dropFirst()) else { continue }
      clauses.append(.mark(rest.removeFirst()))
      clauses.append(take(among: ["("]) == nil ? .mark(rest.removeFirst()) : .parentheses(try terms(until: ")")))
    }
    return clauses
  }
}
