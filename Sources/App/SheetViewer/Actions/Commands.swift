import SheetLayout

extension Viewer {
  /// Does what a key asks. `count` is the number typed before it.
  func perform(_ command: Command, count: Int?) throws {
    let times = count ?? 1
    switch command {
    case .move, .page, .firstRow, .lastRow, .firstColumn, .lastColumn:
      if sheet.selection.active?.isPassing == true { sheet.selection.active = nil }
      try move(command, count: count)
    case .extend(let rows, let columns):
      sheet.selection.active =
        sheet.selection.active ?? Selection.Active(anchor: sheet.cursor, mode: .cells, isPassing: true)
      try move(.move(rows: rows, columns: columns), count: count)
    case .select(let mode): select(mode)
    case .selectAll: selectAll()
    case .keepBlock: keepBlock()
    case .cancel: cancel()
    case .copy: try copy(as: .tsv)
    case .copyAs: askHowToCopy()
    case .enter: try enter()
    case .freezeColumns, .freezeRows, .merge, .circular, .wrap, .fit, .hide, .showAll, .widen, .keepValue, .dropChip,
      .sort,
      .group, .fold, .foldAll:
      try reshape(command, times: times)
    case .prompt(let kind): open(kind)
    case .nextMatch(let step): try nextMatch(step)
    case .frequency: if let column = sheet.column { showFrequency(of: column) }
    case .statistics: showStatistics()
    case .nextSection(let step): try nextSection(step * times)
    case .nextChange(let step): try nextChange(step)
    case .undo: try retrace(from: \.undoStack, to: \.redoStack, "nothing to undo")
    case .redo: try retrace(from: \.redoStack, to: \.undoStack, "nothing to redo")
    case .reload: try reload()
    case .notices: try showNotices()
    case .help: try showHelp()
    case .nextTab(let step): try nextTab(step)
    case .back: if !closePanel() { quit() }
    case .quit: quit()
    case .interrupt: if !stopWork() { ending = .quit }
    case .suspend: effects.append(.suspend)
    case .redraw: effects.append(.redraw)
    }
  }

  private func cancel() {
    if stopWork() { return }
    if !sheet.selection.isEmpty {
      sheet.selection = Selection()
    } else if sheet.search != nil {
      attempt { try find("") }
    } else {
      closePanel()
    }
  }

  private func select(_ mode: Selection.Mode) {
    guard !sheet.view.isEmpty else { return }
    let active = sheet.selection.active
    let isAgain = active?.mode == mode && active?.isPassing == false
    sheet.selection.active = isAgain ? nil : Selection.Active(anchor: active?.anchor ?? sheet.cursor, mode: mode)
    if mode == .columns { withRows(.max) {} }
  }

  private func selectAll() {
    withRows(.max) { [sheet] in
      sheet.selection = Selection(kept: [Region(rows: 0..<sheet.view.rowCount, columns: sheet.view.columns.indices)])
    }
  }

  /// With nothing being selected, it keeps the cursor's cell, or lets go of the block that holds it.
  private func keepBlock() {
    guard !sheet.view.isEmpty else { return }
    if sheet.selection.active == nil, let held = sheet.selection.kept.lastIndex(where: { $0.contains(sheet.cursor) }) {
      sheet.selection.kept.remove(at: held)
    } else {
      sheet.selection = Selection(
        kept: sheet.regions + (sheet.selection.active == nil ? [sheet.view.cell(at: sheet.cursor)] : []))
    }
  }

  private func enter() throws {
    guard !sheet.view.isEmpty else { return }
    let place = sheet.cursor.row
    if case .pick = settings.action, sheet === fileSheet, !sheet.view.isBand(place) || !sheet.selection.isEmpty {
      return try pick()
    }
    if sheet.view.isBand(place) { return try reshape(.fold, times: 1) }
    let index = sheet.view.position(at: place).map(sheet.view.projection.rowIndex)
    switch sheet.role {
    case .file, .panel: try showRecord(at: place, of: sheet)
    case .record: closePanel()
    case .frequency(let table):
      guard let expression = index.flatMap(table.expression) else { return }
      closePanel()
      try change { $0.query.filters.append(.expression(expression)) }
    case .statistics(let columns):
      guard let column = index.map({ columns[$0] }) else { return }
      closePanel()
      sheet.jump(to: Place(row: sheet.cursor.row, column: sheet.view.columns.firstIndex(of: column) ?? 0))
    }
  }

  private func pick() throws {
    let view = sheet.view
    let rows = sheet.selection.isEmpty ? [view.cell(at: sheet.cursor).rows] : sheet.regions.map(\.rows)
    let chosen = view.projection.subset(Self.joined(rows.map(view.positions)))
    guard chosen.count > 0 else { return say("move to a data row to pick it, or press q to pick nothing") }
    var columns = try view.options.shownColumns(of: view.table, isLenient: true)
    if case .pick(let name?) = settings.action {
      columns = [try view.schema.column(named: name, width: view.extent.columns)]
    }
    ending = .picked(chosen, columns: columns)
  }

  /// In order, with overlaps taken once.
  static func joined(_ ranges: [Range<Int>]) -> [Range<Int>] {
    ranges.filter { !$0.isEmpty }.sorted { $0.lowerBound < $1.lowerBound }.reduce(into: []) { joined, range in
      guard let last = joined.last, last.upperBound >= range.lowerBound else { return joined.append(range) }
      joined[joined.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
    }
  }
}
