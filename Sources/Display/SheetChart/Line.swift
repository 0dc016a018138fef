import SheetBase
import SheetQuery
import SheetTable
import SheetWork

/// What one series of a line chart or a scatter is drawn from: a column, in all the rows or in those of one category.
struct Line: Sendable {
  let series: Series
  let column: ColumnID
  let rows: Relation
}

extension Subject {
  /// One for each column.
  var lines: [Line] { zip(series, columns).map { Line(series: $0, column: $1, rows: rows) } }

  /// One for each column and each category of `others`. Nil where they would be too many to tell apart.
  func lines(by others: [ColumnID], _ work: WorkHandle) throws -> [Line]? {
    guard !others.isEmpty else { return lines }
    let most = Series.mostDistinct / columns.count
    guard let categories = try Category.all(by: others, summing: [], in: rows, most: most, work) else { return nil }
    var lines: [Line] = []
    for category in categories {
      let filter = try RowFilter(
        category.tests.map { .expression($0) }, matching: TextPattern.Options(), over: rows, work)
      let own = try rows.filtered(by: filter, work)
      for column in columns {
        let name = columns.count == 1 ? category.label : "\(category.label) \(name(of: column))"
        lines.append(Line(series: Series(name: name, index: lines.count), column: column, rows: own))
      }
    }
    return lines
  }
}
