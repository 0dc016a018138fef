import SheetDocument
import SheetGrid
import SheetOptions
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
    let table = MemoryTable(columns: columns.map { ($0, .text) }, rows: rows)
    try push(table, titled: title, role: .panel) { options in
      options.wraps = true
      if columns.count > 1 { options.mergeRepeats = [columns[0]] }
    }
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
