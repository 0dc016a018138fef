import SheetBase
import SheetTable

/// A file that takes another's place, and may leave its header out.
extension Schema {
  /// Whether a file that starts with `row`, or is still empty, holds more rows of this table.
  package func isContinued(by row: Row?) -> Bool {
    guard !header.isEmpty, let row else { return !header.isEmpty }
    let isNamed = (0..<row.count).contains { column in
      !row[column].trimmed.isEmpty && header.contains { $0[column].trimmed == row[column].trimmed }
    }
    let typed = columns.indices.filter { columns[$0].type.kind != .text }
    let hasTypedValue = typed.contains { column in row.withValue(column) { columns[column].type.key($0.trimmed) != nil }
    }
    return row.count == columns.count && !isNamed && (typed.isEmpty || hasTypedValue)
  }

  /// The header is no record of this file, so its rows are numbered 0.
  package mutating func takeHeader(of earlier: Schema) {
    columns = earlier.columns + columns.dropFirst(earlier.columns.count)
    header = earlier.header.map { Row(number: 0, cells: $0.cells) }
  }
}
