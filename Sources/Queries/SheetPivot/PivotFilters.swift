import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// Between the rows of a pivot and those of its source.
extension PivotTable {
  /// The column that a sort means by `reference`.
  package func nameOfColumn(meantBy reference: String) -> String {
    totalsByFigure[ColumnName.unbracketed(reference)] ?? reference
  }

  /// The tests that keep the source's rows behind a cell. Nil for `row` stands for the total.
  package func tests(behindRow row: Int?, column: ColumnID) -> [String] {
    let ofRow = row.map { row in plan.rowKeys.indices.map { test(ofKey: $0, inRow: row) } } ?? []
    guard let line = place(of: column)?.line else { return ofRow }
    return ofRow
      + plan.acrossKeys.indices.map { test(of: plan.acrossKeys[$0], is: crosstab.columns.cell(line: line, key: $0)) }
  }

  /// The test that keeps the source's rows which have the same value in one key as `row` has.
  package func test(ofKey key: Int, inRow row: Int) -> String {
    (try? crosstab.withLines(at: row) { test(of: plan.rowKeys[key], is: $0.key(key, row: row)) }) ?? "false"
  }

  private func test(of key: PivotPlan.Key, is cell: SpelledValue) -> String {
    guard !cell.value.isEmpty else { return "\(key.operand) is empty" }
    return Expression.keeping(cell, column: key.operand, type: crosstab.types[key.column])
  }

  /// With keys across, a figure's bare name stands for its total.
  private var totalsByFigure: [String: String] {
    let names = Set(schema.columns.map(\.name))
    let pairs = zip(plan.figures.map(\.name), totalColumns.map { schema[$0].name })
    return Dictionary(pairs.filter { !names.contains($0.0) }) { first, _ in first }
  }

  /// In `mean(delay) > 5` the call is the name of a column, which an expression would need in brackets.
  package func bracketingNames(in source: String) -> String {
    let totals = totalsByFigure
    var columns = totals
    for name in plan.rowKeys.map(\.name) + plan.figures.map(\.name) where name.contains("(") && columns[name] == nil {
      columns[name] = name
    }
    for figure in plan.figures {
      guard let name = figure.givenName else { continue }
      columns[ColumnName.inBrackets(name)] = totals[name]
      if figure.formula.contains("("), columns[figure.formula] == nil { columns[figure.formula] = totals[name] ?? name }
    }
    let longestFirst = columns.sorted { $0.key.count > $1.key.count }
    var result = ""
    var rest = source[...]
    while !rest.isEmpty {
      let startsWord = !(result.last?.continuesWord ?? false)
      if startsWord, let (name, column) = longestFirst.first(where: { rest.startsWithName($0.key) }) {
        result += ColumnName.inBrackets(column)
        rest = rest.dropFirst(name.count)
        continue
      }
      let kept = Expression.enclosed(at: rest) ?? rest.prefix(1)
      result += kept
      rest = rest[kept.endIndex...]
    }
    return result
  }
}

extension PivotPlan {
  /// Throws for a figure that cannot be made of its argument. That is refused only by the type of the whole column.
  /// Returns what is known of the types of its table by then.
  package func checkFigures(by known: ColumnTypes, _ work: WorkHandle) throws -> ColumnTypes {
    var types = known.carried(to: table)
    for figure in parts {
      guard let column = figure.column, !figure.function.takes(types[column].kind) else { continue }
      try types.settle([column], work)
      try figure.check(type: types.guess(column))
    }
    for figure in figures { try figure.arithmetic?.check(types, work) }
    return types
  }
}

extension Character {
  fileprivate var continuesWord: Bool { isLetter || isNumber || self == "_" }
}

extension Substring {
  fileprivate func startsWithName(_ name: String) -> Bool {
    guard prefix(name.count).lowercased() == name.lowercased() else { return false }
    guard let next = dropFirst(name.count).first, name.last != ")" else { return true }
    return !next.continuesWord && next != "("
  }

}
