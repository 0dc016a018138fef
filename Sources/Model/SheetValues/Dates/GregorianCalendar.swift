// The arithmetic counts years from March, which puts the leap day last, and in eras of 400 years, after which the
// calendar repeats.

extension Moment {
  private static var daysPerEra: Int { 146_097 }
  /// Counted from 1 March of the year 0.
  private static var daysBefore1970: Int { 719_468 }

  /// Days since the start of 1970; nil for a date that the Gregorian calendar lacks.
  package static func day(year: Int, month: Int, day: Int) -> Int? {
    guard (1...9999).contains(year), (1...12).contains(month) else { return nil }
    guard day >= 1, day <= length(ofMonth: month, in: year) else { return nil }
    let years = month > 2 ? year : year - 1
    let monthsSinceMarch = (month + 9) % 12
    return days(inYears: years) + days(inMonths: monthsSinceMarch) + day - 1 - daysBefore1970
  }

  /// The date of a day that is counted from the start of 1970.
  package static func civil(day: Int) -> (year: Int, month: Int, day: Int) {
    let era = (day + daysBefore1970).dividedRoundingDown(by: daysPerEra)
    let dayOfEra = day + daysBefore1970 - era * daysPerEra
    // One in four years, but not in a hundred, but again in four hundred.
    let leapDays = dayOfEra / 1460 - dayOfEra / 36524 + dayOfEra / 146_096
    let yearOfEra = (dayOfEra - leapDays) / 365
    let dayOfYear = dayOfEra - days(inYears: yearOfEra)
    let monthsSinceMarch = (5 * dayOfYear + 2) / 153
    let isJanuaryOrFebruary = monthsSinceMarch >= 10
    return (
      year: era * 400 + yearOfEra + (isJanuaryOrFebruary ? 1 : 0),
      month: (monthsSinceMarch + 2) % 12 + 1,
      day: dayOfYear - days(inMonths: monthsSinceMarch) + 1
    )
  }

  private static func days(inYears years: Int) -> Int { years * 365 + years / 4 - years / 100 + years / 400 }

  /// From March on, every five months have 153 days.
  private static func days(inMonths months: Int) -> Int { (153 * months + 2) / 5 }

  static func length(ofMonth month: Int, in year: Int) -> Int {
    guard month == 2 else {
      // Long and short months alternate, and start again with August.
      return 30 + (month + month / 8) % 2
    }
    let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    return isLeap ? 29 : 28
  }
}

extension Int {
  package func dividedRoundingDown(by divisor: Int) -> Int { self / divisor - (self % divisor < 0 ? 1 : 0) }
}
