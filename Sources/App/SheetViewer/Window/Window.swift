import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetQuery
import SheetTable

/// One table on screen, with everything about it that keys change.
final class Sheet {
  /// What Enter and the arrows mean here.
  enum Role {
    case file
    case panel
    /// One row of the sheet below, by its place there.
    case record(place: Int)
    case frequency(FrequencyTable)
    case statistics([ColumnID])
  }

  struct Search {
    let matcher: Matcher
    /// Nil until they have been counted for the view as it is now.
    var matches: Matches?
  }

  let role: Role
  private(set) var view: SheetView
  /// The options that long work is making a view for.
  var wanted: ViewOptions?
  /// The view to go back to if that work is stopped after its first rows were shown.
  var fallback: (view: SheetView, cursor: Place, scroll: Pair<Scroll>)?
  var undoStack: [ViewOptions] = []
  var redoStack: [ViewOptions] = []

  var cursor: Place = Place(row: 0, column: 0)
  var scroll: Pair<Scroll> = Pair(x: Scroll(), y: Scroll())
  var selection: Selection = Selection()
  /// Which way the cursor last went, while the next frame has yet to bring it into view.
  var heading: Pair<Int>?
  /// Whether a stated offset has left the cursor behind, until it next moves.
  var isScrolledAway: Bool = false
  /// Whether the cursor keeps to the last row as rows come.
  var keepsToEnd: Bool = false
  var search: Search?
  var figures: (regions: [Region], result: SelectionAggregates?)?

  let widths: ColumnWidths = ColumnWidths()
  /// The digits of the longest row number shown so far.
  var numberDigits: Int = 3
  var rowHeights: (widths: [Int], byPlace: [Int: Int]) = ([], [:])
  /// What frames have found to say: a merge that hides values, frozen cells that do not fit.
  var layoutNotices: [Notice] = []
  var checkedMerges: Set<CellRange> = []
  /// The notices that have been on screen while a key was pressed.
  var readNotices: Set<Notice> = []
  var live: LiveFile = LiveFile()

  init(_ view: SheetView, role: Role = .file) {
    self.view = view
    self.role = role
    cursor.row = view.body.lowerBound
    clampCursor()
  }

  convenience init(panel name: String, table: any Table, options: ViewOptions = ViewOptions(), role: Role = .panel)
    throws
  {
    self.init(try SheetView(Answer(Document(name: name, table: table)), options: options), role: role)
    heading = Pair(x: 0, y: 0)
  }

  var options: ViewOptions { wanted ?? view.options }
  var column: ColumnID? { view.columns[ifPresent: cursor.column] }
  var regions: [Region] { selection.regions(cursor: cursor, in: view) }

  var notices: [Notice] {
    let asked =
      view.answer.notices + view.projection.notices
      + (view.answer.sectionChanges?.emptied.prefix(5).map { Notice("section gone: \($0.abridged)") } ?? [])
    var seen: Set<Notice> = []
    return
      (asked + layoutNotices + view.schema.notices + view.extent.notices
      + view.typeNotices)
      .filter { seen.insert($0).inserted }
  }

  func clampCursor() {
    cursor = Place(
      row: cursor.row.clamped(0, view.rowCount - 1), column: cursor.column.clamped(0, view.columns.count - 1))
  }

  /// Shows `next`, with the cursor and the selection on the same records where that makes sense.
  func show(_ next: SheetView) {
    let old = view
    view = next
    rowHeights = ([], [:])
    if old.table !== next.table { widths.carry(from: old.schema, to: next.schema) }
    if old.options.merges != next.options.merges { (layoutNotices, checkedMerges) = ([], []) }
    let hasSameRows =
      old.table === next.table && old.answer.query == next.answer.query && old.positionCount == next.positionCount
    if !hasSameRows || old.columns != next.columns {
      search?.matches = nil
      figures = nil
    }

    let move = Relocation(from: old, to: next, hasSameRows: hasSameRows)
    let isNewOrder =
      next.answer.query.isOrdered
      && (old.answer.query.sort, old.answer.query.group) != (next.answer.query.sort, next.answer.query.group)
    let isNewFilter = next.answer.query.filters.count > old.answer.query.filters.count
    let before = cursor
    cursor = move.place(before)
    if isNewOrder || old.body.isEmpty || (isNewFilter && !move.keeps(before.row)) {
      cursor.row =
        next.positionCount > 0 && !next.options.foldsSections ? next.place(ofPosition: 0) : next.body.lowerBound
      scroll.y = Scroll()
    } else if let top = scroll.y.cell ?? (cursor.row == before.row || !hasSameRows ? nil : old.frozen.y) {
      // The cursor stays where it was on the screen.
      scroll.y.cell = max(next.frozen.y, top + cursor.row - before.row)
    }
    if old.answer.query == next.answer.query, old.columns.count == next.columns.count || old.table !== next.table {
      selection.kept = selection.kept.map { Region(move.place($0.first)).union(Region(move.place($0.last))) }
      if let anchor = selection.active?.anchor { selection.active?.anchor = move.place(anchor) }
    } else {
      selection = Selection()
    }
    clampCursor()
    heading = heading ?? Pair(x: 0, y: 0)
  }
}
