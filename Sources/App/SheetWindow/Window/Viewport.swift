import SheetBase
import SheetGrid
import SheetLayout
import SheetOptions

/// Where the cursor is, and what is scrolled into view.
package struct Viewport {
  static let noMotion: Pair<Int> = Pair(x: 0, y: 0)
  /// Merges have to be met one by one, which only so many steps can afford.
  private static let mostCarefulSteps: Int = 2000
  /// How far one step scrolls inside a cell that is larger than the screen.
  private static let innerStep: Pair<Int> = Pair(x: 8, y: 1)

  package private(set) var cursor: Place
  package private(set) var scroll: Pair<Scroll> = Pair(x: Scroll(), y: Scroll())
  /// Which way the cursor last went, while it has yet to be brought into view.
  package private(set) var motion: Pair<Int>?
  /// Whether a stated offset has left the cursor behind, until it next moves.
  private(set) var isScrolledAway: Bool = false
  /// Whether the cursor keeps to the last row as rows come.
  package private(set) var keepsToEnd: Bool = false

  init(in grid: ViewGrid) {
    cursor = Place(row: grid.body.lowerBound, column: 0)
    clampCursor(to: grid)
  }

  /// The next arrangement brings the cursor into view.
  package mutating func revealCursor() { motion = motion ?? Self.noMotion }

  // MARK: Moving the cursor

  package mutating func jump(to place: Place, motion: Pair<Int> = noMotion, in grid: ViewGrid) {
    cursor = place
    self.motion = motion
    keepsToEnd = false
    clampCursor(to: grid)
  }

  package mutating func jumpToFirstRow(in grid: ViewGrid) {
    jump(to: Place(row: grid.body.lowerBound, column: cursor.column), in: grid)
    scroll.y = Scroll()
  }

  package mutating func jumpToFirstColumn(in grid: ViewGrid) {
    jump(to: Place(row: cursor.row, column: 0), in: grid)
    scroll.x = Scroll()
  }

  package mutating func jumpToLastRow(in grid: ViewGrid) {
    // The notes come into view, and the cursor stops above them.
    if !grid.notes.isEmpty { jump(to: Place(row: .max, column: cursor.column), motion: Pair(x: 0, y: 1), in: grid) }
    jump(to: Place(row: grid.tableEnd - 1, column: cursor.column), motion: Pair(x: 0, y: 1), in: grid)
    keepsToEnd = grid.isFollowed || grid.options.liveness == .follow
  }

  /// The cursor rides the end of what has been read, until it is moved.
  package mutating func holdToEnd() { keepsToEnd = true }

  package mutating func letGoOfEnd() { keepsToEnd = false }

  /// Takes steps along one axis. A merge is one step, and a cell larger than the screen is scrolled through first.
  package mutating func step(by steps: Pair<Int>, axes: Pair<Axis>, in grid: ViewGrid) {
    guard !grid.isEmpty else { return }
    let motion = Pair(x: steps.x.signum(), y: steps.y.signum())
    if steps.y != 0 {
      let within = steps.y * Self.innerStep.y
      if abs(steps.y) == 1, let inner = Self.scroll(scroll.y, within: cursor.row, by: within, axes.y, grid) {
        scroll.y = inner
      } else {
        var row = Self.walk(from: cursor.row, by: steps.y, axes.y, grid) {
          grid.cell(at: Place(row: $0, column: cursor.column)).rows
        }
        if grid.isSpacer(row) { row += motion.y }
        jump(to: Place(row: row, column: cursor.column), motion: motion, in: grid)
      }
    } else if abs(steps.x) == 1,
      let inner = Self.scroll(scroll.x, within: cursor.column, by: steps.x * Self.innerStep.x, axes.x, grid)
    {
      scroll.x = inner
    } else {
      let column = Self.walk(from: cursor.column, by: steps.x, axes.x, grid) {
        grid.cell(at: Place(row: cursor.row, column: $0)).columns
      }
      let staysOnBand = grid.isBand(cursor.row) && column == cursor.column
      if !staysOnBand { jump(to: Place(row: cursor.row, column: column), motion: motion, in: grid) }
    }
    let isAtFollowedEnd = grid.isFollowed && cursor.row == grid.rowCount - 1
    keepsToEnd = isAtFollowedEnd && (steps.y > 0 || grid.options.liveness == .follow)
  }

  // MARK: Scrolling

  /// By terminal cells. The cursor goes along by as many cells, or with `dragsCursor` only as it must.
  package mutating func scroll(by distance: Pair<Int>, axes: Pair<Axis>, dragsCursor: Bool, in grid: ViewGrid) {
    guard !grid.isEmpty else { return }
    isScrolledAway = false
    let sideways = Slide(axis: axes.x, distance: distance.x, dragsCursor: dragsCursor) { _ in 0 }
    sideways.apply(to: &scroll.x, cursor: &cursor.column)
    let down = Slide(axis: axes.y, distance: distance.y, dragsCursor: dragsCursor) {
      grid.pinnedHeight(above: $0, on: axes.y)
    }
    down.apply(to: &scroll.y, cursor: &cursor.row)
    keepsToEnd = distance.y > 0 && grid.isFollowed && axes.y.slots(at: scroll.y).last?.index == grid.rowCount - 1
  }

  package mutating func page(lines: Int, axes: Pair<Axis>, in grid: ViewGrid) {
    scroll(by: Pair(x: 0, y: lines), axes: axes, dragsCursor: false, in: grid)
    motion = Pair(x: 0, y: lines.signum())
  }

  /// Whole columns stay at the edge.
  package mutating func pageSideways(_ sign: Int, axes: Pair<Axis>, in grid: ViewGrid) {
    let distance = sign < 0 ? distanceOfPageLeft(axes.x) : distanceOfPageRight(axes.x)
    scroll(by: Pair(x: distance, y: 0), axes: axes, dragsCursor: false, in: grid)
    motion = Pair(x: sign, y: 0)
  }

  /// The cursor does not pull it back.
  package mutating func scroll(to offset: Pair<Int>) {
    scroll = Pair(x: Scroll(line: offset.x), y: Scroll(line: offset.y))
    motion = nil
    keepsToEnd = false
    isScrolledAway = true
  }

  package mutating func align(_ alignment: Pair<Axis.Alignment>, axes: Pair<Axis>, in grid: ViewGrid) {
    guard !grid.isEmpty else { return }
    let inset = grid.pinnedHeight(above: cursor.row, on: axes.y)
    scroll.x = axes.x.scroll(showing: cursor.column..<cursor.column + 1, alignment.x, from: scroll.x)
    scroll.y = axes.y.scroll(showing: cursor.row..<cursor.row + 1, alignment.y, from: scroll.y, inset: inset)
    motion = nil
  }

  /// Scrolls as little as brings the cursor into view, if it has moved.
  mutating func followCursor(axes: Pair<Axis>, in grid: ViewGrid) {
    guard let motion, !grid.isEmpty else { return }
    isScrolledAway = false
    let cell = grid.cell(at: cursor)
    let inset = grid.pinnedHeight(above: cursor.row, on: axes.y)
    scroll.x = Self.scroll(scroll.x, showing: cursor.column, of: cell.columns, axes.x, inset: 0, motion: motion.x)
    scroll.y = Self.scroll(scroll.y, showing: cursor.row, of: cell.rows, axes.y, inset: inset, motion: motion.y)
  }

  /// Takes the scroll position that a layout has settled on.
  mutating func settle(on layout: Layout) {
    scroll = layout.scroll
    motion = nil
  }

  // MARK: When the grid changes

  package mutating func restore(_ earlier: Viewport, in grid: ViewGrid) {
    cursor = earlier.cursor
    scroll = earlier.scroll
    clampCursor(to: grid)
  }

  /// The first nested key of a log gives its header a further row.
  package mutating func takeNewRows(of grid: ViewGrid, areFirst: Bool, afterHeadOf oldHeadCount: Int) {
    if cursor.row >= oldHeadCount { cursor.row += grid.head.count - oldHeadCount }
    if areFirst { cursor.row = grid.body.lowerBound }
    clampCursor(to: grid)
  }

  /// Returns whether the cursor has moved.
  package mutating func keepUpWithEnd(of grid: ViewGrid) -> Bool {
    guard keepsToEnd, grid.tableEnd > 0, cursor.row < grid.tableEnd - 1 || cursor.row >= grid.rowCount else {
      return false
    }
    cursor.row = grid.tableEnd - 1
    motion = Pair(x: 0, y: 1)
    return true
  }

  mutating func relocate(by relocation: Relocation) {
    let next = relocation.new
    let before = cursor
    cursor = relocation.place(before)
    if relocation.startsAfresh(from: before.row) {
      let showsFirstRow = next.positionCount > 0 && !next.options.foldsSections
      cursor.row = showsFirstRow ? next.place(ofPosition: 0) : next.body.lowerBound
      scroll.y = Scroll()
      if next.growsAtTop { keepsToEnd = false }
    } else if relocation.staysAtTop(from: before.row) {
      cursor.row = before.row
    } else if scroll.y.cell != nil || (relocation.hasSameRows && cursor.row != before.row) {
      // The cursor stays where it was on the screen.
      let top = scroll.y.cell ?? relocation.old.frozen.y
      scroll.y.cell = max(next.frozen.y, top + cursor.row - before.row)
    }
    if relocation.turnsToEnd(from: before.row) { keepsToEnd = true }
    clampCursor(to: next)
    revealCursor()
  }

  private mutating func clampCursor(to grid: ViewGrid) {
    cursor.row = cursor.row.clamped(0, grid.rowCount - 1)
    cursor.column = cursor.column.clamped(0, grid.columns.count - 1)
  }

  // MARK: Arithmetic along one axis

  private func distanceOfPageRight(_ axis: Axis) -> Int {
    let slots = axis.slots(at: axis.normalized(scroll.x)).filter { !$0.isFrozen }
    guard let firstCut = slots.dropFirst().first(where: { $0.clip != $0.span }) else { return axis.window }
    return firstCut.span.lowerBound - axis.frozenEnd
  }

  private func distanceOfPageLeft(_ axis: Axis) -> Int {
    let back = axis.normalized(Scroll(cell: scroll.x.cell, line: scroll.x.line - axis.window))
    let cell = back.cell ?? 0
    let restOfCutCell = back.line > 0 ? axis.distance(over: cell..<cell + 1) - back.line : 0
    return restOfCutCell < axis.window ? restOfCutCell - axis.window : -axis.window
  }

  /// `span` gives the places that the cell or merge at one covers.
  private static func walk(from start: Int, by steps: Int, _ axis: Axis, _ grid: ViewGrid, span: (Int) -> Range<Int>)
    -> Int
  {
    let sign = steps.signum()
    let carefulSteps = grid.hasMerges ? min(abs(steps), mostCarefulSteps) : 0
    var place = start
    for _ in 0..<carefulSteps {
      let cell = span(place)
      let edge = sign > 0 ? cell.upperBound - 1 : cell.lowerBound
      let next = moved(edge, by: sign, axis)
      guard next != edge else { return place }
      place = next
    }
    return moved(place, by: steps - sign * carefulSteps, axis)
  }

  private static func moved(_ place: Int, by distance: Int, _ axis: Axis) -> Int {
    let target = place + distance
    let lapStart = axis.rules.repeatsFrozen || axis.frozen == axis.count ? 0 : axis.frozen
    // From among the frozen cells, the cursor goes round only once it passes the first of them.
    let nearEnd = place < lapStart ? 0 : lapStart
    guard axis.rules.isCircular, target >= axis.count || target < nearEnd else {
      return target.clamped(0, axis.count - 1)
    }
    let lap = axis.count - lapStart
    let intoLap = target < 0 ? target - nearEnd : target - lapStart
    return lapStart + (intoLap % lap + lap) % lap
  }

  /// Nil unless the cell is larger than the screen, and has more to show that way.
  private static func scroll(_ current: Scroll, within place: Int, by distance: Int, _ axis: Axis, _ grid: ViewGrid)
    -> Scroll?
  {
    let current = axis.normalized(current)
    let size = axis.distance(over: place..<place + 1)
    let fillsScreen = size - axis.rules.gap > axis.window && current.cell ?? axis.frozen == place
    guard fillsScreen, !grid.options.isBare || grid.options.wraps else { return nil }
    let line = (current.line + distance).clamped(0, size - axis.window)
    return line == current.line ? nil : Scroll(cell: place, line: line)
  }

  /// All of `merge` is shown where it fits, and else the cell at `place`.
  private static func scroll(
    _ current: Scroll, showing place: Int, of merge: Range<Int>, _ axis: Axis, inset: Int, motion: Int
  ) -> Scroll {
    guard place >= axis.frozen else { return current }
    func fits(_ cells: Range<Int>) -> Bool {
      cells.count <= axis.window && axis.distance(over: cells) + inset <= axis.window
    }
    let cells = fits(merge) ? merge : place..<place + 1
    if !fits(cells) {
      // A cell larger than the screen is in view wherever it has been scrolled to.
      let normal = axis.normalized(current)
      let isInside = normal.cell ?? axis.frozen == place && normal.line + axis.window <= axis.distance(over: cells)
      if isInside { return current }
    }
    return axis.scroll(showing: cells, .nearest, from: current, inset: inset, motion: motion)
  }
}
