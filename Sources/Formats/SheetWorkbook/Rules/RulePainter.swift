import SheetBase
import SheetTable
import SheetWork

/// Applies a sheet's conditional formats to its rows.
final class RulePainter {
  private let evaluator: FormulaEvaluator
  /// The one that wins comes first.
  private let rules: [Rule]

  init(_ outline: SheetOutline, cells: CellValues, work: WorkHandle) {
    evaluator = FormulaEvaluator(cells)
    let maker = RuleMaker(evaluator, scope: outline.scope, work: work)
    rules = outline.conditionalFormats.sorted { $0.priority < $1.priority }.compactMap(maker.rule)
  }

  var count: Int { rules.count }

  func paint(_ row: inout Row) {
    evaluator.renewBudget()
    var changes: [Int: [LookChange]] = [:]
    var settled: Set<Int> = []
    for rule in rules {
      for range in rule.format.ranges where range.numbers.contains(row.number) {
        for column in Range(range.columns).clamped(to: 0..<evaluator.cells.width) {
          guard evaluator.spend() else { break }
          let cell = Address(number: row.number, column: ColumnID(column))
          guard !settled.contains(column), let change = change(by: rule, at: cell) else { continue }
          changes[column, default: []].append(change)
          if rule.format.isFinal { settled.insert(column) }
        }
      }
    }
    for (column, all) in changes {
      for change in all.reversed() { change.apply(to: &row.details[column, default: CellDetail()]) }
    }
  }

  private func change(by rule: Rule, at cell: Address) -> LookChange? {
    var own: FormulaValue { evaluator.cells.values(in: CellRange(cell, cell))[0] }
    let holds: Bool?
    switch rule.test {
    case .formula(let formula): holds = evaluator.value(of: formula, at: cell).asBoolean
    case .number(let accepts): holds = own.number.map(accepts)
    case .repeats(let hashes, let isWanted): holds = own.hashForRepeats.map { hashes.contains($0) == isWanted }
    case .scale(let stops):
      guard let number = own.number else { return nil }
      var change = LookChange()
      change.fill = Self.colour(of: number, on: stops)
      return change
    }
    return holds ?? false ? rule.format.change : nil
  }

  private static func colour(of number: Double, on stops: [(number: Double, colour: RGB)]) -> RGB? {
    guard let next = stops.firstIndex(where: { $0.number > number }) else { return stops.last?.colour }
    guard let below = stops[ifPresent: next - 1] else { return stops[next].colour }
    let share = (number - below.number) / (stops[next].number - below.number)
    return below.colour.blended(with: stops[next].colour, share: share)
  }
}
