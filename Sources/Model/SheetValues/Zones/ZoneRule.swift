import SheetBase

/// A zone's yearly changes as POSIX's `TZ` spells them: `CET-1CEST,M3.5.0,M10.5.0/3`.
struct ZoneRule: Equatable, Sendable {
  fileprivate enum Day: Equatable {
    /// From 1, and 29 February is not counted.
    case julian(Int)
    /// From 0.
    case ofYear(Int)
    /// Sunday is 0, and week 5 is the last.
    case weekday(Int, week: Int, month: Int)
  }

  fileprivate struct Change: Equatable {
    let day: Day
    /// Seconds from that day's midnight, by the clock before the change.
    let time: Int
  }

  private struct Summer: Equatable {
    let offset: Int
    let start: Change
    let end: Change
  }

  /// After 400 years the calendar repeats, with its weekdays.
  private static var cycle: Int { 146_097 * Moment.secondsPerDay }

  private let standardOffset: Int
  private var summer: Summer?

  init?(_ text: ArraySlice<UInt8>) {
    var parser = RuleParser(rest: text)
    guard parser.skipName(), let standard = parser.readOffset() else { return nil }
    standardOffset = standard
    guard !parser.rest.isEmpty else { return }
    guard parser.skipName() else { return nil }
    let offset = parser.rest.first == UInt8(ascii: ",") ? standard + Moment.secondsPerHour : parser.readOffset()
    guard let offset, abs(offset) < Moment.secondsPerDay else { return nil }
    guard let start = parser.readChange(), let end = parser.readChange(), parser.rest.isEmpty else { return nil }
    summer = Summer(offset: offset, start: start, end: end)
  }

  func offset(at given: Int) -> Int {
    guard let summer else { return standardOffset }
    let seconds = given % Self.cycle
    let year = Moment.civil(day: (seconds + standardOffset).dividedRoundingDown(by: Moment.secondsPerDay)).year
    let start = summer.start.localSeconds(in: year) - standardOffset
    let end = summer.end.localSeconds(in: year) - summer.offset
    // South of the equator a summer spans the new year.
    let isSummer = start < end ? (start..<end).contains(seconds) : !(end..<start).contains(seconds)
    return isSummer ? summer.offset : standardOffset
  }
}

extension ZoneRule.Change {
  fileprivate func localSeconds(in year: Int) -> Int { day.sinceEpoch(in: year) * Moment.secondsPerDay + time }
}

extension ZoneRule.Day {
  fileprivate func sinceEpoch(in year: Int) -> Int {
    func firstDay(ofMonth month: Int) -> Int {
      Moment.day(year: year + (month - 1) / 12, month: (month - 1) % 12 + 1, day: 1) ?? 0
    }
    switch self {
    case .julian(let number):
      let firstOfMarch = 60
      return number < firstOfMarch ? firstDay(ofMonth: 1) + number - 1 : firstDay(ofMonth: 3) + number - firstOfMarch
    case .ofYear(let number):
      return firstDay(ofMonth: 1) + number
    case .weekday(let weekday, let week, let month):
      let weekdayOfEpoch = 4
      let first = firstDay(ofMonth: month)
      let day = first + ((weekday - weekdayOfEpoch - first) % 7 + 7) % 7 + (week - 1) * 7
      return day < firstDay(ofMonth: month + 1) ? day : day - 7
    }
  }
}

private struct RuleParser {
  var rest: ArraySlice<UInt8>

  /// As in `CET` and `<+03>`.
  mutating func skipName() -> Bool {
    if take("<") {
      rest = rest.drop { $0 != ">" }
      return take(">")
    }
    let length = rest.prefix(while: \.isLetter).count
    rest.removeFirst(length)
    return length > 0
  }

  /// POSIX counts westwards.
  mutating func readOffset() -> Int? { readTime(mostHours: 23).map { -$0 } }

  mutating func readChange() -> ZoneRule.Change? {
    guard take(","), let day = readDay() else { return nil }
    let time = take("/") ? readTime(mostHours: 167) : 2 * Moment.secondsPerHour
    return time.map { ZoneRule.Change(day: day, time: $0) }
  }

  private mutating func readDay() -> ZoneRule.Day? {
    if take("J") { return readNumber(in: 1...365).map(ZoneRule.Day.julian) }
    guard take("M") else { return readNumber(in: 0...365).map(ZoneRule.Day.ofYear) }
    guard let month = readNumber(in: 1...12), take("."), let week = readNumber(in: 1...5), take(".") else { return nil }
    return readNumber(in: 0...6).map { .weekday($0, week: week, month: month) }
  }

  private mutating func readTime(mostHours: Int) -> Int? {
    let isNegative = take("-")
    if !isNegative { _ = take("+") }
    guard let hours = readNumber(in: 0...mostHours) else { return nil }
    guard let minutes = take(":") ? readNumber(in: 0...59) : 0 else { return nil }
    guard let seconds = take(":") ? readNumber(in: 0...59) : 0 else { return nil }
    let total = (hours * 60 + minutes) * 60 + seconds
    return isNegative ? -total : total
  }

  private mutating func readNumber(in range: ClosedRange<Int>) -> Int? {
    let digits = rest.prefix(3).prefix(while: \.isDigit)
    rest.removeFirst(digits.count)
    let number = digits.reduce(0) { $0 * 10 + Int($1.digitValue) }
    return !digits.isEmpty && range.contains(number) ? number : nil
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard rest.first == UInt8(ascii: scalar) else { return false }
    rest.removeFirst()
    return true
  }
}
