import SheetLayout
import SheetPlatform
import SheetQuery

/// Looking for text, and going from match to match.
struct Finding: Actions {
  /// Which match to go to, from the cursor.
  enum Step: Int {
    case previous = -1
    /// The one under the cursor, or else the next.
    case first = 0
    case next = 1
  }

  unowned let workspace: Workspace

  /// Marks the matches of `text`, and goes to the first at or after the cursor. Empty text ends the search.
  func find(_ text: String) throws {
    jobs.stop(.find, for: window)
    window.search = nil
    var options = window.options
    options.find = text.isEmpty ? nil : text
    let pattern = try options.find.map { try TextPattern($0, options: options.query.matching) }
    if options != window.options { try workspace.changing.rebuild(window, for: options) }
    guard let pattern else { return }
    window.search = Search(matcher: Matcher(pattern))
    countMatches(of: pattern, thenGoTo: .first)
  }

  /// Runs the search for what is at the prompt. It is called at the end of a burst of keys.
  func findAsTyped() {
    guard let origin = workspace.input.findOrigin, let text = workspace.input.takeTextToFind() else { return }
    window.viewport.restore(origin, in: grid)
    do { try find(text) } catch { workspace.input.edit { $0.fault = "\(error)" } }
  }

  func go(to step: Step) throws {
    guard let search = window.search else {
      if grid.isCompared { return try workspace.moving.toChange(step.rawValue) }
      guard let last = workspace.input.lastFound else {
        throw Failure("nothing has been looked for; \(Commands.key(for: "find-as-typed")) finds")
      }
      return try find(last)
    }
    guard let matches = search.matches else { return countMatches(of: search.matcher.pattern, thenGoTo: step) }
    try go(to: step, among: matches)
  }

  private func matchingColumns(at place: Int) -> [Int] { window.search?.matchingColumns(at: place, in: grid) ?? [] }

  /// Returns whether the cursor's own row has the wanted match.
  private func goWithinRow(to step: Step) -> Bool {
    let cursor = window.cursor
    guard grid.position(at: cursor.row) != nil else { return false }
    let columns = matchingColumns(at: cursor.row)
    let found =
      step == .previous ? columns.last { $0 < cursor.column } : columns.first { $0 >= cursor.column + step.rawValue }
    if let found { window.jump(toColumn: found) }
    return found != nil
  }

  /// The first position below the cursor's row.
  private var positionAfterCursor: Int {
    let row = window.cursor.row
    guard row >= grid.head.count else { return 0 }
    return grid.position(at: row).map { $0 + 1 } ?? grid.firstPosition(at: row)
  }

  private func countMatches(of pattern: TextPattern, thenGoTo step: Step) {
    let searching = window
    let searched = grid
    let projection = searched.projection
    let showsAllColumns = searched.columns.count == searched.extent.columns && searched.options.columns.isEmpty
    let columns = showsAllColumns ? nil : searched.columns
    let origin = positionAfterCursor
    let end = workspace.isInteractive && searched.extent.isOpenPipe ? searched.extent.settledRows : Int.max
    var hasMoved = step != .previous && goWithinRow(to: step)
    func hasSameRows() -> Bool { searching.grid.query == searched.query && searching.grid.table === searched.table }
    jobs.start(.find, for: searching, label: "finding") { work, early in
      try Matches(pattern, in: projection, columns: columns, origin: origin, before: end, work, early: early)
    } early: { (position: Int) in
      guard !hasMoved, step != .previous, searching === window, hasSameRows() else { return }
      hasMoved = true
      try land(on: position, from: .next)
    } done: { result in
      guard hasSameRows(), searching.grid.columns.starts(with: searched.columns) else { return }
      let matches = try result.get()
      searching.search?.matches = matches
      if !hasMoved, searching === window { try go(to: step, among: matches) }
    }
  }

  private func go(to step: Step, among matches: Matches) throws {
    grid.refresh()
    guard matches.total > 0 else { return goToMatchOutsideData() }
    if goWithinRow(to: step) { return }
    let row = window.cursor.row
    let isInFooter = row >= grid.body.upperBound
    var rank = matches.positions.rank(isInFooter ? grid.positionCount : positionAfterCursor)
    if step == .previous {
      let isOnMatchingRow = grid.position(at: row).map(matches.positions.contains) ?? false
      rank -= isOnMatchingRow ? 2 : 1
    }
    let count = matches.positions.count
    if rank < 0 { say("wrapped to the bottom") }
    if rank == count { say("wrapped to the top") }
    try land(on: matches.positions[(rank + count) % count], from: step)
  }

  /// A column's name or a total is worth going to where no data matches.
  private func goToMatchOutsideData() {
    let cursor = window.cursor
    let rows = Array(0..<grid.head.count) + Array(grid.body.upperBound..<grid.rowCount)
    let places = rows.flatMap { row in matchingColumns(at: row).map { Place(row: row, column: $0) } }
    let next = places.first { ($0.row, $0.column) > (cursor.row, cursor.column) }
    if let place = next ?? places.first { window.jump(to: place) }
  }

  private func land(on position: Int, from step: Step) throws {
    grid.refresh()
    guard position < grid.positionCount else { return }
    try workspace.changing.unfold(position: position)
    let row = grid.place(ofPosition: position)
    let columns = matchingColumns(at: row)
    let column = step == .previous ? columns.last : columns.first
    let isFar = abs(row - window.cursor.row) > workspace.size.y
    window.jump(to: Place(row: row, column: column ?? window.cursor.column))
    guard isFar, !window.options.isBare else { return }
    workspace.moving.align(Pair(x: .nearest, y: .center))
    window.viewport.revealCursor()
  }
}
