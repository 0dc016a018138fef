import SheetBase
import SheetDiff
import SheetDocument
import SheetOptions
import SheetQuery
import SheetWork

/// The part of a view that takes long work: its document, and the rows that its query leaves.
struct Answer: Sendable {
  var document: Document
  var query: Query = Query()
  var projection: Projection
  var sectionChanges: SectionChanges?
  /// Which parts of the query the table could not answer.
  var notices: [Notice] = []

  /// With every row.
  init(_ document: Document) {
    self.document = document
    projection = Projection(document.table)
  }

  func suits(_ options: ViewOptions) -> Bool { query == options.query && document.suits(options) }

  /// The answer for `options`, which builds on this one where it can. `early` is given the first rows of a filter.
  func updated(
    for options: ViewOptions, reloads: Bool, _ work: WorkHandle, deadline: Double?,
    early: @escaping @Sendable (Answer) -> Void
  ) throws -> Answer {
    var next = Answer(try document.updated(for: options, reloads: reloads, work, deadline: deadline))
    next.query = options.query
    guard !next.document.table.schema.columns.isEmpty else { return next }
    let isSameTable = next.document.table === document.table
    if isSameTable { next.projection.types = projection.types }
    let hasSameFilters =
      isSameTable && query.filters == options.query.filters && query.matching == options.query.matching
    // What was asked of an earlier version of the file must not keep this one from being shown.
    let (asked, notices) = query == Query() ? (options.query, []) : options.query.applicable(to: next.document.table)
    next.projection = try next.projection.applying(asked, earlier: hasSameFilters ? projection : nil, work) {
      [next] partial in
      var answer = next
      answer.projection = partial
      early(answer)
    }
    next.notices = notices
    try next.projection.sumSections(excluding: next.document.diff?.deletedRows, work)
    if let diff = next.document.diff, let sections = next.projection.sections {
      next.sectionChanges = try SectionChanges(diff, projection: next.projection, sections: sections, work)
    }
    return next
  }
}
