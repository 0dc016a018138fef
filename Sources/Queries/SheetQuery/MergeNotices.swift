import SheetBase
import SheetTable

extension Table {
  /// A warning for each of `columns`, or of those that they are computed from, whose cells are merged downwards.
  /// A workbook states its merges last, so this is asked once the rows have been read.
  package func noticesOfMerges(in columns: [ColumnID]) -> [Notice] {
    if let computed = self as? ComputedTable {
      return computed.base.noticesOfMerges(in: computed.baseColumns(behind: columns))
    }
    let tall = design?.merges.filter { $0.numbers.count > 1 } ?? []
    guard !tall.isEmpty, extent.rows > 0, let lastRow = row(at: extent.rows - 1) else { return [] }
    let schema = schema
    let lastHeaderNumber = schema.header.last?.number ?? 0
    let amongData = tall.filter { $0.first.number > lastHeaderNumber && $0.first.number < lastRow.number }
    return columns.withoutRepeats().compactMap { column in
      guard let merge = amongData.first(where: { $0.columns.contains(column.index) }) else { return nil }
      return Notice("\(schema[column].name.abridged): under a merge such as \(merge), only the first row has the value")
    }
  }
}
