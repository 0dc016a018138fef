import SheetDocument
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWindow

/// Looking for text, and going from match to match.
package struct SearchActions: WindowAction {
  /// Which match to go to, from the cursor.
  package enum Step: Int {
    case previous = -1
    /// The one under the cursor, or else the next.
    case first = 0
    case next = 1
  }

  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let bindings: Bindings
  let display: Display
  let input: InputLine
  let changer: ViewChanger
  let folds: FoldActions
  let moves: MoveActions
  let otherSheets: CrossSheetSearch

  package func openPrompt() { input.openFind(from: window.viewport) }

  /// Marks the matches of `text`, and goes to the first at or after the cursor. Empty text ends the search.
  package func find(_ text: String) throws {
    jobs.stop(.find, for: window)
    window.search = nil
    var options = window.options
    options.find = text.isEmpty ? nil : text
    let pattern = try options.find.map { try TextPattern($0, options: options.matching) }
    if options != window.options { try changer.rebuild(window, for: options) }
    guard let pattern else { return }
    window.search = Search(matcher: Matcher(pattern))
    countMatches(of: pattern, thenGoTo: .first)
  }

  /// Goes to the first or the last match of a table that a search has come to from another.
  private func enter(with pattern: TextPattern, among matches: Matches, fromEnd: Bool) throws {
    window.search = Search(matcher: Matcher(pattern))
    window.search?.matches = matches
    window.jump(to: fromEnd ? Place(row: .max, column: .max) : Place(row: 0, column: 0))
    guard matches.total > 0 else {
      let places = window.search?.placesOutsideData(in: grid) ?? []
      if let place = fromEnd ? places.last : places.first { window.jump(to: place) }
      return
    }
    try land(on: matches.positions[fromEnd ? matches.positions.count - 1 : 0], from: fromEnd ? .previous : .next)
  }

  /// After Enter, a search that has found nothing here goes on in the other sheets.
  package func goOnIfNothingFound() throws {
    guard let search = window.search, search.matches?.total == 0, search.placesOutsideData(in: grid).isEmpty else {
      return
    }
    try goToOtherSheet(for: .first) {}
  }

  /// Runs the search for what is at the prompt. It is called at the end of a burst of keys.
  package func findAsTyped() {
    guard let origin = input.findOrigin, let text = input.takeTextToFind() else { return }
    window.viewport.restore(origin, in: grid)
    do { try find(text) } catch { input.edit { $0.fault = "\(error)" } }
  }

  package func go(to step: Step) throws {
    guard let search = window.search else {
      if grid.isCompared { return try moves.toChange(step.rawValue) }
      guard let last = input.lastFound else {
        throw Failure("nothing has been looked for; \(bindings.key(for: "find-as-typed")) finds")
      }
      return try find(last)
    }
    guard let matches = search.matches else { return countMatches(of: search.matcher.pattern, thenGoTo: step) }
    try go(to: step, among: matches)
  }

  private func goToOtherSheet(for step: Step, else fallback: @escaping () throws -> Void) throws {
    let isBackward = step == .previous
    try otherSheets.go(
      isBackward: isBackward, found: { try enter(with: $0, among: $1, fromEnd: isBackward) }, else: fallback)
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
    let relation = searched.relation
    let showsAllColumns = searched.columns.count == searched.extent.columns && searched.options.columns.isEmpty
    let columns = showsAllColumns ? nil : searched.columns
    let origin = positionAfterCursor
    let end = display.isInteractive && searched.extent.isOpenPipe ? searched.extent.settledRows : Int.max
    var hasMoved = step != .previous && goWithinRow(to: step)
    func hasSameRows() -> Bool {
      searching.grid.result.asksSame(as: searched.result) && searching.grid.table === searched.table
    }
    jobs.start(.find, for: searching, label: "finding") { work, early in
      try Matches(pattern, in: relation, columns: columns, origin: origin, before: end, work, early: early)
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
    guard matches.total > 0 else { return try goPastData(to: step) }
    if goWithinRow(to: step) { return }
    let row = window.cursor.row
    let isInFooter = row >= grid.body.upperBound
    var rank = matches.positions.rank(isInFooter ? grid.positionCount : positionAfterCursor)
    if step == .previous {
      let isOnMatchingRow = grid.position(at: row).map(matches.positions.contains) ?? false
      rank -= isOnMatchingRow ? 2 : 1
    }
    let count = matches.positions.count
    func landHere() throws {
      if rank < 0 { feedback.say("wrapped to the bottom") }
      if rank == count { feedback.say("wrapped to the top") }
      try land(on: matches.positions[(rank + count) % count], from: step)
    }
    guard step != .first, !(0..<count).contains(rank) else { return try landHere() }
    try goToOtherSheet(for: step, else: landHere)
  }

  /// A column's name or a total is worth going to where no data matches.
  private func goPastData(to step: Step) throws {
    let cursor = window.cursor
    let places = window.search?.placesOutsideData(in: grid) ?? []
    let isBackward = step == .previous
    let ahead = isBackward ? places.last { cursor.follows($0) } : places.first { $0.follows(cursor) }
    let wrapped = isBackward ? places.last : places.first
    if let place = ahead ?? (step == .first ? wrapped : nil) { return window.jump(to: place) }
    try goToOtherSheet(for: step) { if let wrapped { window.jump(to: wrapped) } }
  }

  private func land(on position: Int, from step: Step) throws {
    grid.refresh()
    guard position < grid.positionCount else { return }
    try folds.unfold(position: position)
    let row = grid.place(ofPosition: position)
    let columns = matchingColumns(at: row)
    let column = step == .previous ? columns.last : columns.first
    let isFar = abs(row - window.cursor.row) > display.size.y
    window.jump(to: Place(row: row, column: column ?? window.cursor.column))
    guard isFar, !window.options.isBare else { return }
    moves.align(Pair(x: .nearest, y: .center))
    window.viewport.revealCursor()
  }
}

extension Place {
  /// In reading order.
  fileprivate func follows(_ other: Place) -> Bool { (row, column) > (other.row, other.column) }
}
