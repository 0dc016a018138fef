import SheetBase
import SheetDiff
import SheetOptions
import SheetPivot
import SheetQuery
import SheetSteps
import SheetTable
import SheetWork

/// A document, and what the steps of a view make of it. Printing and the screen both get theirs from `updated`.
package struct QueryResult: Sendable {
  @Indirect package private(set) var document: Document
  package private(set) var steps: StepList = StepList()
  /// What the last step leaves.
  @Indirect package private(set) var shown: StepResult
  /// What changed in `sourceTable` at the last reload of a watched file.
  package private(set) var changesAtReload: Comparison?
  package private(set) var sectionChanges: SectionChanges?
  package private(set) var sectionFigures: SectionFigures?
  @Indirect private(set) var pipeline: Pipeline
  private var matching: TextPattern.Options = TextPattern.Options()
  /// Those of the same rows before they grew, until their sums have been taken over.
  private var earlierSections: Sections?

  /// With every row.
  package init(_ document: Document) {
    let pipeline = Pipeline(document.base)
    self.document = document
    self.pipeline = pipeline
    shown = pipeline.result
  }

  /// The rows that are shown.
  package var relation: Relation { shown.relation }
  /// The table that is shown.
  package var table: any Table { shown.table }
  /// Nil unless the rows that are shown are a pivot's.
  package var pivot: PivotRows? { shown.pivot }
  /// The rows behind that pivot, or else those that are shown.
  package var source: Relation { pivot?.source ?? relation }

  /// The last table that was read, and not worked out here: a file's, or the result of a query.
  package var sourceTable: any Table {
    let read = pipeline.results.last { if case .reading = $0.origin.maker { true } else { false } }
    return read?.origin.table ?? document.base
  }

  /// That one, and those after it that make their rows as they are read.
  package var growingTables: [any Table] {
    var tables = [sourceTable]
    for result in pipeline.results where result.isMadeAsRead { tables.append(result.table) }
    return tables
  }

  /// How the rows that are shown differ from another table's, and from an earlier version's.
  package var diff: DiffTable? { shown.differences?.own }
  package var marks: Comparison? { changesAtReload?.new === shown.origin.table ? changesAtReload : nil }

  /// Those of the last comparison, whatever steps follow it.
  package var lastDifferences: Differences? { pipeline.results.compactMap(\.differences).last }
  /// Whether a comparison has found differences, or a check has findings that no filter has taken away.
  package var hasFindings: Bool {
    let checked = pipeline.results.last { $0.findings != nil }
    return checked?.relation.count ?? 0 > 0 || pipeline.results.contains { $0.differences?.isAny ?? false }
  }

  /// Whether the document has gained rows that a step has yet to see, or columns that one lacked.
  package var isBehind: Bool { pipeline.isBehind }

  /// What the steps have given rise to.
  package var notices: [Notice] {
    let emptied = (sectionChanges?.emptied.prefix(5) ?? []).map { Notice("section gone: \($0.abridged)") }
    let ofSections = relation.notices + (sectionFigures?.notices ?? []) + emptied
    return (pipeline.notices + noticesOfComparedQuery + ofSections).withoutRepeats()
  }

  /// For the screen, where a total stands under rows that do not add up to it.
  package var noticesOfTotals: [Notice] {
    guard let pivot, relation.count < pivot.table.extent.rows, !relation.footer.isEmpty else { return [] }
    return [Notice("the total is of all rows, also those that the pivot's own filter leaves out")]
  }

  private var noticesOfComparedQuery: [Notice] {
    guard steps.stages.contains(where: { $0.step(SQLStep.self) != nil && $0.step(DiffStep.self) != nil }) else {
      return []
    }
    return [Notice("the query's result is compared with the old file as it is; the query is not run on that")]
  }

  /// The rows that figures count: the data, without what a comparison has found deleted.
  package func counted(among rows: Relation, _ work: WorkHandle) throws -> Relation {
    try rows.without(diff?.deletedRows).ofRecords(work)
  }

  /// How a row that is shown differs from what it was before the last reload.
  package func markedChange(ofRow index: Int, _ row: Row) -> RowChange? {
    guard let marks, !marks.kinds(ofNewRow: index).isEmpty else { return nil }
    guard let columns = shown.origin.columns else { return marks.change(ofNewRow: index, row) }
    return marks.new.row(at: index).flatMap { marks.change(ofNewRow: index, $0) }?.keeping(columns)
  }

  /// Throws what ended the reading early, if anything did.
  package func checkWhole() throws {
    if let failure = growingTables.lazy.compactMap(\.extent.failure).first {
      throw Document.named(failure, document.name)
    }
    try document.checkNotRewritten()
  }

  /// The same, with the documents of all tabs for `:sql` and `:concat` to use.
  package func among(_ tabs: [Document]) -> QueryResult {
    var result = self
    result.document = document.among(tabs)
    return result
  }

  package func asksSame(as other: QueryResult) -> Bool { steps == other.steps && matching == other.matching }

  package func suits(_ options: ViewOptions) -> Bool {
    steps == options.steps && stepsToRun(for: options).isEmpty && document.suits(options)
  }

  /// Those that have no result here.
  package func stepsToRun(for options: ViewOptions) -> ArraySlice<any Step> {
    pipeline.stepsToRun(of: options.steps.steps, settings: options.stepSettings)
  }

  /// Throws for whatever is wrong in the steps of `options` and can be told without reading a row.
  package func check(_ options: ViewOptions) throws {
    try pipeline.check(options.steps.steps, settings: options.stepSettings, files: document)
  }

  /// As `check`, but a column that rows not yet read may add gets the benefit of the doubt.
  package func checkBeforeReading(_ options: ViewOptions) throws {
    do { try check(options) } catch  where LateColumns.mayMend(error.withinStep) { return }
  }

  /// The result for `options`, which builds on this one where it can. `early` is given the first rows of a filter.
  package func updated(
    for options: ViewOptions, reloads: Bool = false, _ work: WorkHandle, deadline: Double? = nil,
    early: (@Sendable (QueryResult) -> Void)? = nil
  ) throws -> QueryResult {
    let document = try document.updated(for: options, reloads: reloads, work, deadline: deadline)
    let base = try document.source(for: options.steps, work)
    // A key may be one that a log has yet to write.
    let awaitsColumns = base.schema.traits.gainsNamedColumns && base.extent.phase == .caughtUp
    let pipeline = try pipeline.running(
      options.steps.steps, on: base, in: StepContext(settings: options.stepSettings, files: document, work),
      leniency: awaitsColumns ? .all : .live(pipeline.steps, among: options.steps.steps)
    ) { firstRows in
      early?(succeeded(by: firstRows, of: document, for: options))
    }
    var next = succeeded(by: pipeline, of: document, for: options)
    for rule in next.unusedTypes(in: options) { _ = try next.sourceTable.schema.column(named: rule.column) }
    let isNextResult = self.document.base.schema.traits.isLatestOfSeries && self.document.canBeRevised
    if options.diff == nil, (reloads && options.liveness == .watch) || isNextResult {
      // A half-written file may lack the key, and then it is simply not marked.
      next.changesAtReload = try? Comparison(old: sourceTable, new: next.sourceTable, rules: options.comparing, work)
      try work.check()
    }
    return next
  }

  /// With what only the screen shows of sections: their sums or figures, and what changed in each.
  package func withSectionSummaries(_ work: WorkHandle) throws -> QueryResult {
    var next = self
    guard let sections = relation.sections else { return next }
    let deleted = diff?.deletedRows
    if let plan = try steps.sort?.planOfFigures(over: table, matching: matching, work) {
      next.sectionFigures = try SectionFigures(plan, in: relation, sections: sections, excluding: deleted, work)
    } else {
      let earlier = next.earlierSections.take()
      try next.shown.relation.sumSections(of: pivot?.additiveColumns, excluding: deleted, after: earlier, work)
    }
    if let diff, shown.origin.columns == nil {
      next.sectionChanges = try SectionChanges(diff, relation: relation, sections: sections, work)
    }
    return next
  }

  /// The result that `pipeline` is, with what still holds of this one.
  func succeeded(by pipeline: Pipeline, of document: Document, for options: ViewOptions) -> QueryResult {
    var next = QueryResult(document)
    next.pipeline = pipeline
    next.shown = pipeline.result
    next.steps = options.steps
    next.matching = options.matching
    if changesAtReload?.new === next.sourceTable, options.diff == nil { next.changesAtReload = changesAtReload }
    let hasSameFilters = matching == next.matching && steps.withoutLastSort == next.steps.withoutLastSort
    if hasSameFilters, self.pipeline.isAppliedInFull, table === next.table { next.earlierSections = relation.sections }
    return next
  }

  /// With a query, a type rule may be meant for any of its tables or for its result, so no reader can refuse it.
  func unusedTypes(in options: ViewOptions) -> [ReadingOptions.TypeRule] {
    guard options.steps.contains(SQLStep.self) else { return [] }
    let used = pipeline.usedTypes
    let schema = document.base.schema
    return options.reading.types.filter { !used.contains($0) && (try? schema.column(named: $0.column)) == nil }
  }
}

extension ViewOptions {
  package var stepSettings: StepSettings {
    var settings = StepSettings()
    settings.matching = matching
    settings.reading = reading
    settings.comparing = comparing
    settings.namesFailedStep = steps.stages.count > 1
    return settings
  }

  /// Without the types of added columns, which a reader would not find.
  package var readingOfSource: ReadingOptions {
    var reading = reading
    let additions = steps.all(AddStep.self)
    if let first = steps.steps.first as? DiffStep { reading.compare(with: first.path) }
    reading.types.removeAll { rule in additions.contains { $0.isNamed(by: rule) } }
    return reading
  }
}
