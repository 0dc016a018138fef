import SheetBase
import SheetDiff
import SheetOptions
import SheetQuery
import SheetTable
import SheetWork

/// A document, and the rows that a query leaves of it. Printing and the screen both get theirs from `updated`.
package struct QueryResult: Sendable {
  package private(set) var document: Document
  package private(set) var query: Query = Query()
  package private(set) var projection: Projection
  package private(set) var sectionChanges: SectionChanges?
  /// Which parts of the query the table could not answer.
  private var omissions: [Notice] = []

  /// With every row.
  package init(_ document: Document) {
    self.document = document
    projection = Projection(document.table)
  }

  /// The table that is shown.
  package var table: any Table { projection.table }

  /// What the query has given rise to.
  package var notices: [Notice] {
    let emptied = sectionChanges?.emptied.prefix(5) ?? []
    let ofSheets = document.differences?.notices ?? []
    return ofSheets + omissions + projection.notices + emptied.map { Notice("section gone: \($0.abridged)") }
  }

  /// The rows that figures count: those that a comparison has found deleted are left out.
  package func counted(among rows: Projection) -> Projection { rows.without(document.diff?.deletedRows) }

  package func suits(_ options: ViewOptions) -> Bool { query == options.query && document.suits(options) }

  /// The result for `options`, which builds on this one where it can. `early` is given the first rows of a filter.
  package func updated(
    for options: ViewOptions, reloads: Bool = false, _ work: WorkHandle, deadline: Double? = nil,
    early: @escaping @Sendable (QueryResult) -> Void = { _ in }
  ) throws -> QueryResult {
    var next = QueryResult(try document.updated(for: options, reloads: reloads, work, deadline: deadline))
    next.query = options.query
    let table = next.document.table
    guard !table.schema.columns.isEmpty else { return next }
    var earlier: Projection?
    if table === document.table {
      next.projection.types = projection.types
      let hasSameFilters = query.filters == options.query.filters && query.matching == options.query.matching
      if hasSameFilters { earlier = projection }
    }
    let isFirstQuery = query == Query()
    if isFirstQuery || table !== document.table {
      // Only the reading matters here. What is still amiss after it is refused, or left out, below.
      try? LateColumns.finding(in: table, work: work) { try options.query.check(against: table) }
      try work.check()
    }
    // What was asked of an earlier version of the file must not keep this one from being shown.
    let (asked, omissions) = isFirstQuery ? (options.query, []) : options.query.applicable(to: table)
    next.projection = try next.projection.applying(asked, earlier: earlier, work) { [next] firstRows in
      var partial = next
      partial.projection = firstRows
      early(partial)
    }
    next.omissions = omissions
    return next
  }

  /// With what only the screen shows of sections: their sums, and what changed in each.
  package func withSectionSummaries(_ work: WorkHandle) throws -> QueryResult {
    var next = self
    try next.projection.sumSections(excluding: document.diff?.deletedRows, work)
    if let diff = document.diff, let sections = next.projection.sections {
      next.sectionChanges = try SectionChanges(diff, projection: next.projection, sections: sections, work)
    }
    return next
  }
}
