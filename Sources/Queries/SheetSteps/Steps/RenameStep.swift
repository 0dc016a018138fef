import SheetBase
import SheetPlatform
import SheetTable

/// Gives columns other names, one after another. A name may be taken for a while, so that two can be swapped.
package struct RenameStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "rename", value: .columns("OLD=NEW"), summary: "give a column another name", noun: "a new name",
    isRepeatable: true,
    read: { text in
      guard ColumnName.sides(of: text) != nil else { throw Failure.expected("OLD=NEW", not: text) }
      return [text]
    })

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .changesColumns, activity: "reading", standsAlone: true,
    searchWords: ["name", "header", "heading", "label", "alias"],
    examples: [
      StepExample("another name", "--rename", "qty=pieces", "--columns", "pieces", gives: "pieces", "4", "10", "6", "1")
    ],
    make: { arguments in
      let rules = arguments.values(of: flag)
      return rules.isEmpty ? [] : [RenameStep(rules: rules)]
    })

  /// Each as `OLD=NEW`.
  package let rules: [String]

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.flag, rules) }

  package var label: String {
    rules.compactMap(ColumnName.sides(of:)).map { "\($0.left) → \($0.right)" }.joined(separator: ", ")
  }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let paths = try newPaths(in: input.table.schema)
    return .done(input.extended(to: context.earlier?.table ?? RenamedTable(input.table, paths: paths)))
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }

  /// The columns of an object that is renamed stay in it, so a name is a path.
  private func newPaths(in original: Schema) throws -> [ColumnID: [String]] {
    var schema = original
    var paths: [ColumnID: [String]] = [:]
    for (old, written) in rules.compactMap(ColumnName.sides(of:)) {
      let new = ColumnName.unbracketed(written)
      let unrenamed = schema.columnIDs.first { paths[$0] == nil && schema[$0].name == ColumnName.unbracketed(old) }
      let single = unrenamed ?? (try? schema.column(named: old))
      let columns = try single.map { [$0] } ?? schema.columns(named: [old], isLenient: false)
      for column in columns {
        let inner = single == nil ? try Self.path(of: schema[column], inObject: old) : []
        paths[column] = [new] + inner
        schema.columns[column.index].path = [new] + inner
        schema.columns[column.index].name = schema[column].path.joined(separator: ".")
      }
    }
    for column in paths.keys.sorted() where schema.columns.count(where: { $0.name == schema[column].name }) > 1 {
      throw Failure("there is a column named '\(schema[column].name.abridged)' already")
    }
    return paths
  }

  private static func path(of column: Column, inObject object: String) throws -> [String] {
    let name = ColumnName.unbracketed(object)
    guard let depth = column.path.indices.first(where: { column.path[..<$0].joined(separator: ".") == name }) else {
      throw Failure("--rename takes one column, and '\(object.abridged)' is a range")
    }
    return Array(column.path[depth...])
  }
}
