import SheetBase
import SheetPlatform

/// Reads dates by a pattern such as `%d.%m.%Y %H:%M`. The C library's `strptime` has no `%f`, knows only English
/// months, and takes the 30th of February.
package struct DatePattern: Sendable {
  private static var directives: String { "YymdejbBhaAHIMSfpzZs%" }
  private static let shorthands: [Character: String] = [
    "F": "%Y-%m-%d", "T": "%H:%M:%S", "R": "%H:%M", "D": "%m/%d/%y",
  ]

  /// With its shorthands spelled out. Each `%` is followed by one of the directives.
  private let pattern: [UInt8]

  package init(_ text: String) throws {
    var spelled = ""
    var rest = text.trimmed[...]
    while let character = rest.popFirst() {
      guard character == "%" else {
        spelled.append(character)
        continue
      }
      // `%-d` prints no leading zero, and none is needed to read it.
      if rest.first == "-" { rest.removeFirst() }
      let letter = rest.popFirst() ?? " "
      guard Self.directives.contains(letter) || Self.shorthands[letter] != nil else {
        let known = (Self.directives.dropLast() + Self.shorthands.keys.sorted()).map { "%\($0)" }
        throw Failure("'%\(letter)' is none of \(known.joined(separator: " "))")
      }
      spelled += Self.shorthands[letter] ?? "%\(letter)"
    }
    guard spelled.contains("%") else { throw Failure("expected a pattern such as '%d.%m.%Y %H:%M'") }
    pattern = Array(spelled.utf8)
  }

  /// `text` is trimmed. Nil unless all of it fits, and names a day and a time that there are.
  package func moment(_ text: Bytes) -> Moment? {
    var reader = Reader(text: text)
    var rest = pattern[...]
    while let byte = rest.popFirst() {
      let fits = byte == "%" ? rest.popFirst().map { reader.read(Unicode.Scalar($0)) } ?? false : reader.match(byte)
      guard fits else { return nil }
    }
    return reader.index == text.count ? reader.moment : nil
  }
}

/// Takes the fields of one text.
private struct Reader {
  /// As POSIX has it, `69` is 1969 and `68` is 2068.
  private static var firstShortYear: Int { 69 }

  let text: Bytes
  var index: Int = 0
  private var year: Int?
  private var month: Int?
  private var day: Int?
  private var dayOfYear: Int?
  private var hour: Int?
  private var minute: Int?
  private var second: Int?
  private var nanoseconds: Int = 0
  private var isAfternoon: Bool?
  private var offset: Int?
  private var epoch: Int?

  init(text: Bytes) { self.text = text }

  /// A date with no year is of 1900, as in Python and DuckDB.
  var moment: Moment? {
    var moment = Moment(seconds: epoch ?? 0, hasTime: (epoch ?? hour ?? minute ?? second) != nil)
    moment.nanoseconds = nanoseconds
    moment.hasOffset = (epoch ?? offset) != nil
    guard epoch == nil else { return moment }
    moment.hasDate = (year ?? month ?? day ?? dayOfYear) != nil
    if moment.hasDate {
      guard let first = Moment.day(year: year ?? 1900, month: month ?? 1, day: day ?? 1) else { return nil }
      let whole = first + (dayOfYear ?? 1) - 1
      guard Moment.civil(day: whole).year == year ?? 1900 else { return nil }
      moment.seconds = whole * Moment.secondsPerDay
      moment.isMonth = month != nil && (day ?? dayOfYear) == nil && !moment.hasTime
    }
    guard moment.hasTime else { return moment.hasDate ? moment : nil }
    let hours = isAfternoon.map { (hour ?? 0) % 12 + ($0 ? 12 : 0) } ?? hour ?? 0
    moment.offset = offset ?? 0
    moment.seconds += (hours * 60 + (minute ?? 0)) * 60 + (second ?? 0) - moment.offset
    return moment
  }

  /// A space stands for any number of them.
  mutating func match(_ byte: UInt8) -> Bool {
    guard !byte.isBlank else {
      _ = take { $0.isBlank }
      return true
    }
    return !take(most: 1) { $0.lowercased == byte.lowercased }.isEmpty
  }

  mutating func read(_ directive: Unicode.Scalar) -> Bool {
    switch directive {
    case "Y": read(\.year, digits: 4, in: 1...9999)
    case "y": readShortYear()
    case "m": read(\.month, digits: 2, in: 1...12)
    case "d", "e": match(.space) && read(\.day, digits: 2, in: 1...31)
    case "j": read(\.dayOfYear, digits: 3, in: 1...366)
    case "H": read(\.hour, digits: 2, in: 0...23)
    case "I": read(\.hour, digits: 2, in: 1...12)
    case "M": read(\.minute, digits: 2, in: 0...59)
    case "S": read(\.second, digits: 2, in: 0...59)
    case "s": read(\.epoch, digits: 11, in: 0...Int.max)
    case "b", "B", "h": readMonthName()
    case "a", "A": !takeWord().isEmpty
    case "f": readFraction()
    case "p": readHalfOfDay()
    case "z", "Z": readOffset()
    default: match(UInt8(ascii: "%"))
    }
  }

  private mutating func take(most: Int = .max, while belongs: (UInt8) -> Bool) -> Bytes {
    let start = index
    while index < text.count, index - start < most, belongs(text[index]) { index += 1 }
    return text.part(start, index)
  }

  private mutating func takeWord() -> Bytes { take { $0.isLetter || !$0.isASCII } }

  private mutating func takeNumber(digits: Int) -> Int? {
    let taken = take(most: digits) { $0.isDigit }
    return taken.isEmpty ? nil : taken.reduce(0) { $0 * 10 + Int($1.digitValue) }
  }

  private mutating func read(_ field: WritableKeyPath<Reader, Int?>, digits: Int, in valid: ClosedRange<Int>) -> Bool {
    guard let number = takeNumber(digits: digits), valid.contains(number) else { return false }
    self[keyPath: field] = number
    return true
  }

  private mutating func readShortYear() -> Bool {
    year = takeNumber(digits: 2).map { $0 + ($0 < Self.firstShortYear ? 2000 : 1900) }
    return year != nil
  }

  private mutating func readMonthName() -> Bool {
    month = MonthNames.month(of: takeWord())
    return month != nil
  }

  private mutating func readFraction() -> Bool {
    let start = index
    guard let digits = takeNumber(digits: Moment.fractionDigits) else { return false }
    nanoseconds = digits * Int(Numeral.powersOfTen[Moment.fractionDigits - (index - start)])
    return true
  }

  private mutating func readHalfOfDay() -> Bool {
    isAfternoon = ["am": false, "pm": true][take(most: 2) { $0.isLetter }.string.lowercased()]
    return isAfternoon != nil
  }

  /// Other names of zones stand for several offsets each.
  private mutating func readOffset() -> Bool {
    let name = takeWord().string.lowercased()
    guard ["", "z", "utc", "gmt"].contains(name) else { return false }
    offset = 0
    guard let sign = take(most: 1, while: \.isPlusOrMinus).first else { return !name.isEmpty }
    guard let hours = takeNumber(digits: 2) else { return false }
    _ = match(UInt8(ascii: ":"))
    let minutes = takeNumber(digits: 2) ?? 0
    let seconds = (hours * 60 + minutes) * 60
    offset = sign == "-" ? -seconds : seconds
    return minutes < 60 && seconds <= TimeZone.widestOffset
  }
}
