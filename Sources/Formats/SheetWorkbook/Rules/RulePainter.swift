import SheetBase
import SheetFormula
import SheetTable
import SheetWork

/// Applies a sheet's conditional formats to its rows.
final class RulePainter {
  private static let negativeBar: RGB = RGB(0xFF0000)

  private let cells: CellValues
  private let evaluator: Evaluator
  private let sheet: Int
  /// The one that wins comes first.
  private let rules: [Rule]
  private let ranges: RuleRanges

  /// Nil where there are no formats.
  init?(_ formats: [ConditionalFormat], cells: CellValues, in book: SharedBook, work: WorkHandle) throws {
    guard !formats.isEmpty else { return nil }
    self.cells = cells
    evaluator = Evaluator(cells, definitions: try book.definitions(work))
    sheet = book.sheet
    let maker = RuleMaker(evaluator, cells: cells, sheet: sheet, work: work)
    rules = formats.sorted { $0.priority < $1.priority }.compactMap(maker.rule)
    ranges = RuleRanges(rules.map(\.format))
  }

  var count: Int { rules.count }

  func paint(_ row: inout Row) {
    cells.renewBudget()
    var changes: [Int: [LookChange]] = [:]
    var settled: Set<Int> = []
    for range in ranges.holding(row: row.number) {
      let rule = rules[range.rule]
      for column in range.columns.clamped(to: 0..<cells.width) {
        guard (try? cells.spend(1)) != nil else { break }
        let cell = Cell(sheet: sheet, number: row.number, column: column)
        guard !settled.contains(column), let change = change(by: rule, at: cell) else { continue }
        changes[column, default: []].append(change)
        if rule.format.isFinal { settled.insert(column) }
      }
    }
    for (column, all) in changes {
      for change in all.reversed() { change.apply(to: &row.details[column, default: CellDetail()]) }
    }
  }

  private func change(by rule: Rule, at cell: Cell) -> LookChange? {
    var own: FormulaValue { (try? cells.value(at: cell)) ?? .blank }
    let holds: Bool?
    var change = rule.format.change
    switch rule.test {
    case .formula(let formula): holds = try? evaluator.value(of: formula, in: cell, takesArrays: true).truth()
    case .number(let accepts): holds = own.number.map(accepts)
    case .repeats(let hashes, let isWanted): holds = own.hashForRepeats.map { hashes.contains($0) == isWanted }
    case .scale(let stops):
      guard let number = own.number else { return nil }
      change.fill = Self.colour(of: number, on: stops)
      return change
    case .bar(let span, let colour):
      guard let number = own.number else { return nil }
      change.bar = Self.bar(of: number, in: span, colour: colour)
      return change
    case .icons(let steps):
      guard let number = own.number else { return nil }
      change.icon = steps.last { $0.least <= number }?.icon
      return change
    }
    return holds ?? false ? change : nil
  }

  /// It runs from zero, or from the end of `span` that is nearest to zero. Nil where it has no length.
  private static func bar(of number: Double, in span: ClosedRange<Double>, colour: RGB) -> CellDetail.Bar? {
    let (low, high) = (span.lowerBound, span.upperBound)
    let ends = [min(0, number), max(0, number)].map { ($0.clamped(low, high) - low) / (high - low) * 100 }
    guard ends[0] < ends[1] else { return nil }
    return CellDetail.Bar(
      percents: UInt8(ends[0].rounded())...UInt8(ends[1].rounded()), colour: number < 0 ? negativeBar : colour)
  }

  private static func colour(of number: Double, on stops: [(number: Double, colour: RGB)]) -> RGB? {
    guard let next = stops.firstIndex(where: { $0.number > number }) else { return stops.last?.colour }
    guard let below = stops[ifPresent: next - 1] else { return stops[next].colour }
    let share = (number - below.number) / (stops[next].number - below.number)
    return below.colour.blended(with: stops[next].colour, share: share)
  }
}
