import SheetBase
import SheetPlatform
import SheetTable
import SheetValues
import SheetWork

/// A column to add whose expression reads other rows than its own, such as `amount - mean(amount) per city`.
///
/// Each window takes one pass, and its values are held by row or by group. The rest of the expression is then
/// computed for just the rows that are asked for, as in any added column.
package struct WindowedColumn {
  private static var sampledRows: Int { 200 }

  private let definition: ColumnDefinition
  private let expression: Expression
  private let keys: [Expression]
  private let matching: TextPattern.Options

  /// Nil where the expression has no window. Throws what is wrong with it, as far as the sample tells.
  package init?(_ definition: ColumnDefinition, in table: any Table, matching: TextPattern.Options, _ work: WorkHandle)
    throws
  {
    (expression, keys) = try ExpressionParser.parse(definition.source, schema: table.schema, scope: .column) {
      try $0.parseColumn()
    }
    guard !expression.windows.isEmpty else { return nil }
    self.definition = definition
    self.matching = matching
    try table.schema.checkUnused(name: definition.name)
    _ = try self.table(adding: [expression] + keys, to: ColumnTypes(table), work)
  }

  /// The table of `rows` with the column, which is empty in any other row. It does not grow as their table does.
  package func table(over rows: Relation, _ work: WorkHandle) throws -> (table: ComputedTable, notices: [Notice]) {
    let budget = MemoryBudget(for: "the column \(definition.name.abridged)")
    var rows = rows
    var rowCount = Int.max
    var notices: [Notice] = []
    for window in expression.windows {
      notices += try solve(window, over: &rows, rowCount: &rowCount, budget: budget, work)
    }
    let added = try AddedColumns([definition], parsed: [expression], to: rows.table.schema)
    let table = try ComputedTable(
      rows.types, adding: added, rowLimit: rows.isWhole ? rowCount : .max, matching: matching, work)
    table.setStyle(style(in: table, of: rows), of: table.addedColumns[0])
    return (table, notices.withoutRepeats())
  }

  /// Gives `window` its values. What that shows of the types of `source`, and of how many rows it has, is kept.
  private func solve(
    _ window: WindowCall, over source: inout Relation, rowCount: inout Int, budget: MemoryBudget, _ work: WorkHandle
  ) throws -> [Notice] {
    let terms = keys + [window.argument].compactMap(\.self)
    let computed = terms.filter { $0.column == nil }
    let wider = computed.isEmpty ? nil : try table(adding: computed, to: source.types, work)
    var places = (wider?.addedColumns ?? [])[...]
    let columns = terms.compactMap { $0.column ?? places.popFirst() }
    let column = window.argument == nil ? nil : columns.last
    var figure = window.function.figure.map { Aggregate($0, of: window.argument?.excerpt) }
    figure?.column = column
    figure?.isOfTest = window.argument?.isTest ?? false

    var rows = source.carried(to: wider ?? source.table)
    var types = rows.types
    let (pass, notices) = try types.reading(columns, work) { types, misfits in
      rows.types = types
      let pass = try WindowPass(
        of: rows, limit: rowCount, keys: Array(columns[..<keys.count]), column: column, figure: figure, budget: budget,
        work)
      misfits = pass.misfits
      return pass
    }
    let values = try WindowSolver(window: window, rows: rows, column: column, pass: pass, budget: budget, work: work)
      .solve()
    window.values.with { $0 = values }
    rowCount = pass.rowCount
    source.types = types.carried(to: source.table)
    return notices + (wider?.notices ?? [])
  }

  /// Each column is named as it was typed.
  private func table(adding expressions: [Expression], to types: ColumnTypes, _ work: WorkHandle) throws
    -> ComputedTable
  {
    let definitions = expressions.map { ColumnDefinition(name: $0.excerpt, source: String($0.text)) }
    let added = try AddedColumns(definitions, parsed: expressions, to: types.table.schema)
    return try ComputedTable(types, adding: added, rowLimit: .max, matching: matching, work)
  }

  /// A number with a unit is shown as a figure is, with the decimal places that its first rows need.
  private func style(in table: ComputedTable, of rows: Relation) -> FigureStyle? {
    let column = table.addedColumns[0]
    let type = table.schema[column].type
    guard type.kind == .number, type.unit != .none else { return nil }
    let sample = (0..<min(Self.sampledRows, rows.count)).compactMap { rank in
      table.row(at: rows.kept?[rank] ?? rank, showing: [column]).flatMap { BigDecimal(plain: $0.value(column.index)) }
    }
    let rounds = expression.windows.contains { [.share, .figure(.mean), .figure(.stdev)].contains($0.function) }
    return FigureStyle(unit: type.unit, sample: sample, rounds: rounds)
  }
}
