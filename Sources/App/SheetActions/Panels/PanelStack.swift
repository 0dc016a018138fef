import SheetDocument
import SheetGrid
import SheetOptions
import SheetSteps
import SheetTable
import SheetValues
import SheetWindow

/// The tables that open over a window. Each is a window too, so it scrolls, filters and copies like any other.
package struct PanelStack {
  let tabs: Tabs
  let jobs: Jobs

  /// Returns whether there was one.
  @discardableResult package func close() -> Bool {
    guard let closed = tabs.popPanel() else { return false }
    jobs.stopAll(for: closed)
    return true
  }

  func closeAll() { while close() {} }

  /// Equal cells in the first of several columns are merged.
  package func show(_ rows: [[String]], columns: [String], titled title: String) throws {
    let table = MemoryTable(textColumns: columns, rows: rows)
    try push(table, titled: title, role: .panel) { options in
      options.wraps = true
      if columns.count > 1 { options.mergeRepeats = [columns[0]] }
    }
  }

  /// Shows lines to choose from, with the cursor on the one at `index`.
  func offer(_ rows: [[String]], columns: [String], titled title: String, at index: Int = 0, _ choices: Choices) throws
  {
    let table = MemoryTable(textColumns: columns, rows: rows)
    try push(table, titled: title, role: .choices(choices)) { $0.wraps = true }
    tabs.window.jump(toRow: tabs.window.grid.place(ofPosition: index))
  }

  /// Gives a panel a later version of its table, unless the user has begun to filter or sort that.
  func refill(_ panel: Window, with table: any Table) throws {
    guard panel.options.steps.steps.isEmpty else { return }
    let result = QueryResult(Document(name: panel.grid.document.name, table: table))
    panel.completeChange(with: try ViewGrid(result, options: panel.options, after: panel.grid, isLenient: true))
  }

  func push(_ table: any Table, titled title: String, role: Window.Role, shape: (inout ViewOptions) -> Void)
    throws
  {
    let fileOptions = tabs.fileWindow.options
    var options = ViewOptions()
    options.isBare = fileOptions.isBare
    options.guardsFormulas = fileOptions.guardsFormulas
    shape(&options)
    let result = QueryResult(Document(name: title, table: table))
    tabs.push(Window(try ViewGrid(result, options: options), role: role))
  }
}
