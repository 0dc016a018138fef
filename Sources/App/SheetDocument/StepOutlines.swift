import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetWork

/// How many rows a step leaves, and in which columns.
package struct StepOutline: Equatable, Sendable {
  package let rows: Int
  package let columns: [String]
}

extension QueryResult {
  /// That of the input, and then that of each step. `early` is given those that are known so far.
  /// Unless it `reads`, it tells what has come by now, and has nil for a step that ran as one with the next.
  package func outlines(
    for options: ViewOptions, reads: Bool, _ work: WorkHandle, early: ([StepOutline?]) -> Void
  ) throws -> [StepOutline?] {
    let all = steps.steps
    let context = StepContext(settings: options.stepSettings, files: document, work)
    var outlines: [StepOutline?] = []
    for count in 0...all.count {
      early(outlines)
      var result = pipeline.result(afterFirst: count)
      // A sort that ran as one with the next step need not be done, only to find that it keeps every row.
      if result == nil, all[count - 1] is SortStep {
        outlines.append(outlines[count - 1])
        continue
      }
      if result == nil, reads {
        result = try pipeline.running(
          Array(all.prefix(count)), on: pipeline.results[0].table, in: context, leniency: .all
        ).result
      }
      if let result, reads, result.relation.isWhole { try result.table.wait(forRows: .max, work) }
      outlines.append(result.map { StepOutline(rows: $0.relation.count, columns: $0.table.schema.columns.map(\.name)) })
    }
    return outlines
  }
}
