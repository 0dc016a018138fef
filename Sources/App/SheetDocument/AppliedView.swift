import SheetBase
import SheetOptions
import SheetQuery
import SheetSteps
import SheetTable
import SheetWork

/// A view that was made for other columns, without the parts that name one which is not there.
package struct AppliedView: Sendable {
  /// A part that is left out.
  package struct Loss: Sendable {
    package let omission: Omission
    /// Whether the settings file has it. That is meant for every table, and so need not fit each.
    package let isDefault: Bool

    package var notice: Notice { Notice("\(subject) is not applied: \(omission.cause)") }

    package var refusal: String { "\(subject) cannot be applied: \(omission.cause)" }

    private var subject: String {
      let flag = omission.argument.flag
      return "the saved " + (flag == FilterStep.whereFlag.name ? FilterStep.textFlag.name : flag)
    }
  }

  package private(set) var options: ViewOptions
  package private(set) var losses: [Loss] = []
  /// What had to be worked out on the way, for the result of `options` to build on.
  package private(set) var base: QueryResult
  /// False where a slow pipe has not sent its header, so that nothing could be tried yet.
  package private(set) var isTried: Bool = false
  @Indirect private var stored: ViewOptions
  @Indirect private var defaults: ViewOptions
  private let work: WorkHandle

  /// Only those parts of `wanted` are left out that `stored` has. A mistake in any other is still an error.
  package init(
    _ wanted: ViewOptions, stored: ViewOptions, defaults: ViewOptions, from earlier: QueryResult, _ work: WorkHandle,
    deadline: Double? = nil
  ) throws {
    options = wanted
    base = earlier
    self.stored = stored
    self.defaults = defaults
    self.work = work
    while true {
      let hadQuery = options.steps.contains(SQLStep.self)
      let document = try open(deadline: deadline)
      let shape = try bindSteps(to: document)
      // Without its query, the view is of one file, which is read in another way.
      guard options.steps.contains(SQLStep.self) == hadQuery else { continue }
      isTried = !shape.table.schema.columns.isEmpty
      if isTried { try dropUnfitLayout(over: shape) }
      return
    }
  }

  /// A reader refuses a type for a column that it lacks, so the file is first read without the stored ones.
  private mutating func open(deadline: Double?) throws -> Document {
    var document = base.document
    let hasQuery = options.steps.contains(SQLStep.self)
    if !hasQuery, !document.suits(options) {
      var untyped = options
      untyped.reading.types.removeAll(where: stored.reading.types.contains)
      document = try document.updated(for: untyped, work, deadline: deadline)
    }
    let table = document.base
    if !hasQuery, !table.schema.columns.isEmpty {
      let ofSource = options.readingOfSource.types
      try dropUnfit("type", \.reading.types, in: table) { rule in
        if ofSource.contains(rule) { _ = try table.schema.column(named: rule.column) }
      }
      if options.steps.tableSteps.first is PivotStep == false || options.diff == nil {
        try dropUnfitColumns("key", \.comparing.key, in: table)
      }
    }
    return try document.updated(for: options, work, deadline: deadline)
  }

  /// Returns a result that has the columns of the last step.
  private mutating func bindSteps(to document: Document) throws -> StepResult {
    let fitted = try base.pipeline.fitting(
      options.steps, on: document.source(for: options.steps, work),
      in: StepContext(settings: options.stepSettings, files: document, work),
      leniency: .stored(stored.steps.steps + [stored.selection], among: options.steps.steps))
    let ofDefaults = defaults.steps.last.arguments + defaults.selection.arguments
    losses += fitted.omissions.map { Loss(omission: $0, isDefault: ofDefaults.contains($0.argument)) }
    options.steps = fitted.steps
    if !fitted.omissions.isEmpty { options.dropEmptyStages() }
    base = base.succeeded(by: fitted.pipeline, of: document, for: options)
    let unused = base.unusedTypes(in: options).filter(options.readingOfSource.types.contains)
    let table = base.sourceTable
    try dropUnfit("type", \.reading.types, in: table) { rule in
      if unused.contains(rule) { _ = try table.schema.column(named: rule.column) }
    }
    return fitted.shape
  }

  private mutating func dropUnfitLayout(over shape: StepResult) throws {
    let table = shape.table
    try dropUnfitColumns("columns", \.columns, in: table)
    try dropUnfitColumns("merge-repeats", \.mergeRepeats, in: table)
    try dropUnfitColumns("merge-blocks", \.mergeBlocks, in: table)
    let chosen = options.columns
    var hidden: [String] = []
    try dropUnfit("hide", \.hidden, in: table) { name in
      _ = try SelectStep(chosen: chosen, hidden: hidden + [name]).columns(of: table, isLenient: false)
      hidden.append(name)
    }
    try dropUnfit("width", \.widths, in: table) {
      _ = try table.schema.columns(named: $0.target.asList, isLenient: false)
    }
    try dropUnfit("shade", \.shade, in: table) { _ = try shape.columns(charted: [$0]) }
    try dropUnfit("plot", \.plot, in: table) { _ = try shape.columns(charted: [$0]) }
    try dropUnfit("against", \.against.asList, in: table) { _ = try shape.columns(charted: [$0]) }
  }

  private mutating func dropUnfitColumns(
    _ flag: String, _ field: WritableKeyPath<ViewOptions, [String]>, in table: any Table
  )
    throws
  {
    try dropUnfit(flag, field, in: table) { _ = try table.schema.columns(named: [$0], isLenient: false) }
  }

  private mutating func dropUnfit<Part: Equatable>(
    _ flag: String, _ field: WritableKeyPath<ViewOptions, [Part]>, in table: any Table, check: (Part) throws -> Void
  ) throws {
    var kept: [Part] = []
    for part in options[keyPath: field] {
      do {
        if stored[keyPath: field].contains(part) { try LateColumns.finding(in: table, work: work) { try check(part) } }
        kept.append(part)
      } catch {
        try work.check()
        let omission = Omission(Argument(flag, "\(part)"), for: error)
        losses.append(Loss(omission: omission, isDefault: defaults[keyPath: field].contains(part)))
      }
    }
    options[keyPath: field] = kept
  }
}

extension Optional {
  fileprivate var asList: [Wrapped] {
    get { map { [$0] } ?? [] }
    set { self = newValue.first }
  }
}
