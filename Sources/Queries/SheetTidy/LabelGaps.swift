import SheetSteps

/// Finds the first columns of a table that have each label only in the first of its rows.
enum LabelGaps {
  static func steps(for sample: TableSample) -> [Argument] {
    let columns = sample.columns.filter { !$0.name.hasPrefix("heading") && !$0.isEmpty }
    var gapped: [TableSample.Column] = []
    for column in columns.dropLast() {
      // An inner label is repeated wherever an outer one changes.
      let startsWithOuter = gapped.allSatisfy { outer in
        zip(outer.cells, column.cells).allSatisfy { $0.isEmpty || !$1.isEmpty }
      }
      guard startsWithOuter, hasGaps(column), !gapped.isEmpty || !isAmount(column) else { break }
      guard gapped.isEmpty || column.type.kind != .number || column.type.spelling.mayHaveCodes else { break }
      gapped.append(column)
    }
    let others = columns.dropFirst(gapped.count)
    // Where nothing beside them is filled in their gaps, the rows only lack values.
    let rowsGoOn = others.contains { $0.cells.count(where: \.isEmpty) * 3 < sample.rowCount }
    return gapped.isEmpty || !rowsGoOn ? [] : [Argument(FillStep.flag.name, sample.written(gapped))]
  }

  private static func hasGaps(_ column: TableSample.Column) -> Bool {
    let labels = column.cells.filter { !$0.isEmpty }
    let gaps = column.cells.count - labels.count
    let repeats = zip(column.cells, column.cells.dropFirst()).count { !$0.isEmpty && $0 == $1 }
    let isFirstFilled = column.cells.first?.isEmpty == false
    return isFirstFilled && gaps > 1 && gaps * 5 >= column.cells.count && repeats * 10 <= labels.count
  }

  private static func isAmount(_ column: TableSample.Column) -> Bool {
    column.type.unit != .none || column.numbers.contains { !$0.isNaN && $0 != $0.rounded() }
  }
}
