/// One step of a number format.
enum FormatToken: Equatable {
  /// What `0`, `?` and `#` show where the number has no digit.
  enum Padding { case zero, space, nothing }

  enum Unit { case year, buddhistYear, era, yearOfEra, month, day, weekday, hour, minute, second }

  case literal(UInt8)
  case digit(Padding)
  case point, comma, percent, slash, text, general
  case exponent(letter: UInt8, showsPlus: Bool)
  case clock(Unit, width: UInt8)
  /// In brackets, as in `[h]`: the whole span, which does not start again each day.
  case elapsed(Unit, width: UInt8)
  case subsecond(digits: UInt8)
  /// `AM/PM`.
  case meridiem
  /// `A/P`, in the case that the format has.
  case meridiemLetter(morning: UInt8, evening: UInt8)

  var isDigit: Bool { if case .digit = self { true } else { false } }

  var isExponent: Bool { if case .exponent = self { true } else { false } }

  var isElapsed: Bool { if case .elapsed = self { true } else { false } }

  var isMeridiem: Bool { if case .meridiemLetter = self { true } else { self == .meridiem } }

  var unit: Unit? {
    switch self {
    case .clock(let unit, _), .elapsed(let unit, _): unit
    default: nil
    }
  }

  /// What it shows where it has no other meaning.
  var byte: UInt8? {
    switch self {
    case .literal(let byte), .exponent(let byte, _): byte
    case .point: UInt8(ascii: ".")
    case .comma: UInt8(ascii: ",")
    case .percent: UInt8(ascii: "%")
    case .slash: UInt8(ascii: "/")
    case .digit(.zero): UInt8(ascii: "0")
    default: nil
    }
  }
}
