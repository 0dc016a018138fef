import SheetBase
import SheetQuery
import SheetValues

/// The collation of dates, which SQLite is given as ISO text. Any other text comes after them, or if empty before.
struct InstantOrder: Sendable {
  static let name: String = "sheetview_instant"
  private static let lengthOfDate: Int = "2025-03-01".utf8.count
  private static let lengthWithSeconds: Int = "2025-03-01 10:00:00".utf8.count

  /// That of a time without an offset, where it is not UTC.
  let zone: TimeZone?

  func compare(_ left: Bytes, _ right: Bytes) -> Int {
    guard !Self.areSpelledAlike(left, right) else { return left.compare(right) }
    switch (instant(left), instant(right)) {
    case (let one?, let other?): return one == other ? 0 : (one < other ? -1 : 1)
    case (nil, _?): return left.isEmpty ? -1 : 1
    case (_?, nil): return right.isEmpty ? 1 : -1
    case (nil, nil): return left.compare(right)
    }
  }

  /// Appends bytes that order as `compare` does.
  func appendKey(of text: Bytes, to key: Buffer<UInt8>) {
    let (empty, date, other): (UInt8, UInt8, UInt8) = (0, 1, 2)
    guard let (seconds, nanoseconds) = instant(text) else {
      key.append(text.isEmpty ? empty : other)
      return key.append(ended: text)
    }
    key.append(date)
    key.append(ordered: seconds)
    key.append(ordered: nanoseconds)
  }

  /// The same for all spellings of one instant. Nil for any other text.
  func hash(_ text: Bytes) -> UInt64? {
    instant(text).map { UInt64(truncatingIfNeeded: $0.seconds &* 1_000_000_000 &+ $0.nanoseconds) }
  }

  private func instant(_ text: Bytes) -> (seconds: Int, nanoseconds: Int)? {
    guard let moment = Moment(iso: text) ?? Moment(shortISO: text) else { return nil }
    let isLocal = moment.hasDate && !moment.hasOffset && !moment.isInfinite
    return (moment.seconds - (isLocal ? zone?.offset(ofLocal: moment.seconds) ?? 0 : 0), moment.nanoseconds)
  }

  /// Most are, and then their bytes are in the order of their values.
  private static func areSpelledAlike(_ left: Bytes, _ right: Bytes) -> Bool {
    guard left.count == right.count, left.count >= lengthOfDate, left[4] == "-", right[4] == "-" else { return false }
    guard left.count > lengthOfDate else { return true }
    guard left.count >= lengthWithSeconds, left[lengthOfDate] == right[lengthOfDate], left[16] == ":", right[16] == ":"
    else { return false }
    return left.part(from: lengthWithSeconds).equals(right.part(from: lengthWithSeconds))
  }
}

extension Moment {
  /// From a date that starts with its year, a time of day, or an infinity.
  init?(iso text: Bytes) {
    let digits = text.prefix(while: \.isDigit).count
    let mark = text[ifPresent: digits]
    let isISO = (digits == 4 && mark == "-") || (digits > 0 && mark == ":") || (digits == 0 && text.last == "y")
    guard isISO, let moment = ValueType(.date).moment(text), digits > 0 || moment.isInfinite else { return nil }
    self = moment
  }

  /// From what only a literal has: `2025`, `2025-03-01T10`, and the basic forms `20250301` and `20250301T100000Z`.
  fileprivate init?(shortISO text: Bytes) {
    let digits = text.prefix(while: \.isDigit).count
    guard digits == 4 || digits == 8 else { return nil }
    var whole = Array(text)
    if digits == 4, text.count == digits {
      whole += "-01".utf8
    } else if digits == 4, text.count == "2025-03-01T10".utf8.count {
      whole += ":00".utf8
    } else {
      guard digits == 8 else { return nil }
      let clockDigits = text.dropFirst(digits + 1).prefix(while: \.isDigit).count
      for place in [13, 11] where clockDigits >= place - 7 { whole.insert(UInt8(ascii: ":"), at: place) }
      for place in [6, 4] { whole.insert(UInt8(ascii: "-"), at: place) }
    }
    guard let moment = whole.withUnsafeBufferPointer(Moment.init(iso:)) else { return nil }
    self = moment
  }

  /// As SQLite's own functions spell it.
  var inSQL: String { description.replacing("T", with: " ") }
}
