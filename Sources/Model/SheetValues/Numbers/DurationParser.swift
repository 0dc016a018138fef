import SheetBase

/// Reads a length of time in several parts: `2d2h`, `1h 30m`, `125:03`, `36:00:00`, `3-04:05:06`, `2 days 03:00:00`.
struct DurationParser {
  private static let second: UInt128 = 1_000_000_000
  private static let longestField: Int = 9

  private let text: Bytes
  private let clocksHaveHours: Bool
  private var index: Int = 0
  private var nanoseconds: UInt128 = 0

  /// In seconds. A clock of two parts is minutes and seconds, as `ps` prints them, unless `clocksHaveHours`.
  static func parse(_ text: Bytes, clocksHaveHours: Bool = false) -> Numeral? {
    guard text.count >= 3, text[0].isDigit else { return nil }
    var parser = DurationParser(text: text, clocksHaveHours: clocksHaveHours)
    while parser.index < text.count {
      guard parser.readPart() else { return nil }
    }
    return parser.seconds
  }

  private init(text: Bytes, clocksHaveHours: Bool) {
    self.text = text
    self.clocksHaveHours = clocksHaveHours
  }

  private var next: UInt8 { index < text.count ? text[index] : 0 }

  private var seconds: Numeral? {
    var mantissa = nanoseconds
    var exponent = -9
    while exponent < 0, mantissa % 10 == 0 {
      mantissa /= 10
      exponent += 1
    }
    guard mantissa < Numeral.powersOfTen[Numeral.mantissaDigits] else { return nil }
    return Numeral(mantissa: UInt64(mantissa), exponent: exponent, isNegative: false)
  }

  private mutating func readPart() -> Bool {
    guard let whole = readDigits()?.value else { return false }
    if take(":") { return readClock(after: whole, needsHours: false) }
    if take("-") {
      nanoseconds += whole * 86400 * Self.second
      guard let hours = readDigits(), hours.count == 2, take(":") else { return false }
      return readClock(after: hours.value, needsHours: true)
    }
    let billionths = readFraction()
    _ = take(" ")
    let start = index
    while next.isLetter || !next.isASCII { index += 1 }
    let name = text.part(start, index)
    guard name.count <= Word.longest, let unit = Units.nanoseconds(in: name.packed) else { return false }
    nanoseconds += whole * UInt128(unit) + billionths * UInt128(unit) / Self.second
    _ = take(",")
    _ = take(" ")
    return true
  }

  /// A clock is the last part.
  private mutating func readClock(after first: UInt128, needsHours: Bool) -> Bool {
    guard let middle = readSixtieths() else { return false }
    var seconds = first * 60 + middle
    if take(":") {
      guard let last = readSixtieths() else { return false }
      seconds = seconds * 60 + last
    } else if needsHours {
      return false
    } else if clocksHaveHours, next != "." {
      seconds *= 60
    }
    nanoseconds += seconds * Self.second + readFraction()
    return index == text.count
  }

  private mutating func readSixtieths() -> UInt128? {
    guard let field = readDigits(), field.count == 2, field.value < 60 else { return nil }
    return field.value
  }

  /// In billionths.
  private mutating func readFraction() -> UInt128 {
    guard take("."), let field = readDigits() else { return 0 }
    return field.value * UInt128(Numeral.powersOfTen[Self.longestField - field.count])
  }

  private mutating func readDigits() -> (value: UInt128, count: Int)? {
    let start = index
    var value: UInt128 = 0
    while next.isDigit, index - start < Self.longestField {
      value = value * 10 + UInt128(next.digitValue)
      index += 1
    }
    return index > start ? (value, index - start) : nil
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard next == scalar else { return false }
    index += 1
    return true
  }
}
