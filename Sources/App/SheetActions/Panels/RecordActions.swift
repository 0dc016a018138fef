import SheetBase
import SheetGrid
import SheetJSON
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWindow
import SheetWork

/// A row as a record, and a list in one of its cells as a table of its own.
struct RecordActions: WindowAction {
  let tabs: Tabs
  let panels: PanelStack
  let links: LinkActions
  let signal: ProgressSignal

  /// What Enter does on a row of a table.
  func open() throws {
    let place = window.cursor.row
    if let link = tabs.rowLinkAtCursor { return try links.follow(link) }
    if let column = window.column, grid.holdsListOfObjects(at: window.cursor),
      try openList(in: column, at: place, of: grid)
    {
      return
    }
    try show(at: place)
  }

  /// What Enter does in the record of the row at `place` of the window below.
  func enterRecord(of place: Int) throws {
    if let link = tabs.rowLinkAtCursor { return try links.follow(link) }
    let source = tabs.windowBelow.grid
    let line = window.rowIndexAtCursor
    if let column = line.flatMap({ source.columns[ifPresent: $0] }), try openList(in: column, at: place, of: source) {
      return
    }
    panels.close()
  }

  func step(from place: Int, by step: Int) throws {
    let source = tabs.windowBelow
    let rows = source.grid.rowCount
    let limit = step > 0 ? rows : source.grid.head.count - 1
    let ahead = stride(from: (place + step).clamped(0, rows - 1), to: limit, by: step.signum())
    guard let next = ahead.first(where: { source.grid.row(at: $0) != nil }) else { return }
    let viewport = window.viewport
    panels.close()
    source.jump(toRow: next)
    try show(at: next)
    window.viewport.restore(viewport, in: grid)
  }

  private func show(at place: Int) throws {
    guard let row = grid.row(at: place) else { return }
    let columns = grid.columns
    func address(_ column: ColumnID) -> Address { Address(number: row.number, column: column) }
    let design = grid.design
    let extras: [(name: String, cells: [String?])] = [
      ("was", columns.map { row.change?.texts(in: $0.index, showing: row[$0.index])?.old }),
      ("note", columns.map { design?.notes[address($0)] }),
      ("link", columns.map { column in design.flatMap { grid.links.target(at: address(column), in: $0) } }),
    ].filter { $0.cells.contains { $0 != nil } }
    let lines = columns.enumerated().map { index, column in
      let form = row.forms[ifPresent: column.index]
      let value = form?.kind == .nested ? JSONText.indented(row[column.index]) : row[column.index]
      var line = Row(
        number: index + 2, cells: [grid.schema[column].name, value] + extras.map { $0.cells[index] ?? "" })
      if let form { line.forms = [CellForm(.text), form] }
      return line
    }
    var schema = Schema(derived: (["column", "value"] + extras.map(\.name)).map { ($0, .text) })
    schema.traits.showsNulls = grid.schema.traits.isTyped
    let children = grid.children(ofRowAt: place)
    func table(counts: [Int?]) -> MemoryTable {
      MemoryTable(schema: schema, rows: lines + Self.lines(of: children, counts: counts, after: lines.count))
    }
    let lineOfColumn = window.cursor.column + 1
    try panels.push(table(counts: []), titled: "row \(row.number)", role: .record(place: place)) { $0.wraps = true }
    window.jump(to: Place(row: lineOfColumn, column: 1))
    guard !children.isEmpty else { return }
    try links.count(children) { [record = window] in try panels.refill(record, with: table(counts: $0)) }
  }

  /// They follow the record's `count` columns.
  private static func lines(of children: [RowLink], counts: [Int?], after count: Int) -> [Row] {
    children.enumerated().map { index, child in
      let rows = (counts[ifPresent: index] ?? nil)?.counted("row") ?? "rows"
      let columns = child.end.columns.joined(separator: ", ")
      return Row(number: count + index + 2, cells: ["← " + child.end.table, "\(rows), by \(columns)"])
    }
  }

  /// Returns whether the cell holds a list with something in it.
  private func openList(in column: ColumnID, at place: Int, of source: ViewGrid) throws -> Bool {
    guard let row = source.row(at: place), row.forms[ifPresent: column.index]?.kind == .nested else { return false }
    let work = WorkHandle(signal: signal)
    guard let table = try JSONText.table(of: row[column.index], work) else { return false }
    try table.wait(forRows: .max, work)
    try panels.push(table, titled: "\(source.schema[column].name) of row \(row.number)", role: .panel) { _ in
    }
    return true
  }
}
