import SheetBase
import SheetPlatform
import SheetQuery
import SheetTable
import SheetValues
import SheetWork

/// One row for each combination of some keys, with figures. It always has its totals, which printing may leave out.
///
/// Its blocks hold the figures plain and exact. Its rows, which are for the screen, show them in their columns' styles.
package final class PivotTable: Table {
  /// What a column of figures is of.
  package struct Place: Sendable {
    package let figure: Int
    /// Its line among the values across. Nil for a total.
    let line: Int?
  }

  /// A row, and the lines that have it.
  private typealias Line = (row: Int, lines: any PivotLines)

  package static var totalName: String { "Total" }
  private static var cellsPerBlock: Int { 1 << 14 }

  package let schema: Schema
  let crosstab: Crosstab
  private let failure: Failure?
  private let footer: Locked<[Row]> = Locked([])

  /// `rows` are those of the source of `plan`. `earlier` is the same pivot of them before they grew.
  package init(_ plan: PivotPlan, of rows: Relation, after earlier: PivotTable? = nil, _ work: WorkHandle) throws {
    let crosstab = try Crosstab(plan, of: rows, after: earlier?.crosstab, work)
    let source = plan.table.schema.traits
    var schema = PivotHeads(crosstab, rounded: try plan.table.roundedColumns(work)).schema
    schema.traits.keyColumns = plan.rowKeys.count
    schema.traits.totalColumns = plan.acrossKeys.isEmpty ? 0 : plan.figures.count
    schema.zone = plan.table.schema.zone
    schema.traits.pinsFooter = true
    schema.traits.readsByColumn = true
    schema.traits.isTyped = source.isTyped
    schema.traits.hasStoredValues = source.hasStoredValues
    schema.notices = (crosstab.notices + plan.table.schema.notices + plan.table.extent.notices).withoutRepeats()
    try crosstab.describeColumns(in: &schema)
    self.crosstab = crosstab
    self.schema = schema
    failure = plan.table.extent.failure
    if hasTotalRow { footer.with { $0 = [shownRow(nil, columns: schema.columnIDs)] } }
  }

  package var plan: PivotPlan { crosstab.plan }

  /// What the pivot has found out about the types of its plan's table.
  package var sourceTypes: ColumnTypes { crosstab.types }

  /// How many rows of the source went into it.
  package var countedRows: Int { crosstab.countedRows }

  package var extent: Extent {
    var extent = Extent(rows: crosstab.rowCount, columns: schema.columns.count, phase: .done)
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
    crosstab.place(of: column)
  }

  package func row(at index: Int) -> Row? { row(at: index, showing: schema.columnIDs) }

  package func row(at index: Int, showing columns: [ColumnID]) -> Row? {
    guard (0..<crosstab.rowCount).contains(index) else { return nil }
    return try? crosstab.withLines(at: index) { shownRow((index, $0), columns: columns) }
  }

  package func index(ofNumber number: Int) -> Int { (number - firstNumber).clamped(0, crosstab.rowCount) }

  package func span(from start: Int) -> Range<Int> {
    if let stored = crosstab.storedRows { return start..<stored.endOfPage(at: start) }
    return start..<min(start + max(1, Self.cellsPerBlock / schema.columns.count), crosstab.rowCount)
  }

  package func load(_ rows: Range<Int>, into block: Block, for request: ScanRequest?) throws -> Bool {
    let columns = (request?.columns ?? schema.columnIDs).filter { $0.index < schema.columns.count }
    block.reset()
    block.firstRow = rows.lowerBound
    block.firstNumber = firstNumber + rows.lowerBound
    try crosstab.withLines(at: rows.lowerBound) { lines in
      for column in columns {
        fill(block.makeVector(for: column, encoding: .text), with: column, rows: rows, of: lines)
      }
    }
    block.adoptVectors(count: rows.count)
    return true
  }

  private var keyCount: Int { plan.rowKeys.count }
  private var firstNumber: Int { schema.header.count + 1 }

  /// A pivot of one row is its own total.
  private var hasTotalRow: Bool { keyCount > 0 }

  /// The text as it is printed, and the value where that says more. Nil for `row` stands for the total, here and below.
  private func cell(row: Line?, column: ColumnID) -> (text: String, stored: String?) {
    guard let place = place(of: column) else {
      guard let (row, lines) = row else { return (column.index == 0 ? Self.totalName : "", nil) }
      let key = lines.key(column.index, row: row)
      return (key.shown.string, key.value.equals(key.shown) ? nil : key.value.string)
    }
    let function = plan.figures[place.figure].function
    let amounts = row.map { $1.amounts(at: place, row: $0) } ?? crosstab.joined.totals(at: place)
    guard amounts.count == 1 else { return (schema[column].style?.text(of: amounts, function: function) ?? "", nil) }
    var text = amounts[0].text
    if schema.traits.hasStoredValues, function == .sum {
      text = BigDecimal(plain: text)?.asInSpreadsheet.description ?? text
    }
    let isForeign = amounts[0].currency != .none && schema[column].type.unit == .currencies
    return (text, isForeign ? amounts[0].currency.stored(with: text) : nil)
  }

  private func exactRow(_ index: Line?, columns: [ColumnID]) -> Row {
    row(index, columns: columns) { text, _, _ in text }
  }

  private func shownRow(_ index: Line?, columns: [ColumnID]) -> Row {
    row(index, columns: columns) { text, value, column in
      if let style = schema[column].style { return value.withBytes(style.text(ofValue:)) }
      return column.index < keyCount ? MarkedColumn.label(of: text, inKey: plan.rowKeys[column.index].name) : text
    }
  }

  private func row(_ index: Line?, columns: [ColumnID], show: (_ text: String, _ value: String, ColumnID) -> String)
    -> Row
  {
    var cells = [String](repeating: "", count: schema.columns.count)
    var details: [Int: CellDetail] = [:]
    for column in columns where column.index < cells.count {
      let (text, stored) = cell(row: index, column: column)
      let value = stored ?? text
      cells[column.index] = show(text, value, column)
      if cells[column.index] != value { details[column.index, default: CellDetail()].stored = value }
    }
    var row = Row(number: firstNumber + (index?.row ?? crosstab.rowCount), cells: cells)
    row.details = details
    return row
  }

  private func fill(_ vector: ColumnVector, with column: ColumnID, rows: Range<Int>, of lines: any PivotLines) {
    let (type, traits, isKey) = (schema[column].type, schema.traits, column.index < keyCount)
    var storedValues: [Int: String] = [:]
    for row in rows {
      let start = vector.storage.count
      if isKey, case let key = lines.key(column.index, row: row), key.value.equals(key.shown) {
        vector.storage.append(key.shown)
      } else if !isKey, !traits.hasStoredValues, let text = lines.plainText(inColumn: column.index, row: row) {
        vector.storage.append(text)
      } else {
        let (text, stored) = cell(row: (row, lines), column: column)
        if let stored { storedValues[row - rows.lowerBound] = stored }
        vector.storage.append(text)
      }
      if traits.isTyped {
        let text = vector.storage.contents.part(from: start)
        vector.nulls.append(text.isEmpty)
        vector.forms.append(CellForm(Self.kind(of: text, in: type)))
      }
      vector.endText()
    }
    vector.pointTextsIntoStorage()
    if !storedValues.isEmpty { vector.storeValues { row, value in value.append(storedValues[row] ?? "") } }
  }

  private static func kind(of text: Bytes, in type: ValueType) -> CellForm.Kind {
    guard !text.isEmpty else { return .null }
    switch type.kind {
    case .number: return .number
    case .boolean where text.elementsEqual("true".utf8) || text.elementsEqual("false".utf8): return .boolean
    default: return .text
    }
  }
}
