import SheetBase

/// A column's type, and how sure it is.
package struct TypeGuess: Equatable, Sendable {
  package enum Basis: Sendable {
    /// No value was seen.
    case nothing
    /// Nothing seen tells day from month, or what the mark in `1,234` means.
    case ambiguous
    case seen
    /// Not a guess at all.
    case given
  }

  package var type: ColumnType
  package var basis: Basis
  /// What a later decision must keep to.
  package var rules: TypeRules = TypeRules()
  var mixesCurrencies: Bool = false

  package init(_ type: ColumnType, basis: Basis) {
    self.type = type
    self.basis = basis
  }

  /// Names an ambiguous choice, and the flag that changes it.
  package func notice(column: String) -> Notice? {
    let name = column.abridged
    guard basis == .ambiguous else {
      guard mixesCurrencies else { return nil }
      return Notice("\(name): several currencies are compared and summed as if they were one")
    }
    if type.kind == .date {
      let isDayFirst = type.dateOrder == .dmy
      let reading = isDayFirst ? "day/month" : "month/day"
      let other: DateOrder = isDayFirst ? .mdy : .dmy
      return Notice("\(name): dates read as \(reading)", remedy: "--date-order \(other) swaps them")
    }
    let example = type.decimal == .point ? "1,234" : "1.234"
    let other: DecimalMark = type.decimal == .point ? .comma : .point
    return Notice(
      "\(name): \(type.decimal.rawValue) taken as the decimal mark, so \(example) is 1234",
      remedy: "--decimal \(other) changes that")
  }
}

/// What flags fix about a column's type, and what the rest of the file suggests.
package struct TypeRules: Equatable, Sendable {
  package var kind: ColumnType.Kind?
  package var decimal: DecimalMark?
  package var dateOrder: DateOrder?
  package var likelyDecimal: DecimalMark = .point
  package var likelyDateOrder: DateOrder = .mdy

  package init() {}
}
