import SheetBase

/// What a column's numbers say about its decimal mark, its measure and its unit, and whether they are codes.
struct NumberEvidence: Sendable {
  private static var mostUnits: Int { 256 }

  /// Those that read the same with either decimal mark.
  private var plain: Int = 0
  /// `1,234` and `1.234`, which read as different numbers.
  private var doubtfulCommas: Int = 0
  private var doubtfulPoints: Int = 0
  /// Those that only one mark can read.
  private var points: Int = 0
  private var commas: Int = 0
  private var bareZeros: Int = 0
  private var withUnits: Int = 0
  private var units: [UInt64: Int] = [:]
  /// Whether some value is like `1.5B` or `$3M`, and so no size.
  private var hasMagnitudes: Bool = false
  private var currencies: Set<Currency> = []
  /// Those with a percent sign in their text, and those whose number format gives them one.
  private var percents: Int = 0
  private var shownPercents: Int = 0
  /// Those that are digits alone, or a code.
  private var wholes: Int = 0
  private var versions: VersionEvidence = VersionEvidence()
  private var code: String?
  /// Lengths of time in several parts, and how many of them cannot be a time of day.
  private var durations: Int = 0
  private var sureDurations: Int = 0
  /// One whose unit is not the first that was met.
  private(set) var exampleOfOtherUnit: String?

  var count: Int { plain + doubtfulCommas + doubtfulPoints + points + commas }
  var areAllWhole: Bool { wholes == count }

  /// A value that shows them all to be names, and no amounts.
  var exampleOfCode: String? {
    if versions.areVersions { return "1.10" }
    return areAllWhole ? code : nil
  }

  var mixesMarks: Bool { points > 0 && commas > 0 }

  /// The mark that the values prove, if they do.
  var provenDecimal: DecimalMark? {
    guard points != commas else { return nil }
    return points > commas ? .point : .comma
  }

  /// Whether some number would be another with the other mark, in a way that a user would not expect.
  func hasDoubts(about mark: DecimalMark) -> Bool { doubtfulCommas > 0 || (doubtfulPoints > 0 && mark == .comma) }

  /// Returns whether `text` is a number.
  mutating func add(_ text: Bytes, times: Int) -> Bool {
    let point = Numeral(text, decimal: .point)
    let hasMark = text.contains { $0 == "." || $0 == "," }
    let comma = hasMark ? Numeral(text, decimal: .comma) : point
    guard let number = point ?? comma else { return false }
    if point == nil {
      commas += times
    } else if comma == nil {
      points += times
    } else if point?.exponent == comma?.exponent {
      plain += times
    } else if number.exponent == 0 {
      doubtfulCommas += times
    } else {
      doubtfulPoints += times
    }
    add(number.currency)
    versions.add(text)
    if text.isCode {
      if code == nil { code = text.string }
      wholes += times
    } else if text.allSatisfy(\.isDigit) {
      wholes += times
    }
    if number.isPercent, number.mantissa != 0 { percents += times }
    if number.unit != 0 {
      addUnit(of: number, text: text, times: times)
    } else if number.mantissa == 0 {
      bareZeros += times
    }
    return true
  }

  /// What a number format says of a value that has been added.
  mutating func add(shown text: Bytes, times: Int) {
    if text.position(of: UInt8(ascii: "%")) != nil { shownPercents += times } else { add(Currency(shownIn: text)) }
  }

  private mutating func add(_ currency: Currency) {
    // Two are enough to know that there are several.
    if currency != .none, currencies.count < 2 { currencies.insert(currency) }
  }

  mutating func addDuration(isSure: Bool, times: Int) {
    durations += times
    if isSure { sureDurations += times }
  }

  mutating func add(_ other: NumberEvidence) {
    let counts: [WritableKeyPath<NumberEvidence, Int>] = [
      \.plain, \.doubtfulCommas, \.doubtfulPoints, \.points, \.commas, \.bareZeros, \.withUnits, \.durations,
      \.sureDurations, \.percents, \.shownPercents, \.wholes,
    ]
    for count in counts { self[keyPath: count] += other[keyPath: count] }
    hasMagnitudes = hasMagnitudes || other.hasMagnitudes
    currencies.formUnion(other.currencies)
    versions.add(other.versions)
    code = [code, other.code].compactMap { $0 }.min()
    units.merge(other.units, uniquingKeysWith: +)
    exampleOfOtherUnit = [exampleOfOtherUnit, other.exampleOfOtherUnit].compactMap { $0 }.min()
  }

  /// The measure that reads the most values, and how many those are. Of equals, the plainest wins.
  func bestMeasure(givenMark: DecimalMark?, clocksAreLengths: Bool) -> (measure: Measure, readable: Int) {
    let ofOtherMark = givenMark.map { $0 == .point ? commas : points } ?? 0
    let bare = max(0, count - withUnits - ofOtherMark)
    var best = (measure: Measure.plain, readable: bare)
    guard withUnits > 0 || (clocksAreLengths ? durations : sureDurations) > 0 else { return best }
    func consider(_ measure: Measure, _ readable: Int) {
      if readable > best.readable { best = (measure, readable) }
    }
    func values(where isOfFamily: (UInt64) -> Bool) -> Int {
      units.reduce(0) { isOfFamily($1.key) ? $0 + $1.value : $0 }
    }
    func values<Meaning>(in family: [UInt64: Meaning]) -> Int { values { family[$0] != nil } }
    let hasDebits = units.keys.contains { Units.ledgerMarks[$0] == .debit }
    // Where only credits are marked, the rest are charges, as on a card's statement.
    consider(.ledger(negative: hasDebits ? .debit : .credit), bare + values(in: Units.ledgerMarks))
    if let commonest = units.max(by: { ($0.value, $0.key) < ($1.value, $1.key) }), !hasMagnitudes || units.count == 1 {
      consider(.unit(commonest.key), values { Units.folded($0) == Units.folded(commonest.key) } + bareZeros)
    }
    if hasMagnitudes {
      consider(.magnitude, bare + values(in: Units.powersOfTen))
    } else {
      consider(.size, bare + values(in: Units.bytes))
    }
    consider(.duration, values { Units.nanoseconds(in: $0) != nil } + durations + bareZeros)
    return best
  }

  /// That of the values which `measure` reads.
  func unit(under measure: Measure) -> Unit {
    if let currency = currencies.first { return currencies.count > 1 ? .currencies : .currency(currency) }
    switch measure {
    case .unit(let name): return .named(name)
    case .size: return .bytes(isDecimal: !units.keys.contains(where: Units.isPowerOf1024))
    case .duration: return .seconds
    case .plain, .percent, .magnitude, .ledger: break
    }
    let all = percents + shownPercents
    guard all > 0, all * 3 >= (count - bareZeros) * 2 else { return .none }
    return .percent(isSpelled: percents > shownPercents)
  }

  private mutating func addUnit(of number: Numeral, text: Bytes, times: Int) {
    withUnits += times
    let isNew = units[number.unit] == nil
    if isNew, units.count == 1 { exampleOfOtherUnit = text.string }
    if !isNew || units.count < Self.mostUnits { units[number.unit, default: 0] += times }
    let isFractionOfByte = number.unit == UInt64(UInt8(ascii: "B")) && number.exponent < 0
    if isFractionOfByte || number.currency != .none { hasMagnitudes = true }
  }
}
