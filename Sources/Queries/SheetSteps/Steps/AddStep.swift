import SheetBase
import SheetQuery
import SheetTable

/// Adds columns at the right, which are computed for just the rows that are read.
package struct AddStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "add", value: .columns("'NAME = EXPR'"), summary: "a computed column, such as: total = price * qty",
    noun: "an added column", isRepeatable: true, read: { [try ColumnDefinition(parsing: $0).description] })

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .changesColumns, activity: "computing",
    examples: [
      StepExample(
        "a ratio", "--pivot", "item", "--aggregate", "sum(qty),count", "--then", "--add", "each = sum(qty) / count",
        gives: "item,sum(qty),count,each", "bolt,5,2,2.5", "nut,16,2,8")
    ],
    make: { arguments in
      arguments.values(of: flag).compactMap { try? AddStep(definitions: [ColumnDefinition(parsing: $0)]) }
    })

  package let definitions: [ColumnDefinition]

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.flag, definitions.map(\.description)) }

  package var label: String { "+ " + definitions.map(\.name).joined(separator: ", ") }

  /// Whether `rule` is about one of its columns, which no reader would find.
  package func isNamed(by rule: ReadingOptions.TypeRule) -> Bool { definitions.contains { $0.isNamed(by: rule) } }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    var result = input.extended(to: try context.earlier?.table ?? table(adding: input, in: context))
    result.usedTypes = context.settings.reading.types.filter(isNamed)
    return .done(result)
  }

  package func fused(with next: any Step) -> AddStep? {
    (next as? AddStep).map { AddStep(definitions: definitions + $0.definitions) }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool {
    old.matching != new.matching || old.reading.types.filter(isNamed) != new.reading.types.filter(isNamed)
  }

  private func table(adding input: StepResult, in context: StepContext) throws -> any Table {
    let resolved = definitions.map { definition in
      var own = definition
      own.source = input.resolvingNames(in: definition.source)
      own.kind = context.settings.reading.types.last(where: definition.isNamed)?.kind
      return own
    }
    return try ComputedTable(input.table, adding: resolved, matching: context.settings.matching, context.work)
  }
}

extension ColumnDefinition {
  fileprivate func isNamed(by rule: ReadingOptions.TypeRule) -> Bool {
    [name, ColumnName.written(name)].contains { $0.lowercased() == rule.column.trimmed.lowercased() }
  }
}
