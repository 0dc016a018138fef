/// What a query does with the columns that it names.
struct QueryOutline: Sendable {
  static let sums: Set<String> = ["sum", "total", "avg", "mean", "median", "percentile", "stdev"]

  let terms: [QueryTerm]
  let hasWhere: Bool
  /// In lower case.
  private let names: Set<String>
  private let summedNames: Set<String>
  /// Those that a WITH may give to a query, so that they hide a table.
  let definedNames: Set<String>

  init(_ query: String) throws {
    terms = try QueryTerm.all(in: query)
    let all = terms.flatMap(\.flattened)
    names = Set(all.compactMap(\.name))
    hasWhere = all.contains { $0.isMark(among: ["where"]) }
    let tokens = QueryToken.all(in: query)
    let defined = tokens.indices.filter { index in
      let next = tokens[(index + 1)...].first { !$0.isAmong(["as", "not", "materialized"]) }
      return next?.isAmong(["("]) ?? false
    }
    definedNames = Set(defined.map { tokens[$0].content })
    let summed = all.filter { $0.isCall(among: Self.sums) }
    // From a subquery, any column may come under another name.
    let hasSubquery = all.count { $0.isMark(among: ["select"]) } > 1
    summedNames = hasSubquery && !summed.isEmpty ? names : Set(summed.flatMap(\.flattened).compactMap(\.name))
  }

  /// False for a column that only a `*` takes in.
  func names(_ column: String) -> Bool { names.contains(column.lowercased()) }

  func mayAddUp(_ column: String) -> Bool { summedNames.contains(column.lowercased()) }
}
