import SheetBase

/// Finds the expressions that a query joins by, as in `ON lower(a.k) = lower(b.k)`.
///
/// SQLite offers a virtual table only the tests of its bare columns. So each such test gains a call of a function that
/// is always true, and that SQLite does offer: `AND sheetview_key_0(b.k, lower(a.k))`.
struct ComputedKeys {
  struct Key {
    /// In lower case.
    let table: String
    /// Gives the expression's value for each row of the table, in order.
    let query: String
  }

  /// A table as a FROM clause names it.
  private struct Reference {
    let name: String
    let source: String
  }

  /// SQLite tells the functions apart by a byte, from 150 on.
  private static let mostKeys: Int = 100
  private static let prefix: String = "sheetview_key_"
  private static let startsOfTests: Set<String> = ["on", "where"]
  private static let joins: Set<String> = ["join", "left", "right", "full", "inner", "cross", "natural"]
  private static let otherClauses: Set<String> = joins.union([
    "select", "from", "using", "group", "having", "window", "order", "limit", "union", "except", "intersect",
  ])
  private static let clauses: Set<String> = startsOfTests.union(otherClauses).union([","])

  private(set) var keys: [Key] = []
  /// In lower case.
  private let tables: Set<String>
  private let rewriter: QueryRewriter
  private let isValid: (_ query: String) -> Bool

  /// `tables` are the names that can stand only for a virtual table.
  init(tables: Set<String>, rewriter: QueryRewriter, isValid: @escaping (_ query: String) -> Bool) {
    self.tables = tables
    self.rewriter = rewriter
    self.isValid = isValid
  }

  static func function(ofKey index: Int) -> String { prefix + String(index) }

  static func index(ofFunction name: String) -> Int? {
    name.hasPrefix(prefix) ? Int(name.dropFirst(prefix.count)) : nil
  }

  mutating func addingCalls(to terms: [QueryTerm]) throws -> [QueryTerm] { try addingCalls(to: terms, testing: nil) }

  /// `outer` are the tables of the test that the terms are a part of.
  private mutating func addingCalls(to terms: [QueryTerm], testing outer: [Reference]?) throws -> [QueryTerm] {
    var result: [QueryTerm] = []
    var references = outer ?? []
    var (isInTest, isInFrom) = (outer != nil, false)
    for (index, term) in terms.enumerated() {
      if term.isMark(among: ["select"]) { references = [] }
      if term.isMark(among: Self.clauses) { isInTest = term.isMark(among: Self.startsOfTests) }
      if term.isMark(among: ["select", "from", "where", "group", "order"]) { isInFrom = term.isMark(among: ["from"]) }
      if isInFrom, term.isMark(among: ["from", "join", ","]), let named = reference(in: terms[(index + 1)...]) {
        references.append(named)
      }
      if case .parentheses(let inner) = term {
        let isWholeTest = isInTest && Self.isWholeTest(index...index, in: terms)
        result.append(.parentheses(try addingCalls(to: inner, testing: isWholeTest ? references : nil)))
      } else {
        result.append(term)
      }
      guard isInTest, index >= 2, terms[index - 1].isMark(among: ["=", "=="]),
        Self.isWholeTest(index - 2...index, in: terms)
      else { continue }
      result += try call(for: term, equalTo: terms[index - 2], among: references)
      result += try call(for: terms[index - 2], equalTo: term, among: references)
    }
    return result
  }

  private func reference(in terms: ArraySlice<QueryTerm>) -> Reference? {
    guard case .name(let name, let source) = terms.first, tables.contains(name) else { return nil }
    let after = terms.dropFirst().first { !$0.isMark(among: ["as"]) }
    switch after {
    case .name(_, let alias): return Reference(name: name, source: "\(source) AS \(alias)")
    case .mark(let alias) where !alias.isAmong(Self.clauses):
      return Reference(name: name, source: "\(source) AS \(alias.source)")
    default: return Reference(name: name, source: source)
    }
  }

  /// Whether nothing beside these terms binds more tightly than AND.
  private static func isWholeTest(_ range: ClosedRange<Int>, in terms: [QueryTerm]) -> Bool {
    // Each BETWEEN takes an AND of its own.
    let openBetweens = terms[..<max(0, range.lowerBound - 1)].reduce(0) { open, term in
      term.isMark(among: ["between"]) ? open + 1 : max(0, open - (term.isMark(among: ["and"]) ? 1 : 0))
    }
    let starts = terms[ifPresent: range.lowerBound - 1]?.isMark(among: startsOfTests.union(["and"])) ?? true
    return starts && openBetweens == 0
      && terms[ifPresent: range.upperBound + 1]?.isMark(among: clauses.union(["and", ";"])) ?? true
  }

  /// Empty unless `expression` is computed from one table alone, and `other` from others.
  private mutating func call(for expression: QueryTerm, equalTo other: QueryTerm, among references: [Reference]) throws
    -> [QueryTerm]
  {
    let isUnsteady = (expression.flattened + other.flattened).contains {
      $0.isMark(among: ["select"]) || $0.isCall(among: ["random", "randomblob"])
    }
    guard expression.name == nil, !isUnsteady, keys.count < Self.mostKeys else { return [] }
    for reference in references {
      func query(_ term: QueryTerm) throws -> String {
        "SELECT \(try rewriter.text(of: [term])) FROM \(reference.source)"
      }
      let columns = expression.flattened.filter { $0.name.map { rewriter.traits[$0] != nil } ?? false }
      guard let column = columns.first, try isValid(query(expression)), try !isValid(query(other)) else { continue }
      let function = Self.function(ofKey: keys.count)
      keys.append(Key(table: reference.name, query: try query(expression)))
      return [
        .mark(QueryToken(word: "and")),
        .call(QueryToken(word: function), arguments: [column, .mark(.comma), other], rest: []),
      ]
    }
    return []
  }
}
