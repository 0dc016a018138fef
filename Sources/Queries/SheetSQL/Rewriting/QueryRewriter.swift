import SheetBase
import SheetPlatform
import SheetValues

/// Spells a query so that SQLite answers it by the columns' values, as a filter or a pivot would.
///
/// Arithmetic becomes calls of an exact function. A collation compares dates and booleans, but SQLite drops a column's
/// own on the way through a function, so there it is named.
struct QueryRewriter {
  /// What the query has to know of a column.
  enum Trait: Equatable {
    case number(isSeconds: Bool, hasMisfits: Bool)
    case date(isMonth: Bool, hasMisfits: Bool)
    /// Words such as Yes are given as they are, and `true` and `false` as 1 and 0.
    case boolean(isWords: Bool)
    case text

    /// That of a name which two tables have: what is right for both.
    static func joined(_ one: Trait, _ other: Trait) -> Trait {
      switch (one, other) {
      case (.number(let isSeconds, let hasMisfits), .number(let isOtherSeconds, let hasOtherMisfits)):
        .number(isSeconds: isSeconds && isOtherSeconds, hasMisfits: hasMisfits || hasOtherMisfits)
      case (.date(let isMonth, let hasMisfits), .date(let isOtherMonth, let hasOtherMisfits)):
        .date(isMonth: isMonth || isOtherMonth, hasMisfits: hasMisfits || hasOtherMisfits)
      case (.boolean(let isWords), .boolean(let isOtherWords)): .boolean(isWords: isWords || isOtherWords)
      default: .text
      }
    }
  }

  /// What is done with a value where it stands.
  private enum Use {
    case plain
    /// It may be the result of what it stands in.
    case passedOn
    /// It is tested for being less or greater, or the least or the greatest is sought.
    case ordered
    /// It is a test, or is computed with.
    case computed
    /// One of SQLite's functions of dates takes it.
    case parsed
  }

  private static let orderings: Set<String> = ["<", "<=", ">", ">=", "between"]
  private static let comparisons: Set<String> = orderings.union(["=", "==", "!=", "<>", "is", "in"])
  private static let startsOfTests: Set<String> = ["where", "having", "on", "when", "and", "or", "not"]
  private static let usesByFunction: [(use: Use, functions: Set<String>)] = [
    (.ordered, ["min", "max"]),
    (.computed, QueryOutline.sums),
    (.parsed, ["date", "datetime", "time", "julianday", "unixepoch", "strftime"]),
    (
      .passedOn, ["coalesce", "ifnull", "nullif", "iif", "if", "lag", "lead", "first_value", "last_value", "nth_value"]
    ),
    (.passedOn, ["first", "last", "bin"]),
  ]
  /// A function takes at most 127 arguments.
  private static let mostOperands: Int = 100

  /// By the column's name in lower case.
  let traits: [String: Trait]

  /// Throws where a date is compared with one that is not in ISO 8601.
  func text(of terms: [QueryTerm]) throws -> String { try text(of: terms, usedAs: .plain) }

  /// `outer` is the use of a term that nothing beside it operates on.
  private func text(of terms: [QueryTerm], usedAs outer: Use) throws -> String {
    var pieces: [String] = []
    var partners: [Int: Int] = [:]
    for (left, right) in Self.comparedPairs(in: terms) {
      partners[left] = partners[left] ?? right
      partners[right] = left
    }
    for (index, term) in terms.enumerated() {
      let partner = partners[index].map { terms[$0] }
      if let trait = partner.flatMap(trait), let spelled = try literals(term, beside: trait) {
        pieces.append(spelled)
      } else {
        pieces.append(try text(of: term, usedAs: use(at: index, in: terms, partner: partner) ?? outer))
      }
    }
    return pieces.joined(separator: " ")
  }

  private func text(of term: QueryTerm, usedAs use: Use) throws -> String {
    switch term {
    case .mark(let token), .literal(let token):
      return token.source
    case .name(let name, let source):
      return traits[name].map { text(ofColumn: source, with: $0, usedAs: use) } ?? source
    case .call(let function, let arguments, let rest):
      let own = Self.usesByFunction.first { $0.functions.contains(function.content) }?.use ?? .plain
      var inner = try text(of: arguments, usedAs: own == .passedOn && use == .computed ? use : own)
      if term.isCall(among: ["if", "iif"]), let first = arguments.first,
        arguments[ifPresent: 1]?.isMark(among: [","]) ?? false
      {
        inner = try text(of: first, usedAs: .computed) + text(of: Array(arguments.dropFirst()), usedAs: own)
      }
      let call = "\(function.source)(\(inner)) \(try text(of: rest))"
      return use == .computed && isOfWords(term) ? "\(OwnFunctions.truth)(\(call))" : call
    case .parentheses(let inner):
      return "(" + (try text(of: inner, usedAs: inner.count == 1 ? use : .plain)) + ")"
    case .choice(let inner):
      return "CASE \(try text(of: inner)) END"
    case .modified(let before, let inner, let after):
      return before + (try text(of: inner, usedAs: before.isEmpty ? .plain : .computed)) + after
    case .chain(let operands, let signs):
      return try text(ofChain: operands, signs: signs)
    }
  }

  private func text(ofColumn source: String, with trait: Trait, usedAs use: Use) -> String {
    switch (trait, use) {
    case (_, .plain): source
    // SQLite takes any text to be greater than any number.
    case (.number(_, hasMisfits: true), .ordered): "CAST(iif(typeof(\(source)) = 'text', NULL, \(source)) AS NUMERIC)"
    case (.date(_, hasMisfits: true), .ordered): "\(OwnFunctions.date)(\(source)) COLLATE \(InstantOrder.name)"
    case (.date(isMonth: true, _), .parsed): "\(OwnFunctions.date)(\(source)) COLLATE \(InstantOrder.name)"
    case (.date, _): "\(source) COLLATE \(InstantOrder.name)"
    case (.boolean(isWords: true), .computed): "\(OwnFunctions.truth)(\(source))"
    default: source
    }
  }

  private func text(ofChain operands: [QueryTerm], signs: [String]) throws -> String {
    guard signs.allSatisfy("+-*/%".contains) else {
      return try zip([""] + signs, operands).map { "\($0) \(try text(of: $1, usedAs: .plain))" }.joined(separator: " ")
    }
    var pending: [(sign: String, text: String)] = []
    func computed() -> String {
      guard pending.count > 1 else { return pending[0].text }
      return
        "\(ExactArithmetic.name)('\(pending.map(\.sign).joined())', \(pending.map(\.text).joined(separator: ", ")))"
    }
    for (sign, operand) in zip(["="] + signs, operands) {
      let spelled = try text(of: operand, usedAs: .computed)
      // A remainder stays SQLite's, which is of whole numbers.
      guard sign != "%" else {
        pending = [("=", "(\(computed()) % \(spelled))")]
        continue
      }
      if pending.count == Self.mostOperands { pending = [("=", computed())] }
      var isSeconds = false
      if case .number(isSeconds: true, _) = trait(of: operand) { isSeconds = true }
      pending.append(((isSeconds ? "s" : "") + sign, spelled))
    }
    return computed()
  }

  /// Nil where nothing beside it says.
  private func use(at index: Int, in terms: [QueryTerm], partner: QueryTerm?) -> Use? {
    let before = terms[ifPresent: index - 1]
    let after = terms[(index + 1)...].first { !$0.isMark(among: ["not"]) }
    if let partner {
      let isOrdered = [before, after].contains { $0?.isMark(among: Self.orderings) ?? false }
      if case .boolean = trait(of: terms[index]) { return isComputedTruth(partner) ? .computed : .plain }
      return isOrdered ? .ordered : .plain
    }
    if after?.isMark(among: ["like", "glob", "regexp", "match", "isnull", "notnull"]) ?? false { return .plain }
    if before?.isMark(among: Self.startsOfTests) ?? false, case .boolean = trait(of: terms[index]) { return .computed }
    if before?.isMark(among: ["then", "else"]) ?? false { return .passedOn }
    // That of a subquery is a value of the query around it.
    let isSoleResult = before?.isMark(among: ["select"]) ?? false && index == 1
    return isSoleResult || before?.isMark(among: ["as", "by"]) ?? false ? .plain : nil
  }

  /// The indexes of the terms on either side of each comparison.
  private static func comparedPairs(in terms: [QueryTerm]) -> [(Int, Int)] {
    terms.indices.filter { terms[$0].isMark(among: comparisons) }.flatMap { sign -> [(Int, Int)] in
      guard let left = terms[..<sign].lastIndex(where: { !$0.isMark(among: ["not"]) }),
        let right = terms[(sign + 1)...].firstIndex(where: { !$0.isMark(among: ["not"]) })
      else { return [] }
      let hasUpperEnd = terms[sign].isMark(among: ["between"]) && right + 2 < terms.count
      return [(left, right)] + (hasUpperEnd ? [(left, right + 2)] : [])
    }
  }

  private func trait(of term: QueryTerm) -> Trait? {
    if let name = term.name { return traits[name] }
    let keepsType = term.isCall(among: ["min", "max", "first", "last", "coalesce", "ifnull"])
    if case .parentheses(let inner) = term, inner.count == 1 { return trait(of: inner[0]) }
    return keepsType ? term.parts.first.flatMap(trait) : nil
  }

  private func isOfWords(_ term: QueryTerm) -> Bool { trait(of: term) == .boolean(isWords: true) }

  /// Whether it is 1 or 0, and no word for them.
  private func isComputedTruth(_ term: QueryTerm) -> Bool {
    switch term {
    case .literal(let token): token.kind == .constant
    case .name(let name, _): name == "true" || name == "false" || traits[name] == .boolean(isWords: false)
    case .parentheses(let inner): inner.first.map(isComputedTruth) ?? false
    default: false
    }
  }

  /// A text, or a list of them, as the column that it is compared with needs it. Nil where it stays as it is.
  private func literals(_ term: QueryTerm, beside trait: Trait) throws -> String? {
    if case .parentheses(let items) = term, case .literal = items.first {
      let spelled = try items.map { try literals($0, beside: trait) ?? text(of: $0, usedAs: .plain) }
      return "(" + spelled.joined(separator: " ") + ")"
    }
    guard case .literal(let token) = term, token.kind == .text else { return nil }
    if trait == .boolean(isWords: false) { return token.content.withBytes(Word.truth).map { $0 ? "1" : "0" } }
    guard case .date = trait, token.content.withBytes(Self.isDateInOtherSpelling) else { return nil }
    throw Failure(
      "SQL compares a date only with one in ISO 8601, such as '2025-03-01', not '\(token.content.abridged)'")
  }

  private static func isDateInOtherSpelling(_ text: Bytes) -> Bool {
    Moment(iso: text) == nil && (Moment(text.trimmed, order: .mdy) ?? Moment(text.trimmed, order: .dmy)) != nil
  }
}
