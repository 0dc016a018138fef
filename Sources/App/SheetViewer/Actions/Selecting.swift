import SheetLayout
import SheetQuery
import SheetTable

/// Selecting cells, adding them up, and acting on what is chosen.
struct Selecting: Actions {
  /// A selection of up to so many cells is added up at once, so that its figures keep pace with the cursor.
  private static let mostCellsAtOnce: Int = 4000
  /// Fetching a row costs about as much as adding this many cells.
  private static let cellsPerRowFetched: Int = 20

  unowned let workspace: Workspace

  func select(_ mode: Selection.Mode) {
    guard !grid.isEmpty else { return }
    window.selection.toggle(mode, at: window.cursor)
    if mode == .columns { workspace.moving.withRows(.max) {} }
  }

  func selectAll() {
    workspace.moving.withRows(.max) {
      window.selection = Selection(kept: [Region(rows: 0..<grid.tableEnd, columns: grid.columns.indices)])
    }
  }

  func keepBlock() {
    if !grid.isEmpty { window.selection.keepBlock(cursor: window.cursor, in: grid) }
  }

  /// Ends the first of these that there is: running work, the selection, the search, a panel, a query of a database.
  func cancel() throws {
    if workspace.changing.stopWork() { return }
    if !window.selection.isEmpty {
      window.selection = Selection()
    } else if window.search != nil {
      try workspace.finding.find("")
    } else if !workspace.panels.close() {
      (grid.result.sourceTable as? any DatabaseTable)?.stopComputing()
    }
  }

  func enter() throws {
    guard !grid.isEmpty else { return }
    let isOnBand = grid.isBand(window.cursor.row)
    let canPick = workspace.isPicking && window === workspace.tabs.fileWindow
    if canPick, !isOnBand || !window.selection.isEmpty { return try pick() }
    if isOnBand { return try workspace.folding.toggle() }
    try workspace.panels.enter()
  }

  func updateSummary() {
    let summed = window
    let regions = summed.regions
    guard regions != summed.summary?.regions ?? [] else { return }
    jobs.stop(.summary, for: summed)
    summed.summary = regions.isEmpty ? nil : SelectionSummary(regions: regions)
    guard !regions.isEmpty else { return }
    let parts: [SelectionAggregates.Part] = regions.map { (grid.positions(in: $0.rows), summedColumns(of: $0)) }
    guard needsJob(parts) else {
      summed.summary?.aggregates = aggregates(of: parts)
      return
    }
    jobs.start(.summary, for: summed, label: nil) { [relation = grid.relation] work in
      try SelectionAggregates(parts, in: relation, work)
    } done: { result in
      if summed.summary?.regions == regions { summed.summary?.aggregates = try result.get() }
    }
  }

  /// Totals would count their figures twice, so they are added only to each other.
  private func summedColumns(of region: Region) -> [ColumnID] {
    let columns = Array(grid.columns[region.columns])
    let others = columns.filter { !grid.schema.isTotal($0) }
    let hasFigures = others.contains { $0.index >= grid.schema.traits.keyColumns }
    return hasFigures ? others : columns
  }

  private func needsJob(_ parts: [SelectionAggregates.Part]) -> Bool {
    let rows = parts.map(\.positions).joinedWhereTouching.map(\.count).reduce(0, +)
    let width = parts.map(\.columns.count).max() ?? 0
    if rows * max(Self.cellsPerRowFetched, width) > Self.mostCellsAtOnce { return true }
    // Only the whole column can settle a doubt about its decimal mark.
    let types = grid.relation.types
    return grid.extent.phase == .done && parts.flatMap(\.columns).contains { types.guess($0).basis == .ambiguous }
  }

  private func aggregates(of parts: [SelectionAggregates.Part]) -> SelectionAggregates? {
    let positions = parts.map(\.positions).joinedWhereTouching.joined()
    let rows = positions.compactMap { position in grid.row(atPosition: position).map { (position, $0) } }
    return try? SelectionAggregates(parts, among: rows, types: grid.relation.types)
  }

  private func pick() throws {
    let positions = window.chosenRegions.map { grid.positions(in: $0.rows) }
    let chosen = grid.relation.subset(positions.joinedWhereTouching)
    guard chosen.count > 0 else {
      return say("move to a data row to pick it, or press \(key(for: "back")) to pick nothing")
    }
    var columns = try grid.options.shownColumns(of: grid.table, isLenient: true)
    if case .pick(let name?) = workspace.settings.action { columns = [try grid.schema.column(named: name)] }
    workspace.feedback.end(.picked(chosen, columns: columns))
  }
}
