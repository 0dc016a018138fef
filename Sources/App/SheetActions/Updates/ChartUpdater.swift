import SheetChart
import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetWindow

/// Keeps the chart and the heat map of the window on screen up to date with its rows.
package struct ChartUpdater: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let display: Display

  /// Starts the work that they are waiting for.
  package func update() {
    guard window.pending.options == nil, !jobs.isRunning(.view, for: window) else { return }
    updateShading()
    updateChart()
  }

  private func updateShading() {
    guard !grid.shadedColumns.isEmpty else { return }
    let shaded = window
    let shading = grid.shading
    let basis = Shading.Basis(of: grid)
    guard basis != shading.basis else { return }
    let hasOnlyGrown =
      shading.basis.map { $0.rows.hasOnlyGrown(into: basis.rows) && $0.columns == basis.columns } ?? false
    if hasOnlyGrown, jobs.isRunning(.shade, for: shaded) { return }
    shading.basis = basis
    let result = grid.result
    jobs.start(.shade, for: shaded, label: hasOnlyGrown ? nil : "shading") {
      [rows = grid.availableRows(on: display)] work in
      try Spreads(of: basis.columns, in: result.counted(among: rows, work), work)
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
    let area = Chrome(chartOn: display.size, isBare: options.isBare).area
    let basis = ChartView.Basis(of: grid, size: Pair(x: area.width, y: area.height))
    guard basis != plotted.chartView?.basis else { return }
    // The old chart stays while that of a table that has grown, or of another size, is made.
    let isUpdate = plotted.chartView?.basis.isOfSameSubject(as: basis) ?? false
    if isUpdate, jobs.isRunning(.chart, for: plotted) { return }
    if isUpdate { plotted.chartView?.basis = basis } else { plotted.chartView = ChartView(basis: basis) }
    let result = grid.result
    jobs.start(.chart, for: plotted, label: isUpdate ? nil : "plotting") {
      [rows = grid.availableRows(on: display)] work in
      let (columns, against) = try result.shown.plotted(by: options)
      return try Chart(
        of: columns, against: against, tallies: result.shown.tallies, in: result.counted(among: rows, work),
        size: basis.size,
        work)
    } done: { outcome in
      plotted.chartView?.chart = try? outcome.get()
      plotted.chartView?.failure = nil
      guard case .failure(let error) = outcome else { return }
      plotted.chartView?.failure = "\(error)"
      if !display.isInteractive { throw error }
    }
  }
}
