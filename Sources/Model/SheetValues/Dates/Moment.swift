import SheetBase

/// A date, a time of day, or both, on one line of time. An offset is taken off; no offset counts as UTC.
@usableFromInline package struct Moment: Equatable, BitwiseCopyable, Sendable, CustomStringConvertible {
  /// Since the start of 1970.
  package var seconds: Int = 0
  package var nanoseconds: Int = 0
  /// What was taken off, in seconds.
  package var offset: Int = 0
  /// Whether it was spelled with an offset or as UTC, and so does not take a zone.
  package var hasOffset: Bool = false
  package var hasDate: Bool = true
  package var hasTime: Bool = false
  /// Whether it stands for a whole month, as `2025-03` does. It lies at the month's start.
  package var isMonth: Bool = false

  package static var secondsPerDay: Int { 86400 }
  /// Far beyond any date, and within what a key holds.
  private static var infiniteSeconds: Int { 40_000_000 * secondsPerDay }
  package static var secondsPerHour: Int { 3600 }
  /// The whole numbers that are taken for years in a header or a label.
  package static var likelyYears: ClosedRange<Int> { 1800...2200 }
  /// From `1:30` to a date with its weekday, nanoseconds and zone.
  private static var plausibleLengths: ClosedRange<Int> { 4...60 }

  package init(seconds: Int = 0, hasTime: Bool = false) {
    self.seconds = seconds
    self.hasTime = hasTime
  }

  /// `text` is trimmed. `order` applies to dates of three numbers that do not start with a full year.
  @usableFromInline package init?(_ text: Bytes, order: DateOrder) {
    guard Self.plausibleLengths.contains(text.count) else { return nil }
    if let day = Self.day(ofPlain: text) {
      seconds = day * Self.secondsPerDay
      return
    }
    var parser = MomentParser(text: text, order: order)
    guard let parsed = parser.parse() ?? Self.parseNarrowed(text, order: order) else { return nil }
    self = parsed
  }

  /// From `infinity` or `-infinity`, which databases have for a time with no end or no start.
  @usableFromInline init?(infinity text: Bytes) {
    guard let isNegative = Word.isNegativeInfinity(text) else { return nil }
    seconds = isNegative ? -Self.infiniteSeconds : Self.infiniteSeconds
  }

  package var isInfinite: Bool { abs(seconds) == Self.infiniteSeconds }

  /// Most dates are spelled as `2025-03-01` is, and need no parser. Nil for any other text.
  @inline(__always) private static func day(ofPlain text: Bytes) -> Int? {
    guard text.count == "2025-03-01".utf8.count, text[4] == "-", text[7] == "-" else { return nil }
    func pair(at index: Int) -> Int? {
      guard text[index].isDigit, text[index &+ 1].isDigit else { return nil }
      return Int(text[index].digitValue) &* 10 &+ Int(text[index &+ 1].digitValue)
    }
    guard let century = pair(at: 0), let year = pair(at: 2), let month = pair(at: 5), let day = pair(at: 8) else {
      return nil
    }
    return Self.day(year: century &* 100 &+ year, month: month, day: day)
  }

  private static func parseNarrowed(_ text: Bytes, order: DateOrder) -> Moment? {
    guard !text[0].isASCII, FullWidth.hasDigit(text) else { return nil }
    return FullWidth.narrowed(text).withUnsafeBufferPointer { Moment($0, order: order) }
  }

  /// The day as it is spelled, whatever the offset, counted from the start of 1970.
  package var day: Int { (seconds + offset).dividedRoundingDown(by: Self.secondsPerDay) }

  @usableFromInline package var key: ValueKey {
    let microseconds = seconds * 1_000_000 + nanoseconds / 1000
    let keyOf1970 = 1 << 62
    return ValueKey(bits: UInt64(keyOf1970 + microseconds), isExact: nanoseconds % 1000 == 0)
  }

  func appendExactKey(to key: Buffer<UInt8>) {
    key.append(bitsOf: self.key.bits.bigEndian)
    key.append(bitsOf: UInt16(nanoseconds % 1000).bigEndian)
  }

  /// In ISO 8601.
  @usableFromInline package var description: String {
    guard !isInfinite else { return seconds < 0 ? "-infinity" : "infinity" }
    guard hasTime else { return isMonth ? String(dateText.dropLast("-01".count)) : dateText }
    let time = clockText + offsetText
    return hasDate ? dateText + "T" + time : time
  }

  private var dateText: String {
    let date = Self.civil(day: day)
    return "\(date.year.padded(to: 4))-\(date.month.padded(to: 2))-\(date.day.padded(to: 2))"
  }

  private var clockText: String {
    let midnight = hasDate ? day * Self.secondsPerDay : 0
    let clock = seconds + offset - midnight
    var text = Self.hoursAndMinutes(of: clock) + ":" + (clock % 60).padded(to: 2)
    guard nanoseconds > 0 else { return text }
    text += "." + nanoseconds.padded(to: 9)
    while text.last == "0" { text.removeLast() }
    return text
  }

  private var offsetText: String {
    guard offset != 0 else { return "" }
    return (offset < 0 ? "-" : "+") + Self.hoursAndMinutes(of: abs(offset))
  }

  private static func hoursAndMinutes(of seconds: Int) -> String {
    (seconds / secondsPerHour).padded(to: 2) + ":" + (seconds / 60 % 60).padded(to: 2)
  }
}
