import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable
import SheetWork

/// The tables that open over a window. Each is a window too, so it scrolls, filters and copies like any other.
struct Panels: Actions {
  /// Long texts would push the figures that follow off the screen.
  private static let widthsOfExtremes: ClosedRange<Int> = 3...20

  unowned let workspace: Workspace

  /// Returns whether there was one.
  @discardableResult func close() -> Bool {
    guard let closed = workspace.tabs.popPanel() else { return false }
    jobs.stopAll(for: closed)
    return true
  }

  func closeAll() { while close() {} }

  /// What Enter does on a row.
  func enter() throws {
    let index = grid.position(at: window.cursor.row).map(grid.relation.rowIndex)
    switch window.role {
    case .file, .panel, .otherView:
      if !workspace.drillingDown.open() { try workspace.records.open() }
    case .help(let help):
      try index.map { help.entries[$0] }.map(workspace.helping.run)
    case .sourceColumns(let mark):
      try workspace.pivoting.markListedColumn(as: mark)
    case .record(let place):
      try workspace.records.enterRecord(of: place)
    case .frequency(let table):
      guard let expression = table.expression(forRows: chosenRowIndexes) else { return }
      close()
      try workspace.changing.change { $0.keepShownRows(passing: expression) }
    case .reading(let choices):
      guard let pick = index.flatMap({ choices[ifPresent: $0]?.pick }) else { return }
      close()
      try workspace.changing.change { pick.apply(to: &$0.reading) }
      say("read again with \(pick.summary); \(key(for: "undo")) undoes it")
    case .statistics(let columns):
      guard let index else { return }
      close()
      window.jump(toColumn: grid.columns.firstIndex(of: columns[index]) ?? 0)
    }
  }

  func showNotices() throws {
    var rows = grid.extent.failure.map { [["error", "\($0)"]] } ?? []
    rows += window.notices.filter { !$0.isRoutine }.map { ["warning", $0.description] }
    rows += window.notices.filter(\.isRoutine).map { ["reading", $0.description] }
    rows += grid.schema.caption.map { ["caption", $0] }
    rows += grid.extent.notes.map { ["note", $0.asLine] }
    guard !rows.isEmpty else { return say("there are no notices") }
    try show(rows, columns: ["kind", "text"], titled: "notices")
  }

  func showFacts() throws {
    let table = workspace.tabs.fileWindow.grid.result.sourceTable
    let schema = table.schema
    var facts = table.facts
    if facts.isEmpty { facts = schema.columns.map { Fact("schema", $0.name, $0.type.kind.rawValue) } }
    let rows = ([Fact("file", "format", schema.origin.format)] + facts).map { [$0.topic, $0.name, $0.value] }
    try show(rows, columns: ["topic", "name", "value"], titled: "facts")
  }

  func toggleReading() throws {
    if case .reading = window.role {
      close()
      return
    }
    closeAll()
    guard grid.document.input != nil else { return }
    // A table that was not guessed from its first records can be read in no other way.
    guard !grid.result.sourceTable.schema.opening.isEmpty else { return try showFacts() }
    let choices = ReadingChoices(of: grid.result.sourceTable, cursorRow: grid.row(at: window.cursor.row)).all
    let names = ["row", "taken as", "pick", "text"]
    let rows = choices.map { [$0.place, $0.role, $0.pick?.subject ?? "", $0.text] }
    try push(MemoryTable(columns: names.map { ($0, .text) }, rows: rows), titled: "reading", role: .reading(choices)) {
      _ in
    }
  }

  /// Equal cells in the first of several columns are merged.
  func show(_ rows: [[String]], columns: [String], titled title: String) throws {
    let table = MemoryTable(columns: columns.map { ($0, .text) }, rows: rows)
    try push(table, titled: title, role: .panel) { options in
      options.wraps = true
      if columns.count > 1 { options.mergeRepeats = [columns[0]] }
    }
  }

  func showFrequency(of column: ColumnID?) {
    guard let column else { return }
    let title = "frequency of \(grid.schema[column].name)" + remarkOnAge
    count { rows, work in
      try FrequencyTable(of: column, in: rows, isForScreen: true, work)
    } then: { table in
      try push(table, titled: title, role: .frequency(table)) { _ in }
    }
  }

  func showStatistics() {
    let title = "statistics" + remarkOnAge
    count { [options = grid.options, inView = grid.columns] rows, work in
      var columns = inView
      if rows.table.schema.traits.gainsNamedColumns, !rows.table.extent.isOpenPipe {
        try rows.table.findAllColumns(work)
        columns = try options.shownColumns(of: rows.table, isLenient: true) ?? rows.table.schema.columnIDs
      }
      return (table: try Statistics.table(of: columns, in: rows, isForScreen: true, work), columns: columns)
    } then: { table, columns in
      let lineOfColumn = window.cursor.column + 1
      try push(table, titled: title, role: .statistics(columns)) { options in
        options.frozen.x = 1
        options.grid = ViewOptions.Grid.none
        options.widths = ["min", "max"].map { ViewOptions.Rule(target: $0, size: .range(Self.widthsOfExtremes)) }
      }
      window.jump(to: Place(row: lineOfColumn, column: 0))
    }
  }

  /// Figures are worked out once, while a live table moves on.
  private var remarkOnAge: String {
    guard grid.isFollowed || grid.options.liveness != nil else { return "" }
    return " (not live: as at \(grid.positionCount.counted("row")))"
  }

  /// Works figures out from the view's rows, and shows them unless the user has gone elsewhere.
  private func count<Figures: Sendable>(
    _ figures: @escaping @Sendable (Relation, WorkHandle) throws -> Figures,
    then show: @escaping (Figures) throws -> Void
  ) {
    let source = window
    jobs.start(.panel, for: source, label: "counting") { [result = grid.result, rows = rowsAtHand] work in
      try figures(result.counted(among: rows), work)
    } done: { result in
      if source === window { try show(result.get()) }
    }
  }

  func push(_ table: any Table, titled title: String, role: Window.Role, shape: (inout ViewOptions) -> Void)
    throws
  {
    let fileOptions = workspace.tabs.fileWindow.options
    var options = ViewOptions()
    options.isBare = fileOptions.isBare
    options.guardsFormulas = fileOptions.guardsFormulas
    shape(&options)
    let result = QueryResult(Document(name: title, table: table))
    workspace.tabs.push(Window(try ViewGrid(result, options: options), role: role))
  }
}
