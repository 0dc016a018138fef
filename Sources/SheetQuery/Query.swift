import SheetCore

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

  /// Throws for an unknown column, a bad pattern or a bad expression, without reading a row.
  package func check(against table: any Table) throws {
    _ = try (Sorter.keys(for: self, in: table), RowFilter(self, table: table))
  }
}
