import SheetBase
import SheetQuery
import SheetTable

/// Adds columns at the right, which are computed for just the rows that are read, unless they need the others too.
package struct AddStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "add", value: .columns("'NAME = EXPR'"), summary: "a computed column, such as: total = price * qty",
    noun: "an added column", isRepeatable: true, read: { [try ColumnDefinition(parsing: $0).description] })

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .changesColumns, activity: "computing",
    examples: [
      StepExample(
        "a ratio", "--pivot", "item", "--aggregate", "sum(qty),count", "--then", "--add", "each = sum(qty) / count",
        gives: "item,sum(qty),count,each", "bolt,5,2,2.5", "nut,16,2,8"),
      StepExample(
        "a running total", "--add", "stock = running(qty) per item", "--columns", "item,qty,stock",
        gives: "item,qty,stock", "bolt,4,4", "nut,10,10", "nut,6,16", "bolt,1,5"),
      StepExample(
        "a rank", "--add", "place = rank(qty)", "--where", "place <= 2", "--columns", "id,place",
        gives: "id,place", "2,1", "3,2"),
    ],
    make: { arguments in
      arguments.values(of: flag).compactMap { try? AddStep(definitions: [ColumnDefinition(parsing: $0)]) }
    })

  package let definitions: [ColumnDefinition]

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.flag, definitions.map(\.description)) }

  package var label: String { "+ " + definitions.map(\.name).joined(separator: ", ") }

  package var goesByOrder: Bool { definitions.contains { WindowFunction.mayGoByOrder(in: $0.source) } }
  private var mayHaveWindows: Bool { definitions.contains { WindowFunction.mayOccur(in: $0.source) } }

  /// Whether `rule` is about one of its columns, which no reader would find.
  package func isNamed(by rule: ReadingOptions.TypeRule) -> Bool { definitions.contains { $0.isNamed(by: rule) } }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let resolved = resolvedDefinitions(for: input, in: context)
    let matching = context.settings.matching
    func result(with table: any Table) -> StepResult {
      var result = input.extended(to: table)
      result.usedTypes = context.settings.reading.types.filter(isNamed)
      return result
    }
    guard resolved.count == 1,
      let column = try WindowedColumn(resolved[0], in: input.table, matching: matching, context.work)
    else {
      let table =
        try context.earlier?.table ?? ComputedTable(input.table, adding: resolved, matching: matching, context.work)
      return .done(result(with: table))
    }
    return .makingTable {
      let rows = input.relation
      let (table, notices) = try column.table(over: rows.without(input.differences?.own.deletedRows), context.work)
      var result = result(with: table)
      result.notices = notices
      result.coveredRows = rows.isWhole ? table.extent.rows : rows.coveredRows
      return result
    }
  }

  /// A column with windows is a step by itself, so that it is not worked out again for another's sake.
  package func fused(with next: any Step) -> AddStep? {
    guard let next = next as? AddStep, !mayHaveWindows, !next.mayHaveWindows else { return nil }
    return AddStep(definitions: definitions + next.definitions)
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool {
    old.matching != new.matching || old.reading.types.filter(isNamed) != new.reading.types.filter(isNamed)
  }

  private func resolvedDefinitions(for input: StepResult, in context: StepContext) -> [ColumnDefinition] {
    definitions.map { definition in
      var own = definition
      own.source = input.resolvingNames(in: definition.source)
      own.kind = context.settings.reading.types.last(where: definition.isNamed)?.kind
      return own
    }
  }
}

extension ColumnDefinition {
  fileprivate func isNamed(by rule: ReadingOptions.TypeRule) -> Bool {
    [name, ColumnName.written(name)].contains { $0.lowercased() == rule.column.trimmed.lowercased() }
  }
}
