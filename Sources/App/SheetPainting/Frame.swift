import SheetChart
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetQuery
import SheetRender
import SheetWindow

/// What a click outside the cells can mean.
package enum ClickTarget: Equatable {
  case tab(Int)
  case chip(Chip)
  case notices, help, tabByName, resume
}

typealias Label = Bar<ClickTarget>.Label

/// One screen. Its window has been arranged, so painting it changes nothing.
package struct Frame {
  private let workspace: Workspace
  private let window: Window
  private let arrangement: Arrangement

  package init(_ workspace: Workspace, _ arrangement: Arrangement) {
    self.workspace = workspace
    self.arrangement = arrangement
    window = workspace.tabs.window
  }

  package func paint() -> Canvas {
    var canvas = Canvas(width: workspace.display.size.x, height: workspace.display.size.y)
    if showsChart {
      paintChart(on: &canvas)
    } else {
      GridPainter(sheet: ShownSheet(window, arrangement, isDark: workspace.display.isDark)).paint(on: &canvas)
      Margins(window: window, arrangement: arrangement).paint(on: &canvas)
      paintHintForNoRows(on: &canvas)
    }
    for y in [chrome.title, chrome.cellLine].compactMap({ $0 }) {
      canvas.fill(Rect(x: 0, y: y, width: workspace.display.size.x, height: 1), with: .bar)
    }
    for (y, bar) in bars { bar.draw(y: y, on: &canvas) }
    PromptPainter(workspace: workspace).paint(on: &canvas)
    return canvas
  }

  package func target(at point: Pair<Int>) -> ClickTarget? {
    bars.first { $0.y == point.y }?.bar.target(atX: point.x, width: workspace.display.size.x)
  }

  private var bars: [(y: Int, bar: Bar<ClickTarget>)] {
    var bars: [(y: Int, bar: Bar<ClickTarget>)] = []
    if let y = chrome.title { bars.append((y, TitleBar(workspace: workspace).bar)) }
    if let y = chrome.cellLine {
      bars.append((y, Bar(left: showsChart ? chartLabels : CellLine(window: window, keymap: keymap).labels)))
    }
    if let y = chrome.status {
      bars.append((y, StatusBar(workspace).bar(includesCell: chrome.cellLine == nil && !showsChart)))
    }
    return bars
  }

  private var keymap: Keymap { workspace.bindings.keymap }

  private var showsChart: Bool { !window.grid.options.plot.isEmpty }

  private var chrome: Chrome {
    showsChart ? Chrome(chartOn: workspace.display.size, isBare: window.grid.options.isBare) : arrangement.chrome
  }

  private var chartLabels: [Label] { window.chartView?.stop.map { [Label($0.text)] } ?? [] }

  private func paintChart(on canvas: inout Canvas) {
    guard let view = window.chartView else { return }
    let area = chrome.area
    view.chart?.draw(in: area, cursor: view.cursor, on: &canvas)
    if let failure = view.failure { canvas.write(failure, xs: area.xs, y: area.y, Style(.error)) }
  }

  private func paintHintForNoRows(on canvas: inout Canvas) {
    let area = arrangement.chrome.area
    let isFilteredToNothing = window.grid.body.isEmpty && window.grid.relation.kept != nil
    guard isFilteredToNothing, !window.options.isBare, !workspace.jobs.isBusy else { return }
    guard let lastRow = arrangement.layout.rows.last else { return }
    let y = area.y + lastRow.span.upperBound + 1
    guard area.ys.contains(y) else { return }
    let hint = "  No row passes. \(keymap.key(for: "remove-last")) removes the last filter."
    canvas.write(hint, xs: area.xs, y: y, Style(.quiet))
  }
}
