import SheetBase
import SheetLayout

/// What the mouse does, and what its button is in the middle of.
final class Mouse: Actions {
  private enum Drag { case selecting, scrolling }

  /// How far one notch of the wheel scrolls.
  private static let notch: Pair<Int> = Pair(x: 8, y: 3)

  unowned let workspace: Workspace
  private var drag: Drag?

  init(workspace: Workspace) { self.workspace = workspace }

  func handle(_ action: Event.Mouse, at point: Pair<Int>) throws {
    let arrangement = window.arrange(screen: workspace.size)
    switch action {
    case .wheelUp: scroll(by: Pair(x: 0, y: -Self.notch.y), arrangement)
    case .wheelDown: scroll(by: Pair(x: 0, y: Self.notch.y), arrangement)
    case .wheelLeft: scroll(by: Pair(x: -Self.notch.x, y: 0), arrangement)
    case .wheelRight: scroll(by: Pair(x: Self.notch.x, y: 0), arrangement)
    case .press: try press(at: point, arrangement)
    case .drag where drag == .scrolling: dragScrollBar(to: point.y, in: arrangement.chrome.area)
    case .drag where drag == .selecting: dragSelection(to: point, arrangement)
    case .drag: break
    }
  }

  private func scroll(by distance: Pair<Int>, _ arrangement: Arrangement) {
    window.viewport.scroll(by: distance, axes: arrangement.layout.axes, dragsCursor: true, in: grid)
  }

  private func press(at point: Pair<Int>, _ arrangement: Arrangement) throws {
    drag = nil
    workspace.input.takeQuestion()
    if workspace.input.prompt != nil { return try workspace.prompting.dismiss() }
    if let target = Frame(workspace, arrangement).target(at: point) { return try press(target) }
    let chrome = arrangement.chrome
    let layout = arrangement.layout
    guard chrome.area.ys.contains(point.y) || point.y == chrome.letters else { return }
    guard point.x != chrome.scrollBar else {
      drag = .scrolling
      return dragScrollBar(to: point.y, in: chrome.area)
    }
    let x = max(point.x - chrome.area.x, layout.axes.x.rules.gap)
    let y = max(point.y - chrome.area.y, layout.axes.y.rules.gap)
    guard var place = layout.place(x: x, y: y) else { return }
    let isOnRowNumber = point.x < chrome.area.x
    if isOnRowNumber { place.column = window.cursor.column }
    let isOnNames = place.row == grid.head.count - 1 && !grid.schema.header.isEmpty
    if isOnNames || point.y == chrome.letters { return try cycleSort(ofColumn: place.column) }
    window.selection.active = nil
    window.jump(to: place)
    if grid.isBand(place.row) { try workspace.reshaping.fold() } else { drag = .selecting }
  }

  private func press(_ target: ClickTarget) throws {
    switch target {
    case .tab(let index): try workspace.switching.show(index)
    case .chip(let chip): try workspace.reshaping.remove(chip)
    case .notices: try workspace.panels.showNotices()
    case .help: try workspace.panels.toggleHelp()
    }
  }

  /// Up, then down, then as the file has them.
  private func cycleSort(ofColumn place: Int) throws {
    window.jump(toColumn: place)
    let isSorted = grid.column(named: window.options.query.sort.first?.column) == window.column
    try workspace.reshaping.sort(isDescending: isSorted)
  }

  private func dragScrollBar(to y: Int, in area: Rect) {
    let share = Double(y - area.y) / Double(max(1, area.height - 1))
    let lastRow = max(0, grid.rowCount - grid.head.count - 1)
    window.jump(toRow: grid.head.count + Int(share.clamped(0, 1) * Double(lastRow)))
  }

  private func dragSelection(to point: Pair<Int>, _ arrangement: Arrangement) {
    let area = arrangement.chrome.area
    let layout = arrangement.layout
    guard let bottom = layout.rows.last, let right = layout.columns.last else { return }
    let x = (point.x - area.x).clamped(layout.axes.x.rules.gap, right.clip.upperBound - 1)
    let y = (point.y - area.y).clamped(layout.axes.y.rules.gap, bottom.clip.upperBound - 1)
    guard var place = layout.place(x: x, y: y) else { return }
    // Past an edge, the sheet scrolls on.
    let cursor = window.cursor
    if point.y >= area.ys.upperBound { place.row = cursor.row + 1 }
    let hasEnteredFrozenRows = place.row < layout.axes.y.frozen && cursor.row >= layout.axes.y.frozen
    if hasEnteredFrozenRows, layout.scroll.y.cell != nil { place.row = cursor.row - 1 }
    guard place != cursor else { return }
    window.selection.beginPassing(at: cursor)
    window.jump(to: place)
  }
}
