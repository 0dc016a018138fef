import SheetBase

/// Reads the common spellings of dates and times.
struct MomentParser {
  let text: Bytes
  let order: DateOrder
  private var index: Int = 0
  private var moment: Moment = Moment()

  private typealias Field = (value: Int, digits: Int)

  private static let weekdays: [[UInt8]] = "monday tuesday wednesday thursday friday saturday sunday".utf8.split(
    separator: .space
  ).map(Array.init)
  private static let weekdayStarts: WordSet = WordSet("mon tue wed thu fri sat sun")
  private static let zones: WordSet = WordSet("z utc gmt")

  init(text: Bytes, order: DateOrder) {
    self.text = text
    self.order = order
  }

  mutating func parse() -> Moment? {
    if startsWithTime {
      moment.hasDate = false
      return finishWithTime()
    }
    skipWeekday()
    guard let day = readDate() else { return nil }
    moment.seconds += day * Moment.secondsPerDay
    if index < text.count { skipTail() }
    guard index < text.count else { return moment }
    guard !moment.hasTime else { return nil }
    let hasSeparator = take("T") || take(":") || take("_") || skip(", ")
    return hasSeparator ? finishWithTime() : nil
  }

  /// The hours of a duration have up to four digits.
  private var startsWithTime: Bool { text[1] == ":" || text[2] == ":" || text[3] == ":" || byte(ahead: 4) == ":" }

  private mutating func finishWithTime() -> Moment? {
    guard readTime(), index == text.count else { return nil }
    return moment
  }

  /// Zero past the end.
  private func byte(ahead distance: Int) -> UInt8 { index + distance < text.count ? text[index + distance] : 0 }

  private var next: UInt8 { index < text.count ? text[index] : 0 }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard next == scalar else { return false }
    index += 1
    return true
  }

  private mutating func take(ideograph word: String) -> Bool {
    !next.isASCII && take(words: word)
  }

  @discardableResult private mutating func skip(_ marks: StaticString) -> Bool {
    let start = index
    while index < text.count, marks.withUTF8Buffer({ [next] in $0.contains(next) }) { index += 1 }
    return index > start
  }

  private mutating func readField(most: Int = 4) -> Field? {
    var field: Field = (0, 0)
    while next.isDigit, field.digits < most {
      field.value = field.value * 10 + Int(next.digitValue)
      field.digits += 1
      index += 1
    }
    return field.digits > 0 ? field : nil
  }

  private var nextWord: Bytes {
    let end = text[index...].firstIndex { $0.isASCII && !$0.isLetter }
    return text.part(index, end ?? text.count)
  }

  private mutating func skipWeekday() {
    let word = nextWord
    guard word.count >= 3, let start = Word.folded(word.part(0, 3)), Self.weekdayStarts.contains(start) else { return }
    guard Self.weekdays.contains(where: { $0.starts(with: word) { $0 == $1.lowercased } }) else { return }
    index += word.count
    skip("., ")
  }

  private mutating func readMonthName() -> Int? {
    let word = nextWord
    guard let month = MonthNames.month(of: word) else { return nil }
    index += word.count
    _ = take(".")
    return month
  }

  private mutating func take(words: String) -> Bool {
    guard text[index...].starts(with: words.utf8) else { return false }
    index += words.utf8.count
    return true
  }

  /// A stop, a word for year, or the day that a broker has booked it "as of".
  private mutating func skipTail() {
    _ = take(".") || take(words: " г.") || take(words: " r.")
    if take(words: " as of ") { index = text.count }
  }

  /// Two digits stand for 1969 to 2068, as in POSIX.
  private func year(_ field: Field?) -> Int? {
    guard let field else { return nil }
    switch field.digits {
    case 4: return field.value
    case 2: return field.value + (field.value < 69 ? 2000 : 1900)
    default: return nil
    }
  }

  private mutating func skipOrdinal() {
    switch (Unicode.Scalar(next.lowercased), Unicode.Scalar(byte(ahead: 1).lowercased)) {
    case ("s", "t"), ("n", "d"), ("r", "d"), ("t", "h"), ("e", "r"): index += 2
    default: break
    }
  }

  private mutating func readDate() -> Int? {
    if let month = readMonthName() { return readAfterMonthName(month) }
    guard let first = readField() else { return nil }
    if first.digits == 4, take(ideograph: "年") {
      guard let month = readField(), take(ideograph: "月") else { return nil }
      guard let day = readField(), take(ideograph: "日") else { return nil }
      return Moment.day(year: first.value, month: month.value, day: day.value)
    }
    let mark = next
    let isSeparator = mark == "-" || mark == "/" || mark == "."
    let isSpacedStop = mark == "." && byte(ahead: 1) == " " && byte(ahead: 2).isDigit
    if isSpacedStop || (isSeparator && byte(ahead: 1).isDigit) {
      index += isSpacedStop ? 2 : 1
      return readNumeric(first: first, mark: mark)
    }
    skipOrdinal()
    skip(" -/.")
    _ = take(words: "de ")
    guard let month = readMonthName() else { return nil }
    skip(" -/,")
    _ = take(words: "de ")
    guard let last = readField() else { return nil }
    if first.digits == 4 { return Moment.day(year: first.value, month: month, day: last.value) }
    return year(last).flatMap { Moment.day(year: $0, month: month, day: first.value) }
  }

  private mutating func start(ofMonth month: Int, in year: Int) -> Int? {
    moment.isMonth = true
    return Moment.day(year: year, month: month, day: 1)
  }

  /// `April 2024`, `Apr-24`, `Apr 1, 2024`, and `Apr  1 12:00:00 2024` as `date` prints it.
  private mutating func readAfterMonthName(_ month: Int) -> Int? {
    skip(" -/'")
    let joint = text[index - 1]
    guard let first = readField() else { return nil }
    // After a space, two digits are a day that lacks its year.
    let isShortYear = index == text.count && (joint == "-" || joint == "'")
    if first.digits == 4 || isShortYear { return year(first).flatMap { start(ofMonth: month, in: $0) } }
    skipOrdinal()
    guard skip(" -/,") else { return nil }
    if byte(ahead: 2) == ":" {
      guard readTime() else { return nil }
      skip(" ")
    }
    return year(readField()).flatMap { Moment.day(year: $0, month: month, day: first.value) }
  }

  private mutating func readNumeric(first: Field, mark: UInt8) -> Int? {
    let isMonthAndYear = first.digits == 2 && mark == "/" && text.count - index == 4 && byte(ahead: 2).isDigit
    if isMonthAndYear { return year(readField()).flatMap { start(ofMonth: first.value, in: $0) } }
    guard let second = readField(most: 2) else { return nil }
    let isYearAndMonth = index == text.count && first.digits == 4 && second.digits == 2 && mark != "."
    if isYearAndMonth { return start(ofMonth: second.value, in: first.value) }
    guard next == mark else { return nil }
    index += 1
    if mark == "." { _ = take(" ") }
    guard let third = readField() else { return nil }
    // Without a full year, only `01.02.24` is a date: `1.2.24` is a version.
    if mark == ".", first.digits + second.digits + third.digits < 6 { return nil }
    if first.digits == 4 || order == .ymd {
      guard third.digits <= 2 else { return nil }
      return year(first).flatMap { Moment.day(year: $0, month: second.value, day: third.value) }
    }
    let month = order == .dmy ? second : first
    let day = order == .dmy ? first : second
    return year(third).flatMap { Moment.day(year: $0, month: month.value, day: day.value) }
  }

  private mutating func readTime() -> Bool {
    let hourDigits = moment.hasDate ? 2 : 4
    guard let statedHour = readField(most: hourDigits)?.value, take(":") else { return false }
    guard let minute = readTwoDigits() else { return false }
    let hasSeconds = take(":")
    guard let second = hasSeconds ? readSeconds() : 0 else { return false }
    guard let hour = readMeridiem(after: statedHour) else { return false }
    // Without a date it may be a duration, which can pass 24 hours; `192:10` is more likely a score or a verse.
    guard hour < 100 || hasSeconds else { return false }
    guard hour < 24 || (hour, minute, second) == (24, 0, 0) || !moment.hasDate else { return false }
    guard minute < 60, second <= 60, readOffset() else { return false }
    moment.seconds += hour * Moment.secondsPerHour + minute * 60 + second - moment.offset
    moment.hasTime = true
    moment.isMonth = false
    return true
  }

  private mutating func readTwoDigits() -> Int? {
    guard let field = readField(most: 2), field.digits == 2 else { return nil }
    return field.value
  }

  /// Any fraction goes into `moment`.
  private mutating func readSeconds() -> Int? {
    guard let seconds = readTwoDigits() else { return nil }
    guard take(".") || take(",") else { return seconds }
    guard let fraction = readField(most: 9) else { return nil }
    while next.isDigit { index += 1 }
    moment.nanoseconds = fraction.value * Int(Numeral.powersOfTen[9 - fraction.digits])
    return seconds
  }

  /// Reads any AM or PM, and returns the hour out of 24. Nil for the likes of `13:00 PM`.
  private mutating func readMeridiem(after hour: Int) -> Int? {
    skip(" ")
    let letter = next.lowercased
    let hasStops = byte(ahead: 1) == "."
    guard byte(ahead: hasStops ? 2 : 1).lowercased == "m", letter == "a" || letter == "p" else { return hour }
    guard hour <= 12 else { return nil }
    index += hasStops ? 3 : 2
    if hasStops { _ = take(".") }
    return hour % 12 + (letter == "p" ? 12 : 0)
  }

  private mutating func readOffset() -> Bool {
    skip(" ")
    skipZoneName()
    guard next.isPlusOrMinus else { return true }
    let sign = next == "-" ? -1 : 1
    index += 1
    guard moment.hasDate, let hours = readField(most: 2), hours.value <= 14 else { return false }
    _ = take(":")
    let minutes = readField(most: 2)?.value ?? 0
    guard minutes < 60 else { return false }
    moment.hasOffset = true
    moment.offset = sign * (hours.value * Moment.secondsPerHour + minutes * 60)
    skip(" ")
    skipZoneName()
    return true
  }

  private mutating func skipZoneName() {
    let length = text[index...].prefix(while: \.isLetter).count
    guard length > 0, let word = Word.folded(text.part(index, index + length)) else { return }
    guard Self.zones.contains(word) else { return }
    index += length
    moment.hasOffset = true
  }
}
