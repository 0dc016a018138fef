import SheetBase
import SheetValues

/// The length of the period that a label names, as `Mar`, `Q1 2026` and `FY26` do. A longer one among shorter ones may
/// be their total.
package enum PeriodLabel: Comparable, Sendable {
  case day, week, month, quarter, half, year

  private static let names: [(period: PeriodLabel, words: Set<String>)] = [
    (.week, ["w", "wk", "week", "kw", "woche", "semaine", "semana"]),
    (.quarter, ["q", "qtr", "quarter", "quartal", "kvartal", "t", "trimestre"]),
    (.half, ["h", "half", "halbjahr", "hj", "semester", "semestre"]),
    (.year, ["fy", "cy", "ytd", "year", "annual", "jahr", "année", "año"]),
  ]
  private static let weekdays: [String] = [
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
  ]
  /// They leave the length as it is.
  private static let fillers: Set<String> = ["st", "nd", "rd", "th", "first", "second", "third", "fourth", "full"]
  private static let longestLabel: Int = 24

  package init?(_ label: String) {
    guard label.utf8.count <= Self.longestLabel else { return nil }
    if let moment = label.withBytes({ Moment($0, order: .dmy) ?? Moment($0, order: .mdy) }), moment.hasDate {
      self = moment.isMonth ? .month : .day
      return
    }
    var words = label.lowercased().split { !$0.isLetter }.map(String.init).filter { !Self.fillers.contains($0) }
    if words.count > 1 { words.removeAll { $0 == "fy" || $0 == "cy" } }
    guard words.count <= 1 else { return nil }
    guard let word = words.first else {
      guard Int(label).map(Moment.likelyYears.contains) == true else { return nil }
      self = .year
      return
    }
    if let named = Self.names.first(where: { $0.words.contains(word) }) {
      guard word.count > 1 || label.contains(where: \.isNumber) else { return nil }
      self = named.period
    } else if word.withBytes(MonthNames.month) != nil {
      self = .month
    } else if Self.isWeekday(word) {
      self = .day
    } else {
      return nil
    }
  }

  /// The places of those that are longer than the shortest. Like ones in a row are a series, such as the quarters of a
  /// budget that goes on from its first months.
  package static func possibleTotals(among periods: [PeriodLabel?]) -> [Int] {
    guard let shortest = periods.compactMap(\.self).min() else { return [] }
    return periods.indices.filter { place in
      guard let period = periods[place], period > shortest else { return false }
      return periods[ifPresent: place - 1] != period && periods[ifPresent: place + 1] != period
    }
  }

  /// `word` is in lower case, and may be abbreviated.
  package static func isWeekday(_ word: String) -> Bool { word.count >= 3 && weekdays.contains { $0.hasPrefix(word) } }
}
