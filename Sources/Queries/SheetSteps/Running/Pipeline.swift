import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// Runs steps, and keeps the result of each, so that a list which starts with the same ones goes on from there.
package struct Pipeline: Sendable {
  /// Some neighbouring steps that ran as one.
  struct Run: Sendable {
    /// As they were asked for, with whatever was left out.
    let steps: [any Step]
    let input: any Table
    let result: StepResult
    var omissions: [Omission] = []
    /// How many columns its input had, where the lack of one kept it from being applied in full.
    var knownColumns: Int?

    var isBehind: Bool {
      let extent = input.extent
      if let knownColumns, extent.columns > knownColumns { return true }
      return result.coveredRows.map { $0 < extent.settledRows } ?? false
    }

    /// The first rows of a filter may be all that a pipe has sent, and yet are not all.
    var isFinal: Bool { !isBehind && (result.coveredRows == nil || input.extent.phase != .reading) }
  }

  @Indirect private var source: StepResult
  @Indirect private var settings: StepSettings
  private var runs: [Run] = []

  /// With no steps.
  package init(_ table: any Table, settings: StepSettings = StepSettings()) {
    source = StepResult(table)
    self.settings = settings
  }

  package var result: StepResult { runs.last?.result ?? source }

  /// The source, and then what each run has left.
  package var results: [StepResult] { [source] + runs.map(\.result) }

  package var steps: [any Step] { runs.flatMap(\.steps) }

  /// Whether a table has gained rows that a step has yet to see, or columns that one lacked.
  package var isBehind: Bool { runs.contains(where: \.isBehind) }

  package var isAppliedInFull: Bool { runs.allSatisfy { $0.knownColumns == nil } }

  package var notices: [Notice] {
    let omitted = runs.flatMap(\.omissions).map(\.notice)
    return (runs.flatMap(\.result.notices) + omitted + runs.flatMap(\.result.relation.notices)).withoutRepeats()
  }

  package var usedTypes: [ReadingOptions.TypeRule] { runs.flatMap(\.result.usedTypes) }

  /// What the first `count` steps have left. Nil where the last of them ran as one with the next.
  package func result(afterFirst count: Int) -> StepResult? {
    let ends = runs.reduce(into: [0]) { ends, run in ends.append(ends[ends.count - 1] + run.steps.count) }
    return ends.firstIndex(of: count).map { results[$0] }
  }

  /// Those of `steps` that have no result here.
  package func stepsToRun(of steps: [any Step], settings: StepSettings) -> ArraySlice<any Step> {
    steps.dropFirst(runs(starting: steps, on: source.table, settings: settings).flatMap(\.steps).count)
  }

  /// The results of `steps` on `table`. `early` is given the first rows, where no later step needs them all.
  package func running(
    _ steps: [any Step], on table: any Table, in context: StepContext, leniency: Leniency = .strict,
    early: (@Sendable (Pipeline) -> Void)? = nil
  ) throws -> Pipeline {
    let known = runs(starting: steps, on: table, settings: context.settings)
    var next = Pipeline(table, settings: context.settings)
    next.runs = Array(known.prefix(while: \.isFinal))
    var pending = steps.dropFirst(next.steps.count)
    var hasOnlyGrown = true
    while !pending.isEmpty {
      let earlier = known[ifPresent: next.runs.count]
      let group = earlier?.steps ?? Array(pending.prefix(Self.fusing(pending)?.count ?? 1))
      pending = pending.dropFirst(group.count)
      let input = withKnownTypes(next.result)
      var own = context
      // A filter that was left out and now applies takes away rows that the later steps had.
      hasOnlyGrown = hasOnlyGrown && earlier?.input === input.table && earlier?.knownColumns == nil
      own.isRepeat = self.steps.starts(withSteps: next.steps + group)
      if hasOnlyGrown { own.earlier = earlier?.result }
      own.early = { [next, pending] firstRows in
        var partial = next
        partial.runs.append(Run(steps: group, input: input.table, result: firstRows))
        if let whole = partial.appendingWithoutReading(pending, in: context) { early?(whole) }
      }
      let run = try StepFailure.naming(group, after: next.steps.count, settings: context.settings) {
        try Self.run(group, on: input, in: own, leniency: leniency)
      }
      next.runs.append(run)
      if next.result.mayLoseRows { hasOnlyGrown = false }
    }
    return next
  }

  /// Throws for whatever is wrong in `steps` and can be told without reading a row. Its own are not refused, since
  /// a live file may have lost a column that they name.
  package func check(_ steps: [any Step], settings: StepSettings, files: any StepFiles) throws {
    let known = runs(starting: steps, on: source.table, settings: settings)
    let leniency = Leniency.live(self.steps, among: steps)
    try WorkHandle.withoutReading { work in
      let context = StepContext(settings: settings, files: files, work)
      var input = known.last?.result ?? source
      for (index, step) in steps.enumerated().dropFirst(known.flatMap(\.steps).count)
      where Self.canApply(step, to: input) {
        let fit = try StepFailure.naming([step], after: index, settings: settings) {
          try leniency.fit(step) { try $0.bind(to: input, in: context) }
        }
        switch fit.binding?.bound {
        case .done(let result): input = result
        case .choosingRows, nil: break
        case .makingTable: return
        }
      }
    }
  }

  /// What is left of some steps once those arguments are gone that could not be bound.
  package struct Fitted: Sendable {
    package var steps: StepList
    package var omissions: [Omission] = []
    /// Has the columns of the result, though not its rows.
    package var shape: StepResult
    /// What had to be run on the way.
    package var pipeline: Pipeline
  }

  /// Binds each step, and runs only those whose columns cannot be known otherwise.
  package func fitting(_ list: StepList, on table: any Table, in context: StepContext, leniency: Leniency) throws
    -> Fitted
  {
    let known = runs(starting: list.steps, on: table, settings: context.settings).prefix { $0.knownColumns == nil }
    let knownCount = known.flatMap(\.steps).count
    let pipeline = table === source.table ? self : Pipeline(table)
    var fitted = Fitted(steps: list, shape: known.last?.result ?? StepResult(table), pipeline: pipeline)
    var accepted: [any Step] = []
    var seenCount = 0
    for (index, stage) in list.stages.enumerated() {
      let start = accepted.count
      for step in stage.steps {
        seenCount += 1
        guard seenCount > knownCount, Self.canApply(step, to: fitted.shape) else {
          accepted.append(step)
          continue
        }
        let fit = try StepFailure.naming([step], after: seenCount - 1, settings: context.settings) {
          try leniency.fit(step) { try Self.bind($0, to: fitted.shape, in: context) }
        }
        fitted.omissions += fit.omissions
        guard let (rest, bound) = fit.binding else { continue }
        accepted.append(rest)
        if case .done(let result) = bound { fitted.shape = result }
        guard case .makingTable = bound else { continue }
        fitted.pipeline = try fitted.pipeline.running(accepted, on: table, in: context)
        fitted.shape = fitted.pipeline.result
      }
      fitted.steps.stages[index] = Stage(accepted[start...].flatMap(\.arguments))
    }
    return fitted
  }

  /// The runs whose steps are the first of `steps`, and that the settings have not put out of date.
  private func runs(starting steps: [any Step], on table: any Table, settings wanted: StepSettings) -> [Run] {
    guard table === source.table else { return [] }
    var rest = steps[...]
    return runs.prefix { run in
      guard rest.starts(withSteps: run.steps) else { return false }
      rest = rest.dropFirst(run.steps.count)
      return !run.steps.contains { $0.isOutdated(from: settings, to: wanted) }
    }
  }

  /// A step that is run again need not read a column again to learn its type.
  private func withKnownTypes(_ input: StepResult) -> StepResult {
    guard let index = runs.lastIndex(where: { $0.input === input.table }) else { return input }
    let result = runs[index].result
    guard let known = result.table === input.table ? result.relation : result.pivot?.source else { return input }
    var typed = input
    if known.table === input.table { typed.relation.types = known.types }
    return typed
  }

  /// Nil where one of `steps` would have to read.
  private func appendingWithoutReading(_ steps: ArraySlice<any Step>, in context: StepContext) -> Pipeline? {
    var longer = self
    for step in steps {
      let input = longer.result
      let bound = try? WorkHandle.withoutReading {
        try step.bind(to: input, in: StepContext(settings: context.settings, files: context.files, $0))
      }
      guard case .done(let result) = bound else { return nil }
      longer.runs.append(Run(steps: [step], input: input.table, result: result))
    }
    return longer
  }

  /// One step that does the work of the first few.
  private static func fusing(_ steps: some Collection<any Step>) -> (step: any Step, count: Int)? {
    guard var fused = steps.first else { return nil }
    var count = 1
    for step in steps.dropFirst() {
      guard let both = fused.fused(with: step) else { break }
      fused = both
      count += 1
    }
    return (fused, count)
  }

  private static func run(_ group: [any Step], on input: StepResult, in context: StepContext, leniency: Leniency) throws
    -> Run
  {
    let table = input.table
    let unchanged = input.extended(to: table)
    guard let whole = fusing(group)?.step, canApply(whole, to: input) else {
      return Run(steps: group, input: table, result: unchanged, knownColumns: table.extent.columns)
    }
    // Steps are tried one by one only where they cannot all be bound.
    if group.count > 1, let bound = try? bind(whole, to: input, in: context) {
      return Run(steps: group, input: table, result: try bound.run())
    }
    var afresh = context
    if group.count > 1 { afresh.earlier = nil }
    var shape = input
    var fits: [Leniency.Fit] = []
    for step in group {
      let fit = try leniency.fit(step) { try bind($0, to: shape, in: afresh) }
      if case .done(let result) = fit.binding?.bound { shape = result }
      fits.append(fit)
    }
    let omissions = fits.flatMap(\.omissions)
    let knownColumns = omissions.isEmpty ? nil : table.extent.columns
    let bindings = fits.compactMap(\.binding)
    var bound = bindings.first?.bound
    if bindings.count > 1, let rest = fusing(bindings.map(\.step)) {
      bound = try bind(rest.step, to: input, in: afresh)
    }
    return Run(
      steps: group, input: table, result: try bound?.run() ?? unchanged, omissions: omissions,
      knownColumns: knownColumns)
  }

  /// A table with no columns is empty, or is waiting for its header.
  private static func canApply(_ step: any Step, to input: StepResult) -> Bool {
    step.kind.readsFiles || !input.table.schema.columns.isEmpty
  }

  private static func bind(_ step: any Step, to input: StepResult, in context: StepContext) throws -> BoundStep {
    try LateColumns.finding(in: input.table, work: context.work) { try step.bind(to: input, in: context) }
  }
}
