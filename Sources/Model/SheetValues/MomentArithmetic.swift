import SheetBase

/// A stretch of the calendar.
package enum Period: String, CaseIterable, Sendable { case year, quarter, month, week, day }

/// Its parts are as it is spelled, whatever its offset. A time of day alone has no date, and no part of one.
extension Moment {
  /// Of `nanoseconds`.
  package static var fractionDigits: Int { 9 }
  private static var monthsPerQuarter: Int { 3 }
  private static var daysPerWeek: Int { 7 }
  /// Those of the years 1 to 9999.
  private static var validDays: ClosedRange<Int> { -719_162...2_932_896 }

  package var date: (year: Int, month: Int, day: Int)? { hasDate ? Self.civil(day: day) : nil }

  package var quarter: Int? { date.map { ($0.month - 1) / Self.monthsPerQuarter + 1 } }

  package var hour: Int { (seconds + offset - day * Self.secondsPerDay) / Self.secondsPerHour }

  /// Monday is 1.
  package var weekday: Int? { hasDate ? daysSinceMonday + 1 : nil }

  /// The first day of the year 1 was a Monday.
  private var daysSinceMonday: Int { (day - Self.validDays.lowerBound) % Self.daysPerWeek }

  /// The first day of the period that it lies in. A week starts on Monday.
  package func start(of period: Period) -> Moment? {
    guard let (year, month, _) = date else { return nil }
    let first: Int? =
      switch period {
      case .year: Self.day(year: year, month: 1, day: 1)
      case .quarter: Self.day(year: year, month: month - (month - 1) % Self.monthsPerQuarter, day: 1)
      case .month: Self.day(year: year, month: month, day: 1)
      case .week: day - daysSinceMonday
      case .day: day
      }
    return first.map { Moment(seconds: $0 * Self.secondsPerDay) }
  }

  /// Nil outside the years 1 to 9999. A time of day alone goes round the clock.
  package func adding(milliseconds: Int) -> Moment? {
    let nanosecondsPerSecond = 1_000_000_000
    let (wholeSeconds, rest) = milliseconds.quotientAndRemainder(dividingBy: 1000)
    let fraction = nanoseconds + rest * 1_000_000
    let carry = fraction.dividedRoundingDown(by: nanosecondsPerSecond)
    var sum = self
    sum.seconds += wholeSeconds + carry
    sum.nanoseconds = fraction - carry * nanosecondsPerSecond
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
