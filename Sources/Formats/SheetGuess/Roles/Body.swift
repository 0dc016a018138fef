import SheetBase
import SheetTable
import SheetValues

/// The lines under a header, with what it takes to tell totals and headings among them from records.
struct Body {
  struct Line {
    let profile: LineProfile
    /// The column of its first text, or else of its first cell.
    let labelColumn: Int
    let label: String
    /// In spaces, steps of a workbook, dots or columns, which serve only to be compared.
    let indent: Int
    /// Nil where it has no figure.
    var word: TotalLabel?
    var statistic: StatisticLabel?
    /// Whether its label is that of a total only where the figures add up, as with `Q1` among months.
    var mayBeSum: Bool = false
    /// By `measures`. NaN where there is none.
    var figures: [Double] = []
    /// The columns that are empty, but under a merge from above.
    var merged: ColumnMask = []

    var number: Int { profile.row.number }
    var filled: ColumnMask { profile.filled.union(merged) }
    var hasFigures: Bool { figures.contains { !$0.isNaN } }
    var isNamedAsSum: Bool { mayBeSum || word ?? .hinting > .hinting }
    var isUpperCase: Bool { label.count(where: \.isUppercase) > 2 && !label.contains(where: \.isLowercase) }
    var isBold: Bool { profile.row.details[labelColumn]?.isBold ?? false }
  }

  private static let indentPerColumn: Int = 100

  private(set) var lines: [Line]
  /// The columns of amounts.
  private(set) var measures: [Int] = []
  /// The finest step in each of those, of which all its figures are multiples.
  private(set) var units: [Double] = []
  /// The columns of dates, years and ids, by which the records go on counting.
  private(set) var keys: ColumnMask = []
  /// The columns that nearly each record fills, and are no measures.
  private(set) var descriptions: ColumnMask = []
  private(set) var typed: ColumnMask = []
  let merges: [CellRange]
  let unitColumns: UnitColumns
  private var decimal: DecimalMark = .point

  init(_ profiles: [LineProfile], merges: [CellRange]) {
    self.merges = merges
    unitColumns = UnitColumns(among: profiles)
    lines = profiles.map(unitColumns.read).map(Self.line)
    for merge in merges where merge.numbers.count > 1 {
      let first = lines.indices.firstIndex { lines[$0].number > merge.first.number }
      for index in lines.indices[first...].prefix(while: { lines[$0].number <= merge.last.number }) {
        lines[index].merged.formUnion(.only(merge.first.column.index))
      }
    }
    findColumns()
    readFigures()
    markPossibleSums()
  }

  private static func line(_ profile: LineProfile) -> Line {
    let column =
      profile.texts.first.flatMap { profile.numbers.first ?? .max < $0 ? nil : $0 } ?? profile.filled.first ?? 0
    let own = profile.texts.has(column) ? profile.row.indent(of: column) : 0
    return Line(
      profile: profile, labelColumn: column, label: profile.text(column), indent: column * indentPerColumn + own)
  }

  private mutating func findColumns() {
    let wide = lines.filter { $0.filled.count > 1 }
    var hasDescription = false
    for column in wide.reduce(ColumnMask(), { $0.union($1.filled) }) {
      let numbers = wide.count { $0.profile.numbers.has(column) }
      let dates = wide.count { $0.profile.dates.has(column) }
      // A short word among figures is a sign for one that is withheld.
      let texts = wide.count { $0.profile.texts.has(column) && (!hasDescription || $0.profile.text(column).count > 4) }
      let isNumber = numbers > 2 * (texts + dates)
      if isNumber || dates > 2 * texts { typed.formUnion(.only(column)) }
      let isFirst = !hasDescription && measures.isEmpty
      // The only numbers beside the labels are the amounts, even where they happen to count on.
      let isBeforeTotal =
        isFirst && wide.contains { $0.profile.numbers.has(column) && TotalLabel($0.profile.text(column + 1)) == .plain }
      let isOnlyAmount =
        (!isFirst || isBeforeTotal) && measures.isEmpty
        && !wide.contains { $0.profile.numbers.contains { $0 > column } }
      let isKey = isNumber ? !isOnlyAmount && isCounted(column, in: wide, isFirst: isFirst) : dates > texts
      if isKey { keys.formUnion(.only(column)) }
      if isNumber, !isKey {
        measures.append(column)
        continue
      }
      hasDescription = true
      if wide.count(where: { $0.filled.has(column) }) * 2 > wide.count { descriptions.formUnion(.only(column)) }
    }
  }

  /// Whether the column has years or ids. Only a first column may have them in any order.
  private func isCounted(_ column: Int, in wide: [Line], isFirst: Bool) -> Bool {
    let values = wide.filter { $0.profile.numbers.has(column) }.map {
      Double($0.profile.row.value(column).trimmed) ?? 0.5
    }
    guard values.allSatisfy({ $0 == $0.rounded() }) else { return false }
    let steps = zip(values.dropFirst(), values).map(-)
    let areYears = values.allSatisfy { Int(exactly: $0).map(Moment.likelyYears.contains) ?? false }
    let rises = steps.allSatisfy { $0 > 0 } && wide.contains { $0.filled.contains { $0 > column } }
    let hasLabels = wide.count { !$0.profile.texts.isEmpty } * 2 > wide.count
    let countsOn = steps.count > 1 && steps.count { $0 == 1 } * 3 >= steps.count * 2
    return (areYears && (isFirst || values.count > 3)) || countsOn
      || (isFirst && rises && (hasLabels || steps.count > 3))
  }

  private mutating func readFigures() {
    var evidence = TypeEvidence()
    for line in lines.prefix(RecordModel.sampleSize * 4) {
      for column in measures where line.profile.numbers.has(column) {
        line.profile.row.withValue(column) { evidence.add($0.trimmed) }
      }
    }
    decimal = evidence.provenDecimal ?? .point
    // As `wc` and `du` print them.
    let areLabelsLast = descriptions.first ?? 0 > measures.last ?? 0
    for index in lines.indices {
      let profile = lines[index].profile
      lines[index].figures = measures.map { numeral(in: $0, of: profile)?.approximate ?? .nan }
      guard lines[index].hasFigures else { continue }
      let labels = profile.texts.filter { $0 < measures.last ?? 0 || areLabelsLast }.prefix(4).map(profile.text)
      lines[index].word = labels.compactMap(TotalLabel.init).max()
      lines[index].statistic = labels.compactMap(StatisticLabel.init).first
    }
    units = measures.indices.map { index in Self.unit(of: lines.map { $0.figures[index] }.filter { !$0.isNaN }) }
  }

  private mutating func markPossibleSums() {
    let figured = lines.indices.filter { lines[$0].hasFigures }
    for column in descriptions.union(keys).prefix(4) {
      let periods = figured.map { PeriodLabel(lines[$0].profile.text(column)) }
      guard periods.count(where: { $0 != nil }) * 2 > periods.count else { continue }
      for place in PeriodLabel.possibleTotals(among: periods) { lines[figured[place]].mayBeSum = true }
    }
    for index in figured {
      let profile = lines[index].profile
      let labels = profile.texts.prefix(4).map(profile.text)
      let isOnlyLabel = labels.count == 1 && labels.allSatisfy(TotalLabel.namesPossibleSum)
      if isOnlyLabel || labels.contains(where: TotalLabel.isCarried) { lines[index].mayBeSum = true }
    }
  }

  private func numeral(in column: Int, of profile: LineProfile) -> Numeral? {
    guard profile.numbers.has(column) else { return nil }
    if let amount = unitColumns.amount(in: column, of: profile.row) { return amount }
    return profile.row.withValue(column) {
      Numeral($0.trimmed, decimal: decimal) ?? Numeral($0.trimmed, decimal: decimal.other)
    }
  }

  /// By line, that of its first figure.
  var currencies: [Currency] {
    lines.map { line in
      let column = measures.first(where: line.profile.numbers.has)
      return column.map { line.profile.row.withCell($0, Currency.init(shownIn:)) } ?? .none
    }
  }

  /// What the last digit of a figure counts, such as 0.1 in `12.5`.
  func lastDigit(of line: Line, in measure: Int) -> Double {
    Numeral(digits: 1, exponent: min(0, numeral(in: measures[measure], of: line.profile)?.exponent ?? 0)).approximate
  }

  private static func unit(of values: [Double]) -> Double {
    let steps: [Double] = [1000, 100, 50, 10, 5, 1, 0.5, 0.1, 0.01, 0.001, 0.0001]
    let finest = 1e-6
    return steps.first { step in values.allSatisfy { ($0 / step).remainder(dividingBy: 1).magnitude < finest } }
      ?? finest
  }

  /// Whether it leaves out what tells one record from another, or has a word where they have a date or an id.
  func lacksFields(_ line: Line) -> Bool {
    !descriptions.subtracting(line.filled).isEmpty || !keys.intersection(line.profile.texts).isEmpty
  }

  /// Whether it has all of the several fields that describe a record.
  func isDescribed(_ line: Line) -> Bool { descriptions.count > 1 && !lacksFields(line) }

  /// Whether it has a date, a year or an id, as the records have.
  func countsOn(_ line: Line) -> Bool { !keys.intersection(line.profile.values).isEmpty }
}
