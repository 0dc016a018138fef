/// The parts of a date and a time.
struct DateFields: OptionSet {
  let rawValue: UInt8

  static var century: DateFields { DateFields(rawValue: 1) }
  static var year: DateFields { DateFields(rawValue: 2) }
  static var month: DateFields { DateFields(rawValue: 4) }
  static var day: DateFields { DateFields(rawValue: 8) }
  static var hour: DateFields { DateFields(rawValue: 16) }
  static var minute: DateFields { DateFields(rawValue: 32) }
  static var second: DateFields { DateFields(rawValue: 64) }

  /// What a year without its century is read as, in POSIX.
  static var yearsOfTwoDigits: ClosedRange<Int> { 1969...2068 }
}

extension DateFields {
  private static var date: DateFields { [.century, .year, .month, .day] }

  init(shownBy tokens: [FormatToken]) { self = tokens.reduce(into: []) { $0.formUnion(Self.shown(by: $1)) } }

  private static func shown(by token: FormatToken) -> DateFields {
    switch token {
    case .clock(.year, let width), .clock(.buddhistYear, let width): width > 2 ? [.century, .year] : .year
    case .clock(.yearOfEra, _): [.century, .year]
    // Five letters show only the month's initial.
    case .clock(.month, let width): width == 5 ? [] : .month
    case .clock(.day, _): .day
    case .clock(.hour, _): .hour
    case .clock(.minute, _): .minute
    case .clock(.second, _): .second
    case .elapsed(.hour, _): [date, .hour]
    case .elapsed(.minute, _): [date, .hour, .minute]
    case .elapsed: [date, .hour, .minute, .second]
    default: []
    }
  }
}
