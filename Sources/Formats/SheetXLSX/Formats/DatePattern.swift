import SheetBase

/// A section that shows a date, a time of day or a duration.
struct DatePattern {
  private var tokens: [FormatToken] = []
  private let system: DateSystem
  private let hasDate: Bool
  private let isDuration: Bool
  private let hasTwelveHours: Bool
  /// The milliseconds that the last digit shown stands for.
  private var step: Int = 1000

  private static let dayLength: Int = 86_400_000
  private static let months: [[UInt8]] = names(
    "January February March April May June July August September October November December")
  private static let weekdays: [[UInt8]] = names("Sunday Monday Tuesday Wednesday Thursday Friday Saturday")

  init?(_ all: [FormatToken], system: DateSystem) {
    guard all.contains(where: { $0.unit != nil || $0.isMeridiem }) else { return nil }
    var index = 0
    while index < all.count {
      var token = all[index]
      let (before, after) = (tokens.last { $0.unit != nil }?.unit, all[(index + 1)...])
      if case .clock(.month, let width) = token, width <= 2,
        before == .hour || after.first(where: { $0.unit != nil })?.unit == .second
          || (before == .second && !tokens.contains { $0.unit == .minute })
      {
        token = .clock(.minute, width: width)
      }
      if token == .point, case let zeros = after.prefix(while: { $0 == .digit(.zero) }).count, zeros > 0 {
        token = .subsecond(digits: UInt8(min(zeros, 3)))
        step = min(step, Self.step(digits: zeros))
        index += zeros
      }
      tokens.append(token)
      index += 1
    }
    self.system = system
    hasDate = tokens.contains { [.year, .buddhistYear, .month, .day, .weekday].contains($0.unit) }
    isDuration = tokens.contains(where: \.isElapsed)
    hasTwelveHours = tokens.contains(where: \.isMeridiem)
  }

  /// False where a spreadsheet would fill the cell with `#`.
  func canShow(_ serial: Double) -> Bool {
    abs(serial) < Double(system.lastDay) + 0.999_99 && (serial >= 0 || isDuration || (system == .from1904 && !hasDate))
  }

  func write(_ serial: Double, to out: Buffer<UInt8>) {
    let time = (Self.milliseconds(serial) + step / 2) / step * step
    let day = time / Self.dayLength
    let date = system.shownDate(day: day)
    let hour = time / 3_600_000 % 24
    if serial < 0, time > 0 { out.append(ascii: "-") }
    for token in tokens {
      switch token {
      case .clock(let unit, let width):
        let digits = min(Int(width), 2)
        switch unit {
        case .year, .buddhistYear:
          let year = date.year + (unit == .year ? 0 : 543)
          out.append(decimal: width > 2 ? year : year % 100, digits: 2)
        case .month where width > 2:
          Self.months[date.month - 1].prefix(width == 3 ? 3 : width == 5 ? 1 : .max).forEach(out.append)
        case .month: out.append(decimal: date.month, digits: digits)
        case .day: out.append(decimal: date.day, digits: digits)
        case .weekday: Self.weekdays[system.weekday(day: day)].prefix(width == 3 ? 3 : .max).forEach(out.append)
        case .hour: out.append(decimal: hasTwelveHours ? (hour + 11) % 12 + 1 : hour, digits: digits)
        case .minute: out.append(decimal: time / 60_000 % 60, digits: digits)
        case .second: out.append(decimal: time / 1000 % 60, digits: digits)
        }
      case .elapsed(let unit, let width):
        out.append(decimal: time / (unit == .hour ? 3_600_000 : unit == .minute ? 60_000 : 1000), digits: Int(width))
      case .subsecond(let digits):
        out.append(ascii: ".")
        out.append(decimal: time % 1000 / Self.step(digits: Int(digits)), digits: Int(digits))
      case .meridiem: out.append(hour < 12 ? "AM" : "PM")
      case .meridiemLetter(let morning, let evening): out.append(hour < 12 ? morning : evening)
      default: if let byte = token.byte { out.append(byte) }
      }
    }
  }

  /// In ISO 8601, to the millisecond. A duration is hours, minutes and seconds.
  func writeStored(_ serial: Double, to out: Buffer<UInt8>) {
    var time = Self.milliseconds(serial)
    if serial < 0 {
      out.append(ascii: "-")
    } else if !isDuration, time >= Self.dayLength || (hasDate && system == .from1904) {
      let date = system.realDate(day: time / Self.dayLength)
      write(date, separator: "-", to: out)
      time %= Self.dayLength
      guard time > 0 else { return }
      out.append(ascii: "T")
    }
    write((time / 3_600_000, time / 60_000 % 60, time / 1000 % 60), separator: ":", to: out)
    guard time % 1000 > 0 else { return }
    out.append(ascii: ".")
    out.append(decimal: time % 1000, digits: 3)
  }

  private func write(_ fields: (Int, Int, Int), separator: Unicode.Scalar, to out: Buffer<UInt8>) {
    out.append(decimal: fields.0, digits: 2)
    out.append(ascii: separator)
    out.append(decimal: fields.1, digits: 2)
    out.append(ascii: separator)
    out.append(decimal: fields.2, digits: 2)
  }

  private static func milliseconds(_ serial: Double) -> Int { Int((abs(serial) * Double(dayLength)).rounded()) }

  private static func step(digits: Int) -> Int { digits == 1 ? 100 : digits == 2 ? 10 : 1 }

  private static func names(_ list: String) -> [[UInt8]] { list.split(separator: " ").map { Array($0.utf8) } }
}
