import SheetBase
import SheetCheck
import SheetDiff
import SheetFormula
import SheetPivot
import SheetQuery
import SheetTable

/// The rows that a step leaves, and where they came from.
package struct StepResult: Sendable {
  /// The table whose row indexes a result has, and what made it.
  package struct Origin: Sendable {
    package indirect enum Maker: Sendable {
      /// A file or a query, behind whose rows there is nothing to see.
      case reading
      /// Each row sums up some of `source`.
      case pivot(PivotTable, source: Relation)
      case comparison(Differences)
      case check(Inspection)
      case trace(Trace)
      /// Each row is made from cells of `source`, which `trace` finds for a row index and a column.
      case reshaping(source: StepResult, trace: @Sendable (Int, ColumnID?) -> TracedCell?)
    }

    package let table: any Table
    package let maker: Maker
    /// Which of the table's columns each of the result's is. Nil where they have not moved.
    package fileprivate(set) var columns: [ColumnID?]?

    /// Nil for a column that a later step has added.
    package func column(behind column: ColumnID) -> ColumnID? {
      guard let columns else { return column.index < table.schema.columns.count ? column : nil }
      return columns[ifPresent: column.index] ?? nil
    }
  }

  package var relation: Relation
  package private(set) var origin: Origin
  /// What the step has given rise to, besides the notices of its relation.
  var notices: [Notice] = []
  /// How many rows of its input's table the step has seen. Nil where it need not run again as that grows.
  var coveredRows: Int?
  /// Whether rows that its input gains may push out some that it has, as they may among the first of a sorted table.
  var mayLoseRows: Bool = false
  /// What a join has found out, for it to go on from as its input grows.
  var join: Join?
  /// Whether the step has made a table that gains its rows only as it is asked to `advance`.
  package internal(set) var isMadeAsRead: Bool = false
  /// The type rules that named a column which it read or made.
  var usedTypes: [ReadingOptions.TypeRule] = []

  /// Every row of a new table.
  package init(_ table: any Table, madeBy maker: Origin.Maker = .reading) {
    self.init(Relation(table), from: Origin(table: table, maker: maker))
  }

  private init(_ relation: Relation, from origin: Origin) {
    self.relation = relation
    self.origin = origin
  }

  package var table: any Table { relation.table }

  /// Nil unless the rows are those of a pivot.
  package var pivot: PivotRows? {
    guard case .pivot(let pivot, let source) = origin.maker else { return nil }
    return PivotRows(pivot, of: source, in: self)
  }

  /// Nil unless the rows are those of a comparison.
  package var differences: Differences? {
    guard case .comparison(let differences) = origin.maker else { return nil }
    return differences
  }

  /// By row index. Nil unless the rows are those of a check.
  package var findings: [Finding]? {
    guard case .check(let inspection) = origin.maker else { return nil }
    return inspection.findings
  }

  /// The cell of the input that a row of a check or a trace is about, and what the row says of it.
  package func subject(ofRow index: Int) -> (sheet: String?, address: Address, remark: String)? {
    guard case .trace(let trace) = origin.maker else {
      return findings?[ifPresent: index].map { ($0.sheet, $0.address, $0.detail) }
    }
    return trace.lines[ifPresent: index].map { (trace.sheets[$0.cell.sheet], $0.cell.address, $0.label) }
  }

  /// Some of the same rows, after a filter or a sort.
  func choosing(_ rows: Relation) -> StepResult {
    var result = StepResult(rows, from: origin)
    result.coveredRows = rows.coveredRows
    return result
  }

  /// The same rows of a table that has the same columns, and perhaps more after them.
  func extended(to table: any Table) -> StepResult { StepResult(relation.carried(to: table), from: origin) }

  /// The same rows with only some columns. Their sections go, since the keys of those may.
  func narrowed(to table: NarrowedTable) -> StepResult {
    var origin = origin
    origin.columns = table.columns.map(self.origin.column(behind:))
    return StepResult(relation.withoutSections.carried(to: table), from: origin)
  }

  /// The first rows of each group, in their order.
  func choosing(first rows: Relation) -> StepResult {
    var result = choosing(rows)
    result.mayLoseRows = rows.order != nil
    return result
  }

  /// The rows that figures count, in their order. Those that a comparison has found deleted are none.
  var countedRows: Relation {
    guard let deleted = differences?.own.deletedRows, deleted.count > 0 else { return relation }
    var rest = relation.narrowed(to: RowSet((0..<table.extent.rows).lazy.filter { !deleted.contains($0) }))
    rest.cover(table.extent.rows)
    return rest
  }

  /// The same as a table, for SQL or for a comparison. A pivot's total is none of its rows.
  var countedRowsAsTable: any Table { countedRows.asTable(withFooter: pivot == nil) }

  /// An expression over these rows, as the parser needs it.
  package func resolvingNames(in source: String) -> String { pivot?.table.bracketingNames(in: source) ?? source }
}
