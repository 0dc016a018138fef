import SheetBase
import SheetGrid
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetText
import SheetWindow

/// The commands that change how a view is laid out: frozen, hidden and merged cells, widths and wrapping.
package struct LayoutActions: WindowAction {
  let tabs: Tabs
  let feedback: Feedback
  let bindings: Bindings
  let display: Display
  let changer: ViewChanger

  package func toggleCircular() throws {
    try changer.change { $0.circular = $0.circular == nil ? .both : nil }
    feedback.say(window.options.circular == nil ? "circular scrolling is off" : "circular scrolling is on")
  }

  package func toggleWrap() throws { try changer.change { $0.wraps.toggle() } }

  package func freezeColumns() throws {
    guard cursorColumn != nil else { return }
    let count = grid.cell(at: window.cursor).columns.upperBound
    guard grid.frozen.x == count else { return try changer.change { $0.frozen.x = count } }
    // A workbook's own panes would come back with the default.
    try changer.change { $0.frozen.x = grid.design == nil ? nil : 0 }
  }

  package func freezeRows() throws {
    guard cursorColumn != nil else { return }
    let count = grid.cell(at: window.cursor).rows.upperBound
    guard grid.frozen.y == count else { return try changer.change { $0.frozen.y = count } }
    let isOnlyTheDefault = window.options.frozen.y == nil || count == grid.head.count
    try changer.change { $0.frozen.y = isOnlyTheDefault ? 0 : nil }
  }

  package func widen(by step: Int) throws {
    guard let column = cursorColumn else { return }
    let axis = window.arrange(screen: display.size).layout.axes.x
    let place = window.cursor.column
    let width = axis.distance(over: place..<place + 1) - axis.rules.gap
    try changer.change { setWidth(of: column, to: width + step, in: &$0) }
  }

  package func fitCursorColumn() throws { try fit(columnAt: window.cursor.column) }

  package func fit(columnAt place: Int) throws {
    guard let column = grid.columns[ifPresent: place], !grid.isEmpty else { return }
    let layout = window.arrange(screen: display.size).layout
    let axis = layout.axes.x
    let texts = layout.cells.filter { $0.whole.columns == place..<place + 1 }.map {
      grid.content(of: $0.whole).shownText
    }
    let widest = texts.map { $0.withBytes { Glyphs.width(of: $0, limit: axis.length) } }.max() ?? 1
    let room = place < axis.frozen ? axis.length / 2 : axis.window
    try changer.change { setWidth(of: column, to: min(widest, room - axis.rules.gap), in: &$0) }
  }

  package func hide() throws {
    guard cursorColumn != nil else { return }
    let places = window.selection.active?.mode == .columns ? window.regions.flatMap(\.columns) : [window.cursor.column]
    try changer.change { $0.hidden += places.map { grid.writtenName(of: grid.columns[$0]) } }
  }

  /// The user's own hiding goes first, and then a workbook's.
  package func showAll() throws {
    let hasHiddenSome = !window.options.hidden.isEmpty || !window.options.columns.isEmpty
    guard hasHiddenSome else {
      guard grid.design != nil else { return feedback.say("nothing is hidden") }
      return try changer.change { $0.reading.showsHidden = true }
    }
    try changer.change { options in
      options.hidden = []
      options.columns = []
    }
  }

  package func merge() throws {
    guard cursorColumn != nil else { return }
    let regions = window.regions.filter { !$0.isSingle }
    let isOnlyOnOne = regions.isEmpty || regions == [grid.cell(at: window.cursor)]
    if isOnlyOnOne, let held = grid.statedMerge(at: window.cursor) {
      guard grid.options.merges.contains(held) else { throw Failure("\(held) is merged in the file itself") }
      try changer.change { $0.merges.removeAll(where: held.contains) }
    } else {
      guard !regions.isEmpty else { throw Failure("select some cells first, with \(bindings.key(for: "select"))") }
      let ranges = try regions.map(rangeInSource)
      try changer.change { $0.merges += ranges }
    }
    window.selection = Selection()
  }

  /// In the selected columns, or else in all that are not frozen.
  package func toggleBlocks() throws {
    guard window.options.mergeBlocks.isEmpty else { return try changer.change { $0.mergeBlocks = [] } }
    let places =
      window.selection.isEmpty
      ? Array(grid.columns.indices.dropFirst(grid.frozen.x)) : window.regions.flatMap(\.columns)
    window.selection = Selection()
    try changer.change { $0.mergeBlocks = places.withoutRepeats().map { grid.writtenName(of: grid.columns[$0]) } }
  }

  package func setWidth(of column: ColumnID, to width: Int, in options: inout ViewOptions) {
    options.widths.removeAll { grid.column(named: $0.target) == column }
    options.widths.append(
      ViewOptions.Rule(target: grid.writtenName(of: column), size: .fixed(width.clamped(1, ColumnWidths.widest))))
  }

  private func rangeInSource(of region: Region) throws -> CellRange {
    let columns = grid.columns[region.columns]
    let areColumnsInOrder = zip(columns, columns.dropFirst()).allSatisfy(<)
    let areRowsInOrder = region.rows.count == 1 || grid.relation.order == nil
    guard let range = grid.address(of: region), areColumnsInOrder, areRowsInOrder else {
      throw Failure("these cells are not neighbours in the file; remove the sort to merge them")
    }
    guard range.first.number > 0 else { throw Failure("this header is no row of the file, and cannot be merged") }
    return range
  }
}
