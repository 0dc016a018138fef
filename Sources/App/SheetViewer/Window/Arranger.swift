import SheetBase
import SheetLayout
import SheetRender
import SheetText

/// From a sheet's options and scroll position to its `Layout`.
extension Sheet {
  func chrome(size: Pair<Int>) -> Chrome {
    var width = view.document.input == nil ? 0 : numberDigits + 1
    if view.document.diff != nil { width = 2 * numberDigits + 4 } else if view.options.liveness == .watch { width += 2 }
    return Chrome(
      size: size, isBare: view.options.isBare, hasLetters: view.schema.origin.format == .xlsx, gutterWidth: width)
  }

  var grid: Pair<Bool> {
    let grid =
      view.options.grid
      ?? (view.schema.origin.format == .text ? .none : view.options.spacing?.y ?? 0 > 0 ? .all : .columns)
    return Pair(x: grid == .columns || grid == .all, y: grid == .rows || grid == .all)
  }

  func axes(in area: Rect) -> Pair<Axis> {
    let (options, frozen) = (view.options, view.frozen)
    let usualGap = area.width < 4 ? 0 : area.width < 16 || view.schema.origin.format == .text ? 1 : grid.x ? 3 : 2
    let gaps = options.spacing ?? Pair(x: usualGap, y: grid.y && area.height > 2 ? 1 : 0)
    var rules = Pair(x: Axis.Rules(), y: Axis.Rules())
    (rules.x.gap, rules.x.frozen, rules.x.isCircular) = (gaps.x, frozen.x, options.isCircular.x)
    (rules.y.gap, rules.y.frozen, rules.y.isCircular) = (gaps.y, frozen.y, options.isCircular.y && !view.isGrowing)
    (rules.x.repeatsFrozen, rules.y.repeatsFrozen) = (options.repeatsFrozen, options.repeatsFrozen)
    rules.x.snaps = !options.isBare && view.schema.origin.format != .text
    let columnSizes = widths.sizes(for: view, length: area.width, gap: gaps.x)
    let columns = Axis(count: view.columns.count, length: area.width, sizes: columnSizes, rules: rules.x)
    let rows = Axis(
      count: view.columns.isEmpty ? 0 : view.rowCount, length: area.height, sizes: rowSizes(columns), rules: rules.y)
    return Pair(x: columns, y: rows)
  }

  /// Lays the sheet out for a screen. That brings the cursor into view, and widens what a number has outgrown.
  func layout(size: Pair<Int>) -> (chrome: Chrome, layout: Layout) {
    var content = Layout.Content()
    content.merges = view.merges(crossing:)
    if !view.outline.isPlain {
      content.isBand = view.isBand
      content.pinnedBand = { [view] in view.section(at: $0).map { view.head.count + view.outline.header(of: $0) } }
    }
    var tries = 0
    while true {
      let chrome = chrome(size: size)
      let axes = axes(in: chrome.area)
      if let heading { reveal(axes, heading: heading) }
      let layout = Layout(axes: axes, scroll: scroll, content: content)
      tries += 1
      guard tries == 6 || !(grow(for: layout) || rescueCursor(from: layout)) else { continue }
      (scroll, heading) = (layout.scroll, nil)
      noteFrozen(axes)
      for cell in layout.cells where !view.options.merges.isEmpty && !cell.whole.isSingle {
        noteHiddenValues(at: cell.whole.first)
      }
      return (chrome, layout)
    }
  }

  /// The lines that a pinned header covers above `row`.
  func inset(above row: Int, _ axis: Axis) -> Int {
    guard let section = view.section(at: row), case let header = view.head.count + view.outline.header(of: section),
      header != row, header >= axis.frozen, case let height = axis.distance(over: header..<header + 1),
      axis.window > height + axis.rules.gap
    else { return 0 }
    return height
  }

  /// Where cells are larger than the screen, scrolling can leave the cursor in a gap or under a pinned header.
  /// Returns whether it had to scroll again.
  private func rescueCursor(from layout: Layout) -> Bool {
    guard !view.isEmpty, !isScrolledAway, !layout.cells.contains(where: { $0.whole.contains(cursor) }) else {
      return false
    }
    let isShown = { (index: Int, slots: [Axis.Slot]) in slots.contains { $0.index == index && !$0.clip.isEmpty } }
    let alignment = Pair<Axis.Alignment>(
      x: isShown(cursor.column, layout.columns) ? .nearest : .start,
      y: isShown(cursor.row, layout.rows) ? .nearest : .start)
    align(alignment, axes: layout.axes)
    return scroll != layout.scroll
  }

  private func reveal(_ axes: Pair<Axis>, heading: Pair<Int>) {
    guard !view.isEmpty else { return }
    isScrolledAway = false
    let cell = view.cell(at: cursor)
    func shown(_ axis: Axis, _ all: Range<Int>, _ own: Int, from scroll: Scroll, inset: Int, heading: Int) -> Scroll {
      guard own >= axis.frozen else { return scroll }
      let fits = { (cells: Range<Int>) in
        cells.count <= axis.window && axis.distance(over: cells) + inset <= axis.window
      }
      let cells = fits(all) ? all : own..<own + 1
      // A cell larger than the screen is in view wherever it has been scrolled to.
      let isWithin =
        !fits(cells) && axis.normalized(scroll).cell ?? axis.frozen == own
        && axis.normalized(scroll).line + axis.window <= axis.distance(over: cells)
      return isWithin ? scroll : axis.scroll(showing: cells, .nearest, from: scroll, inset: inset, heading: heading)
    }
    scroll.x = shown(axes.x, cell.columns, cursor.column, from: scroll.x, inset: 0, heading: heading.x)
    scroll.y = shown(
      axes.y, cell.rows, cursor.row, from: scroll.y, inset: inset(above: cursor.row, axes.y), heading: heading.y)
  }

  private func grow(for layout: Layout) -> Bool {
    var hasGrown = false
    let isText = view.schema.origin.format == .text
    let firm = layout.columns.filter { !$0.clip.isEmpty }.map {
      (slot: $0, id: view.columns[$0.index], type: view.projection.types[view.columns[$0.index]])
    }
    for place in layout.rows.map(\.index) where !view.isBand(place) {
      let row = view.row(at: place)
      let digits = String(max(row?.number ?? 0, row?.change?.oldNumber ?? 0)).utf8.count
      if digits > numberDigits { (numberDigits, hasGrown) = (digits, true) }
      guard place >= view.head.count else { continue }
      for (slot, column, type) in firm {
        let isChanged = view.document.diff != nil && row?.change?.oldCells[column.index] != nil
        if let row, !isChanged {
          guard row.withCell(column.index, \.count) > slot.span.count else { continue }
          let isValue =
            row.withValue(column.index) { type.key($0.trimmed) != nil } || row.details[column.index]?.stored != nil
          guard isValue || isText else { continue }
        }
        let cell = view.cell(at: Place(row: place, column: slot.index))
        let width = view.content(of: cell).shownText.withBytes { Glyphs.width(of: $0, limit: 2000) }
        if cell.columns.count == 1, width > slot.span.count,
          widths.demand(isChanged ? min(width, 48) : width, for: column)
        {
          hasGrown = true
        }
      }
    }
    return hasGrown
  }

  private func rowSizes(_ columns: Axis) -> Sizes {
    let rules = view.options.rowHeights
    let usual = rules.last { $0.target == nil }?.size
    var stated: [Int: Int] = [:]
    for rule in rules {
      guard let number = rule.target, case let place = view.place(ofNumber: number),
        view.row(at: place)?.number == number
      else { continue }
      stated[place] = rule.size
    }
    guard view.options.wraps || (view.design != nil && usual == nil) else {
      return Sizes(usual: usual ?? 1, exceptions: stated)
    }
    // Every column counts, so that heights hold still on the way across, unless there are very many.
    let measured =
      columns.count <= 200 ? Array(0..<columns.count) : columns.slots(at: columns.normalized(scroll.x)).map(\.index)
    let widths = measured.map { columns.distance(over: $0..<$0 + 1) - columns.rules.gap }
    if rowHeights.widths != widths + measured || rowHeights.byPlace.count > 20_000 {
      rowHeights = (widths + measured, [:])
    }
    return Sizes(reach: 200) { [unowned self] place in
      if let height = stated[place] ?? rowHeights.byPlace[place] { return height }
      let height = max(usual ?? 1, wrappedHeight(of: place, measured, widths: widths, columns))
      rowHeights.byPlace[place] = height
      return height
    }
  }

  private func wrappedHeight(of place: Int, _ measured: [Int], widths: [Int], _ columns: Axis) -> Int {
    guard let row = view.row(at: place) else { return 1 }
    var height = 1
    for (column, width) in zip(measured, widths) {
      let id = view.columns[column]
      guard view.options.wraps || row.details[id.index]?.wraps == true else { continue }
      guard
        row.change?.oldCells[id.index] != nil || row.withCell(id.index, { CellText.height(of: $0, width: width) > 1 })
      else { continue }
      let cell = view.cell(at: Place(row: place, column: column))
      guard cell.first.column == column, wraps(view.content(of: cell, row: row), at: place) else { continue }
      let room = columns.distance(over: cell.columns) - columns.rules.gap
      let lines = view.content(of: cell).shownText.withBytes { CellText.height(of: $0, width: room) }
      // A tall merge's other rows give it a line each.
      if cell.first.row == place { height = max(height, lines - cell.rows.count + 1) }
    }
    return view.options.wraps ? height : min(height, 12)
  }

  /// A number broken over lines would read as two.
  func wraps(_ content: CellContent, at place: Int) -> Bool {
    guard place >= view.head.count, content.oldText == nil else { return true }
    return content.detail?.stored == nil
      && content.text.withBytes { view.projection.types[content.column].key($0.trimmed) == nil }
  }

  private func noteFrozen(_ axes: Pair<Axis>) {
    layoutNotices.removeAll { $0.summary.hasSuffix("to leave room to scroll") }
    for (axis, noun) in [(axes.y, "row"), (axes.x, "column")] where axis.frozen < min(axis.rules.frozen, axis.count) {
      layoutNotices.append(
        Notice("\(axis.frozen) of \(min(axis.rules.frozen, axis.count).counted(noun)) frozen, to leave room to scroll"))
    }
  }

  private func noteHiddenValues(at place: Place) {
    guard let merge = view.statedMerge(at: place), checkedMerges.insert(merge).inserted,
      view.options.merges.contains(merge)
    else { return }
    let shown = view.content(of: Region(place)).text.trimmed
    let rows = merge.numbers.prefix(500).lazy.compactMap(view.row(numbered:))
    let hides = rows.contains { row in
      merge.columns.prefix(row.count).contains { ![shown, ""].contains(row[$0].trimmed) }
    }
    if hides { layoutNotices.append(Notice("the merge \(merge) hides different values")) }
  }
}
