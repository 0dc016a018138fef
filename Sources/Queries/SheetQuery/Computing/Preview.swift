import SheetBase
import SheetTable
import SheetValues

/// What an expression gives for one row, to show as it is typed. It goes by the types known so far, and reads no more.
package struct Preview: Sendable {
  /// A pattern could take too long over a longer cell, for something done at each key.
  private static var longestOperand: Int { 4096 }

  package let kind: ValueType.Kind
  package let readsManyRows: Bool
  /// Nil where there is no row, or it takes others too, or its cells are too long.
  package private(set) var result: (rowNumber: Int, text: String)?

  /// Throws what is wrong with `source`. `index` is that of a row of the relation's table.
  package init(
    _ source: String, needsTest: Bool, ofRow index: Int?, in rows: Relation, matching: TextPattern.Options
  ) throws {
    let schema = rows.table.schema
    let expression =
      try needsTest
      ? ExpressionParser.parse(source, schema: schema, needsTest: true)
      : ExpressionParser.parse(source, schema: schema, scope: .column) { try $0.parseColumn().expression }
    readsManyRows = !expression.windows.isEmpty
    var types = OperandTypes(rows.types, matching: matching)
    types.samplesTexts = false
    let tests = TestBuilder(types: types)
    kind = try tests.checker.declaredType(of: expression)?.kind ?? .text
    let writer = try VectorWriter(columnOf: expression, tests: tests)
    let columns = Set(expression.columns).sorted()
    guard !readsManyRows, let index, let row = rows.table.row(at: index, showing: columns),
      columns.allSatisfy({ row.withCell($0.index) { $0.count <= Self.longestOperand } })
    else { return }
    let block = Block([row], of: schema)
    block.preferVectors(for: columns, of: row)
    let vector = ColumnVector()
    var misfits = Misfits()
    try writer.fill(vector, from: block, misfits: &misfits)
    result = (row.number, withExtendedLifetime(vector) { vector.cells[0].string })
  }
}
