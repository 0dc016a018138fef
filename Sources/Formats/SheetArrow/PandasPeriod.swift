import SheetBase
import SheetJSON
import SheetValues

/// The length of the periods that pandas stores as their number since 1970.
package enum PandasPeriod: Equatable, Sendable {
  case year, month
  /// A fiscal year's quarters are named by the year in which it ends.
  case quarter
  /// Week 1 starts on this day, counted from 1970.
  case week(firstDay: Int)
  case day
  case seconds(Int)

  /// Nil unless `field` is of periods that are known.
  package init?(of field: ArrowField) {
    guard field.metadata["ARROW:extension:name"] == "pandas.period",
      let frequency = field.metadata["ARROW:extension:metadata"]?.withBytes(JSON.init(parsing:))?["freq"]?.string
    else { return nil }
    let parts = frequency.drop(while: \.isNumber).split(separator: "-")
    switch parts.first {
    case "Y", "A": self = .year
    case "Q": self = .quarter
    case "M": self = .month
    case "W":
      let lastDays = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"]
      guard let index = lastDays.firstIndex(of: String(parts.dropFirst().first ?? "SUN")) else { return nil }
      self = .week(firstDay: index - 3)
    case "D": self = .day
    case "h", "H": self = .seconds(Moment.secondsPerHour)
    case "min", "T": self = .seconds(60)
    case "s", "S": self = .seconds(1)
    default: return nil
    }
  }

  package var kind: ValueType.Kind {
    switch self {
    case .year: .number
    case .quarter: .text
    case .month, .week, .day, .seconds: .date
    }
  }

  /// As in `2025`, `2025Q1` and `2025-03`; a shorter one by its start.
  package func text(ofNumber number: Int) -> String {
    guard number.magnitude < 1 << 40 else { return String(number) }
    func parts(perYear count: Int) -> (year: Int, part: Int) {
      let part = (number % count + count) % count
      return (1970 + (number - part) / count, part + 1)
    }
    switch self {
    case .year: return String(1970 + number)
    case .quarter: return "\(parts(perYear: 4).year)Q\(parts(perYear: 4).part)"
    case .month: return "\(parts(perYear: 12).year)-\(parts(perYear: 12).part.padded(to: 2))"
    case .week(let firstDay): return Moment(seconds: (firstDay + 7 * (number - 1)) * Moment.secondsPerDay).description
    case .day: return Moment(seconds: number * Moment.secondsPerDay).description
    case .seconds(let length): return Moment(seconds: number * length, hasTime: true).description
    }
  }
}
