import SheetBase
import SheetDocument
import SheetLayout
import SheetOptions
import SheetQuery
import SheetStore
import SheetTable

/// One table on screen: a grid, and where the user is in it.
final class Window {
  /// What Enter and the arrows mean here.
  enum Role {
    case file
    case panel
    case help(Help)
    /// One row of the window below, by its place there.
    case record(place: Int)
    case frequency(FrequencyTable)
    case statistics([ColumnID])
    /// The document of the window below, under other options.
    case otherView(title: String)
    /// Those of the pivot below, to choose from.
    case sourceColumns(Pivoting.Mark)
    case reading([ReadingChoices.Choice])
  }

  /// Options that were made for other columns than the window may now have.
  enum Unfitted {
    /// They came from a file.
    case saved(ViewOptions)
    /// They are those from before a step was changed.
    case edited(ViewOptions)

    var options: ViewOptions {
      switch self {
      case .saved(let options), .edited(let options): options
      }
    }
  }

  let role: Role
  let live: LiveFile = LiveFile()
  private(set) var grid: ViewGrid
  private(set) var pending: PendingChange
  var viewport: Viewport
  var history: UndoHistory = UndoHistory()
  var selection: Selection = Selection()
  var summary: SelectionSummary?
  var search: Search?
  var chartView: ChartView?
  /// The part of `options` that is left out where it does not fit, until that has been tried.
  var unfitted: Unfitted?
  /// The parts of a saved view that did not fit.
  var losses: [AppliedView.Loss] = []
  /// How many changes could be undone once that had been applied.
  var depthOfSavedView: Int = 0
  /// What was amiss in the settings, the saved view and the history.
  var noticesOfFiles: [Notice] = []
  /// What its file had when it was last closed, where that is on offer.
  var lastView: SavedView?
  /// Whether its options go back to that.
  var hasResumed: Bool = false
  private let arranger: Arranger = Arranger()
  private var layoutNotices: LayoutNotices = LayoutNotices()
  /// The notices that have been on screen while a key was pressed.
  private var readNotices: Set<Notice> = []

  /// `wanted` are the options that it is to have once it is first shown.
  init(_ grid: ViewGrid, role: Role = .file, wanted: ViewOptions? = nil) {
    self.grid = grid
    self.role = role
    pending = wanted.map(PendingChange.unstarted) ?? .none
    viewport = Viewport(in: grid)
  }

  /// As the user has asked for them, whether or not the grid has caught up.
  var options: ViewOptions { pending.options ?? grid.options }
  /// The same, for one that is about to be shown. A sheet whose reading was stopped is tried again.
  var optionsForShowing: ViewOptions {
    var options = options
    let opened = grid.document.opened
    if opened.table.schema.traits.isPlaceholder, let entry = opened.entries[ifPresent: opened.index] {
      options.reading.sheet = entry.name
    }
    return options
  }

  var cursor: Place { viewport.cursor }
  var column: ColumnID? { grid.columns[ifPresent: cursor.column] }
  var regions: [Region] { selection.regions(cursor: cursor, in: grid) }

  /// The selection, or else the cursor's cell.
  var chosenRegions: [Region] { selection.isEmpty ? [grid.cell(at: cursor)] : regions }

  var notices: [Notice] {
    let ofTable = grid.schema.notices + grid.extent.notices + grid.typeNotices
    let ofQuery = grid.result.notices + grid.result.noticesOfTotals
    let ofView = (chartView?.chart?.notices ?? []) + layoutNotices.all
    return (noticesOfFiles + losses.map(\.notice) + ofQuery + ofView + ofTable).withoutRepeats()
  }

  func isUnread(_ notice: Notice) -> Bool { !readNotices.contains(notice) }

  func markNoticesRead() { readNotices.formUnion(notices) }

  func forgetSavedView() {
    losses = []
    hasResumed = false
    depthOfSavedView = 0
  }

  func jump(to place: Place, heading: Pair<Int> = Viewport.noHeading) {
    viewport.jump(to: place, heading: heading, in: grid)
  }

  func jump(toRow row: Int, heading: Pair<Int> = Viewport.noHeading) {
    jump(to: Place(row: row, column: cursor.column), heading: heading)
  }

  func jump(toColumn column: Int, heading: Pair<Int> = Viewport.noHeading) {
    jump(to: Place(row: cursor.row, column: column), heading: heading)
  }

  func axes(screen size: Pair<Int>) -> Pair<Axis> { arranger.axes(of: grid, screen: size, scroll: viewport.scroll) }

  /// Settles the scroll position and the sizes for a screen, so that painting has nothing left to change.
  @discardableResult func arrange(screen size: Pair<Int>) -> Arrangement {
    let arrangement = arranger.arrange(grid, screen: size, viewport: &viewport)
    layoutNotices.update(for: arrangement.layout, of: grid)
    return arrangement
  }

  // MARK: Changing the grid

  /// A job is now working towards `options`.
  func beginChange(to options: ViewOptions) { pending = .running(options, fallback: pending.fallback) }

  /// Shows the first rows of a change.
  func preview(_ next: ViewGrid) {
    pending = .previewing(fallback: pending.fallback ?? PendingChange.Fallback(grid: grid, viewport: viewport))
    show(next)
  }

  func completeChange(with next: ViewGrid) {
    pending = .none
    show(next)
  }

  func abandonChange() {
    if let fallback = pending.fallback {
      fallback.grid.refresh()
      show(fallback.grid)
      viewport.restore(fallback.viewport, in: grid)
    }
    pending = .none
    unfitted = nil
    history.withdraw(returningTo: grid.options)
  }

  /// With the cursor and the selection on the same records where that makes sense.
  private func show(_ next: ViewGrid) {
    let relocation = Relocation(from: grid, to: next)
    arranger.carryOver(from: grid, to: next)
    if grid.options.merges != next.options.merges { layoutNotices = LayoutNotices() }
    if !relocation.hasSameRows || grid.columns != next.columns {
      search?.matches = nil
      summary = nil
    }
    viewport.relocate(by: relocation)
    if relocation.keepsSelection { selection.relocate(by: relocation) } else { selection = Selection() }
    grid = next
  }
}

extension Window.Role {
  var isOtherView: Bool {
    if case .otherView = self { true } else { false }
  }
}
