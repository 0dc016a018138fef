import SheetBase
import SheetTable
import SheetValues

/// The names of a pivot's columns, and the header that the screen draws over them.
struct PivotHeads {
  private var columns: [(name: String, type: ValueType)] = []
  /// For each column, its text in each row of the header.
  private var labels: [[String]] = []
  private let keyCount: Int
  private let rowCount: Int
  private let namesFigures: Bool

  /// A value across names its columns in full where it is of one of the `rounded` columns of the source.
  init(_ crosstab: Crosstab, rounded: Set<ColumnID>) {
    let plan = crosstab.plan
    namesFigures = plan.figures.count > 1 || plan.acrossKeys.isEmpty
    keyCount = plan.rowKeys.count
    rowCount = plan.acrossKeys.count + (namesFigures ? 1 : 0)
    for key in plan.rowKeys {
      columns.append((key.name, crosstab.types[key.column]))
      labels.append(repeatElement("", count: rowCount - 1) + [key.name])
    }
    for line in 0..<crosstab.columns.count {
      let keys = plan.acrossKeys.enumerated().map { (key: $1, cell: crosstab.columns.cell(line: line, key: $0)) }
      let names = keys.map { Self.name(rounded.contains($0.key.column) ? $0.cell.value : $0.cell.shown) }
      let shown = keys.map { MarkedColumn.label(of: Self.name($0.cell.shown), inKey: $0.key.name) }
      appendFigures(of: crosstab, named: names, shown: shown)
    }
    guard !plan.acrossKeys.isEmpty else { return }
    let total = [PivotTable.totalName]
    appendFigures(of: crosstab, named: total, shown: total + repeatElement("", count: plan.acrossKeys.count - 1))
  }

  var schema: Schema {
    let names = ColumnName.madeUnique(columns.map(\.name))
    var schema = Schema(derived: zip(names, columns).map { ($0, $1.type) })
    schema.header = []
    for level in 0..<rowCount { appendHeaderRow(level: level, to: &schema) }
    return schema
  }

  private static func name(_ value: Bytes) -> String { value.isEmpty ? "(empty)" : value.string }

  private mutating func appendFigures(of crosstab: Crosstab, named values: [String], shown: [String]) {
    for (index, figure) in crosstab.plan.figures.enumerated() {
      let last = namesFigures ? [figure.name] : []
      columns.append(((values + last).joined(separator: " "), crosstab.type(ofFigure: index)))
      labels.append(shown + last)
    }
  }

  /// Neighbours that agree down to this level share one cell, unless it is the last.
  private func appendHeaderRow(level: Int, to schema: inout Schema) {
    let number = level + 1
    var cells = labels.map { $0[level] }
    var start = keyCount
    while start < labels.count, number < rowCount {
      let end = labels[start...].firstIndex { $0[...level] != labels[start][...level] } ?? labels.count
      for column in start + 1..<end { cells[column] = "" }
      if end - start > 1 { schema.headerMerges.append(CellRange(numbers: number...number, columns: start...end - 1)) }
      start = end
    }
    schema.header.append(Row(number: number, cells: cells))
  }
}
