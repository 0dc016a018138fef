/// Which day a workbook counts its dates from.
package enum DateSystem: Sendable {
  /// Day 1 is 1 January 1900, and day 60 is a 29 February that never was.
  case from1900
  /// Day 0 is 1 January 1904.
  case from1904

  package typealias Date = (year: Int, month: Int, day: Int)

  package static let phantomLeapDay: Int = 60

  /// The serial number of 1 January 1970.
  package var unixEpoch: Int { self == .from1900 ? 25569 : 24107 }

  /// The serial number of 1 January of the year 1. Excel has no negative dates, but other programs write them, and
  /// count them from 30 December 1899 or from 1904.
  package var firstDay: Int { unixEpoch - 719_162 }

  /// The serial number of 31 December 9999.
  package var lastDay: Int { unixEpoch + 2_932_896 }

  /// The day of the real calendar. The phantom leap day counts as the day before it.
  package func realDate(day: Int) -> Date {
    let isBeforePhantom = self == .from1900 && (0..<Self.phantomLeapDay).contains(day)
    return Moment.civil(day: day - unixEpoch + (isBeforePhantom ? 1 : 0))
  }

  /// As a spreadsheet shows it, the two days that never were included.
  package func shownDate(day: Int) -> Date {
    switch (self, day) {
    case (.from1900, 0): (year: 1900, month: 1, day: 0)
    case (.from1900, Self.phantomLeapDay): (year: 1900, month: 2, day: 29)
    default: realDate(day: day)
    }
  }

  /// From 0 for Sunday.
  package func weekday(day: Int) -> Int {
    let weekdayOfDayZero = self == .from1900 ? 6 : 5
    return ((day + weekdayOfDayZero) % 7 + 7) % 7
  }

  /// Nil for the last two days of 1899, whose numbers stand for a time alone and for the first day of 1900.
  package func serial(of moment: Moment) -> Double? {
    let seconds = Double(moment.seconds + moment.offset) + Double(moment.nanoseconds) / 1e9
    let days = seconds / Double(Moment.secondsPerDay)
    guard moment.hasDate else { return days }
    let serial = days + Double(unixEpoch)
    guard self == .from1900 else { return serial }
    if serial < 0 || serial >= Double(Self.phantomLeapDay + 1) { return serial }
    let withoutPhantom = serial - 1
    return withoutPhantom >= 1 ? withoutPhantom : nil
  }
}
