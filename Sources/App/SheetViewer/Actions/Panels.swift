import SheetBase
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable

/// The tables that open over a sheet. Each is a sheet too, so it scrolls, filters and copies like any other.
extension Viewer {
  /// Returns whether there was one.
  @discardableResult func closePanel() -> Bool {
    guard tabs[tabIndex].stack.count > 1 else { return false }
    let closed = tabs[tabIndex].stack.removeLast()
    jobs.stop { $1 === closed }
    sheet.heading = sheet.heading ?? Pair(x: 0, y: 0)
    return true
  }

  func showHelp() throws {
    guard sheet.view.document.input != nil || sheet.view.document.name != "help" else {
      _ = closePanel()
      return
    }
    var rows = KeyMap.topics.flatMap { topic in
      topic.bindings.map { [topic.title, KeyMap.keys(of: $0).map(\.label).joined(separator: " "), $0.summary] }
    }
    rows += [
      ("wheel", "scroll; with Shift, sideways"), ("click", "move; on a header, sort; on a chip, remove it"),
      ("drag", "select"),
    ]
    .map { ["mouse", $0, $1] }
    let options = Completion.options.map { option -> (name: String, value: String, summary: String) in
      guard case .choice = option.value else { return (option.name, option.placeholder, option.summary) }
      return (option.name, "", "\(option.summary): \(option.placeholder)")
    }
    rows += (Completion.commands + options.filter { $0.name != "help" }).map {
      ["commands", ":\($0.name) \($0.value)".trimmed, $0.summary]
    }
    try push(
      "help", MemoryTable(columns: [("topic", .text), ("keys", .text), ("do", .text)], rows: rows), repeats: "topic")
  }

  func showNotices() throws {
    let view = sheet.view
    let rows =
      (view.extent.failure.map { [["error", "\($0)"]] } ?? []) + view.schema.caption.map { ["caption", $0] }
      + sheet.notices.map { ["notice", $0.description] }
    guard !rows.isEmpty else { return say("there are no notices") }
    try push("notices", MemoryTable(columns: [("kind", .text), ("text", .text)], rows: rows), repeats: "kind")
  }

  func show(text: String, titled title: String) throws {
    try push(title, MemoryTable(columns: [(title, .text)], rows: [[text]]))
  }

  func showRecord(at place: Int, of source: Sheet) throws {
    let view = source.view
    guard let row = view.row(at: place) else { return }
    let old = row.change?.oldCells ?? [:]
    let rows = view.columns.map { [view.schema[$0].name, row[$0.index]] + (old.isEmpty ? [] : [old[$0.index] ?? ""]) }
    let table = MemoryTable(
      columns: [("column", .text), ("value", .text)] + (old.isEmpty ? [] : [("was", .text)]), rows: rows)
    try push("row \(row.number)", table, role: .record(place: place))
    sheet.jump(to: Place(row: source.cursor.column + 1, column: 1))
  }

  func stepRecord(from place: Int, by step: Int) throws {
    let source = tabs[tabIndex].stack[tabs[tabIndex].stack.count - 2]
    let ahead = stride(
      from: (place + step).clamped(0, source.view.rowCount - 1),
      to: step > 0 ? source.view.rowCount : source.view.head.count - 1, by: step.signum())
    guard let next = ahead.first(where: { source.view.row(at: $0) != nil }) else { return }
    let (cursor, scroll) = (sheet.cursor, sheet.scroll)
    closePanel()
    source.jump(to: Place(row: next, column: source.cursor.column))
    try showRecord(at: next, of: source)
    sheet.jump(to: cursor)
    sheet.scroll = scroll
  }

  func showFrequency(of column: ColumnID) {
    let (source, projection, deleted) = (sheet, readRows, document.diff?.deletedRows)
    jobs.start(.panel, for: source, label: "counting") { work in
      try FrequencyTable(of: column, in: projection.without(deleted), isForScreen: true, work)
    } done: { [unowned self] result in
      guard source === sheet else { return }
      attempt {
        try push("frequency of \(source.view.schema[column].name)", result.get(), role: .frequency(result.get()))
      }
    }
  }

  func showStatistics() {
    let (source, projection, columns) = (sheet, readRows, sheet.view.columns)
    let deleted = document.diff?.deletedRows
    jobs.start(.panel, for: source, label: "counting") { work in
      try Statistics.table(of: columns, in: projection.without(deleted), isForScreen: true, work)
    } done: { [unowned self] result in
      guard source === sheet else { return }
      attempt {
        try push("statistics", result.get(), role: .statistics(columns))
        sheet.jump(to: Place(row: source.cursor.column + 1, column: 0))
      }
    }
  }

  /// The view's rows; of a pipe that is still open, those that have come.
  var readRows: Projection {
    let view = sheet.view
    let isOpenPipe = isInteractive && view.isGrowing && view.extent.progress == nil
    return isOpenPipe ? view.projection.subset([0..<view.extent.settledRows]) : view.projection
  }

  private func push(_ name: String, _ table: any Table, role: Sheet.Role = .panel, repeats: String? = nil) throws {
    var options = ViewOptions()
    (options.isBare, options.guardsFormulas) = (fileSheet.options.isBare, fileSheet.options.guardsFormulas)
    options.mergeRepeats = repeats.map { [$0] } ?? []
    switch role {
    case .statistics: options.frozen.x = 1
    case .frequency: break
    default: options.wraps = true
    }
    tabs[tabIndex].stack.append(try Sheet(panel: name, table: table, options: options, role: role))
  }
}
