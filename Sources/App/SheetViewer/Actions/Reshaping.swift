import SheetBase
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetText

/// The keys that change a view's options, by where the cursor is.
struct Reshaping: Actions {
  unowned let workspace: Workspace

  func toggleCircular() throws {
    try change { $0.circular = $0.circular == nil ? .both : nil }
    say(window.options.circular == nil ? "circular scrolling is off" : "circular scrolling is on")
  }

  func toggleWrap() throws { try change { $0.wraps.toggle() } }

  func freezeColumns() throws {
    guard cursorColumn != nil else { return }
    let count = grid.cell(at: window.cursor).columns.upperBound
    guard grid.frozen.x == count else { return try change { $0.frozen.x = count } }
    // A workbook's own panes would come back with the default.
    try change { $0.frozen.x = grid.design == nil ? nil : 0 }
  }

  func freezeRows() throws {
    guard cursorColumn != nil else { return }
    let count = grid.cell(at: window.cursor).rows.upperBound
    guard grid.frozen.y == count else { return try change { $0.frozen.y = count } }
    let isOnlyTheDefault = window.options.frozen.y == nil || count == grid.head.count
    try change { $0.frozen.y = isOnlyTheDefault ? 0 : nil }
  }

  func widen(by step: Int) throws {
    guard let column = cursorColumn else { return }
    let axis = window.arrange(screen: workspace.size).layout.axes.x
    let place = window.cursor.column
    let width = axis.distance(over: place..<place + 1) - axis.rules.gap
    try change { setWidth(of: column, to: width + step, in: &$0) }
  }

  func fit(columnAt place: Int) throws {
    guard let column = grid.columns[ifPresent: place], !grid.isEmpty else { return }
    let layout = window.arrange(screen: workspace.size).layout
    let axis = layout.axes.x
    let texts = layout.cells.filter { $0.whole.columns == place..<place + 1 }.map {
      grid.content(of: $0.whole).shownText
    }
    let widest = texts.map { $0.withBytes { Glyphs.width(of: $0, limit: axis.length) } }.max() ?? 1
    let room = place < axis.frozen ? axis.length / 2 : axis.window
    try change { setWidth(of: column, to: min(widest, room - axis.rules.gap), in: &$0) }
  }

  func hide() throws {
    guard cursorColumn != nil else { return }
    let places = window.selection.active?.mode == .columns ? window.regions.flatMap(\.columns) : [window.cursor.column]
    try change { $0.hidden += places.map { grid.writtenName(of: grid.columns[$0]) } }
  }

  /// The user's own hiding goes first, and then a workbook's.
  func showAll() throws {
    let hasHiddenSome = !window.options.hidden.isEmpty || !window.options.columns.isEmpty
    guard hasHiddenSome else {
      guard grid.design != nil else { return say("nothing is hidden") }
      return try change { $0.reading.showsHidden = true }
    }
    try change { options in
      options.hidden = []
      options.columns = []
    }
  }

  func keepValue() throws {
    guard let column = cursorColumn else { return }
    guard let row = grid.position(at: window.cursor.row).flatMap(grid.row(atPosition:)) else {
      throw Failure("move to a value to keep its rows")
    }
    let sameValue = Expression.keeping(valueOf: column, in: row, types: grid.relation.types)
    guard let pivot = grid.result.pivot else { return try change { $0.keepShownRows(passing: sameValue) } }
    // A key's value narrows the source, so that the totals follow. Any other narrows the pivot.
    guard let key = pivot.key(of: column) else { return try change { $0.keepShownRows(passing: sameValue) } }
    let test = pivot.table.test(ofKey: key, inRow: pivot.table.index(ofNumber: row.number))
    try change { $0.putBeforePivot(test, for: FilterStep.whereFlag) }
  }

  /// The same sort again removes it.
  func sort(isDescending: Bool) throws {
    guard let column = cursorColumn else { return }
    let keys = window.options.editedSort?.keys ?? []
    let isAgain = grid.column(named: keys.first?.column) == column && keys.first?.isDescending == isDescending
    let key = SortKey(column: grid.writtenName(of: column), isDescending: isDescending)
    try change { $0.put((isAgain ? keys.dropFirst() : [key]).map(\.description), for: SortStep.keysFlag) }
  }

  func group() throws {
    guard let column = cursorColumn else { return }
    let isAgain = grid.column(named: window.options.editedSort?.sections) == column
    try change { $0.setSectionKeys(isAgain ? [] : [grid.writtenName(of: column)]) }
  }

  func removeChip() throws {
    guard let chip = Chip.nextToRemove(in: window) else { return say("there is no filter or sort to remove") }
    try remove(chip)
  }

  func remove(_ chip: Chip) throws {
    switch chip {
    case .step(let index, let stage):
      try change { $0.removeStep(index, ofStage: stage) }
    case .order(let stage):
      try change { options in options.editStage(stage) { $0[SortStep.keysFlag] = [] } }
    case .sections(let stage):
      try change { options in
        options.editStage(stage) { $0[SortStep.sectionsFlag] = [] }
        options.foldsSections = false
        options.foldExceptions = []
      }
    case .hiddenColumns:
      try showAll()
    }
  }

  /// `number` counts from 1; empty text means all but those of `--having`.
  func removeFilter(numbered number: String) throws {
    guard !number.isEmpty else {
      return try change { options in
        options.steps = options.steps.removing { ($0 as? FilterStep)?.followsPivot == false }
        if options.steps != window.options.steps { options.dropEmptyStages() }
      }
    }
    let stages = window.options.steps.stages
    let filters = Chip.all(of: window).filter { chip in
      guard case .step(let index, let stage) = chip else { return false }
      return stages[stage].steps[index] is FilterStep
    }
    guard let index = Int(number), index >= 1, index <= filters.count else {
      throw Failure("there is no filter \(number.abridged)")
    }
    try remove(filters[index - 1])
  }

  func merge() throws {
    guard cursorColumn != nil else { return }
    let regions = window.regions.filter { !$0.isSingle }
    let isOnlyOnOne = regions.isEmpty || regions == [grid.cell(at: window.cursor)]
    if isOnlyOnOne, let held = grid.statedMerge(at: window.cursor) {
      guard grid.options.merges.contains(held) else { throw Failure("\(held) is merged in the file itself") }
      try change { $0.merges.removeAll(where: held.contains) }
    } else {
      guard !regions.isEmpty else { throw Failure("select some cells first, with \(key(for: "select"))") }
      let ranges = try regions.map(rangeInSource)
      try change { $0.merges += ranges }
    }
    window.selection = Selection()
  }

  /// In the selected columns, or else in all that are not frozen.
  func toggleBlocks() throws {
    guard window.options.mergeBlocks.isEmpty else { return try change { $0.mergeBlocks = [] } }
    let places =
      window.selection.isEmpty
      ? Array(grid.columns.indices.dropFirst(grid.frozen.x)) : window.regions.flatMap(\.columns)
    window.selection = Selection()
    try change { $0.mergeBlocks = places.withoutRepeats().map { grid.writtenName(of: grid.columns[$0]) } }
  }

  /// Nil where there are no cells.
  private var cursorColumn: ColumnID? { grid.isEmpty ? nil : window.column }

  private func change(_ edit: (inout ViewOptions) throws -> Void) throws { try workspace.changing.change(edit) }

  func setWidth(of column: ColumnID, to width: Int, in options: inout ViewOptions) {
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
