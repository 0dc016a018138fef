import SheetBase
import SheetPivot
import SheetQuery

/// The options that work new columns and figures out.
extension Option {
  package static let computing: [Option] = [
    repeated(
      "add", .columns("'NAME = EXPR'"), \.query.additions, "a computed column, such as: total = price * qty",
      read: { try ColumnDefinition(parsing: $0) }, write: { $0.description }),
    termList("pivot", "KEY", \.query.pivot, "a row for each combination of these columns or expressions"),
    termList("across", "KEY", \.query.across, "and a column for each value of these"),
    termList(
      "aggregate", "FIGURE", \.query.aggregates, "count, or count, sum, mean, median, min, max, distinct(EXPR)",
      check: { _ = try Aggregate(parsing: $0) }),
    repeated(
      "having", .columns("EXPR"), \.query.having, "keep these rows of the pivot", read: { $0 }, write: { $0 }),
    toggle("totals", \.query.printsTotals, on: true, "print and save a pivot's totals too"),
  ]

  /// Columns or expressions with commas between them. They replace an earlier list.
  private static func termList(
    _ name: String, _ noun: String, _ field: @autoclosure @escaping @Sendable () -> Field<[String]>, _ summary: String,
    check: @escaping @Sendable (String) throws -> Void = { _ in }
  ) -> Option {
    Option(
      name: name, value: .columns("\(noun),..."), summary: summary,
      apply: { settings, text in
        let terms = Expression.split(text)
        guard !terms.isEmpty, !terms.contains(where: \.isEmpty) else {
          throw OptionParsing.expected("\(noun.lowercased())s with commas between them", not: text)
        }
        try terms.forEach(check)
        settings.view[keyPath: field()] = terms
      },
      reset: { view in view[keyPath: field()] = [] },
      spell: { view in OptionWriting.list(view[keyPath: field()]) })
  }
}
