import SheetDocument
import SheetLayout
import SheetOptions
import SheetPivot
import SheetQuery
import SheetTable

/// From the cells of a pivot back to the rows of its source.
struct PivotRows: Actions {
  unowned let workspace: Workspace

  /// Opens the rows behind the cursor's cell, over the pivot. False where the cursor is on no cell of one.
  func open() -> Bool {
    guard let pivot = grid.result.pivot, let column = window.column else { return false }
    let row = grid.position(at: window.cursor.row).map(grid.relation.rowIndex)
    guard row != nil || window.cursor.row >= grid.body.upperBound else { return false }
    var options = grid.options
    options.removePivot()
    options.forgetLostColumns(since: grid.options)
    options.query.filters += pivot.tests(behindRow: row, column: column).map(Query.Filter.expression)
    options.showsUnchanged = true
    options.find = nil
    open(options: options, titled: "rows")
    return true
  }

  /// Opens another view of the window's document over it.
  func open(options: ViewOptions, titled title: String, then: @escaping () throws -> Void = {}) {
    let source = window
    let label = options.query.isPivot ? "pivoting" : "filtering"
    jobs.start(.panel, for: source, label: label) { [result = grid.result] work in
      try result.updated(for: options, work)
    } done: { result in
      guard source === window else { return }
      workspace.tabs.push(Window(try ViewGrid(result.get(), options: options), role: .otherView(title: title)))
      try then()
    }
  }

  /// A key's value narrows the source, so that the totals follow. A figure's narrows the pivot.
  func keepValue(in column: ColumnID, ofRow index: Int, of pivot: PivotTable) throws {
    try workspace.changing.change { options in
      guard pivot.place(of: column) != nil else {
        return options.query.filters.append(.expression(pivot.test(ofKey: column.index, inRow: index)))
      }
      let value = pivot.row(at: index, showing: [column])?.value(column.index) ?? ""
      options.query.having.append(Expression.keeping(value, column: grid.writtenName(of: column)))
    }
  }

  /// Takes a test that only the pivot's own columns can answer as `--having`. False for anything else.
  func keepRows(passing text: String) throws -> Bool {
    guard let pivot = grid.result.pivot, (try? Expression(text, table: grid.result.source.table)) == nil else {
      return false
    }
    guard (try? Expression(pivot.bracketingNames(in: text), table: pivot)) != nil else { return false }
    try workspace.changing.change { $0.query.having.append(text) }
    return true
  }
}
