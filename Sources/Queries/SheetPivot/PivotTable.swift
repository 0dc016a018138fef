import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// One row for each combination of some keys, with figures. It always has its totals, which printing may leave out.
///
/// Its blocks hold the figures exactly. Its rows, which are for the screen, show them rounded and store the rest.
package final class PivotTable: Table {
  /// What a column of figures is of.
  package struct Place: Sendable {
    package let figure: Int
    /// Its line among the values across. Nil for a total.
    let line: Int?
  }

  package static var totalName: String { "Total" }
  private static var cellsPerBlock: Int { 1 << 14 }

  package let schema: Schema
  let crosstab: Crosstab
  private let styles: [FigureStyle]
  private let failure: Failure?
  private let footer: Locked<[Row]> = Locked([])

  /// `rows` are those of the source of `plan`.
  package init(_ plan: PivotPlan, of rows: Relation, _ work: WorkHandle) throws {
    let crosstab = try Crosstab(plan, kept: rows.kept, types: rows.types, work)
    let source = plan.table.schema.traits
    var schema = PivotHeads(crosstab).schema
    schema.traits.keyColumns = plan.rowKeys.count
    schema.traits.totalColumns = plan.acrossKeys.isEmpty ? 0 : plan.figures.count
    schema.traits.pinsFooter = true
    schema.traits.readsByColumn = true
    schema.traits.isTyped = source.isTyped
    schema.traits.hasStoredValues = source.hasStoredValues
    schema.notices = (crosstab.notices + plan.table.schema.notices + plan.table.extent.notices).withoutRepeats()
    self.crosstab = crosstab
    self.schema = schema
    styles = plan.figures.enumerated().map { index, figure in
      FigureStyle(figure, types: crosstab.types, design: plan.table.design, groupCount: crosstab.rows.count) { row in
        crosstab.text(ofFigure: index, row: row, column: nil)
      }
    }
    failure = plan.table.extent.failure
    if hasTotalRow { footer.with { $0 = [shownRow(nil, columns: schema.columnIDs)] } }
  }

  package var plan: PivotPlan { crosstab.plan }

  /// What the pivot has found out about the types of its plan's table.
  package var sourceTypes: ColumnTypes { crosstab.types }

  /// How many rows of the source went into it.
  package var countedRows: Int { crosstab.countedRows }

  package var extent: Extent {
    var extent = Extent(rows: crosstab.rows.count, columns: schema.columns.count, phase: .done)
    extent.failure = failure
    extent.footer = footer.current
    return extent
  }

  package var totalColumns: [ColumnID] { schema.columnIDs.suffix(schema.traits.totalColumns) }

  /// Those of sums and of counts that may be added up, as counts of distinct values may not.
  package var additiveColumns: [ColumnID] {
    schema.columnIDs.filter { column in
      place(of: column).map { [.sum, .count].contains(plan.figures[$0.figure].function) } ?? false
    }
  }

  /// The footer, with every digit.
  package var exactFooter: [Row] { hasTotalRow ? [exactRow(nil, columns: schema.columnIDs)] : [] }

  /// Nil for a key.
  package func place(of column: ColumnID) -> Place? {
    guard column.index >= keyCount else { return nil }
    let (line, figure) = (column.index - keyCount).quotientAndRemainder(dividingBy: plan.figures.count)
    return Place(figure: figure, line: line < crosstab.columns.count ? line : nil)
  }

  package func row(at index: Int) -> Row? { row(at: index, showing: schema.columnIDs) }

  package func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    guard (0..<crosstab.rows.count).contains(index) else { return nil }
    return shownRow(index, columns: columns)
  }

  package func index(ofNumber number: Int) -> Int { (number - firstNumber).clamped(0, crosstab.rows.count) }

  package func span(from start: Int) -> Range<Int> {
    start..<min(start + max(1, Self.cellsPerBlock / schema.columns.count), crosstab.rows.count)
  }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) -> Bool {
    let columns = (request?.columns ?? schema.columnIDs).filter { $0.index < schema.columns.count }
    block.reset()
    block.firstRow = rows.lowerBound
    block.firstNumber = firstNumber + rows.lowerBound
    block.hasStoredValues = schema.traits.hasStoredValues
    guard !block.hasStoredValues else {
      for index in rows { block.append(exactRow(index, columns: columns)) }
      return true
    }
    for column in columns { fill(block.makeVector(for: column, encoding: .text), with: column, rows: rows) }
    block.adoptVectors(count: rows.count)
    return true
  }

  private var keyCount: Int { plan.rowKeys.count }
  private var firstNumber: Int { schema.header.count + 1 }

  /// A pivot of one row is its own total.
  private var hasTotalRow: Bool { keyCount > 0 }

  /// Nil for `row` stands for the total, here and below.
  private func text(row: Int?, column: ColumnID) -> String {
    if let place = place(of: column) {
      let text = crosstab.text(ofFigure: place.figure, row: row, column: place.line)
      guard schema.traits.hasStoredValues, plan.figures[place.figure].function == .sum else { return text }
      return BigDecimal(plain: text)?.asInSpreadsheet.description ?? text
    }
    guard let row else { return column.index == 0 ? Self.totalName : "" }
    return crosstab.rows.text(line: row, key: column.index).string
  }

  private func exactRow(_ index: Int?, columns: [ColumnID]) -> Row {
    var cells = [String](repeating: "", count: schema.columns.count)
    for column in columns where column.index < cells.count { cells[column.index] = text(row: index, column: column) }
    var row = Row(number: firstNumber + (index ?? crosstab.rows.count), cells: cells)
    guard let index else { return row }
    for key in 0..<keyCount {
      guard let stored = crosstab.rows.storedValue(line: index, key: key) else { continue }
      row.details[key, default: CellDetail()].stored = stored
    }
    return row
  }

  private func shownRow(_ index: Int?, columns: [ColumnID]) -> Row {
    let exact = exactRow(index, columns: columns)
    var cells = exact.cells
    var details = exact.details
    for column in columns.withoutRepeats() where column.index < cells.count {
      let text = cells[column.index]
      let figure = place(of: column).map { styles[$0.figure].shown(text) }
      cells[column.index] = figure ?? MarkedColumn.label(of: text, inKey: plan.rowKeys[column.index].name)
      if cells[column.index] != text { details[column.index, default: CellDetail()].stored = text }
    }
    var row = Row(number: exact.number, cells: cells)
    row.details = details
    return row
  }

  private func fill(_ vector: ColumnVector, with column: ColumnID, rows: Range<Int>) {
    for row in rows {
      let text = text(row: row, column: column)
      vector.storage.append(text)
      vector.endText()
      guard schema.traits.isTyped else { continue }
      vector.nulls.append(text.isEmpty)
      vector.forms.append(CellForm(Self.kind(of: text, in: schema[column].type)))
    }
    vector.pointTextsIntoStorage()
  }

  private static func kind(of text: String, in type: ValueType) -> CellForm.Kind {
    guard !text.isEmpty else { return .null }
    switch type.kind {
    case .number: return .number
    case .boolean where text == "true" || text == "false": return .boolean
    default: return .text
    }
  }
}
