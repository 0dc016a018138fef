import SheetValues

/// Which day a workbook counts its dates from.
package enum DateSystem: Sendable {
  /// Day 1 is 1 January 1900, and day 60 is a 29 February that never was.
  case from1900
  /// Day 0 is 1 January 1904.
  case from1904

  static let phantomLeapDay: Int = 60

  /// The serial number of 1 January 1970.
  private var unixEpoch: Int { self == .from1900 ? 25569 : 24107 }

  /// The serial number of 31 December 9999.
  var lastDay: Int { unixEpoch + 2_932_896 }

  /// The day of the real calendar. The phantom leap day counts as the day before it.
  func realDate(day: Int) -> (year: Int, month: Int, day: Int) {
    Moment.civil(day: day - unixEpoch + (self == .from1900 && day < Self.phantomLeapDay ? 1 : 0))
  }

  func shownDate(day: Int) -> (year: Int, month: Int, day: Int) {
    guard self == .from1900, day == 0 || day == Self.phantomLeapDay else { return realDate(day: day) }
    return day == 0 ? (1900, 1, 0) : (1900, 2, 29)
  }

  /// From 0 for Sunday.
  func weekday(day: Int) -> Int { (day + (self == .from1900 ? 6 : 5)) % 7 }

  /// Nil for a day before the first.
  func serial(of moment: Moment) -> Double? {
    let days = (Double(moment.seconds + moment.offset) + Double(moment.nanoseconds) / 1e9) / 86400
    guard moment.hasDate else { return days }
    let serial = days + Double(unixEpoch)
    guard self == .from1900 else { return serial >= 0 ? serial : nil }
    return serial >= Double(Self.phantomLeapDay + 1) ? serial : serial >= 2 ? serial - 1 : nil
  }
}
