import SheetBase
import SheetDocument
import SheetFormats
import SheetGrid
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable
import SheetValues
import SheetWindow
import SheetWork

/// The panels that tell about a table: its notices, its facts, how it was read, its frequencies and statistics.
package struct InfoPanels: WindowAction {
  /// Long texts would push the figures that follow off the screen.
  private static let widthsOfExtremes: ClosedRange<Int> = 3...20

  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let display: Display
  let panels: PanelStack

  package func showNotices() throws {
    var rows = grid.extent.failure.map { [["error", "\($0)"]] } ?? []
    rows += window.notices.filter { !$0.isRoutine }.map { ["warning", $0.description] }
    rows += window.notices.filter(\.isRoutine).map { ["reading", $0.description] }
    rows += grid.schema.caption.map { ["caption", $0] }
    rows += grid.extent.notes.map { ["note", $0.asLine] }
    guard !rows.isEmpty else { return feedback.say("there are no notices") }
    try panels.show(rows, columns: ["kind", "text"], titled: "notices")
  }

  package func showFacts() throws {
    let table = tabs.fileWindow.grid.result.sourceTable
    guard table is ConcatenatedTable, table.extent.phase == .reading else { return try showFacts(of: table) }
    startPanelJob(in: jobs, "reading") { work in
      try table.wait(forRows: .max, work)
    } then: { _ in
      try showFacts(of: table)
    }
  }

  private func showFacts(of table: any Table) throws {
    let schema = table.schema
    var facts = table.facts
    if facts.isEmpty { facts = schema.columns.map { Fact("schema", $0.name, $0.type.kind.rawValue) } }
    let rows = ([Fact("file", "format", schema.origin.format)] + facts).map { [$0.topic, $0.name, $0.value] }
    try panels.show(rows, columns: ["topic", "name", "value"], titled: "facts")
  }

  package func toggleReading() throws {
    if case .reading = window.role {
      panels.close()
      return
    }
    panels.closeAll()
    guard grid.document.input != nil else { return }
    // A table that was not guessed from its first records can be read in no other way.
    let source = grid.result.sourceTable
    guard !source.schema.opening.isEmpty else { return try showFacts() }
    let choices = ReadingChoices(
      of: (source as? RecordTable)?.whole ?? source, cursorRow: grid.row(at: window.cursor.row)
    ).all
    let cursorNumber = grid.number(at: window.cursor.row)
    let names = ["row", "taken as", "pick", "text"]
    let rows = choices.map { [$0.place, $0.role, $0.pick?.subject ?? "", $0.text] }
    try panels.push(
      MemoryTable(textColumns: names, rows: rows), titled: "reading", role: .reading(choices)
    ) {
      _ in
    }
    // From a total or a heading, it is most likely that row's role that is in question.
    let own = choices.firstIndex { $0.pick == cursorNumber.map { .role($0, .data) } }
    if let own { window.jump(toRow: grid.place(ofPosition: own)) }
  }

  package func showFrequencyAtCursor() { window.column.map(showFrequency) }

  func showFrequency(of column: ColumnID) {
    let title = "frequency of \(grid.schema[column].name)" + remarkOnAge
    count { rows, work in
      try FrequencyTable(of: column, in: rows, isForScreen: true, work)
    } then: { table in
      try panels.push(table, titled: title, role: .frequency(table)) { _ in }
    }
  }

  func sayCount() {
    count { rows, work in
      if !rows.table.extent.isOpenPipe { try rows.table.wait(forRows: .max, work) }
      return rows.count
    } then: {
      feedback.say($0.counted("row"))
    }
  }

  package func showStatistics() {
    let title = "statistics" + remarkOnAge
    count { [options = grid.options, inView = grid.columns] rows, work in
      var columns = inView
      if rows.table.schema.traits.gainsNamedColumns, !rows.table.extent.isOpenPipe {
        try rows.table.findAllColumns(work)
        columns = try options.shownColumns(of: rows.table, isLenient: true) ?? rows.table.schema.columnIDs
      }
      columns = try rows.table.columnsOfRecords(among: columns, work) ?? columns
      return (table: try Statistics.table(of: columns, in: rows, as: .screen, work), columns: columns)
    } then: { table, columns in
      let noticesOfSums = (grid.schema.notices + grid.extent.notices).filter(\.isAboutQueries)
      let lineOfColumn = window.cursor.column + 1
      try panels.push(table, titled: title, role: .statistics(columns)) { options in
        options.frozen.x = 1
        options.grid = ViewOptions.Grid.none
        options.widths = ["min", "max"].map { ViewOptions.Rule(target: $0, size: .range(Self.widthsOfExtremes)) }
      }
      window.noticesOfSummedRows = noticesOfSums
      window.jump(to: Place(row: lineOfColumn, column: 0))
    }
  }

  /// A summary is worked out once, while a live table moves on.
  private var remarkOnAge: String {
    guard grid.isFollowed || grid.options.liveness != nil else { return "" }
    return " (not live: as at \(grid.positionCount.counted("row")))"
  }

  /// Summarizes the rows that the view counts.
  private func count<Summary: Sendable>(
    _ summarize: @escaping @Sendable (Relation, WorkHandle) throws -> Summary,
    then show: @escaping (Summary) throws -> Void
  ) {
    startPanelJob(in: jobs, "counting") {
      [result = grid.result, rows = grid.availableRows(on: display)] work in
      try summarize(result.counted(among: rows, work), work)
    } then: {
      try show($0)
    }
  }
}
