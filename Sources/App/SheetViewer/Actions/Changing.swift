import SheetDocument
import SheetOptions
import SheetPlatform
import SheetQuery

/// From changed options to a new grid: at once where that is cheap, and as a job where it is not.
struct Changing: Actions {
  unowned let workspace: Workspace

  /// A change that can be undone.
  func change(_ edit: (inout ViewOptions) throws -> Void) throws {
    let before = window.options
    var options = before
    try edit(&options)
    options.forgetLostColumns(since: before)
    guard options != before else { return }
    try rebuild(window, for: options)
    window.history.record(before)
  }

  func retrace(_ direction: UndoHistory.Direction) throws {
    let current = window.options
    guard var options = window.history.take(direction) else { return say("nothing to \(direction)") }
    options.find = current.find
    try rebuild(window, for: options)
    window.history.keep(current, after: direction)
    if window.history.depth < window.depthOfSavedView { window.forgetSavedView() }
  }

  func reload() throws {
    guard workspace.tabs.fileWindow.grid.document.canBeReloaded else { throw Failure.spentPipe }
    workspace.panels.closeAll()
    try rebuild(window, for: window.options, reloads: true)
    window.live.warning = nil
  }

  func rebuild(_ window: Window, for options: ViewOptions, reloads: Bool = false) throws {
    guard window.unfitted == nil else { return rebuildOnceFitted(window, for: options, reloads: reloads) }
    let base = window.pending.fallback?.grid ?? window.grid
    let isSameDocument = base.document.suits(options)
    // Whatever can be refused without reading is refused now, while the prompt is still open.
    let restyled = try ViewGrid(
      window.grid.result, options: options, after: window.grid, isLenient: !isSameDocument || reloads)
    if isSameDocument { try checkAdditions(in: options.query, to: base) }

    if !reloads, options.asksSame(as: window.options) {
      switch window.pending {
      case .running: return window.beginChange(to: options)
      case .previewing: return window.preview(restyled)
      case .none, .unstarted: break
      }
    }
    if !reloads, base.result.suits(options) {
      jobs.stop(.view, for: window)
      let next = base === window.grid ? restyled : try ViewGrid(base.result, options: options, after: base)
      return window.completeChange(with: next)
    }
    let readsAgain = !isSameDocument || reloads
    jobs.stop(.refresh, .move, for: window)
    let addsColumn = !workspace.script.isOpening && options.query.additions.count > window.options.query.additions.count
    window.beginChange(to: options)
    startJob(
      .view, for: window, label: label(for: options, after: base, readsAgain: readsAgain), from: base.result,
      reloads: reloads
    ) {
      // A new column is often out of view.
      guard addsColumn, let added = window.grid.column(named: options.query.additions.last?.name) else { return }
      if let place = window.grid.columns.firstIndex(of: added) { window.jump(toColumn: place) }
    }
  }

  /// A change to a whole saved view, which can be undone.
  func replace(with options: ViewOptions, then: @escaping () throws -> Void) {
    let before = window.options
    window.unfitted = options
    rebuildOnceFitted(window, for: options, reloads: false, then: then)
    window.history.record(before)
    window.depthOfSavedView = window.history.depth
  }

  private func rebuildOnceFitted(
    _ window: Window, for options: ViewOptions, reloads: Bool, then: @escaping () throws -> Void = {}
  ) {
    jobs.stop(.refresh, .move, for: window)
    window.beginChange(to: options)
    let label = label(for: options, after: window.grid, readsAgain: !options.query.isPivot)
    startJob(.view, for: window, label: label, from: window.grid.result, reloads: reloads, then: then)
  }

  /// Makes the result that the window's options ask for, and shows it.
  func startJob(
    _ kind: Jobs.Kind, for window: Window, label: String?, from given: QueryResult, reloads: Bool,
    then: @escaping () throws -> Void = {}
  ) {
    let options = window.options
    let base = options.gathersFiles ? given.among(workspace.tabs.fileWindows.map(\.grid.document)) : given
    guard let stored = window.unfitted else {
      return startQuery(kind, for: window, label: label, from: base, reloads: reloads, then: then)
    }
    jobs.start(kind, for: window, label: label) { [waitsForSample = !workspace.isInteractive] work in
      try FittedView(options, stored: stored, from: base, work, deadline: waitsForSample ? nil : Machine.now)
    } done: { outcome in
      if case .failure = outcome { window.abandonChange() }
      let fitted = try outcome.get()
      window.omissions = fitted.notices
      // A slow pipe may not have sent its header yet.
      if !fitted.base.table.schema.columns.isEmpty { window.unfitted = nil }
      window.beginChange(to: fitted.options)
      startQuery(.view, for: window, label: label, from: fitted.base, reloads: reloads, then: then)
    }
  }

  private func startQuery(
    _ kind: Jobs.Kind, for window: Window, label: String?, from base: QueryResult, reloads: Bool,
    then: @escaping () throws -> Void
  ) {
    let options = window.options
    let waitsForSample = !workspace.isInteractive || reloads
    func grid(for result: QueryResult) throws -> ViewGrid {
      let isNewTable = result.table !== base.table
      let isLenient = kind == .refresh || (isNewTable && !workspace.script.isOpening)
      return try ViewGrid(result, options: window.options, after: window.grid, isLenient: isLenient)
    }
    jobs.start(kind, for: window, label: label) { work, early in
      let deadline = waitsForSample ? nil : Machine.now
      return try base.updated(for: options, reloads: reloads, work, deadline: deadline, early: early)
        .withSectionSummaries(work)
    } early: { (firstRows: QueryResult) in
      guard workspace.isInteractive, !reloads else { return }
      let next = try grid(for: firstRows)
      if kind == .view { window.preview(next) } else { window.completeChange(with: next) }
    } done: { result in
      // The watcher reports the rewrite that spoiled the copy, so a better one follows.
      if kind == .refresh, reloads, case .success(let reloaded) = result, reloaded.document.isCutShortByRewrite {
        return
      }
      do {
        window.completeChange(with: try grid(for: result.get()))
      } catch {
        if kind == .view { window.abandonChange() } else { window.live.warning = .reloadFailed("\(error)") }
        throw error
      }
      // Between two results, psql may write its timing over the screen.
      if workspace.isInteractive, window.grid.schema.traits.isLatestOfSeries { workspace.feedback.request(.redraw) }
      try workspace.tabs.addSiblings(of: window)
      try then()
    }
  }

  /// Stops what the user is waiting for, and returns whether there was any.
  func stopWork() -> Bool {
    guard jobs.isBusy else { return false }
    for window in workspace.tabs.windows {
      if jobs.isRunning(.view, for: window) { window.abandonChange() }
      if jobs.isRunning(.move, for: window) { window.viewport.letGoOfEnd() }
    }
    jobs.stopAllThatWereAskedFor()
    workspace.script.abandon()
    say("stopped")
    return true
  }

  private func checkAdditions(in query: Query, to base: ViewGrid) throws {
    let schema = base.document.table.schema
    guard !schema.isProvisional, !schema.columns.isEmpty else { return }
    let extent = base.document.table.extent
    let mayGainColumns = schema.traits.gainsNamedColumns && extent.phase == .reading && !extent.isOpenPipe
    guard workspace.script.isOpening || mayGainColumns else { return try base.result.check(query) }
    try base.result.checkBeforeReading(query)
  }

  private func label(for options: ViewOptions, after base: ViewGrid, readsAgain: Bool) -> String {
    if readsAgain, options.sql != nil { return "querying" }
    if readsAgain { return options.diff == nil ? "reading" : "comparing" }
    if options.query.isPivot { return "pivoting" }
    let isOnlyNewOrder = options.query.isOrdered && options.query.filters == base.query.filters
    return isOnlyNewOrder ? "sorting" : "filtering"
  }
}

extension ViewOptions {
  /// Whether the two differ only in what needs no long work.
  fileprivate func asksSame(as other: ViewOptions) -> Bool {
    query == other.query && reading == other.reading && diff == other.diff && key == other.key
      && liveness == other.liveness && concatenates == other.concatenates && sql == other.sql
  }
}
