import SheetBase
import SheetValues

/// A section that shows a date, a time of day or a duration.
struct DatePattern {
  /// Counted from the start of the date system's day 0.
  private struct Time {
    static var second: Int { 1000 }
    static var minute: Int { 60 * second }
    static var hour: Int { 60 * minute }
    static var day: Int { 24 * hour }

    var milliseconds: Int
    /// Where the count starts instead, for a date before day 0.
    private let firstDay: Int

    /// Without the sign, unless it `isDate`.
    init(serial: Double, isDate: Bool) {
      firstDay = isDate && serial < 0 ? Int(serial.rounded(.down)) : 0
      milliseconds = Int((abs(serial - Double(firstDay)) * Double(Self.day)).rounded())
    }

    var days: Int { firstDay + milliseconds / Self.day }
    var hourOfDay: Int { milliseconds / Self.hour % 24 }
    var minuteOfHour: Int { milliseconds / Self.minute % 60 }
    var secondOfMinute: Int { milliseconds / Self.second % 60 }
    var millisecondOfSecond: Int { milliseconds % Self.second }
    var isMorning: Bool { hourOfDay < 12 }

    func elapsed(_ unit: FormatToken.Unit) -> Int {
      switch unit {
      case .hour: milliseconds / Self.hour
      case .minute: milliseconds / Self.minute
      default: milliseconds / Self.second
      }
    }

    mutating func round(toMultipleOf step: Int) { milliseconds = (milliseconds + step / 2) / step * step }
  }

  private var tokens: [FormatToken] = []
  private let system: DateSystem
  private let names: CalendarNames
  private let months: [String]
  private let shortMonths: [String]
  private let calendar: DateLocale.Calendar
  private let eras: [DateLocale.Era]
  private let yearOffset: Int
  private let hasDate: Bool
  private let isDuration: Bool
  private let hasTwelveHours: Bool
  private let fields: DateFields
  /// The milliseconds that the last digit shown stands for.
  private var step: Int = Time.second

  private static var buddhistEraOffset: Int { 543 }

  init?(_ all: [FormatToken], system: DateSystem, locale: DateLocale) {
    guard all.contains(where: { ($0.unit != nil && $0.unit != .era) || $0.isMeridiem }) else { return nil }
    var rest = all[...]
    while let token = rest.popFirst() {
      if case .clock(.month, let width) = token, width <= 2, Self.meansMinutes(after: tokens, before: rest) {
        tokens.append(.clock(.minute, width: width))
      } else if token == .point, rest.first == .digit(.zero) {
        let zeros = rest.prefix { $0 == .digit(.zero) }.count
        rest.removeFirst(zeros)
        tokens.append(.subsecond(digits: UInt8(min(zeros, 3))))
        step = min(step, Self.step(digits: zeros))
      } else {
        tokens.append(token)
      }
    }
    self.system = system
    names = locale.names
    calendar = locale.calendar
    let gregorianMonths = tokens.contains { $0.unit == .day } ? names.monthsBesideDay : names.months
    months = calendar == .hijri ? locale.hijriMonths : gregorianMonths
    shortMonths = calendar == .hijri ? months : names.shortMonths
    eras = locale.eras
    yearOffset = locale.countsBuddhistYears ? Self.buddhistEraOffset : 0
    hasDate = tokens.contains { [.year, .buddhistYear, .era, .yearOfEra, .month, .day, .weekday].contains($0.unit) }
    isDuration = tokens.contains(where: \.isElapsed)
    hasTwelveHours = tokens.contains(where: \.isMeridiem)
    fields = DateFields(shownBy: tokens)
  }

  /// Whether a negative number is a day before day 0, and not a length of time with a sign.
  private var isDate: Bool { hasDate && !isDuration }

  /// `m` is the month, unless it stands beside hours or seconds.
  private static func meansMinutes(after earlier: [FormatToken], before later: ArraySlice<FormatToken>) -> Bool {
    let previous = earlier.last { $0.unit != nil }?.unit
    let next = later.first { $0.unit != nil }?.unit
    if previous == .hour || next == .second { return true }
    return previous == .second && !earlier.contains { $0.unit == .minute }
  }

  /// False for a date outside the years 1 to 9999, and for a negative time of day.
  func canShow(_ serial: Double) -> Bool {
    let lastSecond = Double(system.lastDay) + 0.999_99
    if isDate { return serial >= Double(system.firstDay) && serial < lastSecond }
    let allowsNegative = isDuration || system == .from1904
    return abs(serial) < lastSecond && (serial >= 0 || allowsNegative)
  }

  /// Returns whether the text has all that `writeStored` would write.
  func write(_ serial: Double, to out: Buffer<UInt8>) -> Bool {
    let exact = Time(serial: serial, isDate: isDate)
    var time = exact
    time.round(toMultipleOf: step)
    guard let date = date(ofDay: time.days) else {
      // In ISO 8601 it cannot be taken for a date of that calendar.
      writeStored(serial, withMidnight: false, to: out)
      return true
    }
    if serial < 0, !isDate, time.milliseconds > 0 { out.append(ascii: "-") }
    for token in tokens {
      switch token {
      case .clock(let unit, let width): write(unit, width: Int(width), date: date, time: time, to: out)
      case .elapsed(let unit, let width): out.append(decimal: time.elapsed(unit), digits: Int(width))
      case .subsecond(let digits):
        out.append(ascii: ".")
        out.append(decimal: time.millisecondOfSecond / Self.step(digits: Int(digits)), digits: Int(digits))
      case .meridiem: out.append(time.isMorning ? "AM" : "PM")
      case .meridiemLetter(let morning, let evening): out.append(time.isMorning ? morning : evening)
      default: if let byte = token.byte { out.append(byte) }
      }
    }
    return time.milliseconds == exact.milliseconds && fields.isSuperset(of: neededFields(of: time, on: date))
  }

  /// Nil in a calendar that is not known.
  private func date(ofDay day: Int) -> DateSystem.Date? {
    guard isDate, calendar != .gregorian else { return system.shownDate(day: day) }
    return calendar == .hijri ? HijriCalendar.date(of: system.realDate(day: day)) : nil
  }

  /// Those that a reader could not supply, by taking the first month, the first day, zero and the usual century.
  private func neededFields(of time: Time, on date: DateSystem.Date) -> DateFields {
    var needed: DateFields = []
    if time.secondOfMinute > 0 { needed.insert(.second) }
    if time.minuteOfHour > 0 { needed.insert(.minute) }
    if time.hourOfDay > 0 { needed.insert(.hour) }
    guard time.days != 0 else { return needed }
    needed.insert(.year)
    if !DateFields.yearsOfTwoDigits.contains(date.year) { needed.insert(.century) }
    if date.month > 1 || date.day > 1 { needed.insert(.month) }
    if date.day > 1 { needed.insert(.day) }
    return needed
  }

  /// `width` is how often the format repeats the unit's letter.
  @inline(__always)
  private func write(_ unit: FormatToken.Unit, width: Int, date: DateSystem.Date, time: Time, to out: Buffer<UInt8>) {
    let digits = min(width, 2)
    switch unit {
    case .year, .buddhistYear:
      let year = date.year + (unit == .year ? yearOffset : Self.buddhistEraOffset)
      out.append(decimal: width > 2 ? year : year % 100, digits: width > 2 ? 4 : 2)
    case .era, .yearOfEra: write(era: unit, width: width, date: date, to: out)
    case .month where width == 5: out.append(String(months[date.month - 1].prefix(1)))
    case .month where width > 2: out.append((width == 3 ? shortMonths : months)[date.month - 1])
    case .month: out.append(decimal: date.month, digits: digits)
    case .day: out.append(decimal: date.day, digits: digits)
    case .weekday: out.append((width == 3 ? names.shortWeekdays : names.weekdays)[system.weekday(day: time.days)])
    case .hour where hasTwelveHours: out.append(decimal: (time.hourOfDay + 11) % 12 + 1, digits: digits)
    case .hour: out.append(decimal: time.hourOfDay, digits: digits)
    case .minute: out.append(decimal: time.minuteOfHour, digits: digits)
    case .second: out.append(decimal: time.secondOfMinute, digits: digits)
    }
  }

  /// Without an era, the name is left out and the year is the Gregorian one.
  private func write(era unit: FormatToken.Unit, width: Int, date: DateSystem.Date, to out: Buffer<UInt8>) {
    guard let era = eras.last(where: { $0.start <= date }) else {
      if unit == .yearOfEra { out.append(decimal: date.year + yearOffset) }
      return
    }
    guard unit == .yearOfEra else { return out.append(era.names[min(width, era.names.count) - 1]) }
    out.append(decimal: date.year - era.start.year + 1, digits: min(width, 2))
  }

  /// In ISO 8601, to the millisecond. A duration is hours, minutes and seconds. Midnight is a date alone, unless
  /// it is asked for and the pattern shows hours.
  func writeStored(_ serial: Double, withMidnight: Bool, to out: Buffer<UInt8>) {
    var time = Time(serial: serial, isDate: isDate)
    // Day 0 is a real day only from 1904.
    let isOnRealDay = time.days != 0 || (hasDate && system == .from1904)
    if serial < 0, !isDate {
      out.append(ascii: "-")
    } else if !isDuration, isOnRealDay {
      write(system.realDate(day: time.days), firstDigits: 4, separator: "-", to: out)
      time.milliseconds %= Time.day
      guard time.milliseconds > 0 || (withMidnight && fields.contains(.hour)) else { return }
      out.append(ascii: "T")
    }
    write((time.elapsed(.hour), time.minuteOfHour, time.secondOfMinute), firstDigits: 2, separator: ":", to: out)
    guard time.millisecondOfSecond > 0 else { return }
    out.append(ascii: ".")
    out.append(decimal: time.millisecondOfSecond, digits: 3)
  }

  private func write(_ fields: (Int, Int, Int), firstDigits: Int, separator: Unicode.Scalar, to out: Buffer<UInt8>) {
    out.append(decimal: fields.0, digits: firstDigits)
    out.append(ascii: separator)
    out.append(decimal: fields.1, digits: 2)
    out.append(ascii: separator)
    out.append(decimal: fields.2, digits: 2)
  }

  private static func step(digits: Int) -> Int {
    switch digits {
    case 1: 100
    case 2: 10
    default: 1
    }
  }
}
