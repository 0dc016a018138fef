import SheetBase

/// A stretch of the calendar or of the clock.
package enum Period: String, CaseIterable, Sendable { case year, quarter, month, week, day, hour, minute }

/// Its parts are as it is spelled, whatever its offset. A time of day alone has no date, and no part of one.
extension Moment {
  /// Of `nanoseconds`.
  package static var fractionDigits: Int { 9 }
  private static var monthsPerQuarter: Int { 3 }
  private static var secondsPerMinute: Int { 60 }
  private static var nanosecondsPerSecond: Int { 1_000_000_000 }
  private static var daysPerWeek: Int { 7 }
  /// Those of the years 1 to 9999.
  private static var validDays: ClosedRange<Int> { -719_162...2_932_896 }

  package var date: (year: Int, month: Int, day: Int)? { hasDate ? Self.civil(day: day) : nil }

  package var quarter: Int? { date.map { ($0.month - 1) / Self.monthsPerQuarter + 1 } }

  package var hour: Int { secondsSinceMidnight / Self.secondsPerHour }

  package var minute: Int { secondsSinceMidnight % Self.secondsPerHour / Self.secondsPerMinute }

  /// In nanoseconds. With no date it may be a length of time, and so pass 24 hours.
  package var timeOfDay: Int { (hasDate ? secondsSinceMidnight : seconds) * Self.nanosecondsPerSecond + nanoseconds }

  private var secondsSinceMidnight: Int { seconds + offset - day * Self.secondsPerDay }

  /// Monday is 1.
  package var weekday: Int? { hasDate ? daysSinceMonday + 1 : nil }

  /// The first day of the year 1 was a Monday.
  private var daysSinceMonday: Int { (day - Self.validDays.lowerBound) % Self.daysPerWeek }

  /// The first day of the period that it lies in, or the start of its hour or minute. A week starts on Monday.
  package func start(of period: Period) -> Moment? {
    switch period {
    case .year: firstDay { Self.day(year: $0.year, month: 1, day: 1) }
    case .quarter:
      firstDay { Self.day(year: $0.year, month: $0.month - ($0.month - 1) % Self.monthsPerQuarter, day: 1) }
    case .month: firstDay { Self.day(year: $0.year, month: $0.month, day: 1) }
    case .week: firstDay { _ in day - daysSinceMonday }
    case .day: firstDay { _ in day }
    case .hour: roundedDown(toSeconds: Self.secondsPerHour)
    case .minute: roundedDown(toSeconds: Self.secondsPerMinute)
    }
  }

  @inline(__always) private func firstDay(_ find: ((year: Int, month: Int, day: Int)) -> Int?) -> Moment? {
    date.flatMap(find).map { Moment(seconds: $0 * Self.secondsPerDay) }
  }

  /// It keeps its offset, so that the hour which a change of clocks repeats stays two.
  private func roundedDown(toSeconds length: Int) -> Moment {
    var start = self
    start.seconds -= secondsSinceMidnight % length
    start.nanoseconds = 0
    start.hasTime = true
    return start
  }

  /// Nil outside the years 1 to 9999. A time of day alone goes round the clock.
  package func adding(milliseconds: Int) -> Moment? {
    let (wholeSeconds, rest) = milliseconds.quotientAndRemainder(dividingBy: 1000)
    let fraction = nanoseconds + rest * 1_000_000
    let carry = fraction.dividedRoundingDown(by: Self.nanosecondsPerSecond)
    var sum = self
    sum.seconds += wholeSeconds + carry
    sum.nanoseconds = fraction - carry * Self.nanosecondsPerSecond
    sum.hasTime = hasTime || !milliseconds.isMultiple(of: Self.secondsPerDay * 1000)
    if !hasDate { sum.seconds -= sum.day * Self.secondsPerDay }
    return Self.validDays.contains(sum.day) ? sum : nil
  }

  /// The bits of the keys of all that is spelled with this day, with room for any offset.
  package static func keys(aroundDay day: Int) -> ClosedRange<UInt64> {
    let widestOffsetInDays = 5
    let first = Moment(seconds: (day - widestOffsetInDays) * secondsPerDay)
    let last = Moment(seconds: (day + 1 + widestOffsetInDays) * secondsPerDay)
    return first.key.bits...last.key.bits
  }

  /// Appends its `description`, and for a date alone makes no string to do so.
  package func spell(into text: Buffer<UInt8>) {
    guard !hasTime, let date else { return text.append(description) }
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
