import SheetBase
import SheetTable
import SheetValues

/// Warns of a literal in a test that its writer may have meant otherwise.
struct LiteralDoubts {
  let types: ColumnTypes

  func notices(in expression: Expression) -> [Notice] {
    let ofParts = expression.parts.flatMap(notices(in:))
    switch expression.form {
    case .compare(let subject, let comparison, let other) where comparison.isTyped:
      return notices(of: other, beside: subject) + ofParts
    case .among(let subject, let literals):
      return literals.flatMap { notices(of: $0, beside: subject) } + ofParts
    default:
      return ofParts
    }
  }

  private func notices(of other: Expression, beside subject: Expression) -> [Notice] {
    guard case .literal(let literal, let kind) = other.form else { return [] }
    if let ofDate = noticeOfOrder(in: literal, beside: subject) { return [ofDate] }
    guard let plain = Self.value(of: literal, decimal: .point) else { return [] }
    let numeric = subject.typedColumns.filter { types[$0].kind == .number }
    var notices = numeric.map { noticeOfMark(in: literal, beside: $0) }
    if let column = subject.column, numeric.contains(column) {
      // After a test's operator, the parser takes a literal for a number only inside parentheses.
      if kind == .number, plain > 0 { notices.append(noticeOfParentheses(around: literal, beside: column)) }
      let isFraction = plain != 0 && plain.magnitude < 1 && !literal.contains("%")
      if isFraction { notices.append(types.noticeOfPercent(in: column, remedy: "write 5% or 5 in a test")) }
    }
    return notices.compactMap { $0 }
  }

  private func noticeOfOrder(in literal: String, beside subject: Expression) -> Notice? {
    let dated = subject.typedColumns.filter { types[$0].kind == .date }
    guard !dated.isEmpty, types.dateOrder(of: literal, guesses: dated.map(types.guess), shownIn: dated) == nil,
      let taken = literal.withBytes({ Moment($0.trimmed, order: .mdy) })
    else { return nil }
    return Notice("\(literal.abridged) is taken as \(taken), with its month first", remedy: "write the year first")
  }

  /// For `3.000`, where the column's points part the thousands.
  private func noticeOfMark(in literal: String, beside column: ColumnID) -> Notice? {
    guard types[column].decimal == .comma, !literal.contains(","),
      let plain = Self.value(of: literal, decimal: .point), plain.magnitude >= 1,
      let grouped = Self.value(of: literal, decimal: .comma), grouped != plain
    else { return nil }
    let whole = literal.replacing(".", with: "")
    let fractional = literal.replacing(".", with: ",")
    return Notice(
      "\(name(of: column)): the point in \(literal) is taken as a decimal mark, unlike those in the column",
      remedy: "write \(whole) or \(fractional)")
  }

  private func noticeOfParentheses(around literal: String, beside column: ColumnID) -> Notice? {
    guard types.showsNegativesInParentheses(column) else { return nil }
    return Notice(
      "\(name(of: column)): (\(literal)) in a test is \(literal), though the column shows negative numbers so",
      remedy: "write -\(literal) for the negative")
  }

  private func name(of column: ColumnID) -> String { types.schema[column].name.abridged }

  private static func value(of literal: String, decimal: DecimalMark) -> Double? {
    var type = ValueType.number
    type.decimal = decimal
    return literal.withBytes { type.number($0.trimmed)?.approximate }
  }
}
