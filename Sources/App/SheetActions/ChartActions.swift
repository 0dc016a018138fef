import SheetBase
import SheetChart
import SheetDocument
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPivot
import SheetQuery
import SheetSteps
import SheetTable
import SheetValues
import SheetWindow

/// Asking for charts and heat maps, and moving about in a chart.
package struct ChartActions: WindowAction {
  /// What the commands that move do in a chart.
  private static let steps: [String: Int] = [
    "left": -1, "up": -1, "right": 1, "down": 1, "page-left": -10, "page-up": -10, "half-page-up": -5,
    "page-right": 10, "page-down": 10, "half-page-down": 5, "first-row": -farthest, "first-column": -farthest,
    "last-row": farthest, "last-column": farthest,
  ]
  private static let farthest: Int = 1 << 20

  let tabs: Tabs
  let jobs: Jobs
  let input: InputLine
  let changer: ViewChanger

  /// Of the cursor's column; of several that are selected, against the first; in a pivot, of the cursor's figure.
  package func togglePlot() throws {
    guard window.options.plot.isEmpty else { return try changer.change(Self.closeChart) }
    guard !grid.isEmpty else { return }
    var columns = columnsOfChosenCells
    var against: ColumnID?
    if grid.result.pivot == nil, columns.count > 1 {
      let types = grid.relation.types
      against = columns.remove(at: columns.firstIndex { types[$0].kind != .number } ?? 0)
    }
    if against == nil, let column = columns.first { against = namingColumn(for: column) }
    let plot = figureNames(all: false) ?? columns.map(grid.writtenName)
    window.selection = Selection()
    try changer.change { options in
      options.plot = plot
      options.against = against.map(grid.writtenName)
    }
  }

  /// The selected columns, or else the cursor's; in a pivot, every figure.
  package func toggleShade() throws {
    guard !grid.isEmpty else { return }
    let names = figureNames(all: true) ?? columnsOfChosenCells.map(grid.writtenName)
    window.selection = Selection()
    try changer.change { options in
      let isAgain = names.allSatisfy(options.shade.contains)
      options.shade.removeAll(where: names.contains)
      if !isAgain { options.shade += names }
    }
  }

  /// Returns whether a chart is on screen, and the command means something of its own there.
  package func handleInChart(command name: String, times: Int) throws -> Bool {
    guard !window.grid.options.plot.isEmpty else { return false }
    if let step = Self.steps[name] {
      window.chartView?.move(by: step * min(times, Self.farthest))
      return true
    }
    switch name {
    case "enter": try chooseRows()
    case "column-by-name": input.open(.command, text: "against ")
    case "cancel" where jobs.isBusy: return false
    case "back", "cancel": try changer.change(Self.closeChart)
    default: return false
    }
    return true
  }

  private static func closeChart(in options: inout ViewOptions) {
    options.plot = []
    options.against = nil
  }

  private var columnsOfChosenCells: [ColumnID] {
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
    try changer.change { options in
      Self.closeChart(in: &options)
      if case .passing(let expression) = stop.rows { options.keepShownRows(passing: expression) }
    }
    if case .from(let position) = stop.rows { window.jump(toRow: grid.place(ofPosition: position)) }
  }
}
