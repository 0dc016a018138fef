import SheetBase

/// Reads the common spellings of dates and times.
struct MomentParser {
  let text: Bytes
  let order: DateOrder
  private var index: Int = 0
  private var moment: Moment = Moment()

  private typealias Field = (value: Int, digits: Int)

  private static let months: [[UInt8]] = names(
    "january february march april may june july august september october november december")
  private static let weekdays: [[UInt8]] = names("monday tuesday wednesday thursday friday saturday sunday")
  private static let nameStarts: WordSet = WordSet(
    "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun")
  private static let zones: WordSet = WordSet("z utc gmt")

  private static func names(_ list: String) -> [[UInt8]] { list.split(separator: " ").map { Array($0.utf8) } }

  init(text: Bytes, order: DateOrder) {
    self.text = text
    self.order = order
  }

  mutating func parse() -> Moment? {
    if text[1] == ":" || text[2] == ":" || text[3] == ":" || (text.count > 4 && text[4] == ":") {
      moment.hasDate = false
      return readTime() && index == text.count ? moment : nil
    }
    if readName(among: Self.weekdays) != nil { skip(", ") }
    guard let day = readDate() else { return nil }
    moment.seconds += day * 86400
    guard index < text.count else { return moment }
    guard !moment.hasTime, take("T") || take(":") || take("_") || skip(", ") else { return nil }
    return readTime() && index == text.count ? moment : nil
  }

  private var next: UInt8 { index < text.count ? text[index] : 0 }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard next == scalar else { return false }
    index += 1
    return true
  }

  private mutating func take(word: String) -> Bool {
    guard next >= 128, text[index...].starts(with: word.utf8) else { return false }
    index += word.utf8.count
    return true
  }

  @discardableResult private mutating func skip(_ marks: StaticString) -> Bool {
    let start = index
    while index < text.count, marks.withUTF8Buffer({ [next] in $0.contains(next) }) { index += 1 }
    return index > start
  }

  private mutating func readField(most: Int = 4) -> Field? {
    var field: Field = (0, 0)
    while next.isDigit, field.digits < most {
      field = (field.value * 10 + Int(next - 48), field.digits + 1)
      index += 1
    }
    return field.digits > 0 ? field : nil
  }

  /// Which of `names` the next word is, or begins with at least three letters of.
  private mutating func readName(among names: [[UInt8]]) -> Int? {
    guard next.isLetter, index + 3 <= text.count,
      Self.nameStarts.contains(text.part(index, index + 3).packed | 0x20_2020)
    else { return nil }
    let word = text[index...].prefix(while: \.isLetter)
    guard word.count >= 3, let found = names.firstIndex(where: { $0.starts(with: word) { $0 == $1.lowercased } }) else {
      return nil
    }
    index += word.count
    _ = take(".")
    return found + 1
  }

  private func year(_ field: Field?) -> Int? {
    guard let field else { return nil }
    return field.digits == 4 ? field.value : field.digits == 2 ? field.value + (field.value < 69 ? 2000 : 1900) : nil
  }

  private mutating func skipOrdinal() {
    guard index + 2 <= text.count, let suffix = Word.folded(text.part(index, index + 2)) else { return }
    if suffix == 0x7473 || suffix == 0x646E || suffix == 0x6472 || suffix == 0x6874 { index += 2 }  // st nd rd th
  }

  private mutating func readDate() -> Int? {
    if let month = readName(among: Self.months) { return readAfterMonthName(month) }
    guard let first = readField() else { return nil }
    if first.digits == 4, take(word: "年") {
      guard let month = readField(), take(word: "月"), let day = readField(), take(word: "日") else { return nil }
      return Moment.day(year: first.value, month: month.value, day: day.value)
    }
    let mark = next
    if mark == "-" || mark == "/" || mark == ".", index + 1 < text.count, text[index + 1].isDigit {
      index += 1
      return readNumeric(first: first, mark: mark)
    }
    skipOrdinal()
    skip(" -/.")
    guard let month = readName(among: Self.months) else { return nil }
    skip(" -/,")
    guard let last = readField() else { return nil }
    if first.digits == 4 { return Moment.day(year: first.value, month: month, day: last.value) }
    return year(last).flatMap { Moment.day(year: $0, month: month, day: first.value) }
  }

  /// `April 2024`, `Apr 1, 2024`, and `Apr  1 12:00:00 2024` as `date` prints it.
  private mutating func readAfterMonthName(_ month: Int) -> Int? {
    skip(" -/")
    guard let first = readField() else { return nil }
    if first.digits == 4 { return Moment.day(year: first.value, month: month, day: 1) }
    skipOrdinal()
    guard skip(" -/,") else { return nil }
    if index + 2 < text.count, text[index + 2] == ":" {
      guard readTime() else { return nil }
      skip(" ")
    }
    return year(readField()).flatMap { Moment.day(year: $0, month: month, day: first.value) }
  }

  private mutating func readNumeric(first: Field, mark: UInt8) -> Int? {
    guard let second = readField(most: 2) else { return nil }
    if index == text.count, first.digits == 4, second.digits == 2, mark != "." {
      return Moment.day(year: first.value, month: second.value, day: 1)
    }
    guard next == mark else { return nil }
    index += 1
    guard let third = readField() else { return nil }
    // Without a full year, only `01.02.24` is a date: `1.2.24` is a version.
    if mark == ".", first.digits + second.digits + third.digits < 6 { return nil }
    if first.digits == 4 || order == .ymd {
      guard third.digits <= 2 else { return nil }
      return year(first).flatMap { Moment.day(year: $0, month: second.value, day: third.value) }
    }
    let (month, day) = order == .dmy ? (second, first) : (first, second)
    return year(third).flatMap { Moment.day(year: $0, month: month.value, day: day.value) }
  }

  private mutating func readTime() -> Bool {
    guard var hour = readField(most: moment.hasDate ? 2 : 4)?.value, take(":"), let minute = readField(most: 2),
      minute.digits == 2
    else {
      return false
    }
    var second = 0
    let hasSeconds = take(":")
    if hasSeconds {
      guard let field = readField(most: 2), field.digits == 2 else { return false }
      second = field.value
      if take(".") || take(",") {
        guard let fraction = readField(most: 9) else { return false }
        moment.nanoseconds = fraction.value * Int(Number.powersOfTen[9 - fraction.digits])
      }
    }
    skip(" ")
    if index + 1 < text.count, text[index + 1].lowercased == "m", next.lowercased == "a" || next.lowercased == "p" {
      guard hour <= 12 else { return false }
      hour = hour % 12 + (next.lowercased == "p" ? 12 : 0)
      index += 2
    }
    // Without a date it may be a duration, which can pass 24 hours; `192:10` is more likely a score or a verse.
    guard hour < 100 || hasSeconds else { return false }
    guard hour <= 24 || !moment.hasDate, minute.value < 60, second <= 60, readOffset() else { return false }
    moment.seconds += hour * 3600 + minute.value * 60 + second - moment.offset
    moment.hasTime = true
    return true
  }

  private mutating func readOffset() -> Bool {
    skip(" ")
    skipZoneName()
    guard next == "+" || next == "-" else { return true }
    let sign = next == "-" ? -1 : 1
    index += 1
    guard moment.hasDate, let hours = readField(most: 2), hours.value <= 14 else { return false }
    _ = take(":")
    moment.offset = sign * (hours.value * 3600 + (readField(most: 2)?.value ?? 0) * 60)
    skip(" ")
    skipZoneName()
    return true
  }

  private mutating func skipZoneName() {
    let length = text[index...].prefix(while: \.isLetter).count
    if length > 0, Word.folded(text.part(index, index + length)).map(Self.zones.contains) == true { index += length }
  }
}
