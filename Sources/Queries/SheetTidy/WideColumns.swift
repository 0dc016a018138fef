import SheetBase
import SheetSteps
import SheetTable
import SheetValues

/// Finds the columns whose names are values: periods, a numbered series, or groups that repeat.
struct WideColumns {
  private typealias Column = TableSample.Column

  /// Beside a maximum, they are three figures, and no series.
  private static let quartiles: Set<String> = ["25%", "50%", "75%"]
  /// The weeks of a quarter.
  private static let mostPeriodsInLonger: Int = 14

  private let columns: [Column]
  /// None where all are one measure.
  private var measures: [String] = []

  static func steps(for sample: TableSample) -> [Argument] {
    guard sample.hasHeader, sample.rowCount > 0 else { return [] }
    let named = sample.columns.map { (column: $0, pattern: NamePattern($0.name)) }
    guard let wide = underTiers(in: sample) ?? repeatedGroups(among: named) ?? series(among: named) else { return [] }
    // A total of the others would be counted twice, or repeated in each row.
    let totals = sample.columns.filter { isTotal($0, in: sample, of: wide.columns) }
    let melted = wide.columns.filter { column in !totals.contains { $0.id == column.id } }
    let kept = Set(sample.columns.map(\.id)).subtracting(totals.map(\.id))
    guard melted.count > 1, melted.count < kept.count || !wide.measures.isEmpty || sample.rowCount == 1 else {
      return []
    }
    let hiding = totals.isEmpty ? [] : [Argument(SelectStep.hiddenFlag.name, sample.written(totals))]
    let measures = wide.measures.filter { measure in melted.contains { $0.name.contains(measure) } }.map(
      ColumnName.written)
    return hiding + [Argument(UnpivotStep.flag.name, sample.written(melted))]
      + (measures.isEmpty ? [] : [Argument(UnpivotStep.measuresFlag.name, measures.joined(separator: ","))])
  }

  /// Figures under a header whose upper rows name groups, each of which has the same columns.
  private static func underTiers(in sample: TableSample) -> WideColumns? {
    let figures = sample.columns.dropFirst().filter { $0.type.kind == .number && $0.tiers.count { !$0.isEmpty } > 1 }
    let byLeaf = Dictionary(grouping: figures) { $0.tiers.last { !$0.isEmpty } ?? "" }
    let repeated = figures.filter { byLeaf[$0.tiers.last { !$0.isEmpty } ?? ""]?.count ?? 0 > 1 }
    let leaves = repeated.compactMap { $0.tiers.last { !$0.isEmpty } }.withoutRepeats()
    let groups = Set(repeated.map { $0.tiers.filter { !$0.isEmpty }.dropLast() })
    guard leaves.count > 1, groups.count > 1, groups.count < repeated.count else { return nil }
    var wide = WideColumns(columns: repeated)
    let haveOneUnit = repeated.allSatisfy { $0.type.unit == repeated[0].type.unit }
    let namesMeasure = leaves.contains { leaf in
      ["%", "percent", "rate", "price", "qty", "quantity", "units", "share", "error"].contains {
        leaf.lowercased().contains($0)
      }
    }
    let isEachNamedSo = repeated.allSatisfy { column in leaves.contains { column.name.hasSuffix($0) } }
    if !haveOneUnit || namesMeasure, isEachNamedSo { wide.measures = leaves }
    return wide
  }

  /// As in `plan 2025, paid 2025, plan 2026, paid 2026`.
  private static func repeatedGroups(among named: [(column: Column, pattern: NamePattern)]) -> WideColumns? {
    let counted = named.filter { !$0.pattern.counter.isEmpty }
    let families = Dictionary(grouping: counted) { [$0.pattern.before, $0.pattern.after] }.values.filter {
      $0.count > 1
    }
    let members = counted.filter { own in
      families.count { family in family.contains { $0.pattern.counter == own.pattern.counter } } > 1
        && families.contains { family in family.contains { $0.column.id == own.column.id } }
    }
    let (befores, afters) = (
      members.map(\.pattern.before).withoutRepeats(), members.map(\.pattern.after).withoutRepeats()
    )
    guard members.count >= 4, befores.count == 1 || afters.count == 1 else { return nil }
    let ends =
      befores.count == 1
      ? afters.map { String($0.drop { ")]".contains($0) }) }
      : befores.map { String($0.reversed().drop { "([".contains($0) }.reversed()) }
    let measures = ends.map(\.withoutJoints).withoutRepeats()
    let areTold = measures.count == ends.count && !measures.contains("")
    return areTold ? WideColumns(columns: members.map(\.column), measures: measures) : nil
  }

  /// Periods; or at least three columns of one type that are numbered, or that each name a time.
  private static func series(among named: [(column: Column, pattern: NamePattern)]) -> WideColumns? {
    let periods = named.filter(\.pattern.isPeriod).map(\.column)
    if periods.count > 1 { return WideColumns(columns: periods) }
    let counted = named.filter { !$0.pattern.counter.isEmpty && !isMadeUp($0.column, among: named.map(\.column)) }
      .filter { !quartiles.contains($0.column.name) || !named.contains { $0.column.name.lowercased() == "max" } }
    let families = Dictionary(grouping: counted) { member in
      // The first of a series may be in the singular.
      [member.pattern.before, String(member.pattern.after.reversed().drop { $0 == "s" })]
    }
    let largest = families.values.max { ($0.count, $1[0].column.id) < ($1.count, $0[0].column.id) } ?? []
    let timed = counted.filter(\.pattern.hasTime)
    // Columns that only mention a year may measure different things.
    let sizes = timed.compactMap { $0.column.numbers.filter(\.isFinite).map(\.magnitude).max() }
    let areAlike = sizes.max() ?? 0 <= (sizes.min() ?? 0) * 30
    let candidates = [largest, areAlike ? timed : []].map { $0.map(\.column) }.sorted { $0.count > $1.count }
    return candidates.lazy.map(ofCommonestKind).first { $0.count > 2 }.map { WideColumns(columns: $0) }
  }

  /// A repeated name has been given a number, as `name_2`.
  private static func isMadeUp(_ column: Column, among all: [Column]) -> Bool {
    guard let mark = column.name.lastIndex(of: "_") else { return false }
    return all.contains { $0.name == column.name[..<mark] }
  }

  private static func ofCommonestKind(_ columns: [Column]) -> [Column] {
    func isOfFigures(_ column: Column) -> Bool {
      let filled = column.cells.filter { !$0.isEmpty }
      return filled.count { $0.withBytes(CellKind.init) == .number } * 4 > filled.count
    }
    let figures = columns.count(where: isOfFigures)
    let wantsFigures = figures * 2 >= columns.count { !$0.isEmpty }
    return columns.filter { $0.isEmpty || isOfFigures($0) == wantsFigures }
  }

  /// Whether it is named as a total is, or as a longer period, and is the sum of some of `parts` in most rows.
  private static func isTotal(_ column: Column, in sample: TableSample, of parts: [Column]) -> Bool {
    guard column.type.kind == .number else { return false }
    let shortest = parts.compactMap { PeriodLabel($0.name) }.min()
    func isLonger(_ column: Column) -> Bool { PeriodLabel(column.name).map { $0 > shortest ?? $0 } ?? false }
    let others = parts.filter { $0.id != column.id && $0.type.kind == .number && !isLonger($0) }
    let line = (parts.filter { $0.id != column.id } + [column]).sorted { $0.id < $1.id }
    let isLongerPeriod = PeriodLabel.possibleTotals(among: line.map { PeriodLabel($0.name) }).contains {
      line[$0].id == column.id
    }
    let isYear = PeriodLabel(column.name) == .year && (isLongerPeriod || !column.name.contains(where: \.isNumber))
    var choices: [[Column]] = []
    if ([column.name] + column.tiers).contains(where: { TotalLabel($0) != nil }) || isYear {
      choices = [others] + column.tiers.indices.map { tier in others.filter { $0.tiers[tier] == column.tiers[tier] } }
    }
    if isLongerPeriod {
      let (before, after) = (others.filter { $0.id < column.id }, others.filter { $0.id > column.id })
      choices += (2...mostPeriodsInLonger).flatMap { [Array(before.suffix($0)), Array(after.prefix($0))] }
    }
    let rows = (0..<sample.rowCount).filter { !column.numbers[$0].isNaN }
    return choices.contains { parts in
      let agreeing = rows.count { row in
        let sum = parts.map { $0.numbers[row] }.filter { !$0.isNaN }.reduce(0, +)
        return (sum - column.numbers[row]).magnitude <= sum.magnitude / 100
      }
      // A row of head counts or of rates does not add up over time.
      let isUsual = isLongerPeriod ? agreeing * 2 > rows.count : agreeing * 5 >= rows.count * 4
      return parts.count > 1 && agreeing > 0 && isUsual
    }
  }
}
