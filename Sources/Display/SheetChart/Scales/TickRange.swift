import SheetBase
import SheetPlatform
import SheetValues

/// Finds the finest round steps that cover some values.
struct TickRange {
  private static let roundFactors: [Int] = [1, 2, 5]
  /// Ticks of more digits than this could not be told apart.
  private static let mostDigits: Int = 14
  private static let suffixes: [(from: Double, unit: Double, sign: String)] = [
    (1e9, 1e9, "B"), (1e6, 1e6, "M"), (1e4, 1e3, "k"),
  ]
  private static let minute: Int = 60
  private static let hour: Int = 3600
  private static let week: Int = 7 * Moment.secondsPerDay
  private static let stepsInSeconds: [Int] =
    [1, 2, 5, 10, 15, 30] + [1, 2, 5, 10, 15, 30].map { $0 * minute } + [1, 2, 3, 6, 12, 24, 48].map { $0 * hour } + [
      week
    ]
  private static let stepsInMonths: [Int] =
    [1, 3, 6] + [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map { $0 * 12 }
  /// 1970 began on a Thursday.
  private static let firstMonday: Int = 4 * Moment.secondsPerDay

  let least: Double
  let greatest: Double
  let mostSteps: Int
  let endsAbove: Bool

  func numberTicks(areWhole: Bool) -> [Tick] {
    let largest = max(least.magnitude, greatest.magnitude, .leastNormalMagnitude * 1e30)
    let span = greatest > least ? greatest - least : largest
    var exponent = max(Self.exponent(of: span / Double(mostSteps)), Self.exponent(of: largest) - Self.mostDigits)
    if areWhole {
      exponent = least == greatest ? max(0, Self.exponent(of: largest) - Self.mostDigits) : max(0, exponent)
    }
    while true {
      for factor in Self.roundFactors {
        // By way of its digits, so that a tick is the very number that a cell with those digits is.
        let value = { (index: Int) in Double("\(index * factor)e\(exponent)") ?? 0 }
        if let values = values(near: Int((least / value(1)).rounded(.down)), of: value) {
          return values.map { Tick(value: $0, label: Self.label(of: $0, largest: largest, step: value(1))) }
        }
      }
      exponent += 1
    }
  }

  func momentTicks(hasDate: Bool, hasTime: Bool) -> [Tick] {
    for step in Self.stepsInSeconds where hasTime || step >= Moment.secondsPerDay {
      let origin = step == Self.week ? Self.firstMonday : 0
      guard let values = values(near: (Int(least) - origin) / step, of: { Double(origin + $0 * step) }) else {
        continue
      }
      return values.map { Tick(value: $0, label: label(ofSecond: Int($0), step: step, hasDate: hasDate)) }
    }
    let start = Moment.civil(day: Moment(seconds: Int(least)).day)
    for step in Self.stepsInMonths {
      let first = (start.year * 12 + start.month - 1) / step
      guard let values = values(near: first, of: { Self.start(ofMonth: $0 * step) }) else { continue }
      let length = step % 12 == 0 ? "2025".count : "2025-03".count
      return values.map { Tick(value: $0, label: String(Moment(seconds: Int($0)).description.prefix(length))) }
    }
    return [least, greatest + 1].map { Tick(value: $0, label: Moment(seconds: Int($0)).description) }
  }

  /// `value` rises with its index, and is near `least` at `guess`. Nil where too many steps are needed.
  private func values(near guess: Int, of value: (Int) -> Double) -> [Double]? {
    let first = (guess - 1...guess + 1).last { value($0) <= least } ?? guess - 1
    var values = [value(first)]
    for index in first + 1...first + mostSteps {
      let next = value(index)
      values.append(next)
      if next > greatest || (next == greatest && !endsAbove) { return values }
    }
    return nil
  }

  /// `month` counts from the start of the year 0. Beyond the calendar's ends, it gives those.
  private static func start(ofMonth month: Int) -> Double {
    let firstDay = Moment.day(year: 1, month: 1, day: 1) ?? 0
    let dayAfterLast = (Moment.day(year: 9999, month: 12, day: 31) ?? 0) + 1
    let day = Moment.day(year: month / 12, month: month % 12 + 1, day: 1) ?? (month < 12 ? firstDay : dayAfterLast)
    return Double(day * Moment.secondsPerDay)
  }

  private func label(ofSecond second: Int, step: Int, hasDate: Bool) -> String {
    let moment = Moment(seconds: second, hasTime: true)
    let parts = moment.description.split(separator: "T")
    let isMidnight = second % Moment.secondsPerDay == 0
    if hasDate, isMidnight { return String(parts[0]) }
    return String(step < Self.minute ? parts[1] : parts[1].dropLast(":00".count))
  }

  private static func exponent(of value: Double) -> Int {
    Int(Numerics.logarithm(max(value, .leastNormalMagnitude)).rounded(.down))
  }

  private static func label(of value: Double, largest: Double, step: Double) -> String {
    let ruler = Ruler.numbers(areWhole: false)
    guard value != 0 else { return "0" }
    guard largest / step < 1e4 else { return ruler.literal(of: value) }
    guard largest < 1e13, let suffix = suffixes.first(where: { largest >= $0.from }) else {
      return ruler.text(of: value)
    }
    return ruler.text(of: value / suffix.unit) + suffix.sign
  }
}
