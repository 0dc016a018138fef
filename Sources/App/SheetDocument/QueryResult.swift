import SheetBase
import SheetDiff
import SheetOptions
import SheetPivot
import SheetQuery
import SheetTable
import SheetWork

/// A document, and the rows that a query leaves of it. Printing and the screen both get theirs from `updated`.
///
/// Columns are added to the document's table, its rows are filtered, and those may then be pivoted.
package struct QueryResult: Sendable {
  package private(set) var document: Document
  package private(set) var query: Query = Query()
  /// The document's rows with the added columns, before any pivot.
  package private(set) var source: Relation
  package private(set) var sectionChanges: SectionChanges?
  package private(set) var sectionFigures: SectionFigures?
  private var pivoted: PivotedRows?
  /// Which parts of the query the table could not answer.
  private var omissions: [Notice] = []
  /// How many columns the table had then.
  private var knownColumnCount: Int = 0

  /// With every row.
  package init(_ document: Document) {
    self.document = document
    source = Relation(document.table)
  }

  /// The rows that are shown.
  package var relation: Relation { pivoted?.relation ?? source }
  /// The table that is shown.
  package var table: any Table { relation.table }
  package var pivot: PivotTable? { pivoted?.table }

  /// How the rows that are shown differ from another table's, and from an earlier version's. A pivot has neither.
  package var diff: DiffTable? { pivoted == nil ? document.diff : nil }
  package var marks: Comparison? { pivoted == nil ? document.marks : nil }

  /// Whether the document has gained rows that the query has yet to see, or columns that it lacked.
  package var isBehind: Bool {
    if !omissions.isEmpty, source.table.extent.columns > knownColumnCount { return true }
    let rowCount = source.table.extent.settledRows
    if let pivoted { return pivoted.coveredRows < rowCount }
    return !source.isWhole && source.coveredRows < rowCount
  }

  /// What the query has given rise to.
  package var notices: [Notice] {
    let emptied = sectionChanges?.emptied.prefix(5) ?? []
    let ofSheets = (document.differences?.notices ?? []) + document.noticesOfComparison
    let ofRows = source.notices + (pivoted?.relation.notices ?? []) + (sectionFigures?.notices ?? [])
    return ofSheets + omissions + ofRows + emptied.map { Notice("section gone: \($0.abridged)") }
  }

  /// For the screen, where a total stands under rows that do not add up to it.
  package var noticesOfTotals: [Notice] {
    guard let pivot, relation.count < pivot.extent.rows, !relation.footer.isEmpty else { return [] }
    return [Notice("the total is of all rows, also those that the pivot's own filter leaves out")]
  }

  /// The rows that figures count: those that a comparison has found deleted are left out.
  package func counted(among rows: Relation) -> Relation { rows.without(diff?.deletedRows) }

  /// The same, with the documents of all tabs for `:sql` and `:concat` to use.
  package func among(_ tabs: [Document]) -> QueryResult {
    var result = self
    result.document = document.among(tabs)
    return result
  }

  package func suits(_ options: ViewOptions) -> Bool { query == options.query && document.suits(options) }

  /// The result for `options`, which builds on this one where it can. `early` is given the first rows of a filter.
  package func updated(
    for options: ViewOptions, reloads: Bool = false, _ work: WorkHandle, deadline: Double? = nil,
    early: @escaping @Sendable (QueryResult) -> Void = { _ in }
  ) throws -> QueryResult {
    var next = QueryResult(try document.updated(for: options, reloads: reloads, work, deadline: deadline))
    next.query = options.query
    guard !next.document.table.schema.columns.isEmpty else { return next }
    try next.addColumns(after: self, typeRules: options.reading.types, work)
    try next.chooseRows(after: self, work, early: early)
    if options.query.isPivot { try next.makePivot(after: self, work) }
    return next
  }

  /// With what only the screen shows of sections: their sums or figures, and what changed in each.
  package func withSectionSummaries(_ work: WorkHandle) throws -> QueryResult {
    var next = self
    guard let sections = relation.sections else { return next }
    if pivoted != nil {
      try next.pivoted?.sumSections(work)
    } else if query.aggregates.isEmpty {
      try next.source.sumSections(excluding: diff?.deletedRows, work)
    } else {
      let plan = try PivotPlan(query, over: table, work)
      next.sectionFigures = try SectionFigures(plan, in: source, sections: sections, excluding: diff?.deletedRows, work)
    }
    if let diff { next.sectionChanges = try SectionChanges(diff, relation: source, sections: sections, work) }
    return next
  }

  /// A mistake in the first query is refused. Later, one in an older part must not keep the rest from being shown.
  private var isUnasked: Bool { query == Query() }

  private mutating func addColumns(after earlier: QueryResult, typeRules: [ReadingOptions.TypeRule], _ work: WorkHandle)
    throws
  {
    let base = document.table
    let isSameBase = base === earlier.document.table
    let hasSameAdditions = query.additions == earlier.query.additions && query.matching == earlier.query.matching
    var table = base
    if isSameBase, hasSameAdditions, earlier.source.table !== base {
      table = earlier.source.table
    } else if !query.additions.isEmpty {
      do {
        let definitions = query.additions.map { $0.typed(by: typeRules) }
        table = try ComputedTable(base, adding: definitions, matching: query.matching, work)
      } catch  where hasSameAdditions {
        try omit("an added column", for: error)
      }
    }
    source = Relation(table, types: isSameBase ? earlier.source.types.carried(to: table) : nil)
  }

  private mutating func chooseRows(
    after earlier: QueryResult, _ work: WorkHandle, early: @escaping @Sendable (QueryResult) -> Void
  ) throws {
    let table = source.table
    var asked = query.ofSource
    let isSameTable = table === earlier.source.table
    let gainsNamedColumns = table.schema.traits.gainsNamedColumns
    if earlier.isUnasked || !isSameTable || (gainsNamedColumns && !table.extent.isOpenPipe) {
      // Only the reading matters here. What is still amiss after it is refused, or left out, below.
      try? LateColumns.finding(in: table, work: work) { try asked.check(against: table) }
      try work.check()
    }
    knownColumnCount = table.extent.columns
    // A key may be one that a log has yet to write.
    let awaitsColumns = gainsNamedColumns && table.extent.phase == .caughtUp
    if !earlier.isUnasked || awaitsColumns { asked = applicable(asked, to: table) }
    let reusable = isSameTable && query.hasSameFilters(as: earlier.query) ? earlier.source : nil
    source = try source.applying(asked, earlier: reusable, work) { [self] firstRows in
      guard !query.isPivot else { return }
      var partial = self
      partial.source = firstRows
      early(partial)
    }
  }

  private mutating func makePivot(after earlier: QueryResult, _ work: WorkHandle) throws {
    let isAskedAgain = query.hasSamePivot(as: earlier.query)
    let hasSameRows = source.table === earlier.source.table && query.hasSameFilters(as: earlier.query)
    var rows: PivotedRows
    if isAskedAgain, hasSameRows, !earlier.isBehind, let known = earlier.pivoted {
      rows = known
    } else {
      do {
        rows = try PivotedRows(query, of: source, without: document.diff?.deletedRows, work)
      } catch  where isAskedAgain && document.table !== earlier.document.table {
        return try omit("the pivot", for: error)
      }
    }
    source.types = rows.table.sourceTypes.carried(to: source.table)
    let asked = rows.table.part(of: query)
    try rows.apply(earlier.isUnasked ? asked : applicable(asked, to: rows.table), work)
    pivoted = rows
  }

  private mutating func applicable(_ asked: Query, to table: any Table) -> Query {
    let (applicable, notices) = asked.applicable(to: table)
    omissions += notices
    return applicable
  }

  private mutating func omit(_ what: String, for error: any Error) throws {
    guard !(error is WorkHandle.Stopped) else { throw error }
    omissions.append(Query.notice(ofOmitting: what, for: error))
  }
}
