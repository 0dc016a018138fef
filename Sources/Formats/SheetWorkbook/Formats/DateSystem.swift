import SheetBase
import SheetValues

/// Which day a workbook counts its dates from.
package enum DateSystem: Sendable {
  /// Day 1 is 1 January 1900, and day 60 is a 29 February that never was.
  case from1900
  /// Day 0 is 1 January 1904.
  case from1904

  typealias Date = (year: Int, month: Int, day: Int)

  static let phantomLeapDay: Int = 60

  /// The serial number of 1 January 1970.
  var unixEpoch: Int { self == .from1900 ? 25569 : 24107 }

  /// The serial number of 1 January of the year 1. Excel has no negative dates, but other programs write them, and
  /// count them from 30 December 1899 or from 1904.
  var firstDay: Int { unixEpoch - 719_162 }

  /// The serial number of 31 December 9999.
  var lastDay: Int { unixEpoch + 2_932_896 }

  /// The day of the real calendar. The phantom leap day counts as the day before it.
  func realDate(day: Int) -> Date {
    let isBeforePhantom = self == .from1900 && (0..<Self.phantomLeapDay).contains(day)
    return Moment.civil(day: day - unixEpoch + (isBeforePhantom ? 1 : 0))
  }

  /// As a spreadsheet shows it, the two days that never were included.
  func shownDate(day: Int) -> Date {
    switch (self, day) {
    case (.from1900, 0): (year: 1900, month: 1, day: 0)
    case (.from1900, Self.phantomLeapDay): (year: 1900, month: 2, day: 29)
    default: realDate(day: day)
    }
  }

  /// From 0 for Sunday.
  func weekday(day: Int) -> Int {
    let weekdayOfDayZero = self == .from1900 ? 6 : 5
    return ((day + weekdayOfDayZero) % 7 + 7) % 7
  }

  /// Of a date, a time or a length of time as strict workbooks write them: `10:59:59.9999999999984`, `PT36H0M0.000S`.
  package func serial(ofISO text: Bytes) -> Double? {
    if let seconds = Self.seconds(ofDuration: text) { return seconds / Double(Moment.secondsPerDay) }
    let mostDecimals = 9
    let decimals = text.reversed().prefix(while: \.isDigit).count
    let isLongFraction = decimals > mostDecimals && text.dropLast(decimals).last == "."
    let kept = isLongFraction ? text.count - decimals + mostDecimals : text.count
    return Moment(text.part(0, kept), order: .ymd).flatMap(serial)
  }

  /// Of what `DatePattern.writeStored` writes, where a length of time is as in `-36:00:00.5`.
  func serial(ofStored text: Bytes) -> Double? {
    let isNegative = text.first == "-"
    let fields = text.dropFirst(isNegative ? 1 : 0).split(separator: UInt8(ascii: ":"))
    let numbers = fields.compactMap { Bytes(rebasing: $0).spelledNumber }
    guard numbers.count == 3 else { return serial(ofISO: text) }
    let seconds = numbers.reduce(0) { $0 * 60 + $1 }
    return (isNegative ? -seconds : seconds) / Double(Moment.secondsPerDay)
  }

  private static func seconds(ofDuration text: Bytes) -> Double? {
    if text.starts(with: "-P".utf8) { return seconds(ofDuration: text.part(from: 1)).map { -$0 } }
    guard text.first == "P", text.count > 2 else { return nil }
    let units: [Character: Double] = ["D": 86_400, "H": 3600, "M": 60, "S": 1]
    var total = 0.0
    var digits = ""
    var isInTime = false
    for character in text.string.dropFirst() {
      if character == "T" {
        isInTime = true
      } else if let unit = units[character] {
        // Before the T, an M counts months, which have no one length.
        guard let count = Double(digits), isInTime || character == "D" else { return nil }
        total += count * unit
        digits = ""
      } else {
        digits.append(character)
      }
    }
    return digits.isEmpty ? total : nil
  }

  /// Nil for the last two days of 1899, whose numbers stand for a time alone and for the first day of 1900.
  private func serial(of moment: Moment) -> Double? {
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
