import SheetBase

/// What a column's values say about its type. Evidence from several threads adds up.
package struct TypeEvidence: Sendable {
  /// Values that are neither empty nor a word for missing.
  package private(set) var values: Int = 0
  /// Values that are of no type.
  package private(set) var words: Int = 0
  private var exampleOfWord: String?
  /// Beside one such as `m`, the letters `f` and `t` are codes too.
  private var hasLoneLetter: Bool = false
  private var booleans: Int = 0
  /// They fit among numbers and among dates.
  private var infinities: Int = 0
  /// Numbers with words in brackets after them, and how many of those words say how long ago it was.
  private var remarks: Int = 0
  private var remarksOfAge: Int = 0
  private var numbers: NumberEvidence = NumberEvidence()
  /// Dates that read the same in any order.
  private var plainDates: Int = 0
  /// Of the other dates, how many can be read in each order.
  private var dayFirstDates: Int = 0
  private var monthFirstDates: Int = 0
  private var yearFirstDates: Int = 0
  private var dottedDates: Int = 0
  /// Times of day that could be lengths of time, and the lengths of time that have one colon.
  private var clocks: Int = 0
  private var shortClocks: Int = 0

  package init() {}

  /// `text` is trimmed. `shown` is what a number format makes of it, where there is one.
  package mutating func add(_ text: Bytes, shown: Bytes = .none, times: Int = 1) {
    guard text.hasDigit else {
      guard !Word.isMissing(text) else { return }
      values += times
      if Word.truth(text) != nil {
        booleans += times
      } else if Word.isNegativeInfinity(text) != nil {
        infinities += times
      } else {
        addWord(text, times: times)
      }
      return
    }
    values += times
    if numbers.add(text, times: times) {
      if !shown.isEmpty, !shown.equals(text) { numbers.add(shown: shown, times: times) }
    } else if let bare = text.beforeRemark, numbers.add(bare, times: times) {
      remarks += times
      if text.suffix(" ago)".utf8.count).elementsEqual(" ago)".utf8) { remarksOfAge += times }
    } else {
      addTime(text, times: times)
    }
  }

  package mutating func add(_ other: TypeEvidence) {
    let counts: [WritableKeyPath<TypeEvidence, Int>] = [
      \.values, \.booleans, \.words, \.plainDates, \.dayFirstDates, \.monthFirstDates, \.yearFirstDates, \.dottedDates,
      \.infinities, \.remarks, \.remarksOfAge, \.clocks, \.shortClocks,
    ]
    for count in counts { self[keyPath: count] += other[keyPath: count] }
    numbers.add(other.numbers)
    exampleOfWord = [exampleOfWord, other.exampleOfWord].compactMap { $0 }.min()
    hasLoneLetter = hasLoneLetter || other.hasLoneLetter
  }

  /// Whether so many values are of no type that the rest of `total` cannot outweigh them.
  package static func isText(words: Int, of total: Int) -> Bool { words * 3 > total }

  /// The mark that the values prove, if they do.
  package var provenDecimal: DecimalMark? { numbers.provenDecimal }

  package var provenDateOrder: DateOrder? {
    if yearFirstDates > max(dayFirstDates, monthFirstDates) { return .ymd }
    guard dayFirstDates != monthFirstDates else { return nil }
    return dayFirstDates > monthFirstDates ? .dmy : .mdy
  }

  package func guess(_ rules: TypeRules = TypeRules()) -> TypeGuess {
    var type = ValueType.text
    type.spelling.decimal = rules.decimal ?? provenDecimal ?? rules.likelyDecimal
    let likelyDateOrder = dottedDates > 0 ? .dmy : rules.likelyDateOrder
    type.spelling.dateOrder = rules.dateOrder ?? provenDateOrder ?? likelyDateOrder
    let (measure, readableNumbers) = numbers.bestMeasure(
      givenMark: rules.decimal, clocksAreLengths: rules.clocksAreLengths || rules.kind == .number)
    // Where most have a remark, as in `2024 (Q1)`, it is part of the value.
    let areLabels = (remarks - remarksOfAge) * 2 > numbers.count
    type.kind = prevailingKind(numbers: areLabels ? readableNumbers - remarks : readableNumbers)
    let code = type.kind == .number && rules.kind == nil && rules.allowsCodes ? numbers.exampleOfCode : nil
    if code != nil { type.kind = .text }
    type.spelling.mayHaveCodes = type.kind == .number && rules.allowsCodes && numbers.areAllWhole
    if let given = rules.kind { type.impose(given) }
    if type.kind == .number {
      type.unit = numbers.unit(under: measure)
      let needsPercentSign = type.unit == .percent(isSpelled: true) && !rules.joinsSources
      type.spelling.measure = needsPercentSign ? .percent : measure
      type.spelling.clocksHaveHours = measure == .duration && rules.namesHours
      type.spelling.bracketsAreMarks = rules.bracketsAreMarks
      type.spelling.takesEitherMark = rules.decimal == nil && numbers.mixesMarks
    }
    var guess = TypeGuess(type, basis: basis(for: type, rules: rules))
    guess.rules = rules
    guess.provesDateOrder = type.kind == .date && provenDateOrder == type.spelling.dateOrder
    guess.exampleOfCode = code
    guess.hasShortClocks = type.spelling.measure == .duration && shortClocks > 0
    guess.hasTimesOfDay = type.kind == .date && clocks * 2 > values
    if type.kind == .text, rules.kind == nil, code == nil, !areLabels { guess.nearMiss = nearMiss }
    return guess
  }

  private var dates: Int { plainDates + max(dayFirstDates, monthFirstDates, yearFirstDates) }

  /// A type needs two thirds of the values; the rest are unreadable.
  private func prevailingKind(numbers readable: Int) -> ValueType.Kind {
    func prevails(_ count: Int) -> Bool { count > 0 && count * 3 >= (values - infinities) * 2 }
    if prevails(readable) || (infinities > 0 && infinities == values) { return .number }
    if prevails(dates) { return .date }
    // Beside an `m`, an `f` is not false.
    return prevails(booleans) && !hasLoneLetter ? .boolean : .text
  }

  /// At least half of the values are of one type.
  private var nearMiss: TypeGuess.NearMiss? {
    let (kind, count): (ValueType.Kind, Int) = numbers.count >= dates ? (.number, numbers.count) : (.date, dates)
    guard count > 1, count * 2 >= values, let example = exampleOfWord ?? numbers.exampleOfOtherUnit else { return nil }
    return TypeGuess.NearMiss(kind: kind, example: example)
  }

  private func basis(for type: ValueType, rules: TypeRules) -> TypeGuess.Basis {
    if rules.kind == .text { return .given }
    let isMarkOpen = type.kind == .number && rules.decimal == nil && provenDecimal == nil
    if isMarkOpen, numbers.hasDoubts(about: type.spelling.decimal) { return .ambiguous }
    if type.kind == .date, rules.dateOrder == nil, provenDateOrder == nil, dayFirstDates > 0 { return .ambiguous }
    return values == 0 ? .nothing : .seen
  }

  private mutating func addWord(_ text: Bytes, times: Int) {
    words += times
    if text.count == 1 { hasLoneLetter = true }
    if exampleOfWord == nil { exampleOfWord = text.part(0, min(text.count, 200)).string }
  }

  /// A date, a time of day, a length of time, or else a word.
  private mutating func addTime(_ text: Bytes, times: Int) {
    let dayFirst = Moment(text, order: .dmy)
    let hasDate = dayFirst?.hasDate ?? false
    if !hasDate, DurationParser.parse(text) != nil {
      let couldBeTimeOfDay = dayFirst.map { $0.seconds <= Moment.secondsPerDay } ?? false
      numbers.addDuration(isSure: !couldBeTimeOfDay, times: times)
      if dayFirst != nil { plainDates += times }
      if couldBeTimeOfDay { clocks += times }
      if text.count(where: { $0 == ":" }) == 1 { shortClocks += times }
      return
    }
    let startsWithShortNumber = text.count >= 6 && text[0].isDigit && !(text[1].isDigit && text[2].isDigit)
    let monthFirst = startsWithShortNumber ? Moment(text, order: .mdy) : dayFirst
    if dayFirst != nil, dayFirst == monthFirst {
      plainDates += times
      return
    }
    let yearFirst = startsWithShortNumber ? Moment(text, order: .ymd) : nil
    if dayFirst != nil { dayFirstDates += times }
    if monthFirst != nil { monthFirstDates += times }
    if yearFirst != nil { yearFirstDates += times }
    if dayFirst != nil, text[1] == "." || text[2] == "." { dottedDates += times }
    if dayFirst == nil, monthFirst == nil, yearFirst == nil { addWord(text, times: times) }
  }
}
