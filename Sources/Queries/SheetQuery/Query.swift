import SheetBase
import SheetTable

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
  package var group: String?
  package var matching: TextPattern.Options = TextPattern.Options()

  package init() {}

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
        let cause = (error as? Expression.Fault)?.cause ?? "\(error)"
        notices.append(Notice("\(what) is not applied: \(cause)"))
        return true
      }
      return false
    }
    query.filters.removeAll { filter in fails("a filter") { $0.filters = [filter] } }
    query.sort.removeAll { key in fails("a sort") { $0.sort = [key] } }
    if fails("the grouping", { $0.group = group }) { query.group = nil }
    return (query, notices)
  }

  /// Throws for an unknown column, a bad pattern or a bad expression, without reading a row.
  package func check(against table: any Table) throws {
    _ = try Sorter.keys(for: self, in: table)
    _ = try RowFilter(self, table: table)
  }

  /// As `check`, but a column that rows not yet read may add gets the benefit of the doubt.
  package func checkBeforeReading(_ table: any Table) throws {
    do {
      try check(against: table)
    } catch {
      guard LateColumns.mayMend(error) else { throw error }
    }
  }
}
