import SheetBase
import SheetDocument
import SheetFormats
import SheetFormula
import SheetGrid
import SheetKeys
import SheetLayout
import SheetOptions
import SheetQuery
import SheetStore
import SheetTable

/// One table on screen: a grid, and where the user is in it.
package final class Window {
  /// What Enter and the arrows mean here.
  package enum Role {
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
    case sourceColumns(PivotRole)
    case reading([ReadingChoices.Choice])
    /// Those of the window below.
    case steps(StepListing)
    case choices(Choices)
  }

  /// Options that were made for other columns than the window may now have.
  package enum Unfitted {
    /// They came from a file.
    case saved(ViewOptions)
    /// They are those from before a step was changed.
    case edited(ViewOptions)

    package var options: ViewOptions {
      switch self {
      case .saved(let options), .edited(let options): options
      }
    }
  }

  package let role: Role
  package let live: LiveFile = LiveFile()
  package private(set) var grid: ViewGrid
  package private(set) var pending: PendingChange
  package var viewport: Viewport
  package var history: UndoHistory = UndoHistory()
  package var selection: Selection = Selection()
  package var summary: SelectionSummary?
  package var search: Search?
  package var litCells: LitCells?
  package var chartView: ChartView?
  /// The part of `options` that is left out where it does not fit, until that has been tried.
  package var unfitted: Unfitted?
  /// The parts of a saved view that did not fit.
  package var losses: [AppliedView.Loss] = []
  /// How many changes could be undone once that had been applied.
  package var depthOfSavedView: Int = 0
  /// What was amiss in the settings, the saved view and the history.
  package var noticesOfFiles: [Notice] = []
  /// For a panel of statistics, what the reader has said about summing the rows behind them.
  package var noticesOfSummedRows: [Notice] = []
  /// What its file had when it was last closed, where that is on offer.
  package var lastView: SavedView?
  /// Whether its options go back to that.
  package var hasResumed: Bool = false
  private let arranger: Arranger = Arranger()
  private(set) var layoutNotices: LayoutNotices = LayoutNotices()
  /// The notices that have been on screen while a key was pressed.
  private var readNotices: Set<Notice> = []

  /// `wanted` are the options that it is to have once it is first shown.
  package init(_ grid: ViewGrid, role: Role = .file, wanted: ViewOptions? = nil) {
    self.grid = grid
    self.role = role
    pending = wanted.map(PendingChange.unstarted) ?? .none
    viewport = Viewport(in: grid)
  }

  /// As the user has asked for them, whether or not the grid has caught up.
  package var options: ViewOptions { pending.options ?? grid.options }
  /// The same, for one that is about to be shown. A sheet whose reading was stopped is tried again.
  package var optionsForShowing: ViewOptions {
    var options = options
    let opened = grid.document.opened
    if opened.table.schema.traits.isPlaceholder, let entry = opened.entries[ifPresent: opened.index] {
      options.reading.sheet = entry.name
    }
    return options
  }

  package var cursor: Place { viewport.cursor }
  package var column: ColumnID? { grid.columns[ifPresent: cursor.column] }
  package var regions: [Region] { selection.regions(cursor: cursor, in: grid) }

  /// Where the cursor is in its sheet. Nil unless that is a workbook's.
  package var cellOfBook: Cell? {
    guard grid.showsSheet, !grid.isEmpty, let book = grid.document.book,
      let range = grid.sourceAddress(of: grid.cell(at: cursor))
    else { return nil }
    return Cell(sheet: book.sheet, range.first)
  }

  /// Those that are lit for the cursor's own cell.
  package var litCellsAtCursor: LitCells? { litCells.flatMap { $0.origin == cellOfBook ? $0 : nil } }

  /// The selection, or else the cursor's cell.
  package var chosenRegions: [Region] { selection.isEmpty ? [grid.cell(at: cursor)] : regions }

  /// Those of the selection, unless that is of whole rows.
  package var selectedColumns: [ColumnID] {
    selection.active?.mode == .rows ? [] : regions.flatMap { grid.columns[$0.columns] }.withoutRepeats()
  }

  /// The selected columns, or else the cursor's.
  package var chosenColumns: [ColumnID] { selectedColumns.isEmpty ? [column].compactMap(\.self) : selectedColumns }

  /// The table's index of the cursor's row. Nil on a line that is no row of the body.
  package var rowIndexAtCursor: Int? { grid.position(at: cursor.row).map(grid.relation.rowIndex) }

  /// The table's indexes of the selected rows, or else of the cursor's.
  package var chosenRowIndexes: [Int] {
    let positions = chosenRegions.map { grid.positions(in: $0.rows) }
    return positions.joinedWhereTouching.joined().map(grid.relation.rowIndex)
  }

  /// The last grid that had all its rows.
  package var settledGrid: ViewGrid { pending.fallback?.grid ?? grid }

  package func isUnread(_ notice: Notice) -> Bool { !readNotices.contains(notice) }

  package func markNoticesRead() { readNotices.formUnion(notices) }

  package func forgetSavedView() {
    losses = []
    hasResumed = false
    depthOfSavedView = 0
  }

  package func jump(to place: Place, motion: Pair<Int> = Viewport.noMotion) {
    viewport.jump(to: place, motion: motion, in: grid)
  }

  package func jump(toRow row: Int, motion: Pair<Int> = Viewport.noMotion) {
    jump(to: Place(row: row, column: cursor.column), motion: motion)
  }

  package func jump(toColumn column: Int, motion: Pair<Int> = Viewport.noMotion) {
    jump(to: Place(row: cursor.row, column: column), motion: motion)
  }

  package func axes(screen size: Pair<Int>) -> Pair<Axis> {
    arranger.axes(of: grid, screen: size, viewport: viewport)
  }

  /// Settles the scroll position and the sizes for a screen, so that painting has nothing left to change.
  @discardableResult package func arrange(screen size: Pair<Int>) -> Arrangement {
    let arrangement = arranger.arrange(grid, screen: size, viewport: &viewport)
    layoutNotices.update(for: arrangement.layout, of: grid)
    return arrangement
  }

  // MARK: Changing the grid

  /// A job is now working towards `options`.
  package func beginChange(to options: ViewOptions) { pending = .running(options, fallback: pending.fallback) }

  /// Shows the first rows of a change.
  package func preview(_ next: ViewGrid) {
    pending = .previewing(fallback: pending.fallback ?? PendingChange.Fallback(grid: grid, viewport: viewport))
    show(next)
  }

  package func completeChange(with next: ViewGrid) {
    pending = .none
    show(next)
  }

  package func abandonChange() {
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
    if grid.table !== next.table { litCells = nil }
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
  package var isOtherView: Bool {
    if case .otherView = self { true } else { false }
  }
}
