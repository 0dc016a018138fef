import SheetBase

/// A section that shows a date, a time of day or a duration.
struct DatePattern {
  /// Counted from the start of the date system's day 0.
  private struct Time {
    static var second: Int { 1000 }
    static var minute: Int { 60 * second }
    static var hour: Int { 60 * minute }
    static var day: Int { 24 * hour }

    var milliseconds: Int

    init(serial: Double) { milliseconds = Int((abs(serial) * Double(Self.day)).rounded()) }

    var days: Int { milliseconds / Self.day }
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
  private let hasDate: Bool
  private let isDuration: Bool
  private let hasTwelveHours: Bool
  /// The milliseconds that the last digit shown stands for.
  private var step: Int = Time.second

  private static var buddhistEraOffset: Int { 543 }
  private static let months: [[UInt8]] = names(
    "January February March April May June July August September October November December")
  private static let weekdays: [[UInt8]] = names("Sunday Monday Tuesday Wednesday Thursday Friday Saturday")

  init?(_ all: [FormatToken], system: DateSystem) {
    guard all.contains(where: { $0.unit != nil || $0.isMeridiem }) else { return nil }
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
    hasDate = tokens.contains { [.year, .buddhistYear, .month, .day, .weekday].contains($0.unit) }
    isDuration = tokens.contains(where: \.isElapsed)
    hasTwelveHours = tokens.contains(where: \.isMeridiem)
  }

  /// `m` is the month, unless it stands beside hours or seconds.
  private static func meansMinutes(after earlier: [FormatToken], before later: ArraySlice<FormatToken>) -> Bool {
    let previous = earlier.last { $0.unit != nil }?.unit
    let next = later.first { $0.unit != nil }?.unit
    if previous == .hour || next == .second { return true }
    return previous == .second && !earlier.contains { $0.unit == .minute }
  }

  /// False where a spreadsheet would fill the cell with `#`.
  func canShow(_ serial: Double) -> Bool {
    let lastSecond = Double(system.lastDay) + 0.999_99
    let allowsNegative = isDuration || (system == .from1904 && !hasDate)
    return abs(serial) < lastSecond && (serial >= 0 || allowsNegative)
  }

  func write(_ serial: Double, to out: Buffer<UInt8>) {
    var time = Time(serial: serial)
    time.round(toMultipleOf: step)
    let date = system.shownDate(day: time.days)
    if serial < 0, time.milliseconds > 0 { out.append(ascii: "-") }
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
  }

  /// `width` is how often the format repeats the unit's letter.
  @inline(__always)
  private func write(_ unit: FormatToken.Unit, width: Int, date: DateSystem.Date, time: Time, to out: Buffer<UInt8>) {
    let digits = min(width, 2)
    switch unit {
    case .year, .buddhistYear:
      let year = unit == .year ? date.year : date.year + Self.buddhistEraOffset
      out.append(decimal: width > 2 ? year : year % 100, digits: 2)
    case .month where width == 5: out.append(Self.months[date.month - 1][0])
    case .month where width > 2: write(name: Self.months[date.month - 1], isShort: width == 3, to: out)
    case .month: out.append(decimal: date.month, digits: digits)
    case .day: out.append(decimal: date.day, digits: digits)
    case .weekday: write(name: Self.weekdays[system.weekday(day: time.days)], isShort: width == 3, to: out)
    case .hour where hasTwelveHours: out.append(decimal: (time.hourOfDay + 11) % 12 + 1, digits: digits)
    case .hour: out.append(decimal: time.hourOfDay, digits: digits)
    case .minute: out.append(decimal: time.minuteOfHour, digits: digits)
    case .second: out.append(decimal: time.secondOfMinute, digits: digits)
    }
  }

  private func write(name: [UInt8], isShort: Bool, to out: Buffer<UInt8>) {
    name.prefix(isShort ? 3 : name.count).forEach(out.append)
  }

  /// In ISO 8601, to the millisecond. A duration is hours, minutes and seconds.
  func writeStored(_ serial: Double, to out: Buffer<UInt8>) {
    var time = Time(serial: serial)
    // Day 0 is a real day only from 1904.
    let isOnRealDay = time.days > 0 || (hasDate && system == .from1904)
    if serial < 0 {
      out.append(ascii: "-")
    } else if !isDuration, isOnRealDay {
      write(system.realDate(day: time.days), separator: "-", to: out)
      time.milliseconds %= Time.day
      guard time.milliseconds > 0 else { return }
      out.append(ascii: "T")
    }
    write((time.elapsed(.hour), time.minuteOfHour, time.secondOfMinute), separator: ":", to: out)
    guard time.millisecondOfSecond > 0 else { return }
    out.append(ascii: ".")
    out.append(decimal: time.millisecondOfSecond, digits: 3)
  }

  private func write(_ fields: (Int, Int, Int), separator: Unicode.Scalar, to out: Buffer<UInt8>) {
    out.append(decimal: fields.0, digits: 2)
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

  private static func names(_ list: String) -> [[UInt8]] { list.split(separator: " ").map { Array($0.utf8) } }
}
