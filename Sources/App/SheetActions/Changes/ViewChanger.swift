import SheetDocument
import SheetGrid
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetSteps
import SheetTable
import SheetWindow

/// From edited options to a new grid: at once where the window has the rows already, and else by a `ViewJob`.
package struct ViewChanger: WindowAction {
  let tabs: Tabs
  let jobs: Jobs
  let feedback: Feedback
  let script: Script
  let panels: PanelStack
  let runner: ViewJobRunner

  /// A change that can be undone.
  func change(_ edit: (inout ViewOptions) throws -> Void) throws { try change(window, edit) }

  func change(_ window: Window, _ edit: (inout ViewOptions) throws -> Void) throws {
    let before = window.options
    var options = before
    try edit(&options)
    if case .steps = window.role, options.steps != before.steps {
      throw Failure("this is the list of steps; go back to the table to add one")
    }
    options.forgetLayout(of: before)
    guard options != before else { return }
    if window.unfitted == nil, options.mayLoseColumns(of: before) {
      try checkSteps(of: options, against: window.settledGrid)
      window.unfitted = .edited(before)
    }
    try rebuild(window, for: options)
    window.history.record(before)
  }

  /// A change that has to be read for, and that `then` builds on. It can be undone.
  func change(to options: ViewOptions, then: @escaping () throws -> Void) {
    let before = window.options
    startJob(for: options, in: window, then: then)
    window.history.record(before)
  }

  /// A change to a whole saved view, which can be undone.
  func replace(with options: ViewOptions, then: @escaping () throws -> Void) {
    let before = window.options
    window.unfitted = .saved(options)
    startJob(for: options, in: window, then: then)
    window.history.record(before)
    window.depthOfSavedView = window.history.depth
  }

  /// A change to the order of steps, which can be undone. It is refused unless every step still finds its columns.
  func rearrange(_ window: Window, _ edit: (inout ViewOptions) -> Void) {
    let before = window.options
    var options = before
    edit(&options)
    options.forgetLayout(of: before)
    var layout = before
    layout.steps = StepList()
    window.unfitted = .edited(layout)
    startJob(for: options, in: window) {}
    window.history.record(before)
  }

  /// Under the list of steps, it is about their window.
  package func goThroughHistory(_ direction: UndoHistory.Direction) throws {
    let window = tabs.subject
    let current = window.options
    guard var options = window.history.next(direction) else { return feedback.say("nothing to \(direction)") }
    options.find = current.find
    try rebuild(window, for: options)
    window.history.step(direction, from: current)
    if window.history.depth < window.depthOfSavedView { window.forgetSavedView() }
  }

  package func reload() throws {
    guard tabs.fileWindow.grid.document.canBeReloaded else { throw Failure.spentPipe }
    panels.closeAll()
    if window.unfitted == nil { _ = try checkedGrid(for: window.options, in: window, reloads: true) }
    startJob(for: window.options, in: window, reloads: true) {}
    window.live.warning = nil
  }

  /// Shows `window` under `options`, with no step to undo.
  package func rebuild(_ window: Window, for options: ViewOptions, then: @escaping () throws -> Void = {}) throws {
    // Options that may not fit the table are tried by the job.
    if window.unfitted == nil {
      let restyled = try checkedGrid(for: options, in: window)
      if try showWithoutJob(restyled, in: window) { return try then() }
    }
    let added = script.isOpening ? nil : options.column(addedSince: window.options)
    let joined =
      script.isOpening || !options.endsInLookup(addedSince: window.options) ? nil : window.grid.schema.columns.count
    startJob(for: options, in: window) {
      // A new column is often out of view.
      let column = window.grid.column(named: added) ?? joined.map(ColumnID.init)
      if let place = column.flatMap(window.grid.columns.firstIndex) { window.jump(toColumn: place) }
      try then()
    }
  }

  /// The window's present rows under `options`. Whatever can be refused without reading is refused here, while the
  /// prompt is still open.
  private func checkedGrid(for options: ViewOptions, in window: Window, reloads: Bool = false) throws -> ViewGrid {
    let isLenient = reloads || !window.settledGrid.document.suits(options)
    let restyled = try ViewGrid(window.grid.result, options: options, after: window.grid, isLenient: isLenient)
    try checkSteps(of: options, against: window.settledGrid)
    return restyled
  }

  private func checkSteps(of options: ViewOptions, against base: ViewGrid) throws {
    let table = base.document.base
    guard base.document.suits(options), !table.schema.isProvisional else { return }
    let extent = table.extent
    let mayGainColumns = table.schema.traits.gainsNamedColumns && extent.phase == .reading && !extent.isOpenPipe
    guard script.isOpening || mayGainColumns else { return try base.result.check(options) }
    try base.result.checkBeforeReading(options)
  }

  /// Returns false where the options of `restyled` need rows that the window lacks and that no job is making.
  private func showWithoutJob(_ restyled: ViewGrid, in window: Window) throws -> Bool {
    let options = restyled.options
    let base = window.settledGrid
    switch window.pending {
    case .running where options.asksSame(as: window.options):
      window.beginChange(to: options)
    case .previewing where options.asksSame(as: window.options):
      window.preview(restyled)
    case _ where base.result.suits(options):
      jobs.stop(.view, for: window)
      let next = base === window.grid ? restyled : try ViewGrid(base.result, options: options, after: base)
      window.completeChange(with: next)
    default:
      return false
    }
    return true
  }

  private func startJob(
    for options: ViewOptions, in window: Window, reloads: Bool = false, then: @escaping () throws -> Void
  ) {
    let base = window.settledGrid.result
    jobs.stop(.refresh, .move, for: window)
    window.beginChange(to: options)
    let label = Self.activity(for: options, after: base, reloads: reloads)
    runner.start(ViewJob(kind: .view, window: window, label: label, base: base, reloads: reloads, completion: then))
  }

  /// The label of the step that is likely to take longest.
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

  fileprivate func endsInLookup(addedSince before: ViewOptions) -> Bool {
    guard let join = steps.steps.last as? JoinStep, join.kind.effect == .changesColumns else { return false }
    return steps.steps.dropLast().equals(before.steps.steps)
  }

  fileprivate func column(addedSince before: ViewOptions) -> String? {
    let known = before.steps.all(AddStep.self)
    return steps.all(AddStep.self).last { !known.contains($0) }?.definitions.last?.name
  }
}
