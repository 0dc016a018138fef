import SheetValues

/// The time from one day to another, by the ways in which banks and calendars count it.
struct DateSpan {
  private let start: Int
  private let end: Int
  private let first: DateSystem.Date
  private let last: DateSystem.Date
  private let calendar: DateSystem

  init(from start: Int, to end: Int, in calendar: DateSystem) {
    self.start = start
    self.end = end
    self.calendar = calendar
    first = calendar.shownDate(day: start)
    last = calendar.shownDate(day: end)
  }

  var europeanDays: Int { thirties(from: min(first.day, 30), to: min(last.day, 30)) }

  /// `DAYS360` and `YEARFRAC` differ at the end of February.
  func americanDays(isForYears: Bool) -> Int {
    let startsAtEnd = isEndOfFebruary(start)
    let firstDay = startsAtEnd ? 30 : min(first.day, 30)
    let isCut = last.day == 31 && (isForYears ? first.day : firstDay) >= 30
    return thirties(from: firstDay, to: isCut || (isForYears && startsAtEnd && isEndOfFebruary(end)) ? 30 : last.day)
  }

  func years(basis: Int) throws -> Double {
    switch basis {
    case 0: Double(americanDays(isForYears: true)) / 360
    case 1: Double(end - start) / lengthOfYear
    case 2: Double(end - start) / 360
    case 3: Double(end - start) / 365
    case 4: Double(europeanDays) / 360
    default: throw ErrorValue.number
    }
  }

  /// Of whole years, months or days, or of what those leave.
  func count(of unit: String) throws -> Int {
    let isShort = last.day < first.day
    let months = (last.year - first.year) * 12 + last.month - first.month - (isShort ? 1 : 0)
    switch unit {
    case "Y": return months / 12
    case "M": return months
    case "D": return end - start
    case "YM": return months % 12
    case "MD": return end - day(year: last.year, month: last.month - (isShort ? 1 : 0), day: first.day)
    case "YD":
      let isInNextYear = (last.month, last.day) < (first.month, first.day)
      return day(year: first.year + (isInNextYear ? 1 : 0), month: last.month, day: last.day) - start
    default: throw ErrorValue.number
    }
  }

  /// Up to a year, 366 if a leap day falls in it. Beyond that, the mean of the years that it touches.
  private var lengthOfYear: Double {
    let mean =
      Double(day(year: last.year + 1, month: 1, day: 1) - day(year: first.year, month: 1, day: 1))
      / Double(last.year - first.year + 1)
    guard last.year == first.year + 1, (last.month, last.day) <= (first.month, first.day) else { return mean }
    let leapDays = [first.year, last.year].map { day(year: $0, month: 2, day: 29) }.filter {
      calendar.shownDate(day: $0).month == 2
    }
    return leapDays.contains(where: (start...end).contains) ? 366 : 365
  }

  private func thirties(from firstDay: Int, to lastDay: Int) -> Int {
    (last.year - first.year) * 360 + (last.month - first.month) * 30 + lastDay - firstDay
  }

  private func isEndOfFebruary(_ day: Int) -> Bool {
    calendar.shownDate(day: day + 1) == (calendar.shownDate(day: day).year, 3, 1)
  }
  private func day(year: Int, month: Int, day: Int) -> Int {
    (calendar.firstDay(year: year, month: month) ?? 0) + day - 1
  }
}
