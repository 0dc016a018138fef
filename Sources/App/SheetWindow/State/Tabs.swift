import SheetDocument
import SheetFormats
import SheetGrid
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetTable

/// The files, and the tables inside them, with the panels that are open over each.
package final class Tabs {
  package struct Tab {
    package var title: String
    package var isHidden: Bool = false
    package let fileWindow: Window
    package var panels: [Window] = []
  }

  package private(set) var all: [Tab] = []
  package private(set) var index: Int = 0
  /// The cells that links were followed from, the latest last, each with the name of its input.
  package var visits: [(input: String, visit: LitCells.Visit)] = []
  /// What each input was opened with, by its name.
  private var given: [String: ViewOptions] = [:]
  /// Those of the settings file.
  package let defaults: ViewOptions

  /// `opened` is not empty.
  init(_ opened: [OpenedDocument], defaults: ViewOptions) throws {
    self.defaults = defaults
    for each in opened { try add(each) }
  }

  /// Gives a file its tabs, after all others. Returns the index of the one that was opened.
  @discardableResult package func add(_ opened: OpenedDocument) throws -> Int {
    let document = opened.document
    given[document.name] = opened.settings.view
    return try Document.naming(document.name) {
      let window = try Self.window(for: document, settings: opened.settings)
      all.append(Tab(title: Path.name(of: document.name), fileWindow: window))
      try addSiblings(of: window)
      return all.firstIndex { $0.fileWindow === window } ?? index
    }
  }

  package var current: Tab { all[index] }
  /// The window on screen.
  package var window: Window { current.panels.last ?? current.fileWindow }
  /// The file's own, under any panels.
  package var fileWindow: Window { current.fileWindow }
  package var fileWindows: [Window] { all.map(\.fileWindow) }
  package var windows: [Window] { all.flatMap { [$0.fileWindow] + $0.panels } }

  /// The window that the one on screen was opened from.
  package var windowBelow: Window { current.panels.dropLast().last ?? fileWindow }

  /// The window on screen, or the one whose steps that lists.
  package var subject: Window {
    if case .steps = window.role { windowBelow } else { window }
  }

  /// Those of the file's own table, which a panel may cover.
  package var optionsOfFile: ViewOptions { subject.role.isOtherView ? subject.options : fileWindow.options }

  /// The indexes of the tabs that are not hidden.
  package var shown: [Int] {
    let showsHidden = fileWindows.contains { $0.options.reading.showsHidden }
    return all.indices.filter { showsHidden || !all[$0].isHidden || $0 == index }
  }

  /// The indexes of the tabs that come from the same input as `window`.
  package func siblings(of window: Window) -> [Int] {
    all.indices.filter { all[$0].fileWindow.grid.document.name == window.grid.document.name }
  }

  /// Those that a tab is to be shown with. What is set in one sheet of a workbook holds in all, as does showing formulas.
  package func options(for window: Window, comingFrom other: Window) -> ViewOptions {
    var options = window.optionsForShowing
    guard window !== other, window.grid.document.name == other.grid.document.name else { return options }
    var (own, theirs) = (options.reading, other.options.reading)
    own.anchorEdits(in: window.grid.document.opened.name)
    theirs.anchorEdits(in: other.grid.document.opened.name)
    if own.edits != theirs.edits { options.reading.edits = theirs.edits }
    options.reading.showsFormulas = theirs.showsFormulas
    options.reading.recalculates = theirs.recalculates
    return options
  }

  package func select(_ index: Int) {
    self.index = index
    window.viewport.revealCursor()
  }

  package func push(_ panel: Window) {
    all[index].panels.append(panel)
    panel.viewport.revealCursor()
  }

  package func popPanel() -> Window? {
    guard let closed = all[index].panels.popLast() else { return nil }
    window.viewport.revealCursor()
    return closed
  }

  func dropPanels() { for index in all.indices { all[index].panels = [] } }

  /// Gives a tab to each other table of a window's input. Each is read when it is first shown.
  package func addSiblings(of window: Window) throws {
    let opened = window.grid.document.opened
    let siblings = siblings(of: window)
    let entries = opened.entries
    guard let last = siblings.last else { return }
    if entries.count == 1 { all[last].title = entries[0].name }
    guard entries.count > siblings.count else { return }
    func unreadTab(at entry: Int) throws -> Tab {
      let unread = try unreadWindow(
        for: window.grid.document.sibling(at: entry), named: entries[entry].name, beside: opened.name)
      return Tab(title: entries[entry].name, isHidden: entries[entry].isHidden, fileWindow: unread)
    }
    // A text may turn out to have more tables as it is read.
    let known = siblings.count == 1 ? opened.index..<opened.index + 1 : 0..<siblings.count
    let before = try (0..<known.lowerBound).map(unreadTab)
    let after = try (known.upperBound..<entries.count).map(unreadTab)
    if siblings.count == 1 {
      all[last].title = entries[opened.index].name
      all[last].isHidden = entries[opened.index].isHidden
    }
    all.insert(contentsOf: after, at: last + 1)
    all.insert(contentsOf: before, at: last)
    if index > last { index += after.count }
    if index >= last { index += before.count }
  }

  /// The rows show at once, as they are in the file. The steps are long work, and follow.
  private static func window(for document: Document, settings: Settings) throws -> Window {
    var immediate = settings.view
    immediate.steps = StepList()
    immediate.steps.last[ConcatStep.flag] = settings.view.steps.stages[0][ConcatStep.flag]
    let awaitsColumns = !settings.view.steps.shapingSteps.isEmpty
    let unfitted = settings.stored.flatMap { $0 == $0.withoutColumnNames ? nil : $0 }
    let isLenient = awaitsColumns || unfitted != nil
    let grid = try ViewGrid(QueryResult(document), options: immediate, isLenient: isLenient)
    if !grid.schema.isProvisional, !grid.schema.columns.isEmpty {
      if unfitted == nil { try grid.result.checkBeforeReading(settings.view) }
      if case .pick(let name?) = settings.action, !awaitsColumns { _ = try grid.schema.column(named: name) }
    }
    let window = Window(grid, wanted: settings.view)
    window.unfitted = unfitted.map(Window.Unfitted.saved)
    window.noticesOfFiles = settings.notices
    return window
  }

  private func unreadWindow(for document: Document, named name: String, beside home: String?) throws -> Window {
    let given = given[document.name] ?? defaults
    var shared = given.withoutColumnNames
    shared.frozen = defaults.frozen
    shared.widths = defaults.widths.filter { $0.target == nil }
    shared.rowHeights = defaults.rowHeights.filter { $0.target == nil }
    var wanted = shared
    wanted.reading.anchorEdits(in: home)
    wanted.reading.sheet = name
    wanted.steps.last[DiffStep.flag] = given.steps.stages[0][DiffStep.flag]
    wanted.comparing = given.comparing
    return Window(try ViewGrid(QueryResult(document), options: shared), wanted: wanted)
  }
}

extension ViewOptions {
  /// What holds for every table of an input. Options that name columns belong to the one that they were given for.
  package var withoutColumnNames: ViewOptions {
    var options = ViewOptions()
    options.reading = reading
    options.reading.types = []
    options.reading.forgetTable()
    options.reading.revealedRows = []
    options.reading.revealedColumns = []
    options.matching = matching
    options.liveness = liveness
    options.isBare = isBare
    options.isPlain = isPlain
    options.writesTypes = writesTypes
    options.guardsFormulas = guardsFormulas
    options.circular = circular
    options.wraps = wraps
    options.spacing = spacing
    options.grid = grid
    return options
  }
}
