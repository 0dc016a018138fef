import SheetBase

/// What a column's values say about its type. Evidence from several threads adds up.
package struct TypeEvidence: Sendable {
  /// Values that are neither empty nor a word for missing.
  package private(set) var values: Int = 0
  private var booleans: Int = 0
  /// Values that are of no type.
  package private(set) var words: Int = 0
  /// Numbers that read the same with either decimal mark.
  private var plainNumbers: Int = 0
  /// `1,234` and `1.234`, which read as different numbers.
  private var doubtfulCommas: Int = 0
  private var doubtfulPoints: Int = 0
  private var pointNumbers: Int = 0
  private var commaNumbers: Int = 0
  private var units: [UInt64: Int] = [:]
  private var numbersWithUnits: Int = 0
  private var currencies: Set<UInt64> = []
  /// Dates that read the same in any order.
  private var plainDates: Int = 0
  /// Of the other dates, how many can be read in each order.
  private var dayFirstDates: Int = 0
  private var monthFirstDates: Int = 0
  private var yearFirstDates: Int = 0
  private var dottedDates: Int = 0

  private static var mostUnits: Int { 256 }

  package init() {}

  /// `text` is trimmed.
  package mutating func add(_ text: Bytes, times: Int = 1) {
    guard text.contains(where: \.isDigit) else {
      guard !Word.isMissing(text) else { return }
      values += times
      if Word.truth(text) != nil { booleans += times } else { words += times }
      return
    }
    values += times
    if !addNumber(text, times: times) { addDate(text, times: times) }
  }

  package mutating func add(_ other: TypeEvidence) {
    let counts: [WritableKeyPath<TypeEvidence, Int>] = [
      \.values, \.booleans, \.words, \.plainNumbers, \.doubtfulCommas, \.doubtfulPoints, \.pointNumbers, \.commaNumbers,
      \.numbersWithUnits, \.plainDates, \.dayFirstDates, \.monthFirstDates, \.yearFirstDates, \.dottedDates,
    ]
    for count in counts { self[keyPath: count] += other[keyPath: count] }
    currencies.formUnion(other.currencies)
    units.merge(other.units, uniquingKeysWith: +)
  }

  /// Whether so many values are of no type that the rest of `total` cannot outweigh them.
  package static func isText(words: Int, of total: Int) -> Bool { words * 3 > total }

  /// The mark that the values prove, if they do.
  package var provenDecimal: DecimalMark? {
    guard pointNumbers != commaNumbers else { return nil }
    return pointNumbers > commaNumbers ? .point : .comma
  }

  package var provenDateOrder: DateOrder? {
    if yearFirstDates > max(dayFirstDates, monthFirstDates) { return .ymd }
    guard dayFirstDates != monthFirstDates else { return nil }
    return dayFirstDates > monthFirstDates ? .dmy : .mdy
  }

  package func guess(_ rules: TypeRules = TypeRules()) -> TypeGuess {
    var type = ColumnType.text
    type.decimal = rules.decimal ?? provenDecimal ?? rules.likelyDecimal
    let likelyDateOrder = dottedDates > 0 ? .dmy : rules.likelyDateOrder
    type.dateOrder = rules.dateOrder ?? provenDateOrder ?? likelyDateOrder
    let numbers = readableNumbers(decimal: type.decimal)
    type.unit = numbers.unit
    type.kind = rules.kind ?? prevailingKind(numbers: numbers.count)

    var guess = TypeGuess(type, basis: basis(for: type, rules: rules))
    guess.rules = rules
    guess.mixesCurrencies = type.kind == .number && currencies.count > 1
    return guess
  }

  /// The unit that the column should have, or 0, and how many values are numbers then.
  private func readableNumbers(decimal: DecimalMark) -> (count: Int, unit: UInt64) {
    let commonest = units.max { ($0.value, $0.key) < ($1.value, $1.key) }
    let unit = commonest?.key ?? 0
    let withUnit = commonest?.value ?? 0
    let withOtherUnits = numbersWithUnits - withUnit
    // 5 MB beside 1 GB cannot be added.
    guard withOtherUnits * 10 <= values else { return (0, unit) }
    let marked = decimal == .point ? pointNumbers : commaNumbers
    let count = plainNumbers + doubtfulCommas + doubtfulPoints + marked - withOtherUnits
    // A lone `12a` among plain numbers is no unit.
    let isUnitRare = withUnit * 4 < count
    return isUnitRare ? (count - withUnit, 0) : (count, unit)
  }

  /// A type needs two thirds of the values; the rest are unreadable.
  private func prevailingKind(numbers: Int) -> ColumnType.Kind {
    func prevails(_ count: Int) -> Bool { count > 0 && count * 3 >= values * 2 }
    if prevails(numbers) { return .number }
    if prevails(plainDates + max(dayFirstDates, monthFirstDates, yearFirstDates)) { return .date }
    return prevails(booleans) ? .boolean : .text
  }

  private func basis(for type: ColumnType, rules: TypeRules) -> TypeGuess.Basis {
    if rules.kind == .text { return .given }
    if type.kind == .number, rules.decimal == nil, provenDecimal == nil {
      let doubtsMark = doubtfulCommas > 0 || (doubtfulPoints > 0 && type.decimal == .comma)
      if doubtsMark { return .ambiguous }
    }
    if type.kind == .date, rules.dateOrder == nil, provenDateOrder == nil, dayFirstDates > 0 { return .ambiguous }
    return values == 0 ? .nothing : .seen
  }

  private mutating func addNumber(_ text: Bytes, times: Int) -> Bool {
    let point = Number(text, decimal: .point)
    let hasMark = text.contains { $0 == "." || $0 == "," }
    let comma = hasMark ? Number(text, decimal: .comma) : point
    guard let number = point ?? comma else { return false }
    if point == nil {
      commaNumbers += times
    } else if comma == nil {
      pointNumbers += times
    } else if point?.exponent == comma?.exponent {
      plainNumbers += times
    } else if number.exponent == 0 {
      doubtfulCommas += times
    } else {
      doubtfulPoints += times
    }
    if number.currency != 0, currencies.count < 2 { currencies.insert(number.currency) }
    guard number.unit != 0 else { return true }
    numbersWithUnits += times
    let hasRoom = units.count < Self.mostUnits || units[number.unit] != nil
    if hasRoom { units[number.unit, default: 0] += times }
    return true
  }

  private mutating func addDate(_ text: Bytes, times: Int) {
    let dayFirst = Moment(text, order: .dmy)
    let startsWithShortNumber = text.count >= 6 && text[0].isDigit && !(text[1].isDigit && text[2].isDigit)
    guard startsWithShortNumber else {
      if dayFirst != nil { plainDates += times } else { words += times }
      return
    }
    let monthFirst = Moment(text, order: .mdy)
    if dayFirst != nil, dayFirst == monthFirst {
      plainDates += times
      return
    }
    if dayFirst != nil { dayFirstDates += times }
    if monthFirst != nil { monthFirstDates += times }
    if Moment(text, order: .ymd) != nil { yearFirstDates += times }
    if dayFirst != nil, text[1] == "." || text[2] == "." { dottedDates += times }
  }
}
