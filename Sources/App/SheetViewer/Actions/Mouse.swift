import SheetBase
import SheetLayout

/// What a click outside the cells can mean.
enum Target: Equatable {
  case tab(Int)
  case filter(Int)
  case sort, group, hiddenColumns, notices, help
}

/// What a held button is doing.
enum Drag { case selecting, scrolling }

extension Viewer {
  func handle(_ action: Event.Mouse, x: Int, y: Int) throws {
    let (chrome, layout) = sheet.layout(size: size)
    switch action {
    case .wheelUp, .wheelDown:
      sheet.scrollBy(Pair(x: 0, y: action == .wheelUp ? -3 : 3), axes: layout.axes, dragsCursor: true)
    case .wheelLeft, .wheelRight:
      sheet.scrollBy(Pair(x: action == .wheelLeft ? -8 : 8, y: 0), axes: layout.axes, dragsCursor: true)
    case .press:
      (drag, question) = (nil, nil)
      if prompt != nil { return try dismissPrompt() }
      if let target = hits.first(where: { $0.area.contains(x: x, y: y) })?.target { return try press(target) }
      guard chrome.area.ys.contains(y) || y == chrome.letters else { return }
      guard x != chrome.scrollBar else {
        drag = .scrolling
        return try handle(.drag, x: x, y: y)
      }
      let point = Pair(
        x: max(x - chrome.area.x, layout.axes.x.rules.gap), y: max(y - chrome.area.y, layout.axes.y.rules.gap))
      guard let place = layout.place(x: point.x, y: point.y) else { return }
      try press(
        Place(row: place.row, column: x < chrome.area.x ? sheet.cursor.column : place.column),
        isLetter: y == chrome.letters)
    case .drag where drag == .scrolling:
      let share = Double(y - chrome.area.y) / Double(max(1, chrome.area.height - 1))
      let row =
        sheet.view.head.count
        + Int(share.clamped(0, 1) * Double(max(0, sheet.view.rowCount - sheet.view.head.count - 1)))
      sheet.jump(to: Place(row: row, column: sheet.cursor.column))
    case .drag:
      guard drag == .selecting, let last = layout.rows.last, let right = layout.columns.last else { return }
      let point = Pair(
        x: (x - chrome.area.x).clamped(layout.axes.x.rules.gap, right.clip.upperBound - 1),
        y: (y - chrome.area.y).clamped(layout.axes.y.rules.gap, last.clip.upperBound - 1))
      guard var place = layout.place(x: point.x, y: point.y) else { return }
      // Past an edge, the sheet scrolls on.
      if y >= chrome.area.ys.upperBound { place.row = sheet.cursor.row + 1 }
      if place.row < layout.axes.y.frozen, layout.scroll.y.cell != nil, sheet.cursor.row >= layout.axes.y.frozen {
        place.row = sheet.cursor.row - 1
      }
      guard place != sheet.cursor else { return }
      sheet.selection.active =
        sheet.selection.active ?? Selection.Active(anchor: sheet.cursor, mode: .cells, isPassing: true)
      sheet.jump(to: place)
    }
  }

  private func press(_ target: Target) throws {
    switch target {
    case .tab(let index): try showTab(index)
    case .notices: try showNotices()
    case .help: try showHelp()
    default: try remove(target)
    }
  }

  private func press(_ place: Place, isLetter: Bool) throws {
    let view = sheet.view
    guard !isLetter, place.row != view.head.count - 1 || view.schema.header.isEmpty else {
      sheet.jump(to: Place(row: sheet.cursor.row, column: place.column))
      // Up, then down, then as the file has them.
      let first = sheet.options.query.sort.first
      let isSorted =
        first.flatMap { try? view.schema.column(named: $0.column, width: view.extent.columns) } == sheet.column
      return try reshape(.sort(isDescending: isSorted), times: 1)
    }
    sheet.selection.active = nil
    sheet.jump(to: place)
    if view.isBand(place.row) { try reshape(.fold, times: 1) } else { drag = .selecting }
  }
}
