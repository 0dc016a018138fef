/// A place where a query names a column, with what stands on either side.
struct Mention {
  /// As far as a list of values is looked into.
  private static let reach: Int = 32
  private static let startsOfTests: Set<String> = ["where", "having", "on", "when", "and", "or", "not"]
  private static let endsOfTests: Set<String> = [
    ")", "and", "or", "then", "group", "order", "limit", "union", "except", "intersect", "where", "join",
  ]

  /// The nearest first.
  private var before: ArraySlice<QueryToken>
  private var after: ArraySlice<QueryToken>

  static func all(of column: String, in tokens: [QueryToken]) -> [Mention] {
    let name = column.lowercased()
    return tokens.indices.filter { tokens[$0] == .word(name) || tokens[$0] == .name(name) }.compactMap { index in
      var mention = Mention(
        before: ArraySlice(tokens[..<index].suffix(reach).reversed()), after: tokens[(index + 1)...].prefix(reach))
      let isFunctionOrAlias = mention.after.first == .symbol("(") || mention.before.first == .word("as")
      guard !isFunctionOrAlias else { return nil }
      // The least and the greatest are values like the column's own.
      if mention.isArgument(of: ["min", "max"]) {
        mention.before.removeFirst(2)
        mention.after.removeFirst()
      }
      return mention
    }
  }

  func isArgument(of functions: Set<String>) -> Bool {
    let isEnclosed = before.first == .symbol("(") && after.first == .symbol(")")
    return isEnclosed && before.dropFirst().prefix(1).contains { $0.isAmong(functions) }
  }

  var isAddedOrSubtracted: Bool { [before.first, after.first].contains { $0?.isAmong(["+", "-"]) ?? false } }

  /// Whether it is a whole test, as in `where returned`.
  var standsAsTest: Bool {
    let opens = before.first { $0 != .symbol("(") }?.isAmong(Self.startsOfTests) ?? false
    let isEnclosedOperand = after.first == .symbol(")") && after.dropFirst().prefix(1).contains(where: \.isComparison)
    return opens && !isEnclosedOperand && (after.first?.isAmong(Self.endsOfTests) ?? true)
  }

  /// What it is compared with, by a sign, `is`, `between` or `in`: the first token of each value.
  var comparedValues: [QueryToken] {
    let left = before.first?.isComparison ?? false ? Array(before.dropFirst().prefix(1)) : []
    let rest = after.filter { $0 != .word("not") }
    guard let sign = rest.first else { return left }
    let values = rest.dropFirst()
    if sign.isComparison || sign == .word("is") { return left + values.prefix(1) }
    if sign == .word("between") { return left + values.prefix(3) }
    guard sign == .word("in"), !values.prefix(2).contains(.word("select")) else { return left }
    return left + values.prefix { $0 != .symbol(")") }
  }
}
