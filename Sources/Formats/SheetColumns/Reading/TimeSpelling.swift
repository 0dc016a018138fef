import SheetBase
import SheetValues

/// Dates and times as ISO 8601 has them, but with a space between the two.
extension Buffer where Element == UInt8 {
  private static var julianDayOf1970: Int { 2_440_588 }

  /// `day` counts from the start of 1970.
  func append(day: Int) {
    let date = Moment.civil(day: day)
    if date.year < 0 { append(UInt8(ascii: "-")) }
    append(digits: UInt64(date.year.magnitude), atLeast: 4)
    append(field: date.month, after: "-")
    append(field: date.day, after: "-")
  }

  /// DuckDB and PostgreSQL store an infinite date or timestamp as the greatest number that fits, or its negative.
  func append(infinityWithSignOf number: Int) { append(number < 0 ? "-infinity" : "infinity") }

  /// `ticks` count from midnight.
  func append(time ticks: Int, by clock: Clock) {
    if ticks < 0 { append(UInt8(ascii: "-")) }
    let (seconds, fraction) = ticks.quotientAndRemainder(dividingBy: clock.ticksPerSecond)
    append(digits: UInt64(abs(seconds) / 3600), atLeast: 2)
    append(field: abs(seconds) / 60 % 60, after: ":")
    append(field: abs(seconds) % 60, after: ":")
    append(nanoseconds: abs(fraction) * (Moment.nanosecondsPerSecond / clock.ticksPerSecond))
    if clock.isUTC { append(UInt8(ascii: "Z")) }
  }

  /// `ticks` count from the start of the day `since`.
  func append(timestamp ticks: Int, by clock: Clock, since firstDay: Int = 0) {
    let ticksPerDay = clock.ticksPerSecond * Moment.secondsPerDay
    let (days, rest) = ticks.quotientAndRemainder(dividingBy: ticksPerDay)
    append(day: firstDay + (rest < 0 ? days - 1 : days))
    append(.space)
    append(time: rest < 0 ? rest + ticksPerDay : rest, by: clock)
  }

  /// The file does not say which zone it is in.
  func append(julianTimestamp value: Bytes) {
    let day = Int(value.load(at: MemoryLayout<Int64>.size) as Int32) - Self.julianDayOf1970
    append(timestamp: value.load(), by: Clock(unit: .nanoseconds, isUTC: false), since: day)
  }

  /// As in `P14M3DT4.5S`.
  func append(interval value: Bytes) {
    let parts: (months: UInt32, days: UInt32, milliseconds: UInt32) = value.load()
    append("P\(parts.months)M\(parts.days)DT\(parts.milliseconds / 1000)")
    append(nanoseconds: Int(parts.milliseconds % 1000) * (Moment.nanosecondsPerSecond / 1000))
    append(UInt8(ascii: "S"))
  }

  func append(signedInterval value: Bytes) {
    let first = Int(value.load() as Int32)
    guard value.count > 4 else { return append("P\(first)M") }
    let second = Int64(value.load(at: 4) as Int32)
    append(value.count == 8 ? "P\(first)DT" : "P\(first)M\(second)DT")
    append(plainDecimal: value.count == 8 ? second : value.load(at: 8), places: value.count == 8 ? 3 : 9)
    append(UInt8(ascii: "S"))
  }

  /// Two digits.
  private func append(field: Int, after mark: Unicode.Scalar) {
    append(UInt8(ascii: mark))
    append(UInt8(digit: UInt8(field / 10)))
    append(UInt8(digit: UInt8(field % 10)))
  }

  /// As the fraction of a second, without zeros at its end.
  private func append(nanoseconds: Int) {
    guard nanoseconds > 0 else { return }
    append(UInt8(ascii: "."))
    append(digits: UInt64(nanoseconds), atLeast: 9)
    while self[count - 1] == "0" { count -= 1 }
  }
}

extension Moment {
  /// `ticks` count from 1970. One that is far beyond the year 9999 is brought nearer.
  init(ticks: Int, by clock: Clock) {
    let (seconds, rest) = ticks.quotientAndRemainder(dividingBy: clock.ticksPerSecond)
    self.init(seconds: (rest < 0 ? seconds - 1 : seconds).clamped(-1 << 40, 1 << 40), hasTime: true)
    nanoseconds = (rest < 0 ? rest + clock.ticksPerSecond : rest) * (Moment.nanosecondsPerSecond / clock.ticksPerSecond)
  }
}
