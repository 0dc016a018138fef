import SheetDocument
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps

/// From changed options to a new grid: at once where that is cheap, and as a job where it is not.
struct Changing: Actions {
  unowned let workspace: Workspace

  /// A change that can be undone.
  func change(_ edit: (inout ViewOptions) throws -> Void) throws {
    let before = window.options
    var options = before
    try edit(&options)
    options.forgetLayout(of: before)
    guard options != before else { return }
    if window.unfitted == nil, options.mayLoseColumns(of: before) {
      try check(options, against: settledGrid(of: window))
      window.unfitted = .edited(before)
    }
    try rebuild(window, for: options)
    window.history.record(before)
  }

  /// A change to a whole saved view, which can be undone.
  func replace(with options: ViewOptions, then: @escaping () throws -> Void) {
    let before = window.options
    window.unfitted = .saved(options)
    startChange(of: window, to: options, reloads: false, then: then)
    window.history.record(before)
    window.depthOfSavedView = window.history.depth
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
    if window.unfitted == nil {
      // Whatever can be refused without reading is refused now, while the prompt is still open.
      let base = settledGrid(of: window)
      let isLenient = reloads || !base.document.suits(options)
      let restyled = try ViewGrid(window.grid.result, options: options, after: window.grid, isLenient: isLenient)
      try check(options, against: base)
      if !reloads, try showWithoutWork(restyled, in: window) { return }
    }
    let added = workspace.script.isOpening ? nil : options.column(addedSince: window.options)
    startChange(of: window, to: options, reloads: reloads) {
      // A new column is often out of view.
      guard let column = window.grid.column(named: added) else { return }
      if let place = window.grid.columns.firstIndex(of: column) { window.jump(toColumn: place) }
    }
  }

  /// Makes the result that the window's options ask for, and shows it.
  func startJob(
    _ kind: Jobs.Kind, for window: Window, label: String?, from given: QueryResult, reloads: Bool,
    then: @escaping () throws -> Void = {}
  ) {
    let options = window.options
    let base = options.gathersFiles ? given.among(workspace.tabs.fileWindows.map(\.grid.document)) : given
    guard let unfitted = window.unfitted else {
      return startSteps(kind, for: window, label: label, from: base, reloads: reloads, then: then)
    }
    let defaults = workspace.settings.defaults
    jobs.start(kind, for: window, label: label) { [waitsForSample = !workspace.isInteractive] work in
      let deadline = waitsForSample ? nil : Machine.now
      return try AppliedView(
        options, stored: unfitted.options, defaults: defaults, from: base, work, deadline: deadline)
    } done: { outcome in
      if case .failure = outcome { window.abandonChange() }
      let applied = try outcome.get()
      if applied.isTried { window.unfitted = nil }
      report(applied.losses, of: unfitted, in: window)
      window.beginChange(to: applied.options)
      startSteps(.view, for: window, label: label, from: applied.base, reloads: reloads, then: then)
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

  /// The last grid that had all its rows.
  private func settledGrid(of window: Window) -> ViewGrid { window.pending.fallback?.grid ?? window.grid }

  private func check(_ options: ViewOptions, against base: ViewGrid) throws {
    let table = base.document.base
    guard base.document.suits(options), !table.schema.isProvisional else { return }
    let extent = table.extent
    let mayGainColumns = table.schema.traits.gainsNamedColumns && extent.phase == .reading && !extent.isOpenPipe
    guard workspace.script.isOpening || mayGainColumns else { return try base.result.check(options) }
    try base.result.checkBeforeReading(options)
  }

  /// `restyled` has the window's rows under the new options. False where those need rows that no job is making.
  private func showWithoutWork(_ restyled: ViewGrid, in window: Window) throws -> Bool {
    let options = restyled.options
    let base = settledGrid(of: window)
    switch window.pending {
    case .running where options.asksSame(as: window.options):
      window.beginChange(to: options)
    case .previewing where options.asksSame(as: window.options):
      window.preview(restyled)
    case _ where base.result.suits(options):
      jobs.stop(.view, for: window)
      window.completeChange(
        with: base === window.grid ? restyled : try ViewGrid(base.result, options: options, after: base))
    default:
      return false
    }
    return true
  }

  private func startChange(of window: Window, to options: ViewOptions, reloads: Bool, then: @escaping () throws -> Void)
  {
    let base = settledGrid(of: window).result
    jobs.stop(.refresh, .move, for: window)
    window.beginChange(to: options)
    let label = Self.activity(for: options, after: base, reloads: reloads)
    startJob(.view, for: window, label: label, from: base, reloads: reloads, then: then)
  }

  private func startSteps(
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

  private func report(_ losses: [AppliedView.Loss], of unfitted: Window.Unfitted, in window: Window) {
    guard case .edited = unfitted else {
      window.losses = losses
      return
    }
    // An order or a layout goes with its column as a matter of course.
    let omissions = losses.map(\.omission).filter { omission in
      StepFlag.named(omission.argument.flag) != nil && omission.argument.flag != SortStep.keysFlag.name
    }
    guard let first = omissions.first else { return }
    say("\(first.noun) is taken away: \(first.cause); \(key(for: "undo")) undoes it")
  }

  /// That of the step that is likely to take longest.
  private static func activity(for options: ViewOptions, after base: QueryResult, reloads: Bool) -> String {
    let readsAgain = reloads || !base.document.suits(options)
    let kinds = readsAgain ? options.steps.steps.map(\.kind) : base.stepsToRun(for: options).map(\.kind)
    if let reader = kinds.first(where: \.readsFiles) { return reader.activity }
    if readsAgain { return "reading" }
    let longest = kinds.first { $0.effect == .makesTable } ?? kinds.first { $0.effect == .choosesRows }
    return longest?.activity ?? "computing"
  }
}

extension ViewOptions {
  /// Whether the two differ only in what needs no long work.
  fileprivate func asksSame(as other: ViewOptions) -> Bool {
    steps == other.steps && stepSettings == other.stepSettings && liveness == other.liveness
  }

  fileprivate func column(addedSince before: ViewOptions) -> String? {
    let known = before.steps.all(AddStep.self)
    return steps.all(AddStep.self).last { !known.contains($0) }?.definitions.last?.name
  }
}
