import SheetBase
import SheetTable
import SheetValues

/// Warns of arithmetic that is valid, but unlikely to give what its user expects of these columns.
struct OperandDoubts {
  private static var sampledRows: Int { 1000 }
  /// Fewer may all lack an operand by chance.
  private static var fewestRows: Int { 3 }

  let added: AddedColumns
  /// Those of the base.
  let types: ColumnTypes

  var notices: [Notice] { zip(added.definitions.map(\.name), added.expressions).compactMap(noticeOfGaps) }

  /// For the likes of debit and credit: each has values, but never in the same row.
  private func noticeOfGaps(in name: String, _ expression: Expression) -> Notice? {
    let columns = expression.neededColumns.withoutRepeats().filter { added.isOfBase($0) && types[$0].kind == .number }
    guard columns.count > 1 else { return nil }
    var everFilled: Set<ColumnID> = []
    var everEmpty: Set<ColumnID> = []
    var rowCount = 0
    for row in types.firstRows(Self.sampledRows, showing: columns) {
      let empty = columns.filter { isEmpty($0, in: row) }
      guard !empty.isEmpty else { return nil }
      everEmpty.formUnion(empty)
      everFilled.formUnion(columns.filter { !empty.contains($0) })
      rowCount += 1
    }
    guard rowCount >= Self.fewestRows, everFilled.count == columns.count, let example = everEmpty.min() else {
      return nil
    }
    let operand = ColumnName.written(types.schema[example].name)
    return Notice(
      "\(name.abridged) is empty in the first \(rowCount.counted("row")), since each has an empty operand",
      remedy: "coalesce(\(operand), 0) takes an empty value as 0")
  }

  private func isEmpty(_ column: ColumnID, in row: Row) -> Bool {
    var isEmpty = false
    types.withValue(of: row, in: column) { isEmpty = Word.isMissing($0.trimmed) }
    return isEmpty
  }
}

extension Expression {
  /// The columns of which any one, by being empty, leaves the result empty.
  fileprivate var neededColumns: [ColumnID] {
    switch form {
    case .column(let column): [column]
    case .negative, .arithmetic: parts.flatMap(\.neededColumns)
    case .call(let call) where !call.function.choosesAmongValues && !call.function.takesText:
      parts.flatMap(\.neededColumns)
    default: []
    }
  }
}
