import SheetBase
import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable
import SheetText
import SheetValues

/// Where everything of a window lies on the screen. Painting, mouse clicks and the dumps all read this one value.
package struct Arrangement {
  package let chrome: Chrome
  package let layout: Layout
  /// The digits of the longest row number shown so far.
  package let numberDigits: Int
}

/// Lays a grid out. It remembers the sizes that it has met, so that columns never shrink by themselves.
final class Arranger {
  /// A column that widens may bring other values into view, but not for ever.
  private static let mostRounds: Int = 6
  /// The old and the new text of a changed cell widen their column only so far.
  private static let widestChange: Int = 48
  private static let fewestSquares: Int = 12
  private static let mostJudgedColumns: Int = 200

  private let widths: ColumnWidths = ColumnWidths()
  private let heights: RowHeights = RowHeights()
  private var numberDigits: Int = 3

  func carryOver(from old: ViewGrid, to new: ViewGrid) {
    heights.forget()
    if old.table !== new.table { widths.carry(from: old.schema, to: new.schema) }
  }

  func axes(of grid: ViewGrid, screen size: Pair<Int>, viewport: Viewport) -> Pair<Axis> {
    let area = chrome(of: grid, screen: size).area
    var rules = rules(of: grid, in: area)
    let columnSizes = widths.sizes(for: grid, length: area.width, gap: rules.x.gap)
    let columns = Axis(count: grid.columns.count, length: area.width, sizes: columnSizes, rules: rules.x)
    let rowSizes = heights.sizes(for: grid, columns: columns, scrolledTo: viewport.scroll.x)
    if !grid.options.isBare, grid.options.frozen.y == nil, !rules.y.repeatsFrozen {
      rules.y.frozen = max(rules.y.frozen, grid.head.count)
      rules.y.firstFrozen = titlesOutOfView(
        of: grid, frozen: rules.y.frozen, sizes: rowSizes, in: area, cursor: viewport.cursor.row)
    }
    let rows = Axis(
      count: grid.columns.isEmpty ? 0 : grid.rowCount, length: area.height, sizes: rowSizes, rules: rules.y)
    return Pair(x: columns, y: rows)
  }

  /// Brings the cursor into view, and widens what a number has outgrown.
  func arrange(_ grid: ViewGrid, screen size: Pair<Int>, viewport: inout Viewport) -> Arrangement {
    var arrangement = layOut(grid, screen: size, viewport: &viewport)
    for _ in 1..<Self.mostRounds {
      let layout = arrangement.layout
      guard grow(for: layout, of: grid) || rescueCursor(of: &viewport, from: layout, in: grid) else { break }
      arrangement = layOut(grid, screen: size, viewport: &viewport)
    }
    viewport.settle(on: arrangement.layout)
    return arrangement
  }

  private func layOut(_ grid: ViewGrid, screen size: Pair<Int>, viewport: inout Viewport) -> Arrangement {
    let axes = axes(of: grid, screen: size, viewport: viewport)
    viewport.followCursor(axes: axes, in: grid)
    var content = Layout.Content()
    content.merges = { grid.merges(crossing: $0).filter { $0.rows.count > 1 || !grid.isHeading($0.first.row) } }
    if !grid.bodyLines.isPlain || !grid.notes.isEmpty || grid.report != nil {
      content.isBand = grid.runsAcross
      content.pinnedBand = grid.pinnedBand(over:)
    }
    let shownPlaces = axes.x.slots(at: axes.x.normalized(viewport.scroll.x)).map(\.index)
    grid.recentRows.focus = Set(shownPlaces.map { grid.columns[$0] })
    let layout = Layout(axes: axes, scroll: viewport.scroll, content: content)
    return Arrangement(chrome: chrome(of: grid, screen: size), layout: layout, numberDigits: numberDigits)
  }

  private func chrome(of grid: ViewGrid, screen size: Pair<Int>) -> Chrome {
    let signWidth = 2
    let numberWidth = numberDigits + 1
    var gutter = grid.document.isOfFiles ? numberWidth : 0
    if !grid.rowGroups.isEmpty { gutter += 1 }
    if grid.result.diff != nil {
      gutter = signWidth + 2 * numberWidth
    } else if grid.options.liveness == .watch {
      gutter += signWidth
    }
    return Chrome(
      size: size, isBare: grid.options.isBare, hasLetters: grid.schema.traits.hasColumnLetters, gutterWidth: gutter)
  }

  private func rules(of grid: ViewGrid, in area: Rect) -> Pair<Axis.Rules> {
    let options = grid.options
    let frozen = grid.frozen
    let gaps = options.spacing ?? usualGaps(of: grid, in: area)
    var columns = Axis.Rules()
    columns.gap = gaps.x
    columns.frozen = frozen.x
    columns.pinned = grid.pinned.x
    columns.isCircular = options.isCircular.x
    columns.repeatsFrozen = options.repeatsFrozen
    columns.snaps = !options.isBare && !grid.schema.traits.isProse
    var rows = Axis.Rules()
    rows.gap = gaps.y
    rows.frozen = frozen.y
    rows.pinned = grid.pinned.y
    rows.isCircular = options.isCircular.y && !grid.isGrowing
    rows.repeatsFrozen = options.repeatsFrozen
    return Pair(x: columns, y: rows)
  }

  private func usualGaps(of grid: ViewGrid, in area: Rect) -> Pair<Int> {
    let lines = grid.showsLines
    let betweenRows = lines.y && area.height > 2 ? 1 : 0
    if area.width < 4 { return Pair(x: 0, y: betweenRows) }
    if area.width < 16 || grid.schema.traits.isProse || isMostlySquares(grid) { return Pair(x: 1, y: betweenRows) }
    return Pair(x: lines.x ? 3 : 2, y: betweenRows)
  }

  /// In a Gantt chart, the usual gaps would take more room than the days.
  private func isMostlySquares(_ grid: ViewGrid) -> Bool {
    guard let widths = grid.design?.widths, grid.columns.count >= Self.fewestSquares else { return false }
    let first = grid.columns.prefix(Self.mostJudgedColumns)
    return 2 * first.count { widths[$0] ?? .max <= ColumnWidths.narrow } > first.count
  }

  /// The titles over a frozen header slide away as the cursor moves down, until the data has most of the screen.
  private func titlesOutOfView(of grid: ViewGrid, frozen: Int, sizes: Sizes, in area: Rect, cursor: Int) -> Int {
    let titles = 0..<min(grid.schema.titleRows.count, frozen)
    func skipped(leaving room: Int) -> Int { titles.firstIndex { sizes.total($0..<frozen) <= room } }
    let atFirst = skipped(leaving: area.height * 2 / 3)
    return min(cursor, atFirst + max(0, cursor - frozen), skipped(leaving: max(2, area.height / 8)))
  }

  /// Where cells are larger than the screen, scrolling can leave the cursor in a gap or under a pinned header.
  /// Returns whether it had to scroll again.
  private func rescueCursor(of viewport: inout Viewport, from layout: Layout, in grid: ViewGrid) -> Bool {
    let cursor = viewport.cursor
    guard !grid.isEmpty, !viewport.isScrolledAway else { return false }
    guard !layout.cells.contains(where: { $0.whole.contains(cursor) }) else { return false }
    func alignment(of place: Int, among slots: [Axis.Slot]) -> Axis.Alignment {
      slots.contains { $0.index == place && !$0.clip.isEmpty } ? .nearest : .start
    }
    let wanted = Pair(
      x: alignment(of: cursor.column, among: layout.columns), y: alignment(of: cursor.row, among: layout.rows))
    viewport.align(wanted, axes: layout.axes, in: grid)
    return viewport.scroll != layout.scroll
  }

  /// Returns whether the row numbers or a column have had to grow.
  private func grow(for layout: Layout, of grid: ViewGrid) -> Bool {
    var hasGrown = false
    let slots = layout.columns.filter { !$0.clip.isEmpty }
    let types = slots.map { grid.relation.types[grid.columns[$0.index]] }
    for place in layout.rows.map(\.index) where !grid.runsAcross(place) {
      let row = grid.row(at: place, with: nil)
      let digits = String(max(row?.number ?? 0, row?.change?.oldNumber ?? 0)).utf8.count
      hasGrown = hasGrown || digits > numberDigits
      numberDigits = max(numberDigits, digits)
      guard place >= grid.head.count || grid.head[place].change != nil else { continue }
      for (slot, type) in zip(slots, types) where widen(slot, ofType: type, at: place, in: grid) {
        hasGrown = true
      }
    }
    return hasGrown
  }

  /// Numbers, dates, sums, changes and lines of prose must not be cut. Other text may be.
  private func widen(_ slot: Axis.Slot, ofType type: ValueType, at place: Int, in grid: ViewGrid)
    -> Bool
  {
    let column = grid.columns[slot.index]
    let row = grid.row(at: place, with: column)
    let isChanged = row?.change?.touches(column.index) == true && grid.showsOldValues
    if let row, !isChanged {
      guard row.withCell(column.index, \.count) > slot.span.count else { return false }
      let isValue =
        row.withValue(column.index) { type.key($0.trimmed) != nil } || row.details[column.index]?.stored != nil
      // A column that began empty has no type yet.
      let isUntypedValue =
        grid.relation.types.guess(column).basis == .nothing
        && row.withValue(column.index) { CellKind($0.trimmed) != .text }
      guard isValue || isUntypedValue || grid.schema.traits.showsWholeLines else { return false }
    }
    let cell = grid.cell(at: Place(row: place, column: slot.index))
    let width = grid.content(of: cell).shownText.withBytes { Glyphs.width(of: $0, limit: ColumnWidths.widest) }
    guard cell.columns.count == 1, width > slot.span.count else { return false }
    return widths.demand(isChanged ? min(width, Self.widestChange) : width, for: column)
  }
}

extension ViewGrid {
  /// Whether lines are drawn between the columns, and between the rows.
  package var showsLines: Pair<Bool> {
    var usual: ViewOptions.Grid = (options.spacing?.y ?? 0) > 0 ? .all : .columns
    if schema.traits.isProse { usual = .none }
    let lines = options.grid ?? usual
    return Pair(x: lines == .columns || lines == .all, y: lines == .rows || lines == .all)
  }
}
