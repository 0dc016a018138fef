import SheetBase

/// A date, a time of day, or both, on one line of time. An offset is taken off; no offset counts as UTC.
@usableFromInline package struct Moment: Equatable, Sendable, CustomStringConvertible {
  /// Since the start of 1970.
  package var seconds: Int = 0
  package var nanoseconds: Int = 0
  /// What was taken off, in seconds.
  package var offset: Int = 0
  package var hasDate: Bool = true
  package var hasTime: Bool = false

  package init(seconds: Int = 0, hasTime: Bool = false) {
    self.seconds = seconds
    self.hasTime = hasTime
  }

  /// `text` is trimmed. `order` applies to dates of three numbers that do not start with a full year.
  @usableFromInline package init?(_ text: Bytes, order: DateOrder) {
    guard text.count >= 4, text.count <= 48 else { return nil }
    var parser = MomentParser(text: text, order: order)
    guard let parsed = parser.parse() else { return nil }
    self = parsed
  }

  /// The day as it is spelled, whatever the offset, counted from the start of 1970.
  package var day: Int { Self.floorDivide(seconds + offset, by: 86400) }

  @usableFromInline package var key: ValueKey {
    ValueKey(bits: UInt64(seconds * 1_000_000 + nanoseconds / 1000 + 1 << 62), isExact: nanoseconds % 1000 == 0)
  }

  func appendExactKey(to key: Buffer<UInt8>) {
    withUnsafeBytes(of: self.key.bits.bigEndian) { $0.forEach(key.append) }
    withUnsafeBytes(of: UInt16(nanoseconds % 1000).bigEndian) { $0.forEach(key.append) }
  }

  /// In ISO 8601.
  @usableFromInline package var description: String {
    let (year, month, dayOfMonth) = Self.civil(day: day)
    let date = "\(year.padded(to: 4))-\(month.padded(to: 2))-\(dayOfMonth.padded(to: 2))"
    guard hasTime else { return date }
    let clock = seconds + offset - (hasDate ? day * 86400 : 0)
    var time = [clock / 3600, clock / 60 % 60, clock % 60].map { $0.padded(to: 2) }.joined(separator: ":")
    if nanoseconds > 0 {
      time += "." + nanoseconds.padded(to: 9)
      while time.last == "0" { time.removeLast() }
    }
    if offset != 0 {
      time +=
        (offset < 0 ? "-" : "+") + (abs(offset) / 3600).padded(to: 2) + ":" + (abs(offset) / 60 % 60).padded(to: 2)
    }
    return hasDate ? date + "T" + time : time
  }

  /// Days since the start of 1970; nil for a date that the Gregorian calendar lacks.
  package static func day(year: Int, month: Int, day: Int) -> Int? {
    guard (1...12).contains(month), day >= 1, (1...9999).contains(year) else { return nil }
    let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    guard day <= (month == 2 ? (isLeap ? 29 : 28) : 30 + (month + month / 8) % 2) else { return nil }
    // Years are counted from March, which puts the leap day last.
    let years = month > 2 ? year : year - 1
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719_469
  }

  package static func civil(day: Int) -> (year: Int, month: Int, day: Int) {
    let era = floorDivide(day + 719_468, by: 146_097)
    let inEra = day + 719_468 - era * 146_097
    let years = (inEra - inEra / 1460 + inEra / 36524 - inEra / 146_096) / 365
    let inYear = inEra - (years * 365 + years / 4 - years / 100)
    let months = (5 * inYear + 2) / 153
    return (era * 400 + years + months / 10, (months + 2) % 12 + 1, inYear - (153 * months + 2) / 5 + 1)
  }

  private static func floorDivide(_ value: Int, by divisor: Int) -> Int {
    value / divisor - (value % divisor < 0 ? 1 : 0)
  }
}
