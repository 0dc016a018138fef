import SheetDocument
import SheetLayout
import SheetOptions
import SheetPivot
import SheetQuery
import SheetSteps
import SheetTable

/// From the cells of a pivot back to the rows of its source.
struct DrillingDown: Actions {
  unowned let workspace: Workspace

  /// Opens the rows behind the cursor's cell, over the pivot. False where the cursor is on no cell of one.
  func open() -> Bool {
    guard let pivot = grid.result.pivot, let column = window.column else { return false }
    let row = grid.position(at: window.cursor.row).map(grid.relation.rowIndex)
    guard row != nil || window.cursor.row >= grid.body.upperBound else { return false }
    var options = grid.options
    guard let stage = options.steps.indexOfPivotStage else { return false }
    let before = options.steps.stages[stage].steps.prefix { !($0 is PivotStep) }
    let tests = pivot.tests(behindRow: row, column: column)
    options.steps.stages[stage...] = [Stage(before.flatMap(\.arguments)).adding(tests, for: FilterStep.whereFlag)]
    options.forgetLayout(of: grid.options)
    options.showsUnchanged = true
    options.find = nil
    open(options: options, titled: "rows")
    return true
  }

  /// Opens another view of the window's document over it.
  func open(options: ViewOptions, titled title: String, then: @escaping () throws -> Void = {}) {
    let source = window
    let label = options.steps.pivot != nil ? "pivoting" : "filtering"
    jobs.start(.panel, for: source, label: label) { [result = grid.result] work in
      try result.updated(for: options, work)
    } done: { result in
      guard source === window else { return }
      workspace.tabs.push(Window(try ViewGrid(result.get(), options: options), role: .otherView(title: title)))
      try then()
    }
  }

  /// Filters what is shown, or else the rows behind it.
  func keepRows(passing test: String) throws {
    let isOfSource = isOfSource(test: test)
    try workspace.changing.change { options in
      if isOfSource {
        options.putBeforePivot(test, for: FilterStep.whereFlag)
      } else {
        options.keepShownRows(passing: test)
      }
    }
  }

  /// Adds a column to what is shown, or else to the rows behind it.
  func add(_ definition: ColumnDefinition) throws {
    guard isOfSource(value: definition.source) else {
      return try workspace.changing.change { $0.put([definition.description], for: AddStep.flag) }
    }
    try workspace.changing.change { $0.putBeforePivot(definition.description, for: AddStep.flag) }
    say("added to the rows behind the pivot; \(key(for: "pivot-figure")) makes a figure of it")
  }

  /// Whether an expression can be worked out only from the rows behind a pivot.
  func isOfSource(value: String) -> Bool {
    guard let pivot = grid.result.pivot, !window.options.steps.last.isEmpty else { return false }
    func binds(_ source: String, to rows: Relation) -> Bool {
      (try? Preview(source, needsTest: false, ofRow: nil, in: rows, matching: grid.options.matching)) != nil
    }
    return !binds(grid.result.shown.resolvingNames(in: value), to: grid.relation) && binds(value, to: pivot.source)
  }

  /// Whether a test of a pivot goes before it: where it names a column that only the source has, or nothing but keys.
  /// Those leave the same rows either way, and the totals then follow.
  func isOfSource(test: String) -> Bool {
    guard let pivot = grid.result.pivot, !window.options.steps.last.isEmpty else { return false }
    let source = pivot.source.table
    let resolved = grid.result.shown.resolvingNames(in: test)
    let behind = Expression.columns(inTest: test, of: source)
    guard let shown = Expression.columns(inTest: resolved, of: grid.table) else {
      // A mistake is best explained by the table that it seems to be about.
      return behind != nil || !Expression.isIntended(by: resolved, table: grid.table)
    }
    let keys = shown.compactMap(pivot.key).map { pivot.plan.rowKeys[$0].column }
    return keys.count == shown.count && keys == behind
  }
}
