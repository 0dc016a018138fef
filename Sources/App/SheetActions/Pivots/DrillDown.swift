import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetQuery
import SheetSteps
import SheetWindow

/// From the cells of a pivot back to the rows of its source.
struct DrillDown: WindowAction {
  let tabs: Tabs
  let jobs: Jobs

  /// Opens the rows behind the cursor's cell, over the pivot. False where the cursor is on no cell of one.
  func open() -> Bool {
    guard let column = window.column else { return false }
    let row = window.rowIndexAtCursor
    guard row != nil || window.cursor.row >= grid.body.upperBound else { return false }
    var options = grid.options
    guard let tests = grid.result.shown.testsBehind(row: row, column: column),
      let stage = options.steps.stages.lastIndex(where: { $0.step(PivotStep.self) != nil })
    else { return false }
    let before = options.steps.stages[stage].steps.prefix { !($0 is PivotStep) }
    options.steps.stages[stage...] = [Stage(before.flatMap(\.arguments)).adding(tests, for: FilterStep.whereFlag)]
    options.forgetLayout(of: grid.options)
    options.showsUnchanged = true
    options.find = nil
    open(options: options, titled: "rows")
    return true
  }

  /// Opens another view over the window: of its own document, or else of that of `base`.
  func open(
    options: ViewOptions, from base: QueryResult? = nil, titled title: String, then: @escaping () throws -> Void = {}
  ) {
    let label = options.steps.pivot != nil ? "pivoting" : "filtering"
    startPanelJob(in: jobs, label) { [result = base ?? grid.result] work in
      try result.updated(for: options, work).withSectionSummaries(work)
    } then: { result in
      tabs.push(Window(try ViewGrid(result, options: options), role: .otherView(title: title)))
      try then()
    }
  }
}
