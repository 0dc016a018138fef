import SheetBase
import SheetPlatform
import SheetTable

/// Gives each element of a list, or each part of a text, a row of its own. The keys of objects become columns.
package struct ExplodeStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "explode", value: .columns("COLUMN[=SEPARATOR]"),
    summary: "a row for each element of a list, or each part of a text", noun: "the split into rows",
    read: { text in
      guard !text.trimmed.isEmpty else { throw Failure.expected("a column", not: text) }
      return [text]
    })

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .makesTable, activity: "splitting", standsAlone: true,
    searchWords: ["split", "list", "array", "unnest", "flatten", "expand", "tags", "separate"],
    examples: [
      StepExample(
        "a row for each part", "--top", "1", "--add", "tag = 'new; small'", "--explode", "tag=;", "--columns", "id,tag",
        gives: "id,tag", "1,new", "1,small")
    ],
    make: { $0.values(of: flag).map(ExplodeStep.init) })

  /// As `COLUMN` or `COLUMN=SEPARATOR`.
  package let text: String

  package var kind: StepKind { Self.kind }
  package var arguments: [Argument] { [Argument](Self.flag, [text]) }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let (column, separator) = try target(in: input.table.schema)
    try input.table.schema.checkUsable([column])
    return .makingTable {
      let rows = input.countedRowsAsTable
      let schema = rows.schema
      let rule = try Exploding(column, of: rows, at: separator, context.work)
      let kept = input.dataColumns.filter { $0 != column }
      var names = Set(kept.map { schema[$0].name })
      var columns = kept.map { (source: ColumnSource<Exploding.Field>.base($0), column: schema[$0]) }
      let made = rule.fields.map { (source: ColumnSource.made($0), column: schema.adopting($1, besides: &names)) }
      columns.insert(contentsOf: made, at: kept.count { $0 < column })
      return try input.expanded(by: rule, from: rows, into: columns, in: context)
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }

  /// A name may have `=` in it, and so may a separator.
  private func target(in schema: Schema) throws -> (column: ColumnID, separator: String?) {
    let parts = ColumnName.split(text, at: "=")
    guard parts.count > 1, (try? schema.column(named: text)) == nil else {
      return (try schema.column(named: text), nil)
    }
    let separator = parts.dropFirst().joined(separator: "=")
    guard !separator.isEmpty else { throw Failure.expected("a separator after =", not: text) }
    let words = ["space": " ", "tab": "\t", "newline": "\n"]
    return (try schema.column(named: parts[0]), words[separator] ?? separator)
  }
}
