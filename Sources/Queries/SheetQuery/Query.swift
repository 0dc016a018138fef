import SheetBase
import SheetTable
import SheetWork

/// Which rows are wanted, and in what order. Columns are named, so that it outlives a reload.
package struct Query: Equatable, Sendable {
  package enum Filter: Equatable, Sendable {
    case text(String)
    case expression(String)
  }

  package struct SortKey: Equatable, Sendable {
    package var column: String
    package var isDescending: Bool

    package init(column: String, isDescending: Bool) {
      self.column = column
      self.isDescending = isDescending
    }
  }

  package var filters: [Filter] = []
  package var sort: [SortKey] = []
  /// The keys of sections, with commas between them.
  package var group: String?
  package var matching: TextPattern.Options = TextPattern.Options()

  package var additions: [ColumnDefinition] = []
  /// The keys of a pivot's rows, and those of its columns.
  package var pivot: [String] = []
  package var across: [String] = []
  /// The figures of a pivot, or else those under the sections.
  package var aggregates: [String] = []
  package var having: [String] = []
  package var printsTotals: Bool = false

  package init() {}

  package var isPivot: Bool { !pivot.isEmpty || !across.isEmpty || (!aggregates.isEmpty && group == nil) }

  /// What it asks of the rows of the source, to which its columns have been added.
  package var ofSource: Query {
    var part = Query()
    part.filters = filters
    part.matching = matching
    guard !isPivot else { return part }
    part.sort = sort
    part.group = group
    return part
  }

  package func hasSameFilters(as other: Query) -> Bool { filters == other.filters && matching == other.matching }

  /// Whether the two have the same keys and figures for a pivot, or both make none.
  package func hasSamePivot(as other: Query) -> Bool {
    guard isPivot, other.isPivot else { return isPivot == other.isPivot }
    return pivot == other.pivot && across == other.across && aggregates == other.aggregates
  }

  /// Whether the two leave a table with the same columns, but for those that the rows of a pivot decide.
  package func hasSameColumns(as other: Query) -> Bool { additions == other.additions && hasSamePivot(as: other) }

  /// A name with a comma in it is one key, if there is such a column.
  package func groupKeys(in schema: Schema) -> [String] {
    guard let group else { return [] }
    return (try? schema.column(named: group)) == nil ? Expression.split(group) : [group]
  }

  package var isOrdered: Bool { !sort.isEmpty || group != nil }

  /// Without the parts that `table` cannot answer, as when a column has gone from a live file; and a notice for each.
  package func applicable(to table: any Table) -> (query: Query, notices: [Notice]) {
    var query = self
    var notices: [Notice] = []
    func fails(_ what: String, _ fill: (inout Query) -> Void) -> Bool {
      var part = Query()
      part.matching = matching
      fill(&part)
      do {
        try part.check(against: table)
      } catch {
        notices.append(Self.notice(ofOmitting: what, for: error))
        return true
      }
      return false
    }
    query.filters.removeAll { filter in fails("a filter") { $0.filters = [filter] } }
    if fails("the grouping", { $0.group = group }) { query.group = nil }
    let grouping = query.group
    query.sort.removeAll { key in
      fails("a sort") { part in
        part.group = grouping
        part.sort = [key]
      }
    }
    return (query, notices)
  }

  package static func notice(ofOmitting what: String, for error: any Error) -> Notice {
    let cause = (error as? Expression.Fault)?.cause ?? "\(error)"
    return Notice("\(what) is not applied: \(cause)")
  }

  /// Throws for an unknown column, a bad pattern or a bad expression, without reading a row.
  package func check(against table: any Table) throws {
    _ = try WorkHandle.withoutReading { try Sorter.keys(for: self, in: table, $0) }
    _ = try RowFilter(self, table: table)
  }
}
