/// What an expression can call.
package enum Function: String, CaseIterable, Sendable {
  case abs, round, floor, ceil, bin
  case year, quarter, month, day, hour, minute, weekday
  case lower, upper, trim, length, concat, replace, extract
  case `if`, coalesce

  /// How a call is written, for messages and the prompt.
  package var usage: String { "\(rawValue)(\(parameters))" }

  private var parameters: String {
    switch self {
    case .abs, .floor, .ceil: "number"
    case .round: "number[, places]"
    case .bin: "number, width) or bin(date, 'month'"
    case .year, .quarter, .month, .day, .hour, .minute, .weekday: "date"
    case .lower, .upper, .trim, .length: "text"
    case .concat: "text, ..."
    case .replace: "text, 'old', 'new'"
    case .extract: "text, 'pattern'"
    case .if: "test, then, else"
    case .coalesce: "value, ..."
    }
  }

  var argumentCounts: ClosedRange<Int> {
    switch self {
    case .abs, .floor, .ceil, .lower, .upper, .trim, .length: 1...1
    case .year, .quarter, .month, .day, .hour, .minute, .weekday: 1...1
    case .round: 1...2
    case .bin, .extract: 2...2
    case .replace, .if: 3...3
    case .concat, .coalesce: 1...Int.max
    }
  }

  /// Whether it takes any value, as that is spelled.
  var takesText: Bool { [.lower, .upper, .trim, .length, .concat, .replace, .extract].contains(self) }

  /// Whether its result is one of its arguments, and so of any type.
  var choosesAmongValues: Bool { self == .if || self == .coalesce }
}
