import SheetBase
import SheetTable
import SheetWork

/// A column to sort by, as it was typed.
package struct SortKey: Equatable, Sendable, CustomStringConvertible {
  package var column: String
  package var isDescending: Bool

  package init(column: String, isDescending: Bool) {
    self.column = column
    self.isDescending = isDescending
  }

  /// From `COLUMN`, `COLUMN:asc` or `COLUMN:desc`.
  package init(parsing text: String) {
    let trimmed = text.trimmed
    let suffix = [":desc", ":asc"].first(where: trimmed.lowercased().hasSuffix)
    column = suffix.map { String(trimmed.dropLast($0.count)) } ?? text
    isDescending = suffix == ":desc"
  }

  package var description: String { isDescending ? column + ":desc" : column }
}

/// The keys of a sort, with their columns found. Those of the sections come first, in the directions that the sort
/// gives them.
package struct Ordering: Sendable {
  let keys: [Sorter.Key]
  /// The source, with a further column for each key of the sections that is an expression.
  let table: any Table

  package init(
    by sortKeys: [SortKey], sectionKeys: [String], in source: any Table, matching: TextPattern.Options,
    _ work: WorkHandle
  ) throws {
    let terms = try Terms(sectionKeys, in: source, matching: matching, work)
    let schema = terms.table.schema
    let own = try sortKeys.map {
      Sorter.Key(column: try schema.column(named: $0.column), isDescending: $0.isDescending)
    }
    let grouped = sectionKeys.map { terms[$0] }.withoutRepeats()
    let leading = grouped.map { column in
      let isDescending = own.first { $0.column == column }?.isDescending ?? false
      return Sorter.Key(column: column, isDescending: isDescending, groupName: schema[column].name)
    }
    keys = leading + own.filter { !grouped.contains($0.column) }
    table = terms.table
  }
}
