import SheetDocument
import SheetGrid
import SheetOptions
import SheetPlatform
import SheetSteps
import SheetTable
import SheetWindow

/// The long work of making the rows that a window's options ask for.
struct ViewJob {
  /// `.view` for what the user has asked for, and `.refresh` for keeping up with the file.
  var kind: Jobs.Kind
  let window: Window
  /// What the status line calls it. Nil where the user is not waiting for it.
  let label: String?
  /// The result to build on.
  let base: QueryResult
  var reloads: Bool = false
  /// Runs once the window shows the new rows.
  var completion: () throws -> Void = {}
}

/// Runs a `ViewJob` on another thread, and shows its first rows and then all of them.
final class ViewJobRunner {
  private let tabs: Tabs
  private let jobs: Jobs
  private let feedback: Feedback
  private let bindings: Bindings
  private let display: Display
  private let script: Script
  private let defaults: ViewOptions

  init(
    tabs: Tabs, jobs: Jobs, feedback: Feedback, bindings: Bindings, display: Display, script: Script,
    defaults: ViewOptions
  ) {
    self.tabs = tabs
    self.jobs = jobs
    self.feedback = feedback
    self.bindings = bindings
    self.display = display
    self.script = script
    self.defaults = defaults
  }

  func start(_ job: ViewJob) {
    let base = job.window.options.gathersFiles ? job.base.among(tabs.fileWindows.map(\.grid.document)) : job.base
    if let unfitted = job.window.unfitted {
      fitOptions(unfitted, thenRun: job, from: base)
    } else {
      runSteps(of: job, from: base)
    }
  }

  /// Leaves out the options that name columns which the table lacks.
  private func fitOptions(_ unfitted: Window.Unfitted, thenRun job: ViewJob, from base: QueryResult) {
    let window = job.window
    let options = window.options
    let stored = unfitted.options
    let waitsForSample = !display.isInteractive
    jobs.start(job.kind, for: window, label: job.label) { [defaults] work in
      let deadline = waitsForSample ? nil : Machine.now
      return try AppliedView(options, stored: stored, defaults: defaults, from: base, work, deadline: deadline)
    } done: { [self] outcome in
      if case .failure = outcome { window.abandonChange() }
      let applied = try outcome.get()
      if applied.isTried { window.unfitted = nil }
      report(applied.losses, of: unfitted, in: window)
      window.beginChange(to: applied.options)
      var fitted = job
      fitted.kind = .view
      runSteps(of: fitted, from: applied.base)
    }
  }

  private func runSteps(of job: ViewJob, from base: QueryResult) {
    let options = job.window.options
    let waitsForSample = !display.isInteractive || job.reloads
    jobs.start(job.kind, for: job.window, label: job.label) { [reloads = job.reloads] work, early in
      let deadline = waitsForSample ? nil : Machine.now
      let result = try base.updated(for: options, reloads: reloads, work, deadline: deadline, early: early)
      return try result.withSectionSummaries(work)
    } early: { [self] (firstRows: QueryResult) in
      guard display.isInteractive, !job.reloads else { return }
      let next = try grid(of: firstRows, after: base, for: job)
      if job.kind == .view { job.window.preview(next) } else { job.window.completeChange(with: next) }
    } done: { [self] outcome in
      try finish(job, with: outcome, after: base)
    }
  }

  private func finish(_ job: ViewJob, with outcome: Result<QueryResult, any Error>, after base: QueryResult) throws {
    let window = job.window
    // The watcher reports the rewrite that spoiled this copy, so a better one follows.
    if job.kind == .refresh, job.reloads, case .success(let result) = outcome, result.document.isCutShortByRewrite {
      return
    }
    do {
      window.completeChange(with: try grid(of: outcome.get(), after: base, for: job))
    } catch {
      if job.kind == .view { window.abandonChange() } else { window.live.warning = .reloadFailed("\(error)") }
      throw error
    }
    // Between two results, psql may write its timing over the screen.
    if display.isInteractive, window.grid.schema.traits.isLatestOfSeries { feedback.request(.redraw) }
    try tabs.addSiblings(of: window)
    try job.completion()
  }

  /// A table that has been read again may lack columns that the layout names, which is an error only in the flags.
  private func grid(of result: QueryResult, after base: QueryResult, for job: ViewJob) throws -> ViewGrid {
    let isNewTable = result.table !== base.table
    let isLenient = job.kind == .refresh || (isNewTable && !script.isOpening)
    return try ViewGrid(result, options: job.window.options, after: job.window.grid, isLenient: isLenient)
  }

  private func report(_ losses: [AppliedView.Loss], of unfitted: Window.Unfitted, in window: Window) {
    guard case .edited = unfitted else {
      window.losses = losses
      return
    }
    // Nobody needs to be told that a sort or a width has gone with its column.
    let omissions = losses.map(\.omission).filter { omission in
      StepFlag.named(omission.argument.flag) != nil && omission.argument.flag != SortStep.keysFlag.name
    }
    guard let first = omissions.first else { return }
    feedback.say("\(first.noun) is taken away: \(first.cause); \(bindings.key(for: "undo")) undoes it")
  }
}
