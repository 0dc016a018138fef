import SheetBase
import SheetLayout
import SheetPlatform
import SheetQuery

extension Viewer {
  /// Marks the matches of `text`, and goes to the first at or after the cursor. Empty text ends the search.
  func find(_ text: String) throws {
    let sheet = sheet
    jobs.stop { $0 == .find && $1 === sheet }
    sheet.search = nil
    var options = sheet.options
    options.find = text.isEmpty ? nil : text
    let pattern = try options.find.map { try TextPattern($0, options: options.query.matching) }
    if options != sheet.options { try rebuild(sheet, for: options) }
    guard let pattern else { return }
    sheet.search = Sheet.Search(matcher: Matcher(pattern))
    countMatches(step: 0)
  }

  /// Runs the search for what is at the prompt. It waits for the end of a burst of keys.
  func searchAsTyped() throws {
    guard let start = finding, start.isStale, let text = prompt?.text else { return }
    finding?.isStale = false
    (sheet.cursor, sheet.scroll) = (start.cursor, start.scroll)
    sheet.clampCursor()
    do { try find(text) } catch { prompt?.fault = "\(error)" }
  }

  func nextMatch(_ step: Int) throws {
    guard let search = sheet.search else {
      if sheet.view.document.diff != nil || sheet.view.document.marks != nil { return try nextChange(step) }
      guard let last = histories[.find]?.last else { throw Failure("nothing has been looked for; / finds") }
      return try find(last)
    }
    if search.matches == nil { countMatches(step: step) } else { try goToMatch(step: step) }
  }

  /// As in "3 of 120".
  var matchSummary: String? {
    guard let matches = sheet.search?.matches else { return nil }
    let (view, cursor) = (sheet.view, sheet.cursor)
    guard let position = view.position(at: cursor.row),
      let rank = matchingColumns(at: cursor.row).firstIndex(of: cursor.column)
    else {
      return matches.total == 0 && !matchingColumns(at: cursor.row).isEmpty
        ? nil : matches.total == 0 ? "no match" : matches.total.counted("match", plural: "matches")
    }
    return "\((matches.count(before: position) + rank + 1).grouped) of \(matches.total.grouped)"
  }

  private func matchingColumns(at place: Int) -> [Int] {
    guard let row = sheet.view.row(at: place), let matcher = sheet.search?.matcher else { return [] }
    return sheet.view.columns.indices.filter {
      row.withCell(sheet.view.columns[$0].index) { (try? matcher.matches($0)) == true }
    }
  }

  private func countMatches(step: Int) {
    let (sheet, view, from) = (sheet, sheet.view, sheet.cursor)
    guard let pattern = sheet.search?.matcher.pattern else { return }
    let (projection, columns) = (
      view.projection, view.columns.count == view.extent.columns && view.options.columns.isEmpty ? nil : view.columns
    )
    // The cursor's own row may have matches only before the cursor, so the early result starts after it.
    let origin =
      from.row < view.head.count
      ? 0 : view.positions(in: from.row..<from.row + 1).lowerBound + (view.position(at: from.row) == nil ? 0 : 1)
    var hasMoved = false
    if step >= 0, view.position(at: from.row) != nil,
      let column = matchingColumns(at: from.row).first(where: { $0 >= from.column + step })
    {
      sheet.jump(to: Place(row: from.row, column: column))
      hasMoved = true
    }
    let end =
      isInteractive && view.extent.progress == nil && view.extent.phase == .reading ? view.extent.settledRows : Int.max
    jobs.start(.find, for: sheet, label: "finding") { work, early in
      try Matches(pattern, in: projection, columns: columns, origin: origin, before: end, work, early: early)
    } early: { [unowned self] (position: Int) in
      guard !hasMoved, step >= 0, sheet === self.sheet, sheet.view.answer.query == view.answer.query,
        sheet.view.table === view.table
      else { return }
      hasMoved = true
      attempt { try land(on: position, step: 1) }
    } done: { [unowned self] result in
      guard sheet.view.answer.query == view.answer.query, sheet.view.table === view.table,
        sheet.view.columns.starts(with: view.columns)
      else { return }
      attempt {
        sheet.search?.matches = try result.get()
        if !hasMoved, sheet === self.sheet { try goToMatch(step: step) }
      }
    }
  }

  /// Step 0 takes a match under the cursor too.
  private func goToMatch(step: Int) throws {
    sheet.view.refresh()
    let (view, cursor) = (sheet.view, sheet.cursor)
    guard let matches = sheet.search?.matches else { return }
    guard matches.total > 0 else {
      // A column's name or a total is worth going to where no data matches.
      let others = Array(0..<view.head.count) + Array(view.body.upperBound..<view.rowCount)
      let places = others.flatMap { row in matchingColumns(at: row).map { Place(row: row, column: $0) } }
      if let place = places.first(where: { ($0.row, $0.column) > (cursor.row, cursor.column) }) ?? places.first {
        sheet.jump(to: place)
      }
      return
    }
    let isOnRow = view.position(at: cursor.row) != nil
    let own = isOnRow ? matchingColumns(at: cursor.row) : []
    if let column = step < 0
      ? own.last(where: { $0 < cursor.column }) : own.first(where: { $0 >= cursor.column + step })
    {
      return sheet.jump(to: Place(row: cursor.row, column: column))
    }
    let here =
      cursor.row < view.head.count
      ? 0
      : cursor.row >= view.body.upperBound
        ? view.positionCount : view.positions(in: cursor.row..<cursor.row + 1).lowerBound
    let rank = step < 0 ? matches.positions.rank(here) - 1 : matches.positions.rank(here + (isOnRow ? 1 : 0))
    let count = matches.positions.count
    if rank < 0 || rank == count { say(step < 0 ? "wrapped to the bottom" : "wrapped to the top") }
    try land(on: matches.positions[(rank + count) % count], step: step)
  }

  private func land(on position: Int, step: Int) throws {
    sheet.view.refresh()
    guard position < sheet.view.positionCount else { return }
    try unfold(position: position)
    let row = sheet.view.place(ofPosition: position)
    let columns = matchingColumns(at: row)
    let isFar = abs(row - sheet.cursor.row) > size.y
    sheet.jump(to: Place(row: row, column: (step < 0 ? columns.last : columns.first) ?? sheet.cursor.column))
    guard isFar, !sheet.options.isBare else { return }
    sheet.align(Pair(x: .nearest, y: .center), axes: axes)
    sheet.heading = Pair(x: 0, y: 0)
  }
}
