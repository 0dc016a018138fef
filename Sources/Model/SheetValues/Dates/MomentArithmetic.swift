import SheetBase

/// Its parts are as it is spelled, whatever its offset. A time of day alone has no date, and no part of one.
extension Moment {
  /// Of `nanoseconds`.
  package static var fractionDigits: Int { 9 }
  private static var monthsPerQuarter: Int { 3 }
  private static var secondsPerMinute: Int { 60 }
  package static var nanosecondsPerSecond: Int { 1_000_000_000 }
  private static var daysPerWeek: Int { 7 }
  /// Those of the years 1 to 9999.
  static var validDays: ClosedRange<Int> { -719_162...2_932_896 }

  package var date: (year: Int, month: Int, day: Int)? { hasDate && !isInfinite ? Self.civil(day: day) : nil }

  package var quarter: Int? { date.map { ($0.month - 1) / Self.monthsPerQuarter + 1 } }

  package var hour: Int { secondsSinceMidnight / Self.secondsPerHour }

  package var minute: Int { secondsSinceMidnight % Self.secondsPerHour / Self.secondsPerMinute }

  /// In nanoseconds. With no date it may be a length of time, and so pass 24 hours.
  package var timeOfDay: Int { (hasDate ? secondsSinceMidnight : seconds) * Self.nanosecondsPerSecond + nanoseconds }

  private var secondsSinceMidnight: Int { seconds + offset - day * Self.secondsPerDay }

  /// Monday is 1.
  package var weekday: Int? { hasDate && !isInfinite ? daysSinceMonday + 1 : nil }

  /// The first day of the year 1 was a Monday.
  private var daysSinceMonday: Int { (day - Self.validDays.lowerBound) % Self.daysPerWeek }

  /// The days that it stands for, where it has no time: one, or those of its month.
  package var days: ClosedRange<Int> {
    guard isMonth, let date else { return day...day }
    return day...day + Self.length(ofMonth: date.month, in: date.year) - 1
  }

  /// Nil outside the years 1 to 9999. A time of day alone goes round the clock.
  package func adding(milliseconds: Int) -> Moment? {
    guard !isInfinite else { return self }
    let (wholeSeconds, rest) = milliseconds.quotientAndRemainder(dividingBy: 1000)
    let fraction = nanoseconds + rest * 1_000_000
    let carry = fraction.dividedRoundingDown(by: Self.nanosecondsPerSecond)
    var sum = self
    sum.isMonth = false
    sum.seconds += wholeSeconds + carry
    sum.nanoseconds = fraction - carry * Self.nanosecondsPerSecond
    sum.hasTime = hasTime || !milliseconds.isMultiple(of: Self.secondsPerDay * 1000)
    if !hasDate { sum.seconds -= sum.day * Self.secondsPerDay }
    return Self.validDays.contains(sum.day) ? sum : nil
  }

  /// The bits of the keys of all that is spelled with one of these days, with room for any offset.
  package static func keys(around days: ClosedRange<Int>) -> ClosedRange<UInt64> {
    let widestOffsetInDays = 5
    let first = Moment(seconds: (days.lowerBound - widestOffsetInDays) * secondsPerDay)
    let last = Moment(seconds: (days.upperBound + 1 + widestOffsetInDays) * secondsPerDay)
    return first.key.bits...last.key.bits
  }

  /// Appends its `description`, and for a date alone makes no string to do so.
  package func spell(into text: Buffer<UInt8>) {
    guard !hasTime, !isMonth, let date else { return text.append(description) }
    func append(pair: Int) {
      text.append(UInt8(digit: UInt8(pair / 10)))
      text.append(UInt8(digit: UInt8(pair % 10)))
    }
    append(pair: date.year / 100)
    append(pair: date.year % 100)
    text.append(UInt8(ascii: "-"))
    append(pair: date.month)
    text.append(UInt8(ascii: "-"))
    append(pair: date.day)
  }
}
