import SheetBase
import SheetQuery
import SheetSQL
import SheetTable

/// One SELECT over the result so far, which it calls `t`, and over the files by their own names.
package struct SQLStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "sql", value: .free("QUERY"), summary: "one SELECT over the FILEs, in SQLite's dialect", noun: "the query")

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .makesTable, activity: "querying", readsFiles: true,
    examples: [
      StepExample(
        "SQL on a filter", "--where", "qty > 4", "--then", "--sql", "select sum(qty) as n from t", gives: "n", "16")
    ],
    make: { $0.values(of: flag).map(SQLStep.init) })

  package let text: String

  package var kind: StepKind { Self.kind }

  package var arguments: [Argument] { [Argument](Self.flag, [text]) }

  package var label: String { text.split(whereSeparator: \.isWhitespace).joined(separator: " ").abridged }

  package func bind(to input: StepResult, in context: StepContext) throws -> BoundStep {
    let rows = input.countedRowsAsTable
    // A file that no step has touched is read as itself, so that a database can use its indexes.
    let subject =
      rows === context.files.base ? nil : SQLQuery.Subject(rows, unlistedColumns: input.pivot?.totalColumns ?? [])
    let run = try SQLQuery.prepare(
      text, over: context.files.queryFiles, subject: subject, options: context.settings.reading,
      matching: context.settings.matching, context.work)
    return .makingTable {
      let answer = try run()
      var result = StepResult(answer.table)
      result.usedTypes = answer.usedTypes
      return result
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool {
    old.reading != new.reading || old.matching != new.matching
  }
}
