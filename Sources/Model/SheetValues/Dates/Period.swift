import SheetBase

/// A stretch of the calendar or of the clock, as in `month`, `2 weeks`, `5 minutes` or `1h30m`.
package enum Period: Equatable, Sendable {
  case months(Int)
  case days(Int)
  /// Never a whole number of days.
  case nanoseconds(Int)

  private static let monthsByName: [String: Int] = [
    "month": 1, "mo": 1, "quarter": 3, "year": 12, "yr": 12, "y": 12, "decade": 120,
  ]
  /// Those that durations in cells are not spelled with.
  private static let shortNames: [String: String] = ["millisecond": "ms", "microsecond": "us", "nanosecond": "ns"]
  /// Ten thousand years.
  private static var mostMonths: Int { 120_000 }

  /// Nil for a text that names none, and for a length of zero.
  package init?(_ text: String) {
    let lowered = text.trimmed.lowercased()
    let digits = lowered.prefix { $0.isNumber || $0 == "." }
    let name = String(lowered.dropFirst(digits.count)).trimmed
    let singular = name.hasSuffix("s") ? String(name.dropLast()) : name
    let count = digits.isEmpty ? "1" : String(digits)
    if let months = Self.monthsByName[singular] {
      guard let whole = Int(count), (1...Self.mostMonths / months).contains(whole) else { return nil }
      self = .months(whole * months)
      return
    }
    // `1:30` may be hours or minutes.
    guard name.first?.isLetter ?? false else { return nil }
    let spelled = "\(count) \(Self.shortNames[singular] ?? name)"
    let seconds = spelled.withBytes { text in DurationParser.parse(text)?.exact(from: text) }
    guard let length = seconds.flatMap({ Int($0.shifted(by: Moment.fractionDigits).description) }), length > 0 else {
      return nil
    }
    let (days, rest) = length.quotientAndRemainder(dividingBy: Moment.secondsPerDay * Moment.nanosecondsPerSecond)
    self = rest == 0 ? .days(days) : .nanoseconds(length)
  }

  /// Nil for months, which have no one length.
  package var seconds: Number? {
    switch self {
    case .months: nil
    case .days(let days): Number(whole: days * Moment.secondsPerDay)
    case .nanoseconds(let length): Number(Int128(length), exponent: -Moment.fractionDigits)
    }
  }

  /// Whether its starts are instants, which are the same at any offset. Longer ones follow the date as it is spelled.
  package var startsAtInstants: Bool {
    guard case .nanoseconds(let length) = self else { return false }
    return length <= Moment.secondsPerHour * Moment.nanosecondsPerSecond
  }
}

/// Periods are counted as DuckDB's `time_bucket` counts them: months from January 2000, and all else from its first
/// Monday. So a week starts on a Monday, and a length that divides a day starts anew each midnight.
extension Moment {
  private static var firstMonth: Int { 2000 * monthsPerYear }
  private static var firstMonday: Int { 10_959 }
  private static var monthsPerYear: Int { 12 }

  /// The start of the period that it lies in. One that `startsAtInstants` goes by the clock that is `clockOffset`
  /// seconds ahead of UTC, or with none by its own. Nil where a time of day alone has no such period.
  package func start(of period: Period, clockOffset: Int?) -> Moment? {
    guard !isInfinite else { return self }
    switch period {
    case .months(let count):
      guard let date else { return nil }
      let month = Self.start(of: date.year * Self.monthsPerYear + date.month - 1, by: count, from: Self.firstMonth)
      let (year, monthOfYear) = month.quotientAndRemainder(dividingBy: Self.monthsPerYear)
      return Self.day(year: year, month: monthOfYear + 1, day: 1).map(Moment.init(day:))
    case .days(let count):
      let first = Self.start(of: day, by: count, from: Self.firstMonday)
      return hasDate && Self.validDays.contains(first) ? Moment(day: first) : nil
    case .nanoseconds(let length):
      // It keeps its offset, so that the hour which a change of clocks repeats stays two.
      guard !period.startsAtInstants else { return roundedDown(to: length, shift: clockOffset ?? offset) }
      var spelled = Moment(seconds: seconds + offset)
      spelled.nanoseconds = nanoseconds
      spelled.hasDate = hasDate
      return spelled.roundedDown(to: length, shift: 0)
    }
  }

  /// `day` counts from the start of 1970.
  package init(day: Int) { self.init(seconds: day * Self.secondsPerDay) }

  private static func start(of value: Int, by length: Int, from origin: Int) -> Int {
    (value - origin).dividedRoundingDown(by: length) * length + origin
  }

  private func roundedDown(to length: Int, shift: Int) -> Moment? {
    let origin = (hasDate ? Self.firstMonday * Self.secondsPerDay : 0) - shift
    var start = self
    start.isMonth = false
    start.hasTime = true
    start.nanoseconds = 0
    if length.isMultiple(of: Self.nanosecondsPerSecond) {
      start.seconds = Self.start(of: seconds, by: length / Self.nanosecondsPerSecond, from: origin)
    } else {
      let elapsed = Int128(seconds - origin) * Int128(Self.nanosecondsPerSecond) + Int128(nanoseconds)
      let rest = Int(elapsed % Int128(length))
      let fraction = nanoseconds - (rest < 0 ? rest + length : rest)
      let carry = fraction.dividedRoundingDown(by: Self.nanosecondsPerSecond)
      start.seconds += carry
      start.nanoseconds = fraction - carry * Self.nanosecondsPerSecond
    }
    return Self.validDays.contains(start.day) ? start : nil
  }
}
