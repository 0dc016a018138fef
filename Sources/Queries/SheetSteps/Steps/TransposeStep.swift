import SheetBase
import SheetPlatform
import SheetTable

/// Turns a table on its side. Its first column becomes the header.
package struct TransposeStep: Step {
  package static let flag: StepFlag = StepFlag(
    name: "transpose", value: .none, summary: "rows become columns, and the first column the header",
    noun: "the transposition")

  static let kind: StepKind = StepKind(
    flags: [flag], effect: .makesTable, activity: "transposing", standsAlone: true,
    searchWords: ["flip", "rotate", "swap", "sideways", "turn"],
    examples: [
      StepExample(
        "a pivot on its side", "--pivot", "item", "--aggregate", "count,sum(qty)", "--transpose",
        gives: "item,bolt,nut", "count,2,2", "sum(qty),5,16")
    ],
    make: { $0.values(of: flag).isEmpty ? [] : [TransposeStep()] })

  package var kind: StepKind { Self.kind }
  package var arguments: [Argument] { [Argument](Self.flag, [""]) }
  package var label: String { "transposed" }

  package func bind(to input: StepResult, in context: StepContext) -> BoundStep {
    .makingTable {
      let rows = input.countedRowsAsTable
      try rows.wait(forRows: Limit.columns, context.work)
      guard rows.extent.rows < Limit.columns else {
        throw Failure("--transpose takes fewer than \(Limit.columns.grouped) rows, since each becomes a column")
      }
      try rows.finish(context.work)
      if rows.schema.traits.gainsNamedColumns { try rows.findAllColumns(context.work) }
      let columns = input.dataColumns.filter { $0.index < rows.schema.columns.count }
      guard !columns.isEmpty else { throw Failure("every column is hidden") }
      try rows.schema.checkUsable(columns)
      let turned = try TransposedTable(rows, columns: columns, context.work)
      var result = try input.reshaped(into: turned, in: context, trace: turned.cell(behindRow:column:))
      if input.relation.isWhole { result.coveredRows = turned.schema.columns.count - 1 }
      return result
    }
  }

  package func isOutdated(from old: StepSettings, to new: StepSettings) -> Bool { false }
}
