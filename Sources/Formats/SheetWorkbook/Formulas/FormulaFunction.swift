import SheetBase
import SheetPlatform
import SheetValues

/// The functions that conditional formats commonly call.
enum FormulaFunction: String, Sendable {
  case and, or, not, `if`, iferror, `true`, `false`, row, column
  case isblank, isnumber, istext, iserror, iseven, isodd
  case len, trim, upper, lower, left, right, search, find, exact
  case abs, int, mod, floor, round, rounddown, roundup
  case today, date, year, month, day, weekday, edate
  case sum, min, max, average, median, count, counta, countif

  var arity: ClosedRange<Int> {
    switch self {
    case .true, .false, .today: 0...0
    case .row, .column: 0...1
    case .left, .right, .weekday: 1...2
    case .iferror, .search, .find, .exact, .mod, .floor, .round, .rounddown, .roundup, .edate, .countif: 2...2
    case .if: 2...3
    case .date: 3...3
    case .and, .or, .sum, .min, .max, .average, .median, .count, .counta: 1...Int.max
    default: 1...1
    }
  }

  /// Each argument is the values of a range, or one value. `row` and `column` are left to the evaluator.
  func apply(to lists: [[FormulaValue]], system: DateSystem) -> FormulaValue {
    let values = lists.map { $0.count == 1 ? $0[0] : .error }
    switch self {
    case .true, .false: return .boolean(self == .true)
    case .not: return values[0].asBoolean.map { .boolean(!$0) } ?? .error
    case .if:
      guard let holds = values[0].asBoolean else { return .error }
      return values[ifPresent: holds ? 1 : 2] ?? .boolean(false)
    case .iferror: return values[0].isError ? values[1] : values[0]
    case .isblank: return .boolean(values[0].isBlank)
    case .isnumber: return .boolean(values[0].number != nil)
    case .istext: return .boolean(values[0].isText)
    case .iserror: return .boolean(values[0].isError)
    case .countif: return .number(Double(lists[0].count(where: Criterion(values[1]).accepts)))
    case .and, .or, .sum, .min, .max, .average, .median, .count, .counta: return summary(of: Array(lists.joined()))
    case .len, .trim, .upper, .lower, .left, .right, .search, .find, .exact: return applyToText(values)
    default:
      let numbers = values.compactMap(\.asNumber)
      guard numbers.count == values.count else { return .error }
      return applyToNumbers(numbers) ?? FormulaValue(applyToDays(numbers.map(Self.whole), system: system))
    }
  }

  private func summary(of values: [FormulaValue]) -> FormulaValue {
    let numbers = values.compactMap(\.number)
    if self == .count { return .number(Double(numbers.count)) }
    if self == .counta { return .number(Double(values.count { !$0.isBlank })) }
    guard !values.contains(where: \.isError) else { return .error }
    switch self {
    case .and, .or:
      let truths = values.filter { !$0.isBlank }.compactMap(\.asBoolean)
      guard !truths.isEmpty else { return .error }
      return .boolean(self == .and ? !truths.contains(false) : truths.contains(true))
    case .sum: return FormulaValue(numbers.reduce(0, +))
    case .min: return FormulaValue(numbers.min() ?? 0)
    case .max: return FormulaValue(numbers.max() ?? 0)
    case .average: return FormulaValue(numbers.reduce(0, +) / Double(numbers.count))
    default: return FormulaValue(numbers.sorted().quantile(0.5))
    }
  }

  private func applyToText(_ values: [FormulaValue]) -> FormulaValue {
    let texts = values.compactMap(\.asText)
    guard texts.count == values.count else { return .error }
    switch self {
    case .len: return .number(Double(texts[0].utf16.count))
    case .trim: return .text(texts[0].split(separator: " ").joined(separator: " "))
    case .upper: return .text(texts[0].uppercased())
    case .lower: return .text(texts[0].lowercased())
    case .exact: return .boolean(texts[0] == texts[1])
    case .search, .find:
      let offset = TextSearch(texts[0], isLoose: self == .search).firstOffset(in: texts[1])
      return FormulaValue(offset.map { Double($0 + 1) })
    default:
      guard let count = (values[ifPresent: 1] ?? .number(1)).asNumber.map(Self.whole), count >= 0 else { return .error }
      return .text(String(self == .left ? texts[0].prefix(count) : texts[0].suffix(count)))
    }
  }

  /// Nil for a function of dates.
  private func applyToNumbers(_ numbers: [Double]) -> FormulaValue? {
    func multiple() -> Double { (numbers[0] / numbers[1]).rounded(.down) * numbers[1] }
    func rounded(_ rule: FloatingPointRoundingRule) -> FormulaValue {
      guard let scale = Double("1e\(Self.whole(numbers[1]))") else { return .error }
      return FormulaValue((numbers[0] * scale).rounded(rule) / scale)
    }
    switch self {
    case .iseven, .isodd:
      let isEven = numbers[0].rounded(.towardZero).truncatingRemainder(dividingBy: 2) == 0
      return .boolean(isEven == (self == .iseven))
    case .abs: return .number(numbers[0].magnitude)
    case .int: return .number(numbers[0].rounded(.down))
    case .mod: return FormulaValue(numbers[0] - multiple())
    case .floor: return FormulaValue(multiple())
    case .round: return rounded(.toNearestOrAwayFromZero)
    case .rounddown: return rounded(.towardZero)
    case .roundup: return rounded(.awayFromZero)
    default: return nil
    }
  }

  private func applyToDays(_ numbers: [Int], system: DateSystem) -> Double? {
    if self == .today { return Double(Machine.today + system.unixEpoch) }
    if self == .date { return system.firstDay(year: numbers[0], month: numbers[1]).map { Double($0 + numbers[2] - 1) } }
    guard (0...system.lastDay).contains(numbers[0]) else { return nil }
    let date = system.shownDate(day: numbers[0])
    switch self {
    case .year: return Double(date.year)
    case .month: return Double(date.month)
    case .day: return Double(date.day)
    case .weekday:
      let fromSunday = system.weekday(day: numbers[0])
      let fromMonday = (fromSunday + 6) % 7
      let byNumbering = [1: fromSunday + 1, 2: fromMonday + 1, 3: fromMonday, 11: fromMonday + 1, 17: fromSunday + 1]
      return byNumbering[numbers[ifPresent: 1] ?? 1].map(Double.init)
    default:
      let month = date.month + numbers[1]
      guard let first = system.firstDay(year: date.year, month: month),
        let next = system.firstDay(year: date.year, month: month + 1)
      else { return nil }
      return Double(Swift.min(first + date.day, next) - 1)
    }
  }

  /// Small enough that no sum of days or months can overflow.
  private static func whole(_ number: Double) -> Int { Int(number.clamped(-1e9, 1e9).rounded(.down)) }
}

extension DateSystem {
  /// A month beyond the year's twelve lies in another year.
  fileprivate func firstDay(year: Int, month: Int) -> Int? {
    let months = year * 12 + month - 1
    guard (1900..<10_000).contains(months / 12) else { return nil }
    return Moment.day(year: months / 12, month: months % 12 + 1, day: 1).map { $0 + unixEpoch }
  }
}

extension [Double] {
  /// Of numbers that are sorted; between two of them it lies in proportion.
  func quantile(_ share: Double) -> Double? {
    guard !isEmpty else { return nil }
    let place = share.clamped(0, 1) * Double(count - 1)
    let below = self[Int(place)]
    return below + (self[Int(place.rounded(.up))] - below) * (place - place.rounded(.down))
  }
}
