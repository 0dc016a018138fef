import SheetBase
import SheetOptions
import SheetPlatform
import SheetQuery
import SheetTable
import SheetWork

/// A view from a file, without the parts that a table cannot answer, as when a column has gone.
///
/// Parts are tried in the order in which they act, so one that rests on a lost part is lost too.
package struct FittedView: Sendable {
  package private(set) var options: ViewOptions
  /// One for each part that is left out.
  package private(set) var notices: [Notice] = []
  /// What had to be worked out on the way, for the result of `options` to build on.
  package private(set) var base: QueryResult
  private let stored: ViewOptions
  private let work: WorkHandle

  /// Only those parts of `wanted` are left out that `stored` has. A mistake in any other is still an error.
  package init(
    _ wanted: ViewOptions, stored: ViewOptions, from earlier: QueryResult, _ work: WorkHandle, deadline: Double? = nil
  ) throws {
    options = wanted
    base = earlier
    self.stored = stored
    self.work = work
    try fitReading(deadline: deadline)
    guard !table.schema.columns.isEmpty else { return }
    try fitSource()
    try fitResult()
    try fitLayout()
    // A result that builds on an earlier one passes over mistakes.
    if base.pivot == nil { base = QueryResult(base.document) } else { try base.check(options.query) }
  }

  private var table: any Table { base.table }

  private var hasPivotKeys: Bool { !options.query.pivot.isEmpty || !options.query.across.isEmpty }

  private mutating func fitReading(deadline: Double?) throws {
    let earlier = base.document
    var untyped = options
    untyped.reading.types.removeAll(where: stored.reading.types.contains)
    untyped.diff = nil
    do {
      base = QueryResult(try earlier.updated(for: untyped, work, deadline: deadline))
    } catch  where options.sql != nil && options.sql == stored.sql {
      try leaveOut("sql", for: error)
      options.sql = nil
      return try fitReading(deadline: deadline)
    }
    guard !table.schema.columns.isEmpty else { return }
    let schema = table.schema
    let additions = options.query.additions
    try sift("type", \.reading.types) { rule in
      if !additions.contains(where: { $0.isNamed(by: rule) }) { _ = try schema.column(named: rule.column) }
    }
    try siftColumns("key", \.key)
    base = QueryResult(try base.document.updated(for: options, work, deadline: deadline))
  }

  private mutating func fitSource() throws {
    let unasked = base
    let work = work
    var known = Query()
    known.matching = options.query.matching
    func check(_ fill: (inout Query) -> Void) throws {
      var query = known
      fill(&query)
      try unasked.check(query, reading: work)
    }
    try sift("add", \.query.additions) { addition in
      try check { $0.additions.append(addition) }
      known.additions.append(addition)
    }
    try sift("filter", \.query.filters) { filter in try check { $0.filters = [filter] } }
    let hadKeys = hasPivotKeys
    try sift("pivot", \.query.pivot) { key in try check { $0.pivot = [key] } }
    try sift("across", \.query.across) { key in try check { $0.across = [key] } }
    // Figures of the whole table would pass for those of a group.
    if hadKeys, !hasPivotKeys { options.query.aggregates.removeAll(where: stored.query.aggregates.contains) }
    try sift("aggregate", \.query.aggregates) { figure in try check { $0.aggregates = [figure] } }
  }

  /// The columns of a pivot are known only once it has been made.
  private mutating func fitResult() throws {
    var unordered = options
    unordered.query.having = []
    unordered.query.sort = []
    unordered.query.group = nil
    if !options.query.isPivot {
      unordered.query.filters = []
      unordered.query.aggregates = []
    }
    base = try base.updated(for: unordered, work)
    let result = base
    let work = work
    func check(_ fill: (inout Query) -> Void) throws {
      var query = unordered.query
      fill(&query)
      try result.check(query, reading: work)
    }
    let hadSections = options.query.group != nil && !options.query.isPivot
    try sift("group-by", \.query.group.asList) { keys in try check { $0.group = keys } }
    let group = options.query.group
    // Left alone, the figures of the sections would make a pivot.
    if hadSections, group == nil { options.query.aggregates = [] }
    try sift("having", \.query.having) { test in try check { $0.having = [test] } }
    try sift("sort", \.query.sort) { key in
      try check { query in
        query.group = group
        query.sort = [key]
      }
    }
  }

  private mutating func fitLayout() throws {
    try siftColumns("columns", \.columns)
    try siftColumns("merge-repeats", \.mergeRepeats)
    try siftColumns("merge-blocks", \.mergeBlocks)
    let result = base
    var hiding = options
    hiding.hidden = []
    try sift("hide", \.hidden) { name in
      var more = hiding
      more.hidden.append(name)
      _ = try more.shownColumns(of: result.table)
      hiding = more
    }
    try sift("width", \.widths) { rule in
      _ = try result.table.schema.columns(named: rule.target.asList, isLenient: false)
    }
    try sift("shade", \.shade) { _ = try result.columns(pictured: [$0]) }
    try sift("plot", \.plot) { _ = try result.columns(pictured: [$0]) }
    try sift("against", \.against.asList) { _ = try result.columns(pictured: [$0]) }
  }

  private mutating func siftColumns(_ option: String, _ field: WritableKeyPath<ViewOptions, [String]>) throws {
    try sift(option, field) { [table] name in _ = try table.schema.columns(named: [name], isLenient: false) }
  }

  private mutating func sift<Part: Equatable>(
    _ option: String, _ field: WritableKeyPath<ViewOptions, [Part]>, check: (Part) throws -> Void
  ) throws {
    var kept: [Part] = []
    for part in options[keyPath: field] {
      do {
        try LateColumns.finding(in: table, work: work) { try check(part) }
        kept.append(part)
      } catch {
        if stored[keyPath: field].contains(part) { try leaveOut(option, for: error) } else { kept.append(part) }
      }
    }
    options[keyPath: field] = kept
  }

  private mutating func leaveOut(_ option: String, for error: any Error) throws {
    try work.check()
    notices.append(Query.notice(ofOmitting: "the saved \(option)", for: error))
  }
}

extension Optional {
  fileprivate var asList: [Wrapped] {
    get { map { [$0] } ?? [] }
    set { self = newValue.first }
  }
}
