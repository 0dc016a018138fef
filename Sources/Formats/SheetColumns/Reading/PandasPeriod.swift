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
  /// Monday to Friday.
  case workday
  case seconds(Int)
  case fraction(perSecond: Int)

  /// Nil unless the metadata of an Arrow field tell of periods that are known.
  package init?(_ metadata: [String: String]) {
    guard metadata["ARROW:extension:name"] == "pandas.period",
      let frequency = metadata["ARROW:extension:metadata"]?.withBytes(JSON.init(parsing:))?["freq"]?.string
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
    case "B": self = .workday
    case "h", "H": self = .seconds(Moment.secondsPerHour)
    case "min", "T": self = .seconds(60)
    case "s", "S": self = .seconds(1)
    case "ms", "L": self = .fraction(perSecond: 1000)
    case "us", "U": self = .fraction(perSecond: 1_000_000)
    case "ns", "N": self = .fraction(perSecond: Moment.nanosecondsPerSecond)
    default: return nil
    }
  }

  package var kind: ValueType.Kind {
    switch self {
    case .year: .number
    case .quarter: .text
    case .month, .week, .day, .workday, .seconds, .fraction: .date
    }
  }

  /// As in `2025`, `2025Q1` and `2025-03`; a shorter one by its start.
  package func text(ofNumber number: Int) -> String {
    func divided(_ number: Int, by count: Int) -> (whole: Int, rest: Int) {
      let (whole, rest) = number.quotientAndRemainder(dividingBy: count)
      return rest < 0 ? (whole - 1, rest + count) : (whole, rest)
    }
    func text(ofDay day: Int) -> String { Moment(seconds: day * Moment.secondsPerDay).description }
    switch self {
    case .fraction(let count) where (number / count).magnitude < 1 << 40:
      let (seconds, rest) = divided(number, by: count)
      var moment = Moment(seconds: seconds, hasTime: true)
      moment.nanoseconds = rest * (Moment.nanosecondsPerSecond / count)
      return moment.description
    case .fraction,
      _ where number.magnitude >= 1 << 40:
      return String(number)
    case .year: return String(1970 + number)
    case .quarter:
      let (years, quarters) = divided(number, by: 4)
      return "\(1970 + years)Q\(quarters + 1)"
    case .month:
      let (years, months) = divided(number, by: 12)
      return "\(1970 + years)-\((months + 1).padded(to: 2))"
    case .week(let firstDay): return text(ofDay: firstDay + 7 * (number - 1))
    case .day: return text(ofDay: number)
    case .workday:
      // 1970 began on a Thursday, three days after a Monday.
      let (weeks, days) = divided(number + 3, by: 5)
      return text(ofDay: 7 * weeks + days - 3)
    case .seconds(let length): return Moment(seconds: number * length, hasTime: true).description
    }
  }
}
