import SheetBase
import SheetLayout
import SheetPlatform
import SheetTable

extension Viewer {
  func move(_ command: Command, count: Int?) throws {
    let (sheet, times) = (sheet, count ?? 1)
    jobs.stop { $0 == .move && $1 === sheet }
    switch command {
    case .move(let rows, let columns):
      if case .record(let place) = sheet.role, columns != 0, sheet.selection.isEmpty {
        return try stepRecord(from: place, by: columns * times)
      }
      let target = sheet.cursor.row + rows * times
      withRows(
        sheet.options.isCircular.y && rows < 0 && target < sheet.view.frozen.y ? .max : rows > 0 ? target + 1 : 0
      ) { [unowned self] in
        sheet.step(rows: rows * times, columns: columns * times, axes: axes)
        sheet.keepsToEnd =
          sheet.isFollowed && sheet.cursor.row == sheet.view.rowCount - 1
          && (rows > 0 || sheet.options.liveness == .follow)
      }
    case .page(let rows, let columns):
      let lines = rows * min(times, 1 << 24) * max(2, axes.y.window) / 2
      withRows(rows > 0 ? sheet.cursor.row + lines + size.y : 0) { [unowned self] in
        sheet.scrollBy(Pair(x: 0, y: lines), axes: axes, dragsCursor: false)
        for _ in 0..<min(times, 10_000) where columns != 0 {
          sheet.scrollBy(Pair(x: sheet.pageDistance(columns, axes.x), y: 0), axes: axes, dragsCursor: false)
        }
        sheet.heading = Pair(x: columns.signum(), y: rows.signum())
      }
    case .firstRow where count == nil:
      sheet.jump(to: Place(row: sheet.view.body.lowerBound, column: sheet.cursor.column))
      sheet.scroll.y = Scroll()
    case .lastRow where count == nil:
      // On the way, the cursor rides the end of what has been read.
      sheet.keepsToEnd = true
      withRows(.max) {
        sheet.jump(to: Place(row: .max, column: sheet.cursor.column), heading: Pair(x: 0, y: 1))
        sheet.keepsToEnd = sheet.isFollowed || sheet.options.liveness == .follow
      }
    case .firstColumn:
      sheet.jump(to: Place(row: sheet.cursor.row, column: 0))
      sheet.scroll.x = Scroll()
    case .lastColumn: sheet.jump(to: Place(row: sheet.cursor.row, column: .max), heading: Pair(x: 1, y: 0))
    default: go(toNumber: times, column: nil, alignment: nil)
    }
  }

  /// Runs `action` once the table has been read as far as `count` rows. On screen, an open pipe is not waited for.
  func withRows(_ count: Int, _ action: @escaping () -> Void) {
    let (sheet, table) = (sheet, sheet.view.table)
    sheet.view.refresh()
    guard sheet.view.isGrowing, sheet.view.extent.rows < count, !isInteractive || sheet.view.extent.progress != nil
    else { return action() }
    jobs.start(.move, for: sheet, label: "reading") { work in
      try table.wait(forRows: count, work)
    } done: { [unowned self] _ in
      sheet.view.refresh()
      if sheet === self.sheet { action() }
    }
  }

  func position(goto address: Address?, alignment: Pair<Axis.Alignment>?) throws {
    guard let address else {
      if let alignment { sheet.align(alignment, axes: axes) }
      return
    }
    go(toNumber: address.number, column: address.column, alignment: alignment ?? Pair(x: .nearest, y: .nearest))
  }

  func scroll(to offset: Pair<Int>) {
    withRows(sheet.options.isCircular.y ? .max : max(0, offset.y) + size.y) { [sheet] in
      (sheet.scroll, sheet.heading) = (Pair(x: Scroll(line: offset.x), y: Scroll(line: offset.y)), nil)
      (sheet.keepsToEnd, sheet.isScrolledAway) = (false, true)
    }
  }

  func go(toNumber number: Int, column: ColumnID?, alignment: Pair<Axis.Alignment>?) {
    let sheet = sheet
    withRows(sheet.options.isCircular.y ? .max : number + size.y) { [unowned self] in
      if number > sheet.view.head.last?.number ?? 0 {
        attempt { try unfold(position: sheet.view.position(ofNumber: number)) }
      }
      let view = sheet.view
      let place = column.map { wanted in
        view.columns.firstIndex(of: wanted) ?? view.columns.firstIndex { $0 > wanted } ?? .max
      }
      sheet.jump(to: Place(row: view.place(ofNumber: number), column: place ?? sheet.cursor.column))
      if view.row(at: sheet.cursor.row)?.number != number { say("row \(number) is not in this view") }
      if let column, sheet.column != column { say("column \(column.letters) is not in this view") }
      if let alignment { sheet.align(alignment, axes: axes) }
    }
  }

  func nextSection(_ step: Int) throws {
    let view = sheet.view
    guard let sections = view.projection.sections, sections.count > 0 else {
      throw Failure("there are no sections; z groups by a column")
    }
    let current = view.section(at: sheet.cursor.row) ?? (sheet.cursor.row < view.head.count ? -1 : sections.count)
    let isInside =
      view.section(at: sheet.cursor.row).map { sheet.cursor.row > view.head.count + view.outline.header(of: $0) }
      == true
    var section = current + step + (step < 0 && isInside ? 1 : 0)
    if view.options.isCircular.y { section = (section % sections.count + sections.count) % sections.count }
    let header = view.head.count + view.outline.header(of: section.clamped(0, sections.count - 1))
    sheet.jump(to: Place(row: header, column: sheet.cursor.column), heading: Pair(x: 0, y: step.signum()))
    if !view.options.foldsSections { sheet.align(Pair(x: .nearest, y: .start), axes: axes) }
  }

  func nextChange(_ step: Int) throws {
    let view = sheet.view
    guard view.document.diff != nil || view.document.marks != nil else {
      throw Failure("nothing is compared; see --diff and --watch")
    }
    let (count, here) = (view.positionCount, view.positions(in: sheet.cursor.row..<sheet.cursor.row + 1).lowerBound)
    let start = step > 0 && view.position(at: sheet.cursor.row) == nil ? here - 1 : here
    let found = (0..<count).lazy.map { (start + step * ($0 + 1) + 2 * count) % count }.first { position in
      let index = view.projection.rowIndex(at: position)
      return view.document.diff?.changedRows.contains(index)
        ?? (view.document.marks?.kinds(ofNewRow: index).isEmpty == false)
    }
    guard let found else { return say("no changed rows in this view") }
    if (found - start) * step <= 0 { say(step > 0 ? "back at the first change" : "back at the last change") }
    try unfold(position: found)
    let changed = view.row(atPosition: found)?.change?.oldCells ?? [:]
    let column = view.columns.firstIndex { changed[$0.index] != nil }
    sheet.jump(to: Place(row: sheet.view.place(ofPosition: found), column: column ?? sheet.cursor.column))
  }
}
