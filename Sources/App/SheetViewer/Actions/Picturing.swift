import SheetBase
import SheetChart
import SheetDocument
import SheetLayout
import SheetOptions
import SheetPivot
import SheetPlatform
import SheetQuery
import SheetTable

/// Charts and heat maps: asking for them, keeping them up to date, and moving about in a chart.
struct Picturing: Actions {
  /// What the commands that move do in a chart.
  private static let steps: [String: Int] = [
    "left": -1, "up": -1, "right": 1, "down": 1, "page-left": -10, "page-up": -10, "half-page-up": -5,
    "page-right": 10, "page-down": 10, "half-page-down": 5, "first-row": -farthest, "first-column": -farthest,
    "last-row": farthest, "last-column": farthest,
  ]
  private static let farthest: Int = 1 << 20

  unowned let workspace: Workspace

  /// Of the cursor's column; of several that are selected, against the first; in a pivot, of the cursor's figure.
  func togglePlot() throws {
    guard window.options.plot.isEmpty else { return try workspace.changing.change(Self.closeChart) }
    guard !grid.isEmpty else { return }
    var columns = chosenColumns
    var against: ColumnID?
    if grid.result.pivot == nil, columns.count > 1 {
      let types = grid.relation.types
      against = columns.remove(at: columns.firstIndex { types[$0].kind != .number } ?? 0)
    }
    if against == nil, let column = columns.first { against = namingColumn(for: column) }
    let plot = figureNames(all: false) ?? columns.map(grid.writtenName)
    window.selection = Selection()
    try workspace.changing.change { options in
      options.plot = plot
      options.against = against.map(grid.writtenName)
    }
  }

  /// The selected columns, or else the cursor's; in a pivot, every figure.
  func toggleShade() throws {
    guard !grid.isEmpty else { return }
    let names = figureNames(all: true) ?? chosenColumns.map(grid.writtenName)
    window.selection = Selection()
    try workspace.changing.change { options in
      let isAgain = names.allSatisfy(options.shade.contains)
      options.shade.removeAll(where: names.contains)
      if !isAgain { options.shade += names }
    }
  }

  /// Returns whether a chart is on screen, and the command means something of its own there.
  func handleInChart(_ command: Command, times: Int) throws -> Bool {
    guard !window.grid.options.plot.isEmpty else { return false }
    if let step = Self.steps[command.name] {
      window.chartView?.move(by: step * min(times, Self.farthest))
      return true
    }
    switch command.name {
    case "enter": try chooseRows()
    case "column-by-name": workspace.prompting.open(.command, text: "against ")
    case "cancel" where jobs.isBusy: return false
    case "back", "cancel": try workspace.changing.change(Self.closeChart)
    default: return false
    }
    return true
  }

  /// Starts the work that the window's pictures are waiting for.
  func update() {
    guard window.pending.options == nil, !jobs.isRunning(.view, for: window) else { return }
    updateShading()
    updateChart()
  }

  private static func closeChart(in options: inout ViewOptions) {
    options.plot = []
    options.against = nil
  }

  private var chosenColumns: [ColumnID] {
    window.chosenRegions.flatMap { grid.columns[$0.columns] }.withoutRepeats()
  }

  /// A few numbers that each have a name are better seen as bars than as a histogram.
  private func namingColumn(for column: ColumnID) -> ColumnID? {
    let first = grid.columns[0]
    let types = grid.relation.types
    guard grid.result.pivot == nil, !grid.isGrowing, grid.positionCount <= Chart.mostNamedBars else { return nil }
    guard types[column].kind == .number, types[first].kind == .text else { return nil }
    let names = (0..<grid.positionCount).compactMap { grid.row(atPosition: $0)?[first.index] }
    return Set(names).count == names.count ? first : nil
  }

  /// Nil outside a pivot, and where columns are selected.
  private func figureNames(all: Bool) -> [String]? {
    guard let pivot = grid.result.pivot, window.selection.isEmpty else { return nil }
    let names = pivot.plan.figures.map { ColumnName.written($0.name) }
    return all ? names : [names[window.column.flatMap(pivot.place)?.figure ?? 0]]
  }

  private func chooseRows() throws {
    guard let stop = window.chartView?.stop else { return }
    try workspace.changing.change { options in
      Self.closeChart(in: &options)
      if case .passing(let expression) = stop.rows { options.keepShownRows(passing: expression) }
    }
    if case .from(let position) = stop.rows { window.jump(toRow: grid.place(ofPosition: position)) }
  }

  private func updateShading() {
    guard !grid.shadedColumns.isEmpty else { return }
    let shaded = window
    let shading = grid.shading
    let basis = Shading.Basis(rows: RowsIdentity(of: grid), columns: grid.shadedColumns.sorted())
    guard basis != shading.basis else { return }
    let hasOnlyGrown =
      shading.basis.map { $0.rows.hasOnlyGrown(into: basis.rows) && $0.columns == basis.columns } ?? false
    if hasOnlyGrown, jobs.isRunning(.shade, for: shaded) { return }
    shading.basis = basis
    let result = grid.result
    jobs.start(.shade, for: shaded, label: hasOnlyGrown ? nil : "shading") { [rows = rowsAtHand] work in
      try Spreads(of: basis.columns, in: result.counted(among: rows), work)
    } done: {
      shading.adopt(try $0.get(), of: result)
    }
  }

  private func updateChart() {
    let plotted = window
    let options = grid.options
    guard !options.plot.isEmpty else {
      jobs.stop(.chart, for: plotted)
      plotted.chartView = nil
      return
    }
    let area = Chrome(chartOn: workspace.size, isBare: options.isBare).area
    let basis = ChartView.Basis(
      rows: RowsIdentity(of: grid), plot: options.plot, against: options.against,
      size: Pair(x: area.width, y: area.height))
    guard basis != plotted.chartView?.basis else { return }
    // The old picture stays while that of a table that has grown, or of another size, is made.
    let isUpdate = plotted.chartView?.basis.isOfSameSubject(as: basis) ?? false
    if isUpdate, jobs.isRunning(.chart, for: plotted) { return }
    if isUpdate { plotted.chartView?.basis = basis } else { plotted.chartView = ChartView(basis: basis) }
    let result = grid.result
    jobs.start(.chart, for: plotted, label: isUpdate ? nil : "plotting") { [rows = rowsAtHand] work in
      let (columns, against) = try result.shown.plotted(by: options)
      return try Chart(of: columns, against: against, in: result.counted(among: rows), size: basis.size, work)
    } done: { outcome in
      plotted.chartView?.chart = try? outcome.get()
      guard case .failure(let error) = outcome else { return }
      plotted.chartView?.failure = "\(error)"
      if !workspace.isInteractive { throw error }
    }
  }
}
