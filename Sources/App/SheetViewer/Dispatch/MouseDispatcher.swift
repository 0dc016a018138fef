import SheetActions
import SheetBase
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPainting
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// What the mouse does, and what its button is in the middle of.
final class MouseDispatcher {
  private enum Drag {
    case selecting, scrolling
    /// `anchor` is where the pointer would be if the column had no width. Only the first move is a step to undo.
    case resizing(ColumnID, anchor: Int, hasMoved: Bool)
  }

  /// In seconds.
  private static let doubleClickTime: Double = 0.5

  /// How far one notch of the wheel scrolls.
  private static let notch: Pair<Int> = Pair(x: 8, y: 3)

  private let actions: Actions
  private let prompts: PromptHandler
  private var drag: Drag?
  private var lastPress: (point: Pair<Int>, time: Double)?

  init(actions: Actions, prompts: PromptHandler) {
    self.actions = actions
    self.prompts = prompts
  }

  private var workspace: Workspace { actions.workspace }
  private var window: Window { workspace.tabs.window }
  private var grid: ViewGrid { window.grid }

  func handle(_ action: Event.Mouse, at point: Pair<Int>) throws {
    let arrangement = window.arrange(screen: workspace.display.size)
    if !grid.options.plot.isEmpty { return try handleInChart(action, at: point, arrangement) }
    switch action {
    case .wheelUp: scroll(by: Pair(x: 0, y: -Self.notch.y), arrangement)
    case .wheelDown: scroll(by: Pair(x: 0, y: Self.notch.y), arrangement)
    case .wheelLeft: scroll(by: Pair(x: -Self.notch.x, y: 0), arrangement)
    case .wheelRight: scroll(by: Pair(x: Self.notch.x, y: 0), arrangement)
    case .press: try press(at: point, arrangement)
    case .drag: try drag(to: point, arrangement)
    }
  }

  private func handleInChart(_ action: Event.Mouse, at point: Pair<Int>, _ arrangement: Arrangement) throws {
    switch action {
    case .wheelUp, .wheelLeft: window.chartView?.move(by: -1)
    case .wheelDown, .wheelRight: window.chartView?.move(by: 1)
    case .press: try Frame(workspace, arrangement).target(at: point).map(press)
    case .drag: break
    }
  }

  private func drag(to point: Pair<Int>, _ arrangement: Arrangement) throws {
    lastPress = nil
    switch drag {
    case .scrolling: dragScrollBar(to: point.y, in: arrangement.chrome.area)
    case .selecting: dragSelection(to: point, arrangement)
    case .resizing(let column, let anchor, let hasMoved):
      let before = window.options
      var options = before
      actions.layout.setWidth(of: column, to: point.x - anchor, in: &options)
      try actions.changer.rebuild(window, for: options)
      if !hasMoved { window.history.record(before) }
      drag = .resizing(column, anchor: anchor, hasMoved: true)
    case nil: break
    }
  }

  private func scroll(by distance: Pair<Int>, _ arrangement: Arrangement) {
    window.viewport.scroll(by: distance, axes: arrangement.layout.axes, dragsCursor: true, in: grid)
  }

  private func press(at point: Pair<Int>, _ arrangement: Arrangement) throws {
    drag = nil
    workspace.input.takeQuestion()
    if workspace.input.prompt != nil { return try prompts.dismiss() }
    if let target = Frame(workspace, arrangement).target(at: point) { return try press(target) }
    let chrome = arrangement.chrome
    let layout = arrangement.layout
    guard chrome.area.ys.contains(point.y) || point.y == chrome.letters else { return }
    guard point.x != chrome.scrollBar else {
      drag = .scrolling
      return dragScrollBar(to: point.y, in: chrome.area)
    }
    if let slot = slot(withBorderAt: point, arrangement) { return try pressBorder(of: slot, at: point) }
    let x = max(point.x - chrome.area.x, layout.axes.x.rules.gap)
    let y = max(point.y - chrome.area.y, layout.axes.y.rules.gap)
    guard let place = layout.place(x: x, y: y) else { return }
    if point.y == chrome.letters { return select(.columns, from: Place(row: window.cursor.row, column: place.column)) }
    if point.x < chrome.area.x { return try pressGutter(ofRow: place.row, x: point.x) }
    let isOnNames = place.row == grid.head.count - 1 && !grid.schema.header.isEmpty
    if isOnNames { return try cycleSort(ofColumn: place.column) }
    window.selection.active = nil
    window.jump(to: place)
    if grid.isBand(place.row) { try actions.folds.toggle() } else { drag = .selecting }
  }

  /// The column whose right border is at a point among the letters or the header. Without either, the first row serves.
  private func slot(withBorderAt point: Pair<Int>, _ arrangement: Arrangement) -> Axis.Slot? {
    let area = arrangement.chrome.area
    let layout = arrangement.layout
    let row = layout.rows.first { $0.clip.contains(point.y - area.y) }?.index
    guard point.y == arrangement.chrome.letters || row.map({ $0 < max(1, grid.head.count) }) ?? false else {
      return nil
    }
    let gap = layout.axes.x.rules.gap
    return layout.columns.first { slot in
      let border = slot.span.upperBound..<slot.span.upperBound + gap
      return slot.clip.upperBound == slot.span.upperBound && !slot.clip.isEmpty && border.contains(point.x - area.x)
    }
  }

  private func pressBorder(of slot: Axis.Slot, at point: Pair<Int>) throws {
    let earlier = lastPress.take()
    if let earlier, earlier.point == point, Machine.now - earlier.time < Self.doubleClickTime {
      return try actions.layout.fit(columnAt: slot.index)
    }
    lastPress = (point, Machine.now)
    drag = .resizing(grid.columns[slot.index], anchor: point.x - slot.span.count, hasMoved: false)
  }

  /// The sign of a group that folds stands before the row's number.
  private func pressGutter(ofRow row: Int, x: Int) throws {
    let place = Place(row: row, column: window.cursor.column)
    let isOnFoldSign = x == 0 && grid.rowGroups.contains { $0.summary == grid.number(at: row) }
    guard isOnFoldSign || grid.isBand(row) else { return select(.rows, from: place) }
    window.jump(to: place)
    try actions.folds.toggle()
  }

  private func select(_ mode: Selection.Mode, from place: Place) {
    window.jump(to: place)
    window.selection.restartTransient(at: place, mode: mode)
    if mode == .columns { actions.moves.withRows(.max) {} }
    drag = .selecting
  }

  private func press(_ target: ClickTarget) throws {
    switch target {
    case .tab(let index): try actions.sheets.show(index)
    case .chip(let chip): try actions.steps.remove(chip)
    case .notices: try actions.info.showNotices()
    case .help: try actions.help.show("")
    case .tabByName: actions.sheets.askForSheet()
    case .resume: try actions.savedViews.resume()
    }
  }

  /// Up, then down, then as the file has them.
  private func cycleSort(ofColumn place: Int) throws {
    window.jump(toColumn: place)
    let isSorted = grid.column(named: window.options.editedSort?.keys.first?.column) == window.column
    try actions.steps.sort(isDescending: isSorted)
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
    if window.selection.active?.mode == .columns { place.row = cursor.row }
    if window.selection.active?.mode == .rows { place.column = cursor.column }
    guard place != cursor else { return }
    window.selection.beginTransient(at: cursor)
    window.jump(to: place)
  }
}
