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

  /// The type that a column of text would have, but for values like the example.
  struct NearMiss: Equatable {
    let kind: ValueType.Kind
    let example: String
  }

  package var type: ValueType
  package var basis: Basis
  /// What a later decision must keep to.
  package var rules: TypeRules = TypeRules()
  /// Whether some date can be read in its type's order alone.
  package var provesDateOrder: Bool = false
  /// Set for digits that are text, since some would lose something as a number.
  package internal(set) var exampleOfCode: String?
  /// Whether its dates are times such as `8:30`, which the user may mean as lengths of time.
  package internal(set) var hasTimesOfDay: Bool = false
  var nearMiss: NearMiss?
  /// Whether it has lengths of time such as `8:30`, which may be in hours or in minutes.
  var hasShortClocks: Bool = false

  package init(_ type: ValueType, basis: Basis) {
    self.type = type
    self.basis = basis
  }

  /// For what its file states to be text. The user is told where it could have been compared as numbers.
  package init(textThatReadsAsNumbers example: String) {
    self.init(.text, basis: .given)
    nearMiss = NearMiss(kind: .number, example: example)
  }

  /// Whether its type's order is the user's or that of its values, and not just the usual one.
  package var hasOwnDateOrder: Bool { rules.dateOrder != nil || provesDateOrder || basis == .ambiguous }

  /// The choices that were made, and the flags that change them.
  package func notices(column: String) -> [Notice] {
    let name = column.abridged
    var notices = basis == .ambiguous ? [ambiguity(name: name)] : []
    if type.spelling.takesEitherMark {
      notices.append(Notice("\(name): both point and comma are taken as decimal marks", remedy: "--decimal names one"))
    }
    if case .ledger(let negative) = type.spelling.measure {
      notices.append(Notice.routine("\(name): \(negative.rawValue) is taken as negative"))
    }
    if let nearMiss {
      let summary = "\(name): sorted and compared as text, for values such as '\(nearMiss.example.abridged)'"
      notices.append(Notice(summary, remedy: "--type '\(name)=\(nearMiss.kind)' changes that"))
    }
    return notices
  }

  /// Where values in several units have been brought to one, which.
  package func noticeOfUnit(column: String) -> Notice? {
    switch type.spelling.measure {
    case .size: Notice.routine("\(column.abridged): sizes are compared and summed in bytes")
    case .magnitude: Notice.routine("\(column.abridged): K, M and B are taken as thousands, millions and billions")
    case .duration:
      Notice.routine("\(column.abridged): lengths of time are compared and summed in seconds\(clockReading)")
    case .plain, .percent, .unit, .ledger: nil
    }
  }

  private var clockReading: String {
    guard hasShortClocks else { return "" }
    return type.spelling.clocksHaveHours ? ", and 1:30 is an hour and a half" : ", and 1:30 is a minute and a half"
  }

  private func ambiguity(name: String) -> Notice {
    if type.kind == .date {
      let isDayFirst = type.spelling.dateOrder == .dmy
      let reading = isDayFirst ? "day/month" : "month/day"
      let other: DateOrder = isDayFirst ? .mdy : .dmy
      return Notice("\(name): dates read as \(reading)", remedy: "--date-order \(other) swaps them")
    }
    let example = type.spelling.decimal == .point ? "1,234" : "1.234"
    return Notice(
      "\(name): \(type.spelling.decimal.rawValue) taken as the decimal mark, so \(example) is 1234",
      remedy: "--decimal \(type.spelling.decimal.other) changes that")
  }
}

/// What flags fix about a column's type, and what the rest of the file suggests.
package struct TypeRules: Equatable, Sendable {
  package var kind: ValueType.Kind?
  package var decimal: DecimalMark?
  package var dateOrder: DateOrder?
  package var likelyDecimal: DecimalMark = .point
  package var likelyDateOrder: DateOrder = .mdy
  /// False where the file says that they are numbers.
  package var allowsCodes: Bool = true
  /// Whether the values come from several files, of which one may spell `5%` and another store 0.05.
  package var joinsSources: Bool = false
  package var bracketsAreMarks: Bool = false
  /// Whether `8:30` is a length of time, though it could be a time of day.
  package var clocksAreLengths: Bool = false
  /// Whether the column is named as one of hours.
  package var namesHours: Bool = false

  package init() {}
}
