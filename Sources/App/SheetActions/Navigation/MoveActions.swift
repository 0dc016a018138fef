import SheetBase
import SheetDiff
import SheetDocument
import SheetGrid
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWindow

/// Moving the cursor, and reading as far as that needs.
package struct MoveActions: WindowAction {
  /// Beyond these counts, paging on changes nothing that could be seen.
  private static let mostPagesDown: Int = 1 << 24
  private static let mostPagesAcross: Int = 10_000

  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let bindings: Bindings
  let display: Display
  let folds: FoldActions
  let records: RecordActions

  package func step(rows: Int = 0, columns: Int = 0) throws {
    begin()
    try takeSteps(Pair(x: columns, y: rows))
  }

  package func extendSelection(rows: Int = 0, columns: Int = 0) throws {
    jobs.stop(.move, for: window)
    window.selection.beginTransient(at: window.cursor)
    try takeSteps(Pair(x: columns, y: rows))
  }

  package func page(halves: Int, times: Int) {
    begin()
    let lines = halves * min(times, Self.mostPagesDown) * max(2, axes.y.window) / 2
    withRows(halves > 0 ? window.cursor.row + lines + display.size.y : 0) {
      let axes = axes
      window.viewport.page(lines: lines, axes: axes, in: grid)
    }
  }

  package func pageSideways(_ sign: Int, times: Int) {
    begin()
    let axes = axes
    for _ in 0..<min(times, Self.mostPagesAcross) { window.viewport.pageSideways(sign, axes: axes, in: grid) }
  }

  /// With a `number`, to that row instead.
  package func toFirstRow(or number: Int?) {
    begin()
    if let number { return go(toNumber: number) }
    window.viewport.jumpToFirstRow(in: grid)
  }

  package func toLastRow(or number: Int?) {
    begin()
    if let number { return go(toNumber: number) }
    window.viewport.holdToEnd()
    withRows(.max) { window.viewport.jumpToLastRow(in: grid) }
  }

  package func holdToNewest() {
    if window.options.growsAtTop { toFirstRow(or: nil) } else { toLastRow(or: nil) }
  }

  package func toFirstColumn() {
    begin()
    window.viewport.jumpToFirstColumn(in: grid)
  }

  package func toLastColumn() {
    begin()
    window.jump(toColumn: .max, motion: Pair(x: 1, y: 0))
  }

  /// What `--goto` and `--align` ask for.
  package func go(to address: Address?, alignment: Pair<Axis.Alignment>?) {
    if let address {
      go(toNumber: address.number, column: address.column, alignment: alignment ?? Pair(x: .nearest, y: .nearest))
    } else if let alignment {
      align(alignment)
    }
  }

  package func go(toNumber number: Int, column: ColumnID? = nil, alignment: Pair<Axis.Alignment>? = nil) {
    withRows(window.options.isCircular.y ? .max : number + display.size.y) {
      let isBelowHead = number > grid.head.last?.number ?? 0
      if isBelowHead { try folds.unfold(position: grid.position(ofNumber: number)) }
      window.jump(to: Place(row: grid.place(ofNumber: number), column: column.map(place) ?? window.cursor.column))
      if grid.row(at: window.cursor.row)?.number != number { feedback.say("row \(number) is not in this view") }
      if let column, window.column != column { feedback.say("column \(column.letters) is not in this view") }
      if let alignment { align(alignment) }
    }
  }

  package func go(toColumn column: ColumnID) throws {
    guard let place = grid.columns.firstIndex(of: column) else {
      throw Failure("\(grid.schema[column].name) is hidden; \(bindings.key(for: "show-all")) shows all columns")
    }
    window.jump(toColumn: place)
  }

  package func scroll(to offset: Pair<Int>) {
    withRows(window.options.isCircular.y ? .max : max(0, offset.y) + display.size.y) {
      window.viewport.scroll(to: offset)
    }
  }

  func align(_ alignment: Pair<Axis.Alignment>) {
    let axes = axes
    window.viewport.align(alignment, axes: axes, in: grid)
  }

  package func toSection(_ step: Int) throws {
    guard let count = grid.relation.sections?.count, count > 0 else {
      throw Failure("there are no sections; \(bindings.key(for: "group-by-column")) groups by a column")
    }
    let row = window.cursor.row
    var current = row < grid.head.count ? -1 : count
    if let section = grid.section(at: row) {
      // From inside a section, the first step back is to its own header.
      let isBelowHeader = row > grid.place(ofSection: section)
      current = step < 0 && isBelowHeader ? section + 1 : section
    }
    var target = current + step
    if grid.options.isCircular.y { target = (target % count + count) % count }
    window.jump(toRow: grid.place(ofSection: target.clamped(0, count - 1)), motion: Pair(x: 0, y: step.signum()))
    if !grid.options.foldsSections { align(Pair(x: .nearest, y: .start)) }
  }

  /// `step` is 1 or -1.
  package func toChange(_ step: Int) throws {
    let before = grid
    guard before.isCompared else { throw Failure("nothing is compared; see --diff, --watch and --set") }
    let count = before.positionCount
    let here = before.firstPosition(at: window.cursor.row)
    let isAboveRow = before.position(at: window.cursor.row) == nil
    let start = step > 0 && isAboveRow ? here - 1 : here
    let positionsInTurn = (0..<count).lazy.map { (start + step * ($0 + 1) + 2 * count) % count }
    guard let found = positionsInTurn.first(where: { isChanged($0, in: before) }) else {
      return feedback.say("no changed rows in this view")
    }
    let hasGoneRound = (found - start) * step <= 0
    if hasGoneRound { feedback.say(step > 0 ? "back at the first change" : "back at the last change") }
    try folds.unfold(position: found)
    let change = before.row(atPosition: found)?.change
    let column = before.columns.firstIndex { change?.touches($0.index) == true }
    window.jump(to: Place(row: grid.place(ofPosition: found), column: column ?? window.cursor.column))
  }

  /// Runs `action` once the table has been read as far as `count` rows, if its window is still on screen then.
  /// On a terminal, an open pipe is not waited for.
  package func withRows(_ count: Int, _ action: @escaping () throws -> Void) {
    let waiting = window
    grid.refresh()
    let mightNeverCome = display.isInteractive && grid.extent.isOpenPipe
    guard grid.isGrowing, grid.extent.rows < count, !mightNeverCome else {
      return feedback.attempt(isVital: feedback.isFailureFatal, action)
    }
    jobs.start(.move, for: waiting, label: "reading") { [table = grid.table] work in
      try table.wait(forRows: count, work)
    } done: { _ in
      waiting.grid.refresh()
      if waiting === window { try action() }
    }
  }

  private var axes: Pair<Axis> { window.axes(screen: display.size) }

  private func begin() {
    jobs.stop(.move, for: window)
    window.selection.endTransient()
  }

  private func takeSteps(_ steps: Pair<Int>) throws {
    if case .record(let place) = window.role, steps.x != 0, window.selection.isEmpty {
      return try records.step(from: place, by: steps.x)
    }
    let target = window.cursor.row + steps.y
    let goesRoundToEnd = window.options.isCircular.y && steps.y < 0 && target < grid.frozen.y
    var neededRows = steps.y > 0 ? target + 1 : 0
    if goesRoundToEnd { neededRows = .max }
    withRows(neededRows) {
      let axes = axes
      let before = window.cursor
      window.viewport.step(by: steps, axes: axes, in: grid)
      stopSelectionAtSeam(from: before, steps: steps)
    }
  }

  /// A block lies between its corners, so one that went round would hold all the cells that it had not crossed.
  private func stopSelectionAtSeam(from before: Place, steps: Pair<Int>) {
    guard let mode = window.selection.active?.mode else { return }
    let hasCrossedRows = mode != .columns && (window.cursor.row - before.row).signum() * steps.y.signum() < 0
    let hasCrossedColumns = mode != .rows && (window.cursor.column - before.column).signum() * steps.x.signum() < 0
    guard hasCrossedRows || hasCrossedColumns else { return }
    window.jump(to: before)
    feedback.say("a block ends at the seam; \(bindings.key(for: "keep-block")) keeps it, to start another")
  }

  /// Where `column` is hidden, the place of the next one that is not.
  private func place(of column: ColumnID) -> Int {
    grid.columns.firstIndex(of: column) ?? grid.columns.firstIndex { $0 > column } ?? .max
  }

  private func isChanged(_ position: Int, in grid: ViewGrid) -> Bool {
    let index = grid.relation.rowIndex(at: position)
    if let diff = grid.result.diff { return diff.changedRows.contains(index) }
    return grid.result.marks.map { !$0.kinds(ofNewRow: index).isEmpty }
      ?? (grid.row(atPosition: position)?.change != nil)
  }
}
